"""The best play alone on every sheet, with one twin in hand or none, and no other card.

Only the numbers beside an empty slot matter to the future, so a position is a *shape* such as
"_NN_N" and the rising numbers that stand for its Ns. That leaves a million positions.
"""

from functools import cache
from itertools import chain, combinations, product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.games.alea_romana import CARD_POINTS, SLOTS, ScoreSheet
from alea.numerals import NUMBERS
from alea_ai.brain import OnProgress
from alea_ai.games.alea_romana.outlook import DISCOUNT, Outlook, gaps
from alea_ai.games.hands import WIDTH, Hands

# These stand for the rivals. They are tuned for wins: more patience scores more, and wins less.
PATIENCE = 0.92  # the chance that the game lasts another turn
FILLING_BONUS = 15.0  # points that filling the sheet denies to a rival

_SCALES = (256.0, 256.0, 65535.0)  # an Outlook is stored in 16 bits a figure
_BATCH = 8192
_IMPROVEMENTS = 3
_PLACE = {number: place for place, number in enumerate(NUMBERS)}
_NUMBERS = np.array(NUMBERS)
_CHOOSE = np.array([[comb(n, k) for n in range(len(NUMBERS))] for k in range(SLOTS)], np.int32)

Places = NDArray[np.int32]  # indexes into NUMBERS
Figures = NDArray[np.float32]


def _kept(shape: str) -> list[int]:
    """Returns the slots that are empty or beside an empty one."""
    return [at for at in range(len(shape)) if "_" in shape[max(at - 1, 0) : at + 2]]


@cache
def _starts() -> dict[str, int]:
    """Returns where each shape's positions begin in the table, the fullest sheets first."""
    rows = ("".join(row) for size in range(SLOTS + 1) for row in product("N_", repeat=size))
    shapes = [shape for shape in rows if len(_kept(shape)) == len(shape)]
    starts, start = {}, 0
    for shape in sorted(shapes, key=lambda shape: shape.count("_")):
        starts[shape] = start
        start += comb(len(NUMBERS), shape.count("N"))
    return starts | {"end": start}


def look_up(table: NDArray[np.uint16], sheet: ScoreSheet, may_twin: bool) -> Outlook:
    """Returns a sheet's outlook from the solved table."""
    shape, numbers, can_fill = "", [0], True
    for low, high, slots in gaps(sheet):
        if low == high:  # Twins with empty slots between them: those stay empty.
            can_fill = False
            continue
        if low != numbers[-1]:
            shape += "N"
            numbers.append(low)
        shape += "_" * slots
        if high != WIDTH:
            shape += "N"
            numbers.append(high)
    rank = sum(comb(_PLACE[number], nth) for nth, number in enumerate(numbers[1:], 1))
    points, soon, filling = table[int(may_twin), _starts()[shape] + rank].tolist()
    if not can_fill:
        filling = 0
    return Outlook(points / _SCALES[0], soon / _SCALES[1], filling / _SCALES[2])


def solve(hands: Hands, progress: OnProgress) -> NDArray[np.uint16]:
    """Returns the scaled Outlook of every position: [twin in hand][position][figure]."""
    starts = _starts()
    *shapes, _ = starts
    size = starts["end"]
    values, outlooks = np.zeros((2, size), np.float32), np.zeros((2, size, 3), np.float32)
    values[:, 0] = FILLING_BONUS / PATIENCE
    outlooks[:, 0, 2] = 1  # A full sheet is filled at once.
    for shape in shapes[1:]:
        everything = _rising(shape.count("N"))
        for first in range(0, everything.shape[1], _BATCH):
            places = everything[:, first : first + _BATCH]
            here = slice(starts[shape] + first, starts[shape] + first + places.shape[1])
            for twin in (0, 1):
                choices = _choices(shape, places, values, twin)
                values[twin, here], outlooks[twin, here] = _best_turn(
                    hands, choices, outlooks.reshape(-1, 3), values[0, here]
                )
            progress(here.stop / size)
    outlooks *= np.array(_SCALES, np.float32)
    return outlooks.round().clip(0).astype(np.uint16)


