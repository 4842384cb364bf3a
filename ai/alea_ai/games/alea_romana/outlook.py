"""A sheet's gaps, the ways to write in them, and a rough guess of what they promise."""

from functools import cache, lru_cache
from itertools import product
from math import exp
from typing import NamedTuple

import numpy as np

from alea.games.alea_romana import ScoreSheet, fitting_slots
from alea.numerals import NUMBERS
from alea_ai.games.hands import WIDTH, Floats, Ints, reach

DISCOUNT = 0.9  # for each turn's delay


class Gap(NamedTuple):
    """A run of empty slots between two numbers. The ends of the sheet count as 0 and WIDTH."""

    low: int
    high: int
    slots: int


@lru_cache(maxsize=1 << 12)
def gaps(sheet: ScoreSheet) -> tuple[Gap, ...]:
    """Returns the runs of empty slots on a sheet, from left to right."""
    found, low, slots = [], 0, 0
    for number in (*sheet, WIDTH):
        if not number:
            slots += 1
            continue
        if slots:
            found.append(Gap(low, number, slots))
        low, slots = number, 0
    return tuple(found)


@cache
def entries(gap: Gap) -> Ints:
    """Returns a column for each way to write in a gap: the number, and the slots left below it."""
    numbers = [number for number in NUMBERS if gap.low <= number <= gap.high]
    return np.array([*product(numbers, range(gap.slots))], np.intp).reshape(-1, 2).T


class Futures:
    """The ways to end a turn on a sheet: a pass, as the number 0, then every entry and twin."""

    def __init__(self, sheet: ScoreSheet) -> None:
        self._sheet = sheet
        self.numbers: Ints = np.concatenate([[0], *(entries(gap)[0] for gap in gaps(sheet))])
        self._listed: list[int] = self.numbers.tolist()

    def index(self, after: ScoreSheet) -> int:
        """Returns the place among the futures of a sheet that one of them leaves."""
        for slot, (old, new) in enumerate(zip(self._sheet, after, strict=True), 1):
            if old != new:
                return self._listed.index(new) + fitting_slots(self._sheet, new).index(slot)
        return 0


futures = lru_cache(maxsize=64)(Futures)


def promises(order: bool, sheet: ScoreSheet) -> Floats:
    """Estimates, for `ev`, the discounted points that the gaps will bring after each future.

    Each gap counts by itself.
    """
    totals, start = np.zeros(len(futures(sheet).numbers)), 1
    for gap in gaps(sheet):
        whole, (below, above) = _gap_promise(order, gap), _split_promises(order, gap)
        end = start + len(below)
        totals[:start] += whole
        totals[start:end] = totals[start:end] + below + above
        totals[end:] += whole
        start = end
    return totals


@lru_cache(maxsize=1 << 12)
def _split_promises(order: bool, gap: Gap) -> Floats:
    """Returns a column for each entry in a gap: the promise left below it, and above it."""
    low, high, slots = gap
    halves = [
        (Gap(low, number, below), Gap(number, high, slots - below - 1))
        for number, below in entries(gap).T.tolist()
    ]
    return np.array([[_gap_promise(order, pair[side]) for pair in halves] for side in (0, 1)])


@lru_cache(maxsize=1 << 13)
def _gap_promise(order: bool, gap: Gap) -> float:
    """Estimates a gap's promise, as if its slots shared its odds and each got the mean number."""
    odds = {number: reach(order)[number] for number in NUMBERS if gap.low < number < gap.high}
    if not odds or not gap.slots:
        return 0.0
    slots, total = min(gap.slots, len(odds)), sum(odds.values())
    points = slots * sum(number * chance for number, chance in odds.items()) / total
    hit = 1 - exp(-total / slots**2)
    timely = hit / (1 - DISCOUNT * (1 - hit))
    return points * timely
