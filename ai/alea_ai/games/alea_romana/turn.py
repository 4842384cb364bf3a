"""One turn of Alea Romana, played out over every row of dice and the next cards that may mend it.

Values are arrays over all rows of up to six dice, shortest first and then in the order of FACES,
so the rows that one more die makes of row r are 3r + 1, 3r + 2 and 3r + 3.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from alea.games.alea_romana import AleaRomana, AleaRomanaState, ScoreSheet, card_for
from alea.numerals import DICE, FACE_ODDS, MAXIMA, all_readings
from alea_ai.games.alea_romana.outlook import futures
from alea_ai.games.hands import WIDTH, Floats

Cards = frozenset[str]
# The worth of each of a sheet's futures, with those cards left in hand.
Endings = Callable[[Cards], Floats]

ROWS = tuple(all_readings(True))
ROW_OF = {hand: row for row, hand in enumerate(ROWS)}
REPAIRS = ("redo-i", "redo-v", "redo", "drop")
NEVER = -1e9  # the worth of a move that is not legal

_FIRST = [(3**dice - 1) // 2 for dice in range(DICE + 2)]  # the first row of each length
_ODDS = np.array([odds for _, odds in FACE_ODDS])
_IS_MAXIMUM = np.array([not MAXIMA.isdisjoint(read) for read in all_readings(True).values()])
_MOST_AGAIN = 4  # A row can show more of one face only after cards, and then seldom.
_NO_ROW = len(ROWS)  # a last row, always worth NEVER


def _rows_after(change: Callable[[str], str | None]) -> NDArray[np.intp]:
    return np.array([_NO_ROW if (left := change(hand)) is None else ROW_OF[left] for hand in ROWS])


@cache
def _without_one() -> NDArray[np.intp]:
    """Returns each row without its first die, without its second, and so on."""

    def without(die: int) -> NDArray[np.intp]:
        return _rows_after(lambda row: row[:die] + row[die + 1 :] if die < len(row) else None)

    return np.array([without(die) for die in range(DICE)])


@cache
def _without_last(face: str, dice: int) -> NDArray[np.intp]:
    return _rows_after(
        lambda row: "".join(row.rsplit(face, dice)) if row.count(face) >= dice else None
    )


@cache
def _readings(order: bool) -> NDArray[np.intp]:
    """Returns the lowest and the highest reading of each row, or 0 where it has none."""
    rows = [read or (0,) for read in all_readings(order).values()]
    return np.array([[read[0] for read in rows], [read[-1] for read in rows]])


def thrown(values: Floats) -> Floats:
    """Returns what each row is worth while one more die is in the air."""
    expected = np.full(len(values), NEVER)
    expected[: _FIRST[DICE]] = values[1:_NO_ROW].reshape(-1, 3) @ _ODDS
    return expected


class SheetTurn:
    """Values every move of a turn on one sheet, with the best play after it."""

    def __init__(self, game: AleaRomana, sheet: ScoreSheet, endings: Endings) -> None:
        self._game, self._futures = game, futures(sheet)
        self._endings, self._readings = cache(endings), _readings(game.order)
        self._is_twin, self._is_entry = np.zeros((2, WIDTH), bool)
        for number in set(self._futures.numbers[1:].tolist()):
            if number in sheet:
                self._is_twin[number] = True
            else:
                self._is_entry[number] = True
        self._has_failed = ~self._is_entry[self._readings].any(axis=0)
        self._may_roll = (self._readings[0] > 0) & ~_IS_MAXIMUM
        self._known: dict[tuple[Cards, int, int], Floats] = {}

    def moves(self, state: AleaRomanaState, depth: int) -> dict[str, float]:
        """Returns the worth of each legal move, if `depth` more cards may be spent."""
        game, seat, worths = self._game, state.turn, {}
        for move in game.legal(state):
            after = game.apply(state, move)
            if after.hand or after.falling:
                cards_left = depth if move == "roll" else depth - 1
                worths[move] = self.worth(after, cards_left)
            else:
                future = self._futures.sheets.index(after.sheets[seat])
                worths[move] = float(self._endings(after.cards[seat])[future])
        return worths

    def values(self, cards: Cards, dice: int, depth: int) -> Floats:
        """Returns each row's worth with `dice` left in play, if `depth` more cards may be spent."""
        key = (cards, dice, depth)
        if key not in self._known:
            self._known[key] = self._work_out(*key)
        return self._known[key]

    def worth(self, state: AleaRomanaState, depth: int) -> float:
        """Returns what a state within this turn is worth."""
        dice = len(state.hand) + state.falling + state.cup
        values = self.values(state.cards[state.turn], dice, depth)
        for _ in range(state.falling):
            values = thrown(values)
        return float(values[ROW_OF[state.hand]])

    def _work_out(self, cards: Cards, dice: int, depth: int) -> Floats:
        """Computes `values`: for each row, the best of stopping, a card and rolling on."""
        endings = self._best_endings(cards)
        stops = np.where(self._is_entry, np.maximum(endings, endings[0]), endings[0])
        if depth and (card := card_for("twin", cards)):
            twins = self._best_endings(cards - {card})
            stops = np.where(self._is_twin, np.maximum(stops, twins), stops)
        values = np.append(stops[self._readings].max(axis=0), NEVER)
        for verb in REPAIRS if depth else ():
            if card := card_for(verb, cards):
                mended = self._mended(verb, cards - {card}, dice, depth - 1)
                np.maximum(values[:-1], mended, out=values[:-1], where=self._has_failed)
        for length in reversed(range(1, dice)):
            first, longer, end = _FIRST[length : length + 3]
            rolled = values[longer:end].reshape(-1, 3) @ _ODDS
            rows = values[first:longer]
            np.maximum(rows, rolled, out=rows, where=self._may_roll[first:longer])
        return values

    def _best_endings(self, cards: Cards) -> Floats:
        """Returns the worth of a pass, and then of each number in its best slot."""
        best = np.full(WIDTH, NEVER)
        np.maximum.at(best, self._futures.numbers, self._endings(cards))
        return best

    def _mended(self, verb: str, cards: Cards, dice: int, depth: int) -> Floats:
        """Returns the worth of each row after the best use of one card."""
        values = self.values(cards, dice - 1 if verb == "drop" else dice, depth)
        best: Floats
        if verb == "drop":
            best = values[_without_one()].max(axis=0)
            best[: _FIRST[2]] = NEVER
        elif verb == "redo":
            best = thrown(values)[_without_one()].max(axis=0)
        else:
            best = np.full(_NO_ROW, NEVER)
            for count in range(1, _MOST_AGAIN + 1):
                values = thrown(values)
                np.maximum(best, values[_without_last(verb[-1].upper(), count)], out=best)
        return best
