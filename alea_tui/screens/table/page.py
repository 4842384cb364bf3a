"""Where a table meets the kit: news and keys in, a picture out, and two timers."""

import asyncio
from collections.abc import Callable

from textual import events, getters
from textual.geometry import Size

from alea.client.chat import Line
from alea.client.phrases import new_rating
from alea.game import CHANCE
from alea.protocol import Answered, Asked, Moved, Notice, Prompt, Said, Seated
from alea_tui.client.session import News, ResignedForHint
from alea_tui.games.registry import STAGE
from alea_tui.kit.canvas import CanvasApp
from alea_tui.kit.grid import Pane, Span, Target
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.listing import Scroll
from alea_tui.kit.page import HEADING, InputLine, Page
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import Ask, Question
from alea_tui.places.navigator import Navigator
from alea_tui.places.table import TablePlace
from alea_tui.screens.page import AnyPage, PlacePage
from alea_tui.screens.table.clocks import next_tick, turn_clock
from alea_tui.screens.table.keys import scroll_keys, table_key_help, table_keys
from alea_tui.screens.table.picture import paint_table
from alea_tui.screens.table.viewer import Viewer, is_large

FRAME_SECONDS = 0.09
_TICK_BEAT = 0.1


def _on_the_beat(seconds: float, beat: float) -> float:
    """Returns the delay nearest to `seconds` that ends on a beat of the process's clock.

    A server paints many tables in a row for much less than it wakes for each of them.
    """
    now = asyncio.get_running_loop().time()
    return round((now + seconds) / beat) * beat - now


class TablePage(PlacePage[TablePlace]):
    app = getters.app(CanvasApp)

    def __init__(self, navigator: Navigator, place: TablePlace) -> None:
        super().__init__(navigator, place)
        self.view, self.viewer = place.view, Viewer(self)
        self._alarms: dict[str, asyncio.TimerHandle] = {}

    def come_after(self, earlier: AnyPage) -> None:
        self.take_over_chat(earlier)

    def catch_up(self) -> None:
        super().catch_up()
        self._weigh_chances(self.app.size)

    def on_screen_resume(self) -> None:
        self._weigh_chances(self.app.size)

    def on_resize(self, event: events.Resize) -> None:
        self._weigh_chances(event.size)

    def _weigh_chances(self, window: Size) -> None:
        if is_large(*window) and self.place.is_on_show and self.place.needs_weighing:
            self.navigator.fetch(self.place, self.place.weigh_chances)

    def paint_window(self, window: Pane) -> None:
        paint_table(window, self.viewer)

    def reminder(self, is_narrow: bool) -> Span:
        return turn_clock(self.view, is_narrow, hides_turn=True)

    # From the hub

    def follow(self, news: News) -> None:
        viewer = self.viewer
        match news:
            case Seated():
                viewer.frame = 0
                viewer.faces.clear()
            case Moved():
                self._take_move()
            case Prompt():
                viewer.begin_turn()
            case Asked() | Answered() if viewer.overlay != "log":
                viewer.scroll = Scroll()
            case Said() if news.name == self.state.welcome.name:
                viewer.spoken_to, viewer.unread = True, None
            case Said():
                viewer.spoken_to, viewer.unread = True, self.view.log[-1]
            case Notice():
                viewer.spoken_to = True
            case ResignedForHint() if news.rated:
                viewer.unread = Line(new_rating(news.rated))
                self.view.log.append(viewer.unread)
        self._await_tick()

    def _take_move(self) -> None:
        self.viewer.flipped = self.viewer.spoken_to = False
        if self.note and self.note.ink != Ink.BAD:
            self.note = None
        self._show_frame(self.viewer.painter().moment if self._animates else 0)

    # From the player

    def keys(self) -> KeyMap:
        shown = table_keys(self.viewer, self.viewer.painter())
        return shown._replace(keys=[*shown.keys, *scroll_keys(self.viewer)])

    def key_help(self) -> list[tuple[str, str]]:
        return table_key_help(self.viewer)

    def ask(self, question: Question) -> None:
        """The line for an answer opens by itself, but not over what the viewer is looking at."""
        if isinstance(question, Ask) and question.is_unbidden and self.viewer.is_looking_away:
            return
        if not isinstance(question, Ask):
            self.viewer.toggle("")
        super().ask(question)

    def typing_keys(self, line: InputLine) -> list[Key]:
        scrolling = scroll_keys(self.viewer) if self.place.shows_quiz else []
        if self.viewer.is_chatting and self.viewer.turn:
            line = line._replace(when_empty="Back to your move")
        return [*super().typing_keys(line), *scrolling]

    def press(self, target: Target, typed: str = "") -> None:
        self.viewer.unread = None
        super().press(target, typed)

    def take(self, name: str, typed: str) -> bool:
        """A click on the board comes as its move."""
        viewer, turn = self.viewer, self.viewer.turn
        if self.input_line:
            return super().take(name, typed)
        is_move = turn and name in turn.prompt.legal and turn.prompt.seat != CHANCE
        if turn and is_move and not (viewer.is_looking_away or turn.doubted):
            viewer.play(name)
            return True
        return False

    def run_key(self, key: Key) -> None:
        """Any key that means something ends a question, or the list of more keys."""
        had_more_keys = self.viewer.overlay == "more"
        if self.viewer.is_asked_by_key and key.run != self.viewer.back:
            self.drop_question()
        key.run()
        if had_more_keys and self.viewer.overlay == "more":
            self.viewer.overlay = ""

    def after_input(self) -> None:
        turn = self.viewer.turn
        if not (turn and turn.sent):  # Else the hub's answer is about to repaint.
            self.redraw()

    # Time

    @property
    def _animates(self) -> bool:
        return self.state.settings.animation and not self.app.shed_animation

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
        """With no `seconds`, it clears the alarm. Textual's timers would each cost a task."""
        if earlier := self._alarms.pop(name, None):
            earlier.cancel()
        if seconds:
            self._alarms[name] = asyncio.get_running_loop().call_later(seconds, ring)

    def on_mount(self) -> None:
        self._await_tick()

    def on_unmount(self) -> None:
        for alarm in self._alarms.values():
            alarm.cancel()
