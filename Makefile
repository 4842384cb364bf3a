PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: play test test-install test-lowest lint pictures clean

play: $(VENV)/has-game
	@$(BIN)/alea

test: $(VENV)/has-test
	$(BIN)/pytest -q -n auto --dist worksteal

# From this checkout's wheel, or with FROM=git+URL from a repository.
test-install: $(VENV)/has-test
	.ci/check-install $(VENV) highest $(FROM)

test-lowest: $(VENV)/has-test
	.ci/check-install $(VENV) lowest-direct $(FROM)

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

pictures: $(VENV)/has-test
	$(BIN)/python docs/pictures/draw.py
	home=$$(mktemp -d) && ALEA_HOME=$$home $(BIN)/python -m docs.pictures.phones; rm -rf "$$home"

clean:
	rm -rf $(VENV)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Alea needs Python 3.11 or later: make PYTHON=/path/to/python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-game: pyproject.toml | $(BIN)/pip
	@echo "Installing Alea in $(VENV) ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
