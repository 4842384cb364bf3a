"""What a course consists of: a scripted first turn, and then rules of thumb."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Step(NamedTuple):
    """One move of a first lesson, which the learner makes."""

    says: str  # what to do and why, shown before the move
    moves: str  # the learner's move, and then the dice and rivals' moves that follow it


class FirstLesson(NamedTuple):
    """Teaches a game's rules by playing, in a game for two with the default options."""

    steps: tuple[Step, ...]
    ending: str  # shown after the last step: how the game is won


class RuleOfThumb(NamedTuple):
    """One lesson. Of the rules that speak, the one of highest precedence decides, or the first."""

    name: str  # It is stored and stands in addresses, so it never changes.
    title: str
    says: str
    move: Callable[[Any, Any], str | None]  # from a game and a state; None where it says nothing
    precedence: int = 0  # An exception is taught after the rules that it overrides, so has more.


class Worth(NamedTuple):
    """The share of games that a player of the course wins, less that of one who lacks a rule."""

    share: float
    error: float  # half of the 95% interval
