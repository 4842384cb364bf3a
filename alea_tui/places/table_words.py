"""What is said beside a table's board: its facts, the coach's chances and the tutor's doubt."""

from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import TYPE_CHECKING

from alea.client.ladder import why_off
from alea.client.table_view import TableView
from alea.game import BELL
from alea_tui.client.turn import Turn
from alea_tui.places.chances import WeighedMove, weigh

if TYPE_CHECKING:
    from alea_ai.coach import Advice

COACH_IS_THINKING = "The coach is thinking…"
ROLLING_ON = "No choice here: rolling on…"
ROUND_QUESTION = "A question for everybody"
INTRODUCED_AFTER = 2  # lines of the log


def seconds_to_bell(view: TableView) -> float | None:
    if not view.game.seconds_to_bell or view.is_over or BELL in view.moves:
        return None
    return max(0.0, view.game.seconds_to_bell - view.played(monotonic()))


def bell_clock(view: TableView) -> str:
    seconds = seconds_to_bell(view)
    if seconds is None:
        return ""
    return f"bell in {ceil(seconds / 60)} min" if seconds else "bell due"


def table_facts(view: TableView, shows_code: bool) -> list[str]:
    """Lists what sets the table apart, the most wanted first."""
    table = view.table
    facts = {
        f"table {table.code}": shows_code,
        f"{table.watchers} watching": table.watchers,
        "rated": table.rated,
        "practice": table.practice,
        "ladder": table.ladder,
        "real dice": table.manual_dice,
        "off the ladder": why_off(view),
    }
    return [fact for fact, holds in facts.items() if holds]


def hinted_moves(advice: "Advice", label: Callable[[str], str], most: int) -> list[WeighedMove]:
    return weigh(advice.moves[:most], advice.outcomes, advice.exact, label)


def doubt(turn: Turn, label: Callable[[str], str]) -> tuple[str, str]:
    """Returns the tutor's warning and its better idea. `label` names a move."""
    advice = turn.advice
    assert advice is not None
    before, after = advice.moves[0].win, dict(advice.moves)[turn.doubted]
    warning = (
        f"Are you sure? “{label(turn.doubted)}” cuts your chance"
        f" from {'' if advice.exact else 'about '}{before:.0%} to {after:.0%}."
    )
    return warning, f"Better: {label(advice.best)}. {advice.why}"
