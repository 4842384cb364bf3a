"""A day's five answers at a glance."""

from collections.abc import Sequence

from alea.protocol import DAILY_PUZZLES
from alea_tui.kit.grid import Span
from alea_tui.kit.theme import Ink


def mark_spans(marks: Sequence[bool], gap: str = " ") -> list[Span]:
    made = [("✓", Ink.GOOD) if right else ("✗", Ink.BAD) for right in marks]
    to_come = [("○", Ink.MUTED)] * (DAILY_PUZZLES - len(marks))
    return [(gap + mark, ink) for mark, ink in (*made, *to_come)]
