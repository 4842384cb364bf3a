"""The sums that rules of thumb ask of a player."""

from typing import Any

from alea.game import State
from alea.games.numeral_game import NumeralGame
from alea.numerals import FACES


def number_of(game: NumeralGame[Any], hand: str) -> int:
    """Returns a hand's highest reading, and 0 for the empty hand."""
    return max(game.readings[hand], default=0)


def busting_faces(game: NumeralGame[Any], hand: str) -> str:
    """Returns the faces that would bust a hand, such as "IV"."""
    return "".join(face for face in FACES if game.is_bust(hand + face))


def best_rival_score(state: State) -> int:
    return max(score for seat, score in enumerate(state.scores) if seat != state.turn)
