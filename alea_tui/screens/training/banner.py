"""The row at the top of the home screen and of the lobby: today's five, and what is due."""

from collections.abc import Sequence
from typing import Any, TypeVar

from alea.client import training as words
from alea.protocol import DAILY_PUZZLES
from alea_tui.kit.grid import Pane, Span, span_width
from alea_tui.kit.keys import Key, key_cap, keys_are_buttons
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import Action
from alea_tui.places.start import StartPlace
from alea_tui.screens.list_page import ListPage

S = TypeVar("S", bound=StartPlace[Any])


def mark_spans(marks: Sequence[bool], gap: str = " ") -> list[Span]:
    """Returns a day's five answers at a glance."""
    made = [("✓", Ink.GOOD) if right else ("✗", Ink.BAD) for right in marks]
    to_come = [("○", Ink.MUTED)] * (DAILY_PUZZLES - len(marks))
    return [(gap + mark, ink) for mark, ink in (*made, *to_come)]


class StartPage(ListPage[S]):
    def key_for(self, action: Action) -> Key:
        """The banner shows its own two keys, but is too low for a finger."""
        key = super().key_for(action)
        is_in_banner = action.name in ("daily", "train") and not keys_are_buttons.get()
        return key._replace(label=None) if is_in_banner else key

    def paint_banner(self, line: Pane) -> None:
        daily, training, wide = self.place.daily, self.place.training, line.width >= 70
        if training.due:
            due = f" {training.due} due" if wide else f" {training.due}"
        else:
            due = " new" if training.ungraded else ""
        right = [key_cap("m", line.grid.ascii), (" Train", Ink.STRONG), (due, Ink.GOLD)]
        title = f" {words.title(daily)} " if wide else " Daily five "
        left = [key_cap("d", line.grid.ascii), (title, Ink.STRONG)]
        left += mark_spans(daily.marks, " " if wide else "")
        if wide:
            about = words.streak(daily) if daily.streak else "find the best moves"
            left.append((f"  {about}", Ink.MUTED))
        line.part(0, 0, line.line(0, 0, *left), 1).on_click("d")
        line.part(line.right(0, *right), 0, span_width(*right), 1).on_click("m")
