"""What a course consists of: a scripted first turn, and then rules of thumb."""

from collections.abc import Callable
from typing import Any, NamedTuple

from alea.options import Options


class Step(NamedTuple):
    """One thing that a first lesson tells. If the rival is to move, the learner only reads on."""

    says: str  # what to do and why, shown before the move
    moves: str  # the move that is due, and then all that happens before the next step


class FirstLesson(NamedTuple):
    """Teaches a game's rules by playing, in a game for two in which the learner begins."""

    steps: tuple[Step, ...]
    ending: str  # shown after the last step: how the game is won
    options: Options | None = None  # They shorten the game, so that it can be played to its end.


class RuleOfThumb(NamedTuple):
    """One lesson. Of the rules that speak, the one of highest precedence decides, or the first."""

    name: str  # It is stored and stands in addresses, so it never changes.
    title: str
    says: str
    move: Callable[[Any, Any], str | None]  # from a game and a state; None where it says nothing
    precedence: int = 0  # An exception is taught after the rules that it overrides, so has more.
    small_print: str = ""  # the rarer cases, which are told once and not kept in view


class Worth(NamedTuple):
    """The share of games that a player of the course wins, less that of one who lacks a rule."""

    share: float
    error: float  # half of the 95% interval
