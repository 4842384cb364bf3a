"""Remembers the turns of the solved games, a *stretch* of neighbouring positions at a time.

A solved table has the chances as turns begin. Those inside a turn take a walk through the hands,
which costs little more for a stretch than for one position. All evaluators share one cache, so a
server with many options in play holds no more than a tournament does: about 12 MB.
"""

import weakref
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from alea_ai.games.hands import Floats, Ints

STRETCH = 16
_REMEMBERED = 1024  # enough for every position of one game, with its default options

Solve = Callable[[int, Ints], Floats]  # gives a column of values for each place on a line


class Stretches:
    """Gives the values of a position, which is a place on a line. Threads may share it."""

    def __init__(self, solve: Solve) -> None:
        self.solve = solve
        self._weakly = weakref.ref(self)  # The cache must not keep a strategy in memory.

    def values(self, line: int, place: int) -> Floats:
        values: Floats = _solved(self._weakly, line, place // STRETCH)[place % STRETCH]
        return values


@lru_cache(_REMEMBERED)
def _solved(owner: weakref.ref[Stretches], line: int, stretch: int) -> Floats:
    stretches = owner()
    assert stretches is not None
    first = stretch * STRETCH
    return stretches.solve(line, np.arange(first, first + STRETCH)).T.copy()
