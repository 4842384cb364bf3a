"""One turn with the numeral dice, where each number has a worth of its own and a bust has none."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.numerals import FACE_ODDS, NUMBERS, all_readings

WIDTH = NUMBERS[-1] + 1  # of an array that is indexed by number


class _Kind(NamedTuple):
    """Valid hands that read alike now and after any further dice."""

    readings: tuple[int, ...]
    onward: tuple[tuple[int, float], ...]  # the kinds that one more die makes, with their odds


class Aim:
    """When to stop, and what comes of it."""

    def __init__(self, order: bool) -> None:
        readings = all_readings(order)
        valid = [hand for hand in readings if readings[hand] or not hand]
        examples = {readings[hand]: hand for hand in valid}  # shortest first
        index = {read: kind for kind, read in enumerate(examples)}
        self.kind_of = {hand: index[readings[hand]] for hand in valid}
        self._kinds = [_Kind(read, self._onward(hand)) for read, hand in examples.items()]

    def _onward(self, hand: str) -> tuple[tuple[int, float], ...]:
        longer = ((self.kind_of.get(hand + face), odds) for face, odds in FACE_ODDS)
        return tuple((kind, odds) for kind, odds in longer if kind is not None)

    def rolling(self, worth: Sequence[float]) -> list[float]:
        """The expected worth of rolling on from each kind of hand. The first is the empty one."""
        rolling, best = [0.0] * len(self._kinds), [0.0] * len(self._kinds)
        for kind, (readings, onward) in reversed(list(enumerate(self._kinds))):
            value = 0.0
            for longer, odds in onward:
                value += odds * best[longer]
            rolling[kind] = value
            for number in readings:
                value = max(value, worth[number])
            best[kind] = value
        return rolling

    def chance(self, numbers: Collection[int], hand: str = "") -> float:
        """The chance that rolling on from a valid hand makes one of the numbers."""
        return self.rolling([float(n in numbers) for n in range(WIDTH)])[self.kind_of[hand]]

    def stops(self, worth: NDArray[np.float32]) -> NDArray[np.float32]:
        """The chance that the best turn ends on each number: a column for each column of worths."""
        best = np.zeros((len(self._kinds), worth.shape[1]), np.float32)
        takes: dict[int, list[tuple[int, NDArray[np.bool_]]]] = {}
        for kind, (readings, onward) in reversed(list(enumerate(self._kinds))):
            value = best[kind]
            for longer, odds in onward:
                value += odds * best[longer]
            takes[kind] = []
            for number in readings:
                takes[kind].insert(0, (number, worth[number] > value))
                np.maximum(value, worth[number], out=value)

        stops = np.zeros_like(worth)
        reached = best  # Its room is used again: asking the system for more is slow.
        reached[0], reached[1:] = 1, 0
        for kind, (_, onward) in enumerate(self._kinds):
            left = reached[kind]
            for number, taken in takes[kind]:
                stopped = left * taken
                stops[number] += stopped
                left -= stopped
            for longer, odds in onward:
                reached[longer] += odds * left
        return stops


@cache
def aim_for(order: bool) -> Aim:
    return Aim(order)


@cache
def reach(order: bool) -> tuple[float, ...]:
    """The chance of making each number in a turn that aims for nothing else."""
    return tuple(aim_for(order).chance({number}) for number in range(WIDTH))
