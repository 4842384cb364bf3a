"""From the outlooks of all the sheets to each seat's chance of the highest score.

Every empty slot is taken as a clock that may ring in any turn. That gives the points of each
coming round and the chance that the game is over by then, and so the expected final scores.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from alea.games.alea_romana import CARD_POINTS, SLOTS, ScoreSheet
from alea_ai.games.alea_romana.outlook import DISCOUNT, Outlook, gaps
from alea_ai.games.hands import WIDTH, Floats
from alea_ai.games.races import products_of_others

# Tuned in two-player games: benchmarks/tuning.py counts wins, and strength.py checks the chances.
DOUBT = 2.2  # the squared scale of a score's error, for each point that is expected to come
RISK = 6.5  # and more, as far as the game may end before those points come
CARD_USE = 4.5  # points that a card is worth beyond its 5, with most of the game to come
HALF_USE = 40.0  # the points to come at which it is worth half of that

HORIZON = 30  # rounds
_TURNS = np.arange(HORIZON + 1)
_RATES = np.linspace(0, 1, 129) ** 2  # chances that a clock rings in a turn


class Prospects(NamedTuple):
    """A row for each sheet, and a column for each round from the present one."""

    gains: Floats  # the points expected in that round, if it is played
    unfilled: Floats  # the chance that the sheet is not full when that round would begin
    most: Floats  # no luck adds more than this by the end of that round
    points: Floats  # one column: all the points to come, given time
    written: Floats  # one column: the sum of the sheet
    is_full: Floats  # one column


class ScoreRace(NamedTuple):
    """A row for each sheet that one seat may have, and a column for each seat, that one first."""

    written: Floats
    most: Floats  # points that can still come
    expected: Floats  # points that will, on average
    doubt: Floats  # one column: the squared scale of the errors


@cache
def _unfilled() -> tuple[Floats, Floats]:
    """Returns the chance of no full sheet after each turn, and the outlook's `filling`.

    Both are indexed by the number of empty slots and by the rate at which one fills.
    """
    slots, turns = np.arange(SLOTS + 1)[:, None, None], np.arange(200)
    filled = (1 - (1 - _RATES[:, None]) ** turns) ** slots * (turns >= slots)
    filling = np.diff(filled, prepend=0) @ DISCOUNT**turns
    return 1 - filled[..., : HORIZON + 1], filling


def prospects(
    sheets: Sequence[ScoreSheet], outlooks: Sequence[Outlook], has_moved: bool
) -> Prospects:
    """Returns the prospects of sheets whose owner has had this round's turn, or has not."""
    points, soon, filling = np.array(outlooks).T
    timely = np.minimum(soon / np.maximum(points, 1e-9), 1)
    rate = timely * (1 - DISCOUNT) / (1 - DISCOUNT * timely)
    gains = (points * rate)[:, None] * (1 - rate[:, None]) ** _TURNS

    curves, fillings = _unfilled()
    empty = np.array([sheet.count(0) for sheet in sheets])
    place = np.zeros(len(sheets))
    for slots in set(empty.tolist()):
        rows = empty == slots
        place[rows] = np.interp(filling[rows], fillings[slots], np.arange(len(_RATES)))
    below = np.minimum(place.astype(int), len(_RATES) - 2)
    part = (place - below)[:, None]
    unfilled = (1 - part) * curves[empty, below] + part * curves[empty, below + 1]

    most = np.array([_highest(sheet) for sheet in sheets], float).cumsum(axis=1)

    if has_moved:
        most[:, 1:], most[:, 0] = most[:, :-1].copy(), 0
        gains[:, 1:], unfilled[:, 1:] = gains[:, :-1].copy(), unfilled[:, :-1].copy()
        gains[:, 0] = 0
    unfilled[:, 0] = 1  # A round is always played to its end.
    written = np.array([[sum(sheet)] for sheet in sheets], float)
    return Prospects(gains, unfilled, most, points[:, None], written, empty[:, None] == 0)


@lru_cache(maxsize=1 << 12)
def _highest(sheet: ScoreSheet) -> list[int]:
    """Returns the most that each empty slot can take, the highest first, padded with zeros."""
    tops = [min(gap.high, WIDTH - 1) for gap in gaps(sheet) for _ in range(gap.slots)]
    return tops[::-1] + [0] * (SLOTS + 1 - len(tops))


def run(own: Prospects, rivals: Prospects, rounds: int) -> ScoreRace:
    """Runs the race over at most so many rounds, the present one included."""

    def beside(mine: Floats, theirs: Floats) -> Floats:
        joined = np.empty((len(own.gains), 1 + len(rivals.gains)))
        joined[:, :1], joined[:, 1:] = mine, theirs
        return joined

    gains, unfilled = rivals.gains[:, :rounds], rivals.unfilled[:, :rounds]
    expected = beside(
        own.gains[:, :rounds] @ unfilled.prod(axis=0)[:, None],
        own.unfilled[:, :rounds] @ (gains * products_of_others(unfilled)).T,
    )
    at_risk = 1 - expected / np.maximum(beside(own.points, rivals.points.T), 1e-9)
    doubt = (expected * (DOUBT + RISK * at_risk)).mean(axis=1, keepdims=True)
    last = min(rounds - 1, SLOTS)
    most = beside(
        own.most[:, last, None], np.where(own.is_full, rivals.most[:, 0], rivals.most[:, last])
    )
    return ScoreRace(beside(own.written, rivals.written.T), most, expected, doubt)


def chances(race: ScoreRace, cards: Floats) -> Floats:
    """Returns a softmax of the expected final scores, among the seats that can still lead."""
    written, most, expected, doubt = race
    scores = written + CARD_POINTS * cards
    final = scores + expected + cards * CARD_USE * expected / (expected + HALF_USE)
    final[scores + most < scores.max(axis=1, keepdims=True)] = -np.inf
    weights = np.exp((final - final.max(axis=1, keepdims=True)) / np.sqrt(doubt + 1e-9))
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares
