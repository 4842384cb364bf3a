"""The row at the top of the home screen and of the lobby: today's five, and what is due."""

from collections.abc import Sequence
from typing import Any, TypeVar

from alea.client import training as words
from alea.protocol import DAILY_PUZZLES
from alea_tui.kit.grid import Pane, Span, span_width
from alea_tui.kit.keys import key_cap
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import Ink
from alea_tui.places.start import StartPlace
from alea_tui.screens.list_page import ListPage

S = TypeVar("S", bound=StartPlace[Any])

_WIDE = 70


def mark_spans(marks: Sequence[bool], gap: str = " ") -> list[Span]:
    """Returns a day's five answers at a glance."""
    made = [("✓", Ink.GOOD) if right else ("✗", Ink.BAD) for right in marks]
    to_come = [("○", Ink.MUTED)] * (DAILY_PUZZLES - len(marks))
    return [(gap + mark, ink) for mark, ink in (*made, *to_come)]


class StartPage(ListPage[S]):
    def paint_banner(self, line: Pane) -> None:
        daily, training, wide = self.place.daily, self.place.training, line.width >= _WIDE
        if training.due:
            due = f" {training.due} due" if wide else f" {training.due}"
        else:
            due = " new" if training.ungraded else ""
        about = words.streak(daily) if daily.streak else "find the best moves"
        _paint_banner(line, words.title(daily), daily.marks, about, due)


@recurring
def _paint_banner(line: Pane, title: str, marks: tuple[bool, ...], about: str, due: str) -> None:
    left = [key_cap("d", line.grid.ascii)]
    if line.width >= _WIDE:
        left += [(f" {title} ", Ink.STRONG), *mark_spans(marks), (f"  {about}", Ink.MUTED)]
    else:
        left += [(" Daily five ", Ink.STRONG), *mark_spans(marks, gap="")]
    right = [key_cap("m", line.grid.ascii), (" Train", Ink.STRONG), (due, Ink.GOLD)]
    line.part(0, 0, line.line(0, 0, *left), 1).on_click("d")
    line.part(line.right(0, *right), 0, span_width(*right), 1).on_click("m")
