"""The top row of the home screen and of the lobby: lessons, today's five, and what is due."""

from collections.abc import Sequence
from typing import Any, TypeVar

from alea.client import training as words
from alea.protocol import DAILY_PUZZLES
from alea_tui.kit.grid import Pane, Span, span_width
from alea_tui.kit.keys import key_cap
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import Ink
from alea_tui.places.course.courses import LEARN_KEY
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
        about = words.streak(daily) if daily.streak else ""
        _paint_banner(line, self.place.is_newcomer, words.title(daily), daily.marks, about, due)


@recurring
def _paint_banner(
    line: Pane, is_newcomer: bool, title: str, marks: tuple[bool, ...], about: str, due: str
) -> None:
    ascii, is_wide = line.grid.ascii, line.width >= _WIDE
    invitation = " New here? Learn" if is_newcomer and is_wide else " Learn"
    learn = [key_cap(LEARN_KEY, ascii), (invitation, Ink.GOLD if is_newcomer else Ink.STRONG)]
    daily = [key_cap("d", ascii)]
    train = [key_cap("m", ascii), (" Train", Ink.STRONG), (due, Ink.GOLD)]
    room = line.width - span_width(*learn, *train) - 2
    wordings = (
        [(f" {title} ", Ink.STRONG), *mark_spans(marks), (f"  {about}".rstrip(), Ink.MUTED)],
        [(f" {title} ", Ink.STRONG), *mark_spans(marks)],
        [(" Daily ", Ink.STRONG), *mark_spans(marks, gap="")],
        [(" Daily", Ink.STRONG)],
    )
    daily += next((each for each in wordings if span_width(*daily, *each) <= room), wordings[-1])
    middle = span_width(*learn) + 1 + (room - span_width(*daily)) // 2
    ways = (
        (0, LEARN_KEY, learn),
        (middle, "d", daily),
        (line.width - span_width(*train), "m", train),
    )
    for x, key, spans in ways:
        line.spans(x, 0, *spans)
        line.part(x, 0, span_width(*spans), 1).on_click(key)
