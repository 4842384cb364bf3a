"""One turn of Alea Romana, played out over every row of dice and the next cards that may mend it.

Values are arrays over all rows of up to six dice, shortest first and then in the order of FACES,
so the rows that one more die makes of row r are 3r + 1, 3r + 2 and 3r + 3. A second axis, if there
is one, holds several turns that are solved at once.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial, reduce

import numpy as np
from numpy.typing import NDArray

from alea.games.alea_romana import AleaRomana, AleaRomanaState, ScoreSheet, card_for
from alea.numerals import DICE, FACE_ODDS, FACES, MAXIMA, all_readings
from alea_ai.games.alea_romana.outlook import futures
from alea_ai.games.hands import WIDTH, Flags, Floats

Cards = frozenset[str]
# The worth of each of a sheet's futures, with those cards left in hand.
Endings = Callable[[Cards], Floats]

ROWS = tuple(all_readings(True))
ROW_OF = {hand: row for row, hand in enumerate(ROWS)}
REPAIRS = ("redo-i", "redo-v", "redo", "drop")
NEVER = -1e9  # the worth of a move that is not legal
CARDS_AHEAD = 2  # how many more cards the evaluator thinks of spending in a turn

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


@cache
def _unable_to_roll(order: bool, length: int) -> NDArray[np.intp]:
    """Returns the busts and the maxima, counted among the rows of one length."""
    is_unable = np.logical_or(_readings(order)[0] == 0, _IS_MAXIMUM)
    return np.flatnonzero(is_unable[_FIRST[length] : _FIRST[length + 1]])


@cache
def _odds_of_rows(dice: int) -> Floats:
    """Returns the odds of each row of so many dice."""
    return np.kron(_odds_of_rows(dice - 1), _ODDS) if dice else np.ones(1)


def _mean_of_faces(values: Floats) -> Floats:
    """Returns the mean of every three rows, weighted by the odds of their last die."""
    mean: Floats
    if values.ndim == 1:
        mean = values.reshape(-1, 3) @ _ODDS
    else:
        mean = _ODDS.astype(values.dtype) @ values.reshape(-1, 3, values.shape[1])
    return mean


def _thrown(values: Floats) -> Floats:
    """Returns what each row is worth while one more die is in the air."""
    expected = np.empty_like(values)
    expected[: _FIRST[DICE]] = _mean_of_faces(values[1:_NO_ROW])
    expected[_FIRST[DICE] :] = NEVER
    return expected


class Solver:
    """Finds the worth of every row of dice, from the worth of a pass and of each number."""

    def __init__(self, order: bool, is_entry: Flags, is_twin: Flags, best: Endings) -> None:
        """Takes arrays that are indexed by number, with 0 for a pass."""
        self._order, self._is_entry, self._is_twin, self._best = order, is_entry, is_twin, best
        self.known: dict[tuple[Cards, int, int], Floats] = {}

    def values(self, cards: Cards, dice: int, depth: int) -> Floats:
        """Returns each row's worth with `dice` left in play, if `depth` more cards may be spent."""
        key = (cards, dice, depth)
        if key not in self.known:
            self.known[key] = self._work_out(*key)
        return self.known[key]

    def _work_out(self, cards: Cards, dice: int, depth: int) -> Floats:
        """Computes `values`: for each row, the best of stopping, a card and rolling on."""
        endings = self._best(cards)
        stops = np.where(self._is_entry, np.maximum(endings, endings[0]), endings[0])
        if depth and (card := card_for("twin", cards)):
            twins = self._best(cards - {card})
            stops = np.where(self._is_twin, np.maximum(stops, twins), stops)
        values = np.full((_NO_ROW + 1, *stops.shape[1:]), NEVER, stops.dtype)
        values[:-1] = self._best_reading(stops)
        mended = [
            self._mended(verb, cards - {card}, dice, depth - 1)
            for verb in REPAIRS
            if depth and (card := card_for(verb, cards))
        ]
        if mended:
            unless_failed = self._best_reading((self._is_entry * -NEVER).astype(stops.dtype))
            np.maximum(values[:-1], reduce(np.maximum, mended) - unless_failed, out=values[:-1])
        for length in reversed(range(1, dice)):
            first, longer, end = _FIRST[length : length + 3]
            rolled = _mean_of_faces(values[longer:end])
            rolled[_unable_to_roll(self._order, length)] = NEVER
            np.maximum(values[first:longer], rolled, out=values[first:longer])
        return values

    def _best_reading(self, by_number: Floats) -> Floats:
        """Returns, for each row, the most that one of its readings is worth."""
        low, high = _readings(self._order)
        best: Floats = by_number.take(low, 0)
        return best if self._order else np.maximum(best, by_number.take(high, 0))

    def _mended(self, verb: str, cards: Cards, dice: int, depth: int) -> Floats:
        """Returns the worth of each row after the best use of one card."""
        values = self.values(cards, dice - 1 if verb == "drop" else dice, depth)
        best: Floats
        if verb == "drop":
            best = values.take(_without_one(), 0).max(axis=0)
            best[: _FIRST[2]] = NEVER
        elif verb == "redo":
            best = _thrown(values).take(_without_one(), 0).max(axis=0)
        else:
            best = np.full_like(values[:-1], NEVER)
            for count in range(1, _MOST_AGAIN + 1):
                values = _thrown(values)
                np.maximum(best, values.take(_without_last(verb[-1].upper(), count), 0), out=best)
        return best


