PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-install test-lowest lint pictures clean

play: .venv/has-game
	@$(BIN)/alea

test: .venv/has-test
	$(BIN)/pytest -q -n auto --dist worksteal

# From this checkout's wheel, or with FROM=git+URL from a repository.
test-install: .venv/has-test
	.ci/check-install highest $(FROM)

test-lowest: .venv/has-test
	.ci/check-install lowest-direct $(FROM)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

pictures: .venv/has-game
	$(BIN)/python docs/pictures/draw.py

clean:
	rm -rf .venv

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Alea needs Python 3.11 or later: make PYTHON=/path/to/python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-game: pyproject.toml | $(BIN)/pip
	@echo "Installing Alea in .venv ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
