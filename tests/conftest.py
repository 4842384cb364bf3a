import os

import pytest
from hypothesis import HealthCheck, settings

from alea_ai.processes.blas import prefer_one_thread
from alea_tui.cli import main

prefer_one_thread()  # as `alea` does, before NumPy is imported

# A deprecation in our code is an error in child processes too. Python reads a /pattern/ here from
# 3.15 on, and before that these match nothing.
os.environ["PYTHONWARNINGS"] = ",".join(
    f"error::{kind}Warning:/alea.*/" for kind in ("Deprecation", "PendingDeprecation", "Future")
)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def strategy_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, strategy_cache):
    """Each test has its own ALEA_HOME. Strategies are shared, since they are slow to build."""
    home = tmp_path / "home"
    home.mkdir()
    (home / "cache").symlink_to(strategy_cache, target_is_directory=True)
    monkeypatch.setenv("ALEA_HOME", str(home))
    monkeypatch.setenv("ALEA_DEBUG", "1")
    return home


@pytest.fixture
def alea(capsys):
    """Runs the command in this process, and gives its exit code, output and errors."""

    def run(*args):
        code = main([str(arg) for arg in args])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
