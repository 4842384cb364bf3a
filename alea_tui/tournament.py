"""The public names for scripts that run tournaments."""

import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

# Python looks in a script's folder first, where an author may keep an alea.py of their own.
if "alea" not in sys.modules:
    _spec = PathFinder.find_spec("alea", [str(Path(__file__).parents[1])])
    assert _spec and _spec.loader
    sys.modules["alea"] = module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["alea"])

from alea_ai.tournament import Report, play_game, run_tournament

__all__ = ["Report", "play_game", "run_tournament"]
