"""What holds without the extra `rl`, and so on every Python."""

import subprocess
import sys

import pytest

import alea_ai
from alea import AleaError


@pytest.mark.parametrize(
    ("can_have_it", "remedy"),
    [(True, r"extra, \[rl\]$"), (False, r"extra, \[rl\], on Python 3.14 or earlier")],
)
def test_without_the_extra_the_error_says_what_to_install(can_have_it, remedy, monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.setattr("alea_ai.api.PYTHON_HAS_PETTINGZOO", can_have_it)
    with pytest.raises(AleaError, match=remedy):
        alea_ai.env("tributum")


def test_without_gymnasium_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(AleaError, match=r"gym_env needs Gymnasium.*\[rl\]"):
        alea_ai.gym_env("tributum")


def test_importing_the_package_loads_nothing_heavy():
    script = "import alea_ai, sys; print({'numpy', 'gymnasium', 'pettingzoo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
