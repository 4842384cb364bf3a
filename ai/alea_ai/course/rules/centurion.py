"""Centurion's rules of thumb."""

from alea.games.centurion import Centurion, CenturionState
from alea_ai.course.lesson import RuleOfThumb


def newcomer(game: Centurion, state: CenturionState) -> str:
    """Banks 20 or more, whatever the scores."""
    number = game.readings[state.hand][-1]
    return f"stop:{number}" if number >= 20 else "roll"


def _count_the_busts(game: Centurion, state: CenturionState) -> str:
    sides = sum(game.is_bust(state.hand + face) for face in "IIIVXX")
    return "roll" if sides <= 1 else game.legal(state)[-1]


def _finish_high(game: Centurion, state: CenturionState) -> str | None:
    total = state.scores[state.turn] + game.readings[state.hand][-1]
    return "roll" if game.target <= total <= max(game.target + 19, *state.scores) else None


RULES = (
    RuleOfThumb(
        "count-the-busts",
        "Count the sides that bust",
        "Roll while at most one side of the die would bust you. Otherwise bank.",
        _count_the_busts,
    ),
    RuleOfThumb(
        "finish-high",
        "Never limp over the line",
        "Cross the line only with 20 to spare, and ahead of everybody. With less, roll on.",
        _finish_high,
        precedence=1,
    ),
)
