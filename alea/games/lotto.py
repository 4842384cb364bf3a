"""Lotto: roll the numbers of a 5×5 card until a pattern is complete.

A set of squares is a bit mask, with bit 0 at the top left, row by row.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from alea.game import CHANCE, OVER, Names, maker_of, put
from alea.games.numeral_game import ORDER, PLUS, NumeralGame, all_maxima, spaced, stopped_at
from alea.numerals import FACES, NUMBERS, all_readings
from alea.options import Written
from alea.text import counted, listed

SIDE = 5
SQUARES = range(SIDE * SIDE)


def _mask(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


_ACROSS = tuple(_mask(SQUARES[SIDE * row : SIDE * (row + 1)]) for row in range(SIDE))
_DOWN = tuple(_mask(SQUARES[column::SIDE]) for column in range(SIDE))
_DIAGONALS = (_mask((0, 6, 12, 18, 24)), _mask((4, 8, 12, 16, 20)))
_PATTERNS = {
    "row": _ACROSS + _DOWN,
    "diagonal": _DIAGONALS,
    "line": _ACROSS + _DOWN + _DIAGONALS,
    "quincunx": (_mask((0, 4, 12, 20, 24)),),
    "full": (_mask(SQUARES),),
}
_GOALS = {
    "row": "five across or down",
    "diagonal": "a long diagonal",
    "line": "any five in a line",
    "quincunx": "the corners and the centre",
    "full": "the full card",
}


def _read_pattern(text: str) -> str:
    is_picture = re.fullmatch(r"[x.]{5}(/[x.]{5}){4}", text) and "x" in text
    if text not in _PATTERNS and not is_picture:
        raise ValueError
    return text


def _read_card(text: str) -> str:
    numbers = [int(word) for word in re.sub("[,;/]", " ", text).split(maxsplit=len(SQUARES))]
    distinct_and_valid = set(numbers) & set(NUMBERS)
    if len(numbers) != len(SQUARES) or len(distinct_and_valid) != len(SQUARES):
        raise ValueError
    return " ".join(map(str, numbers))


PATTERN = Written(
    "pattern",
    "row",
    "The squares to complete.",
    f"{', '.join(_PATTERNS)}, or a picture such as x...x/.x.x./..x../.x.x./x...x",
    _read_pattern,
    tuple(_PATTERNS),
)
CARD = Written(
    "card",
    "10 7 26 6 23 25 4 17 13 22 8 5 20 16 15 28 24 19 11 27 18 12 9 14 21",
    "The numbers of the card, row by row.",
    "25 different numbers from 1 to 39 (but not 38)",
    _read_card,
)


class LottoState(NamedTuple):
    to_move: int
    turn: int
    marks: tuple[int, ...]
    hand: str

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(marks.bit_count() for marks in self.marks)


_state = maker_of(LottoState)


@cache
def _endings() -> dict[str, int]:
    """Returns each hand that ends a turn by itself, with its number: a maximum, or 0 for a bust."""
    return {hand: 0 for hand, read in all_readings(True).items() if not read} | all_maxima()


@lru_cache(maxsize=8)
def _stops(card: tuple[int, ...], order: bool) -> dict[str, list[tuple[int, str]]]:
    """Returns the squares that each hand can mark, each with the move that does so."""
    stop_at = {number: (1 << square, f"stop:{number}") for square, number in enumerate(card)}
    hands = all_readings(order).items()
    return {hand: [stop_at[n] for n in read if n in stop_at] for hand, read in hands}


class Lotto(NumeralGame[LottoState]):
    name = "lotto"
    title = "Lotto"
    idea = "Roll the very numbers that your card still needs"
    length = "10 min"
    family = PLUS
    declared = (PATTERN, CARD, ORDER)
    verbs = ("roll", "stop")

    def _prepare(self) -> None:
        super()._prepare()
        self.card = tuple(int(number) for number in str(self.options["card"]).split())
        self.square_of = {number: 1 << square for square, number in enumerate(self.card)}
        self._stops = _stops(self.card, self.order)
        self._endings = _endings()
        self.pattern = str(self.options["pattern"])
        picture = self.pattern.replace("/", "")
        self.lines = _PATTERNS.get(self.pattern) or (
            _mask(square for square in SQUARES if picture[square] == "x"),
        )
        self._lines_through = {
            number: [line for line in self.lines if line & square]
            for number, square in self.square_of.items()
        }

    def start(self) -> LottoState:
        return LottoState(0, 0, (0,) * self.seats, "")

    def legal(self, state: LottoState) -> tuple[str, ...]:
        if state.to_move < 0:
            return FACES if state.to_move == CHANCE else ()
        moves: tuple[str, ...] = ("roll",)
        for square, stop in self._stops[state.hand]:
            if not square & state.marks[state.turn]:
                moves += (stop,)
        return moves

    def apply(self, state: LottoState, move: str) -> LottoState:
        to_move, turn, marks, hand = state
        if move == "roll":
            return _state((CHANCE, turn, marks, hand))
        if to_move == CHANCE:
            hand += move
            if hand not in self._endings:
                return _state((turn, turn, marks, hand))
            number = self._endings[hand]
        else:
            number = stopped_at(move)
        if number in self.square_of:
            mine = marks[turn] | self.square_of[number]
            marks = put(marks, turn, mine)
            for line in self._lines_through[number]:
                if line & mine == line:
                    return _state((OVER, turn, marks, ""))
        seat = (turn + 1) % self.seats
        return _state((seat, seat, marks, ""))

    def winners(self, state: LottoState) -> tuple[int, ...]:
        return (state.turn,) if state.to_move == OVER else ()

    def is_hopeless(self, state: LottoState, moves: Sequence[str]) -> bool:
        """Returns whether nothing was marked, and everybody rolled past a number they needed.

        Only the numbers that a player's nearest win needs are counted.
        """
        marks, refusers = state.marks, set()
        needed = [set(self.missing(own)[0]) for own in marks]
        for move in moves:
            if move == "roll" and needed[state.turn].intersection(self.readings[state.hand]):
                refusers.add(state.turn)
            state = self.apply(state, move)
        return state.marks == marks and len(refusers) == self.seats

    def markable(self, state: LottoState, hand: str) -> list[int]:
        """Returns the readings of a hand that the player whose turn it is has not yet marked."""
        marks = state.marks[state.turn]
        return [stopped_at(stop) for square, stop in self._stops[hand] if not square & marks]

    def numbers(self, squares: int) -> list[int]:
        """Returns the card's numbers on the squares of a bit mask."""
        return [number for number, square in self.square_of.items() if square & squares]

    def missing(self, marks: int) -> list[list[int]]:
        """Returns the numbers that each way of winning still needs, the nearest way first."""
        return sorted((self.numbers(line & ~marks) for line in self.lines), key=len)

    def view(self, state: LottoState) -> dict[str, Any]:
        return super().view(state) | {
            "card": list(self.card),
            "marked": [self.numbers(marks) for marks in state.marks],
            "lines": [self.numbers(line) for line in self.lines],
        }

    @property
    def goal(self) -> str:
        return _GOALS.get(self.pattern, "the picture")

    def label(self, state: LottoState, move: str) -> str:
        return "Roll" if move == "roll" else f"Stop and mark {stopped_at(move)}"

    def tell(self, before: LottoState, move: str, after: LottoState, names: Names) -> Iterator[str]:
        if move == "roll" or after.hand:
            return
        hand = before.hand + move if move in FACES else before.hand
        rolls = f"{names[before.turn]} rolls {spaced(hand)}"
        if marked := self.numbers(after.marks[before.turn] & ~before.marks[before.turn]):
            yield f"{rolls} and marks {marked[0]}."
        elif hand in self.maxima:
            yield f"{rolls}: a maximum of {self.maxima[hand]}, with no square to mark."
        else:
            yield f"{rolls}: bust."

    def board(self, state: LottoState, names: Names) -> list[str]:
        lines = [
            f"Row {row} of the card: {', '.join(map(str, self.numbers(squares)))}."
            for row, squares in enumerate(_ACROSS, 1)
        ]
        for name, marks in zip(names, state.marks, strict=True):
            marked = f": {listed(sorted(self.numbers(marks)))}" if marks else ""
            nearest = self.missing(marks)[0]
            needs = f" The nearest win needs {listed(nearest)}." if marks and nearest else ""
            lines.append(f"{name} has {counted(marks.bit_count(), 'mark')}{marked}.{needs}")
        return lines
