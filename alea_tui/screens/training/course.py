"""A course's list of lessons, and the lessons themselves."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from textual import getters
from textual.timer import Timer

from alea_ai.course.syllabus import Lesson
from alea_tui.kit.canvas import CanvasApp
from alea_tui.kit.grid import Pane, fit, text_width
from alea_tui.kit.keys import KeyMap
from alea_tui.kit.layout import paragraph
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import Action
from alea_tui.places.course.courses import CoursePlace
from alea_tui.places.course.lessons import FirstLessonPlace, LessonPlace
from alea_tui.screens.list_page import ListPage
from alea_tui.screens.page import PlacePage, span_of
from alea_tui.screens.table.page import FRAME_SECONDS
from alea_tui.screens.training.position import PositionPage

_WIDE = 70
_WIDEST_LIST = 80


class CoursePage(ListPage[CoursePlace]):
    _pointed_at: Lesson | None = None

    def catch_up(self) -> None:
        """The cursor goes to the next lesson whenever that has changed."""
        super().catch_up()
        if (lesson := self.place.next_lesson) and lesson != self._pointed_at:
            self._pointed_at = lesson
            self.listing.point(self.place.items.index(lesson))

    def paint_place(self, pane: Pane) -> None:
        pane, lessons = pane.middle(_WIDEST_LIST, pane.height), self.place.items
        if not self.listing:
            return
        is_wide = pane.width >= _WIDE
        top = 3 if is_wide and pane.height >= len(lessons) + 12 else 0
        if top:
            pane.centre(1, (f"{self.place.game.idea}.", Ink.MUTED))
        frame = pane.part(0, top, height=min(len(lessons) + 2, pane.height // 2 + 1))
        for line, lesson, is_chosen in self.lines(frame, frame.frame()):
            self._paint_lesson(line, lesson, is_chosen, is_wide)
        gap = 1 if is_wide else 0
        below = pane.part(1 + gap, top + frame.height + gap, pane.width - 2 - 2 * gap)
        paragraph(below, self.place.row(self.listing.item).about)

    def _paint_lesson(self, line: Pane, lesson: Lesson, is_chosen: bool, is_wide: bool) -> None:
        mark = ("✓", Ink.GOOD) if lesson.name in self.place.done else ("○", Ink.MUTED)
        x = line.spans(1, 0, mark, (f" {self.place.items.index(lesson) + 1}", Ink.GOLD))
        title = f" {fit(lesson.title, line.width - x - 2)} "
        x = line.write(x, 0, title, Ink.CHOSEN if is_chosen else Ink.STRONG)
        worth, ink = span_of(self.place.row(lesson).remarks[0])
        if is_wide and x + text_width(worth) < line.width:
            line.right(0, (worth, ink))


class LessonPage(PositionPage[LessonPlace]):
    app = getters.app(CanvasApp)
    _frame_timer: Timer | None = None

    def catch_up(self) -> None:
        """A first lesson's dice land as those at a table do."""
        earlier = self._posed
        super().catch_up()
        animates = self.state.settings.animation and not self.app.shed_animation
        has_moved = earlier and self._posed is not earlier
        if animates and has_moved and self._posed and isinstance(self.place, FirstLessonPlace):
            self._show_frame(self._painter(self._posed).moment)

    def _show_frame(self, frame: int) -> None:
        self.frame = frame
        if self._frame_timer:
            self._frame_timer.stop()
        if frame:
            self._frame_timer = self.set_timer(FRAME_SECONDS, partial(self._show_frame, frame - 1))
        self.redraw()

    @property
    def heading(self) -> str:
        if self.window.width < _WIDE or not self.place.posed:
            return self.place.heading
        return f"{super().heading} · {self.place.series}"

    def keys_for(self, actions: Iterable[Action]) -> KeyMap:
        """The way on is lit as a move would be, since it is what the lesson waits for."""
        return super().keys_for(
            replace(each, is_choice=not self.place.solution) for each in actions
        )

    def rows_for_board(self, pane: Pane) -> int:
        """A first lesson's words have rows of their own."""
        if not isinstance(self.place, FirstLessonPlace):
            return super().rows_for_board(pane)
        return pane.height - (2 if self.window.width >= _WIDE else 3)

    def paint_place(self, pane: Pane) -> None:
        if self.place.posed or not self.place.paragraphs():
            super().paint_place(pane)
        else:
            PlacePage.paint_place(self, pane)