def fitting(sheet: ScoreSheet) -> tuple[Flags, Flags]:
    """Returns, for each number, whether it can be entered, and whether it fits as a twin."""
    fits, is_written = np.zeros((2, WIDTH), bool)
    fits[futures(sheet).numbers[1:]] = True
    is_written[list(sheet)] = True
    return fits & ~is_written, fits & is_written


class SheetTurn:
    """Values every move of a turn on one sheet, with the best play after it."""

    def __init__(self, game: AleaRomana, sheet: ScoreSheet, endings: Endings) -> None:
        self._game, self._futures, self._fitting = game, futures(sheet), fitting(sheet)
        self._endings = cache(endings)
        self._best = partial(_best_by_number, self._futures.numbers, self._endings)
        self._solver = Solver(game.order, *self._fitting, self._best)

    @staticmethod
    def solve_together(turns: Sequence["SheetTurn"], cards: Cards, depth: int) -> None:
        """Solves, much sooner than one by one, turns that start with the same cards and `order`."""

        @cache
        def best(left: Cards) -> Floats:
            return np.array([turn._best(left) for turn in turns], np.float32).T.copy()

        is_entry, is_twin = np.stack([turn._fitting for turn in turns], axis=-1)
        solver = Solver(turns[0]._game.order, is_entry, is_twin, best)
        solver.values(cards, DICE, depth)
        for column, turn in enumerate(turns):
            turn._solver.known = {key: values[:, column] for key, values in solver.known.items()}

    def moves(self, state: AleaRomanaState, depth: int) -> dict[str, float]:
        """Returns the worth of each legal move, if `depth` more cards may be spent."""
        game, seat, worths = self._game, state.turn, {}
        for move in game.legal(state):
            after = game.apply(state, move)
            if after.hand or after.falling:
                cards_left = depth if move == "roll" else depth - 1
                worths[move] = self.worth(after, cards_left)
            else:
                future = self._futures.index(after.sheets[seat])
                worths[move] = float(self._endings(after.cards[seat])[future])
        return worths

    def worth(self, state: AleaRomanaState, depth: int) -> float:
        """Returns what a state within this turn is worth."""
        dice = len(state.hand) + state.falling + state.cup
        values = self._solver.values(state.cards[state.turn], dice, depth)
        if not state.falling:
            return float(values[ROW_OF[state.hand]])
        odds, first = _odds_of_rows(state.falling), ROW_OF[state.hand + FACES[0] * state.falling]
        return float(values[first : first + len(odds)] @ odds)


def _best_by_number(numbers: NDArray[np.intp], endings: Endings, cards: Cards) -> Floats:
    """Returns the worth of a pass, and then of each number in its best slot."""
    best = np.full(WIDTH, NEVER)
    np.maximum.at(best, numbers, endings(cards))
    return best
