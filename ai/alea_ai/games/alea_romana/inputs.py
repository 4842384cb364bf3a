"""What the net is told of a seat: its sheet's gaps, its cards, and how far the game has come.

Each gap, set of cards and stage is a *part*, with a number. A part is a few weighted *features*.
"""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from alea.games.alea_romana import (
    CARD_POINTS,
    CARDS,
    SLOTS,
    AleaRomanaState,
    ScoreSheet,
)
from alea.numerals import NUMBERS
from alea_ai.games.alea_romana.outlook import Gap, entries, gaps
from alea_ai.games.alea_romana.turn import Cards
from alea_ai.games.hands import HIGHEST, WIDTH, Floats, Ints, reach

FAR = 10  # With more rounds than this to come, the limit is taken not to matter.
MOST_GAPS = (SLOTS + 1) // 2
NO_PART = 0

_HIGHS, _LOWS = np.tril_indices(WIDTH + 1)  # the ends of every gap of one length
_STAGES = tuple(product(range(SLOTS + 1), range(2), range(FAR + 1)))
_FIRST_CARDS = 1 + SLOTS * len(_LOWS)
_FIRST_STAGE = _FIRST_CARDS + (1 << len(CARDS))
_MOST_FEATURES = 12  # of a part


class Parts(NamedTuple):
    """A row for each part."""

    features: Ints
    amounts: Floats  # of those features
    points: Floats  # what a gap adds to each of a seat's three `points`, but for twins


class Seats(NamedTuple):
    """A row for each seat. Training has another axis before it, for many positions."""

    parts: Ints  # the gaps, then the cards, then the stage
    points: Floats  # the score, the score with the gaps' promise, and the highest possible score


def gap_part(low: int, high: int, slots: int) -> int:
    return 1 + (slots - 1) * len(_LOWS) + high * (high + 1) // 2 + low if slots else NO_PART


@cache
def cards_part(cards: Cards) -> int:
    return _FIRST_CARDS + sum(1 << CARDS.index(card) for card in cards)


def stage_part(empty: int, has_moved: bool, rounds_after: int) -> int:
    return _FIRST_STAGE + (2 * empty + has_moved) * (FAR + 1) + min(rounds_after, FAR)


def one_slot_on(stage: int) -> int:
    """Returns the part of the same stage with one empty slot fewer."""
    return stage - 2 * (FAR + 1)


@cache
def splits(gap: Gap) -> Ints:
    """Returns a column for each entry in a gap: the gap's part, and the two that it leaves."""
    low, high, slots = gap
    parts = [
        (gap_part(*gap), gap_part(low, number, below), gap_part(number, high, slots - below - 1))
        for number, below in entries(gap).T.tolist()
    ]
    return np.array(parts, np.intp).reshape(-1, 3).T


def twin_points(sheet: ScoreSheet, cards: Cards) -> int:
    """Returns the most that twins can still add to a score."""
    top = min(gaps(sheet)[-1].high, HIGHEST) if gaps(sheet) else 0
    return len(cards & {"twin", "joker"}) * max(top - CARD_POINTS, 0)


def seats_of(state: AleaRomanaState, order: bool, rounds: int) -> Seats:
    """Describes every seat as a turn starts."""
    rows, points = [], []
    for seat, (sheet, cards) in enumerate(zip(state.sheets, state.cards, strict=True)):
        own, promise, most = _gaps_of(order, sheet)
        stage = stage_part(sheet.count(0), seat < state.turn, rounds - state.round)
        score = sum(sheet) + CARD_POINTS * len(cards)
        rows.append((*own, cards_part(cards), stage))
        points.append((score, score + promise, score + most + twin_points(sheet, cards)))
    return Seats(np.array(rows), np.array(points, np.float32))


@lru_cache(maxsize=1 << 12)
def _gaps_of(order: bool, sheet: ScoreSheet) -> tuple[list[int], float, float]:
    """Returns the parts of a sheet's gaps, what they promise, and the most that they can bring."""
    own = [gap_part(*gap) for gap in gaps(sheet)]
    _, promise, most = parts(order).points[own].sum(axis=0).tolist()
    return own + [NO_PART] * (MOST_GAPS - len(own)), promise, most


@cache
def parts(order: bool) -> Parts:
    """Describes every part."""
    slots = np.arange(1, SLOTS + 1).repeat(len(_LOWS))
    low, high = np.tile(_LOWS, SLOTS), np.tile(_HIGHS, SLOTS)
    numbers = np.arange(WIDTH)
    inside = (low[:, None] < numbers) & (numbers < high[:, None]) & np.isin(numbers, NUMBERS)
    odds = inside @ np.array(reach(order))
    mean = inside @ (numbers * reach(order)) / np.maximum(odds, 1e-9)
    room = inside.sum(axis=1)
    promise = np.minimum(slots, room) * mean
    most = (inside & (inside[:, ::-1].cumsum(axis=1)[:, ::-1] <= slots[:, None])) @ numbers

    length, bounds = slots - 1, WIDTH + 1
    measures = [
        np.ones(len(slots)),
        1 - np.exp(-odds / slots),
        np.log(odds / slots + 0.02) / 2,
        (mean - 20) / 10,
        (low - 20) / 10,
        (high - 20) / 10,
        room < slots,
    ]
    layout = _Layout()
    layout.add_parts(
        1,
        *((length * bounds + end, SLOTS * bounds, 0.2) for end in (low, high, high - low)),
        *((length, SLOTS, measure) for measure in measures),
        (0 * length, 1, promise / 60),
        (0 * length, 1, 1 - np.exp(-odds)),
    )
    sets = np.arange(2 ** len(CARDS))
    held = [sets >> card & 1 for card in range(len(CARDS))]
    layout.add_parts(
        _FIRST_CARDS,
        (sets, len(sets), 0.1),
        (np.sum(held, axis=0), len(CARDS) + 1, 0.5),
        *((0 * sets, 1, is_held - 0.5) for is_held in held),
    )
    empty, has_moved, rounds = np.array(_STAGES).T
    layout.add_parts(
        _FIRST_STAGE,
        (2 * empty + has_moved, 2 * SLOTS + 2, 1),
        (has_moved, 2, 1),
        (2 * rounds + has_moved, 2 * FAR + 2, rounds < FAR),
        (0 * empty, 1, np.maximum(empty + has_moved - rounds, 0) / 2),
        (0 * empty, 1, not order),
    )
    points = np.zeros((len(layout.features), 3), np.float32)
    points[1:_FIRST_CARDS, 1], points[1:_FIRST_CARDS, 2] = promise, most
    return Parts(layout.features, layout.amounts, points)


class _Layout:
    """Gives each group of features its own rows of the net's first weights."""

    def __init__(self) -> None:
        shape = (_FIRST_STAGE + len(_STAGES), _MOST_FEATURES)
        self.features, self.amounts = np.zeros(shape, np.intp), np.zeros(shape, np.float32)
        self._taken = 0

    def add_parts(self, first: int, *groups: tuple[Ints, int, ArrayLike]) -> None:
        """Takes, for each group: the feature that each part has, the group's size, and how much."""
        for column, (chosen, size, amount) in enumerate(groups):
            rows = slice(first, first + len(chosen))
            self.features[rows, column], self.amounts[rows, column] = self._taken + chosen, amount
            self._taken += size
