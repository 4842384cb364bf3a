"""The public names for scripts that run tournaments.

Python looks in a script's folder first, where an author may keep an `alea.py` of their own. That
stays theirs: Alea's package has the name only while this module works.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

_ours: dict[str, ModuleType] = {}  # Alea's modules, while the author's has the name


@contextmanager
def _our_alea() -> Iterator[None]:
    spec, found = PathFinder.find_spec("alea", [str(Path(__file__).parents[1])]), find_spec("alea")
    assert spec and spec.loader
    if found and found.origin == spec.origin:
        yield
        return
    theirs = _swap_alea(_ours)
    try:
        if not _ours:
            sys.modules["alea"] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules["alea"])
        yield
    finally:
        _ours.update(_swap_alea(theirs))


def _swap_alea(modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
    """Gives the name `alea` to these modules, and returns those that had it."""
    names = [name for name in sys.modules if name.partition(".")[0] == "alea"]
    before = {name: sys.modules.pop(name) for name in names}
    sys.modules.update(modules)
    return before


with _our_alea():
    from alea_ai.tournament import Report, run

Report.__module__ = __name__  # A pickle then names this module, and so loads beside an alea.py too.
run_tournament = _our_alea()(run.run_tournament)
play_game = _our_alea()(run.play_game)

__all__ = ["Report", "play_game", "run_tournament"]
