"""Where a table meets the kit: news and keys in, a picture out, and two timers."""

import asyncio
from collections.abc import Callable
from functools import partial

from alea.client.chat import Line
from alea.client.phrases import new_rating
from alea.client.table_view import TableView
from alea.game import CHANCE
from alea.protocol import Answered, Asked, Leave, Moved, Notice, Prompt, Said, Seated
from alea_tui.client.session import News, ResignedForHint, Session
from alea_tui.client.turn import Advised
from alea_tui.games.registry import STAGE
from alea_tui.kit.grid import Pane, Span, Target
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.listing import Scroll
from alea_tui.kit.page import HEADING, InputLine, Page
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.table.clocks import next_tick, turn_clock
from alea_tui.screens.table.keys import scroll_keys, table_keys
from alea_tui.screens.table.picture import paint_table
from alea_tui.screens.table.round_question import RoundQuestionPage
from alea_tui.screens.table.viewer import Viewer

FRAME_SECONDS = 0.09
_TICK_BEAT = 0.1
_SECONDS_TO_QUESTION = 2  # to see how the round ended


def _on_the_beat(seconds: float, beat: float) -> float:
    """The delay nearest to `seconds` that ends on a beat of the process's clock.

    A server paints many tables in a row for much less than it wakes for each of them.
    """
    now = asyncio.get_running_loop().time()
    return round((now + seconds) / beat) * beat - now


class TablePage(SessionPage):
    def __init__(self, session: Session, view: TableView, may_animate: Callable[[], bool]) -> None:
        super().__init__(session)
        self.view, self.viewer = view, Viewer(self, view)
        self._may_animate = may_animate
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._others_moved = True
        self.viewer.offer_typing()

    def paint_window(self, window: Pane) -> None:
        paint_table(window, self.viewer)

    def reminder(self, is_narrow: bool) -> Span:
        return turn_clock(self.view, is_narrow, hides_turn=True)

    # From the hub

    def follow(self, news: News) -> None:
        viewer = self.viewer
        viewer.drop_stale_questions()
        match news:
            case Seated():
                viewer.frame = 0
                viewer.faces.clear()
            case Moved():
                self._take_move()
            case Prompt():
                self._take_prompt()
            case Asked() | Answered():
                if viewer.overlay != "log":
                    viewer.scroll = Scroll()
                if isinstance(news, Asked):
                    viewer.offer_typing()
            case Said() if news.name == self.state.welcome.name:
                viewer.spoken_to, viewer.unread = True, None
            case Said():
                viewer.spoken_to, viewer.unread = True, self.view.log[-1]
            case Notice():
                viewer.spoken_to = True
            case ResignedForHint():
                viewer.wants_hint = True
                if news.rated:
                    viewer.unread = Line(new_rating(news.rated))
                    self.view.log.append(viewer.unread)
            case Advised() if news.error:
                viewer.wants_hint = False
                self.complain(news.error)
        self._await_tick()
        self._await_question()

    def _await_question(self) -> None:
        if not self.state.round_question:
            self._set_alarm("question", None, self._put_question)
        elif self.viewer.turn:
            self._put_question()
        elif "question" not in self._alarms:
            put = partial(self.call_later, self._put_question)
            self._set_alarm("question", _SECONDS_TO_QUESTION, put)

    def _put_question(self) -> None:
        self._set_alarm("question", None, self._put_question)
        if (question := self.state.round_question) and self.is_active:
            self.note = None
            self.open(RoundQuestionPage(self.session, question))

    def on_screen_resume(self) -> None:
        self._put_question()

    def _take_move(self) -> None:
        self.viewer.flipped = self.viewer.spoken_to = False
        self._others_moved |= self.view.state.turn not in self.view.mine
        if self.note and self.note.ink != Ink.BAD:
            self.note = None
        self._show_frame(self.viewer.painter().moment if self._animates else 0)

    def _take_prompt(self) -> None:
        if self._others_moved and self.state.settings.bell and self.view.has_company:
            self.app.bell()
        self._others_moved = False
        self.viewer.begin_turn()

    # From the player

    def keys(self) -> KeyMap:
        return table_keys(self.viewer, self.viewer.painter())

    def typing_keys(self, line: InputLine) -> list[Key]:
        scrolling = scroll_keys(self.viewer) if self.viewer.shows_quiz else []
        if self.viewer.is_chatting and self.viewer.turn:
            line = line._replace(when_empty="Back to your move")
        return [*super().typing_keys(line), *scrolling]

    def press(self, target: Target, typed: str = "") -> None:
        self.viewer.unread = None
        super().press(target, typed)

    def take(self, name: str, typed: str) -> bool:
        """A click on the board comes as its move."""
        viewer, turn = self.viewer, self.viewer.turn
        if self.input_line or not turn or name not in turn.prompt.legal:
            return super().take(name, typed)
        if turn.prompt.seat != CHANCE and not viewer.overlay and not turn.doubted:
            viewer.play(name)
            return True
        return False

    def run_key(self, key: Key) -> None:
        """Any key ends a question, or the list of more keys."""
        before = self.viewer.overlay
        key.run()
        is_unchanged = self.viewer.overlay == before
        if is_unchanged and before != "log":
            self.viewer.overlay = ""

    def after_input(self) -> None:
        turn = self.viewer.turn
        if not (turn and turn.sent):  # Else the hub's answer is about to repaint.
            self.redraw()

    def close(self) -> None:
        self.session.send(Leave())

    @property
    def closing_is_costly(self) -> bool:
        return self.view.leaving_forfeits

    # Time

    @property
    def _animates(self) -> bool:
        return self.state.settings.animation and self._may_animate()

    def _show_frame(self, frame: int) -> None:
        self.viewer.frame = frame
        seconds = _on_the_beat(FRAME_SECONDS, FRAME_SECONDS / 3) if frame else None
        self._set_alarm("frame", seconds, self._next_frame)

    def _next_frame(self) -> None:
        self._show_frame(max(0, self.viewer.frame - 1) if self._animates else 0)
        self.canvas.retouch(STAGE)

    def _await_tick(self) -> None:
        if seconds := next_tick(self.view):
            seconds = _on_the_beat(seconds + 0.6 * _TICK_BEAT, _TICK_BEAT)  # never early
        self._set_alarm("clock", seconds, self._tick)

    def _tick(self) -> None:
        self._await_tick()
        if isinstance(on_show := self.app.screen, Page):  # It may be one that lies over this.
            on_show.canvas.retouch(HEADING)

    def _set_alarm(self, name: str, seconds: float | None, ring: Callable[[], object]) -> None:
        """None clears it. Textual's own timers would each cost a task."""
        if earlier := self._alarms.pop(name, None):
            earlier.cancel()
        if seconds:
            self._alarms[name] = asyncio.get_running_loop().call_later(seconds, ring)

    def on_mount(self) -> None:
        self._await_tick()

    def on_unmount(self) -> None:
        for alarm in self._alarms.values():
            alarm.cancel()