@cache
def _rising(count: int) -> Places:
    """Returns all choices of so many places, one a column, in the order of their ranks."""
    falling = combinations(reversed(range(len(NUMBERS))), count)
    flat = np.fromiter(chain.from_iterable(falling), np.int32)
    return flat.reshape(comb(len(NUMBERS), count), count)[::-1, ::-1].T.copy()


def _position(shape: str, places: list[Places]) -> Places:
    """Returns the positions of sheets that may hold numbers which no longer matter."""
    kept = _kept(shape)
    slots = [at for at, slot in enumerate(shape) if slot == "N"]
    mattering = [place for at, place in zip(slots, places, strict=True) if at in kept]
    start = np.array(_starts()["".join(shape[at] for at in kept)], np.int32)
    return sum((_CHOOSE[nth][place] for nth, place in enumerate(mattering, 1)), start)


class _Choices(NamedTuple):
    """The best use of each number (the row) in each position (the column)."""

    worth: Figures
    leads_to: Places  # a position, counted on through both halves of the table
    is_twin: NDArray[np.bool_]


def _choices(shape: str, places: Places, values: Figures, twin: int) -> _Choices:
    """Finds the best slot for each number in each position, also as a twin if `twin` is 1."""
    size = (len(NUMBERS), places.shape[1])
    best = _Choices(np.zeros(size, np.float32), np.zeros(size, np.int32), np.zeros(size, bool))
    new, columns = np.arange(len(NUMBERS), dtype=np.int32)[:, None], np.arange(size[1])
    for at in (at for at, slot in enumerate(shape) if slot == "_"):
        below = shape[:at].count("N")
        lower, higher = list(places[:below]), list(places[below:])
        fits = (new > (lower[-1] if lower else -1)) & (new < (higher[0] if higher else WIDTH))
        after = _position(f"{shape[:at]}N{shape[at + 1 :]}", [*lower, new, *higher])
        worth = np.float32(_NUMBERS[new]) + PATIENCE * values[twin].take(after, mode="clip")
        is_better = fits & (worth > best.worth)
        np.copyto(best.worth, worth, where=is_better)
        np.copyto(best.leads_to, after + twin * values.shape[1], where=is_better)

        for beside, nth in ((at - 1, below - 1), (at + 1, below)) if twin else ():
            if 0 <= beside < len(shape) and shape[beside] == "N":
                after = _position(shape[:at] + shape[at + 1 :], list(places))
                worth = _NUMBERS[places[nth]] - CARD_POINTS + PATIENCE * values[0, after]
                cells = (places[nth], columns)
                is_better = worth > best.worth[cells]
                best.worth[cells] = np.maximum(worth, best.worth[cells])
                best.leads_to[cells] = np.where(is_better, after, best.leads_to[cells])
                best.is_twin[cells] |= is_better
    return best


def _best_turn(
    hands: Hands, choices: _Choices, outlooks: Figures, value: Figures
) -> tuple[Figures, Figures]:
    """Returns the value and the outlook of each position under the best turn.

    It uses policy iteration, from a `value` that is not too high. A pass changes nothing.
    """
    gains = np.zeros((WIDTH, len(value)), np.float32)
    for _ in range(_IMPROVEMENTS):
        gains[_NUMBERS] = choices.worth - PATIENCE * value
        stops = hands.aimed_stops(gains)[_NUMBERS]
        entering = stops.sum(axis=0)
        value = (stops * choices.worth).sum(axis=0) / (1 - PATIENCE * (1 - entering))

    places, columns = np.divmod(np.flatnonzero(stops > 0), len(value))
    cells = places, columns
    written = _NUMBERS[places] - CARD_POINTS * choices.is_twin[cells]
    points, soon, filling = outlooks.take(choices.leads_to[cells], axis=0).T
    odds = stops[cells]
    totals = [
        np.bincount(columns, odds * figure, len(value))
        for figure in (written + points, written + DISCOUNT * soon, DISCOUNT * filling)
    ]
    waiting = 1 - DISCOUNT * (1 - entering)
    return value, (np.array(totals) / [np.maximum(entering, 1e-9), waiting, waiting]).T
