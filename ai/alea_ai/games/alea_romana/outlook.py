"""What a sheet promises, and a rough way to tell from the odds of its gaps."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.game import put
from alea.games.alea_romana import ScoreSheet, fitting_slots
from alea.numerals import NUMBERS
from alea_ai.games.hands import WIDTH, reach

DISCOUNT = 0.9  # for each turn's delay


class Outlook(NamedTuple):
    points: float  # still to come, given all the time in the world
    soon: float  # the same, discounted
    filling: float  # the expected discount at the turn that fills the sheet; 0 if none does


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


class Futures(NamedTuple):
    """The ways to end a turn on a sheet: a pass, as the number 0, then every entry and twin."""

    numbers: NDArray[np.intp]
    sheets: list[ScoreSheet]


@lru_cache(maxsize=64)
def futures(sheet: ScoreSheet) -> Futures:
    entries = [
        (number, put(sheet, slot - 1, number))
        for number in NUMBERS
        for slot in fitting_slots(sheet, number)
    ]
    numbers, sheets = zip((0, sheet), *entries, strict=True)
    return Futures(np.array(numbers), list(sheets))


def rough_outlook(order: bool, sheet: ScoreSheet) -> Outlook:
    """Estimates a sheet's outlook from its gaps, each taken by itself."""
    points, soon, filling = 0.0, 0.0, 1.0
    for gap in gaps(sheet):
        part = _gap_outlook(order, gap)
        points += part.points
        soon += part.soon
        filling *= part.filling
    return Outlook(points, soon, filling)


@lru_cache(maxsize=1 << 13)
def _gap_outlook(order: bool, gap: Gap) -> Outlook:
    """Estimates a gap's outlook, as if its slots shared its odds and each got the mean number."""
    odds = {number: reach(order)[number] for number in NUMBERS if gap.low < number < gap.high}
    if not odds:
        return Outlook(0.0, 0.0, 0.0)
    slots, total = min(gap.slots, len(odds)), sum(odds.values())
    points = slots * sum(number * chance for number, chance in odds.items()) / total
    hit = 1 - exp(-total / slots**2)
    timely = hit / (1 - DISCOUNT * (1 - hit))
    return Outlook(points, points * timely, DISCOUNT * timely if slots == gap.slots else 0.0)
