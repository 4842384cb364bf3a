"""Each game in numbers: a fixed list of its moves, and its position as one seat sees it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from alea.game import MOVE_LIMIT, AnyGame
from alea.games.alea_romana import CARD_POINTS, CARDS, SLOTS
from alea.games.dado_romano.pairs import PAIRS
from alea.games.dado_romano.rules import CALLS, DECLARATIONS
from alea.games.dado_romano.state import SCORE_LIMIT
from alea.games.lotto import SQUARES
from alea.games.tributum import PRICES
from alea.numerals import DICE, FACES, NUMBERS

Seats = Sequence[int]  # the observer's, and then the others in the order of play

_HIGHEST = NUMBERS[-1]
_STOPS = tuple(f"stop:{number}" for number in NUMBERS)


class Feature(NamedTuple):
    """A part of an observation. Its name, size and bounds are the same in every position."""

    name: str
    values: Sequence[int]
    low: int = 0
    high: int = 1


class Encoding(ABC):
    def __init__(self, game: Any) -> None:
        self.game = game

    @abstractmethod
    def actions(self) -> tuple[str, ...]:
        """Returns every move that a player might ever choose."""

    def features(self, state: Any, seats: Seats) -> Iterator[Feature]:
        """Yields all that bears on the rest of the game, when no die is in the air."""
        yield Feature("seat", [seat == seats[0] for seat in range(len(seats))])
        yield Feature("to_move", [seat == state.to_move for seat in seats])
        scores = state.scores
        yield Feature("scores", [scores[seat] for seat in seats], *self._score_bounds())
        yield from self._own_features(state, seats)

    @abstractmethod
    def _score_bounds(self) -> tuple[int, int]: ...

    @abstractmethod
    def _own_features(self, state: Any, seats: Seats) -> Iterator[Feature]: ...


@cache
def _dice(hand: str) -> tuple[bool, ...]:
    """Returns a one-hot row of faces for each of the six dice."""
    return tuple(die == face for die in hand.ljust(DICE) for face in FACES)


class _NumeralEncoding(Encoding):
    def _own_features(self, state: Any, seats: Seats) -> Iterator[Feature]:
        readings = self.game.readings[state.hand] or (0,)
        yield Feature("hand", _dice(state.hand))
        yield Feature("readings", (readings[0], readings[-1]), high=_HIGHEST)


class _CenturionEncoding(_NumeralEncoding):
    def actions(self) -> tuple[str, ...]:
        return ("roll", *_STOPS)

    def _score_bounds(self) -> tuple[int, int]:
        return 0, self.game.target + _HIGHEST


class _RomanoffEncoding(_NumeralEncoding):
    def actions(self) -> tuple[str, ...]:
        return ("roll", "pass")

    def _score_bounds(self) -> tuple[int, int]:
        return 0, self.game.target + _HIGHEST

    def _own_features(self, state: Any, seats: Seats) -> Iterator[Feature]:
        yield from super()._own_features(state, seats)
        yield Feature("last_roller", [seat in state.rollers[-1:] for seat in seats])
        yield Feature("passed", [seat in state.passed for seat in seats])


class _LottoEncoding(_NumeralEncoding):
    def actions(self) -> tuple[str, ...]:
        return ("roll", *_STOPS)

    def _score_bounds(self) -> tuple[int, int]:
        return 0, len(SQUARES)

    def _own_features(self, state: Any, seats: Seats) -> Iterator[Feature]:
        yield from super()._own_features(state, seats)
        yield Feature("marked", [state.marks[seat] >> at & 1 for seat in seats for at in SQUARES])


class _TributumEncoding(_NumeralEncoding):
    def actions(self) -> tuple[str, ...]:
        return ("roll", *_STOPS, "pass")

    def _score_bounds(self) -> tuple[int, int]:
        # Extra turns may go on for as long as the game is allowed to.
        return -sum(PRICES) * self.game.turns, _HIGHEST * MOVE_LIMIT

    def _own_features(self, state: Any, seats: Seats) -> Iterator[Feature]:
        yield from super()._own_features(state, seats)
        yield Feature("round", (state.round,), high=self.game.turns)
        yield Feature("extra", (state.extra,))


class _AleaRomanaEncoding(_NumeralEncoding):
    def actions(self) -> tuple[str, ...]:
        places = [f"{number}@{slot + 1}" for number in NUMBERS for slot in range(SLOTS)]
        entries = (f"{verb}:{place}" for verb in ("enter", "twin") for place in places)
        verbs = ("redo-i", "redo-v", "redo", "drop")
        repairs = (f"{verb}:{die + 1}" for verb in verbs for die in range(DICE))
        return ("roll", *entries, *repairs, "pass")

    def _score_bounds(self) -> tuple[int, int]:
        return 0, SLOTS * _HIGHEST + len(CARDS) * CARD_POINTS

    def _own_features(self, state: Any, seats: Seats) -> Iterator[Feature]:
        yield from super()._own_features(state, seats)
        yield Feature("round", (state.round,), high=self.game.rounds)
        yield Feature("cup", (state.cup,), high=DICE)
        yield Feature("sheets", [n for seat in seats for n in state.sheets[seat]], high=_HIGHEST)
        yield Feature("cards", [card in state.cards[seat] for seat in seats for card in CARDS])


class _DadoRomanoEncoding(Encoding):
    def actions(self) -> tuple[str, ...]:
        challenges = (f"challenge:{seat + 1}" for seat in range(self.game.seats))
        return ("roll", *DECLARATIONS, *CALLS, *challenges, "answer", "pass")

    def _score_bounds(self) -> tuple[int, int]:
        return -SCORE_LIMIT, SCORE_LIMIT

    def _own_features(self, state: Any, seats: Seats) -> Iterator[Feature]:
        waiting = () if state.phase == "start" else state.pair
        yield Feature("round", (state.round,), high=self.game.rounds or MOVE_LIMIT)
        yield Feature("declaring", [self.game.declares_in(state.round + n) for n in range(3)])
        yield Feature("pair", [pair == waiting for pair in PAIRS])
        yield Feature("reversed", [seat in state.reversed for seat in seats])
        yield Feature("out", [seat in state.out for seat in seats])
        yield Feature("skipping", [seat in state.skipping for seat in seats])
        yield Feature("debts", [state.debts[seat] for seat in seats], high=MOVE_LIMIT)


_ENCODINGS: dict[str, type[Encoding]] = {
    "centurion": _CenturionEncoding,
    "romanoff": _RomanoffEncoding,
    "lotto": _LottoEncoding,
    "tributum": _TributumEncoding,
    "alea-romana": _AleaRomanaEncoding,
    "dado-romano": _DadoRomanoEncoding,
}


def encoding_for(game: AnyGame) -> Encoding:
    return _ENCODINGS[game.name](game)
