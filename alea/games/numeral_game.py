"""What the five games with numeral dice have in common."""

from functools import cache
from typing import Any, Protocol, TypeVar

from alea.game import Game, Names, Odds, State, seats_after
from alea.numerals import FACE_ODDS, MAXIMA, all_readings, order_reason, roman
from alea.options import Choice, Whole
from alea.text import listed

PLUS = "Alea Romana Plus"
ORDER = Choice(
    "order",
    "on",
    "Whether the order of the dice decides if a lone I is subtracted. Off, both readings count.",
    ("on", "off"),
)
TARGET = Whole("target", 100, "The score to reach.", 10, 500)


class HandState(State, Protocol):
    @property
    def hand(self) -> str: ...


H = TypeVar("H", bound=HandState)


class NumeralGame(Game[H]):
    def _prepare(self) -> None:
        self.order = self.options["order"] == "on"
        self.readings = all_readings(self.order)
        self.maxima = all_maxima()
        self.roll_or_stop = _roll_or_stop(self.order)
        self.rotations = [seats_after(seat, self.seats) for seat in range(self.seats)]

    def odds(self, state: H) -> Odds:
        return FACE_ODDS

    def is_bust(self, hand: str) -> bool:
        return bool(hand) and not self.readings[hand]

    def view(self, state: H) -> dict[str, Any]:
        return {
            "scores": list(state.scores),
            "hand": state.hand,
            "readings": list(self.readings[state.hand]),
        }

    def label(self, state: H, move: str) -> str:
        verb, _, number = move.partition(":")
        return f"Stop for {number}" if verb == "stop" else verb.capitalize()

    def situation(self, state: H, names: Names) -> str:
        if not state.hand:
            return ""
        if self.is_bust(state.hand):
            return f"The dice show {spaced(state.hand)}: a bust."
        read = listed((f"{roman(n)} = {n}" for n in self.readings[state.hand]), "or")
        reason = order_reason(state.hand) if self.order else ""
        because = f", as {reason}" if reason else ""
        return f"The dice show {spaced(state.hand)}: {read}{because}."


@cache
def all_maxima() -> dict[str, int]:
    """Returns every hand that is a maximum, with its number."""
    return {hand: n for hand, read in all_readings(True).items() for n in read if n in MAXIMA}


@cache
def _roll_or_stop(order: bool) -> dict[str, tuple[str, ...]]:
    """Returns the legal moves for every hand: to roll, or to stop at one of its readings."""
    hands = all_readings(order).items()
    return {hand: ("roll", *(f"stop:{number}" for number in read)) for hand, read in hands}


def spaced(hand: str) -> str:
    return " ".join(hand)


@cache
def stopped_at(move: str) -> int:
    """Returns the N of the move `stop:N`."""
    return int(move[5:])
