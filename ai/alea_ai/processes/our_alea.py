"""Keeps Alea working beside an author's own `alea.py`.

Python looks in a script's folder first. A file of that name there stays the author's: Alea's
package has the name only while Alea imports.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

_HOMES = [str(Path(__file__).parents[up]) for up in (2, 3)]  # when installed, and in a clone
_ours: dict[str, ModuleType] = {}  # Alea's modules, while the author's has the name
_brought_in: set[str] = set()  # the modules that Alea was the first to import


@contextmanager
def our_alea() -> Iterator[None]:
    before = set(sys.modules)
    try:
        with _under_its_name():
            yield
    finally:
        _brought_in.update(set(sys.modules) - before)


def author_imported(module: str) -> bool:
    return module in sys.modules and module not in _brought_in


@contextmanager
def _under_its_name() -> Iterator[None]:
    spec, found = PathFinder.find_spec("alea", _HOMES), find_spec("alea")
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
