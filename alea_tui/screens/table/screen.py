"""Where the table meets Textual: events in, a canvas out, and the few timers."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult

from alea.errors import AleaError
from alea.game import ANSWER
from alea.protocol import Answered, Asked, Event, Moved, Notice, Prompt, Refused, Said, Seated
from alea_tui.client import coaching
from alea_tui.kit.canvas import Canvas
from alea_tui.kit.grid import Pane
from alea_tui.screens.base import AleaScreen
from alea_tui.screens.table import controls
from alea_tui.screens.table.page import next_tick, paint_page
from alea_tui.screens.table.turn import Turn
from alea_tui.screens.table.view import View

if TYPE_CHECKING:
    from alea_ai.coach import Advice

FRAME_SECONDS = 0.09
_LONGEST_FORCED_PAUSE = 0.6


class TableScreen(AleaScreen):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.view = View(self)
        self.canvas = Canvas(self._paint)
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._just_seated = True
        self._others_moved = True

    def compose(self) -> ComposeResult:
        yield self.canvas

    def _paint(self, pane: Pane) -> None:
        if self.alea.sitting:
            paint_page(pane, self.view)

    def settings_changed(self) -> None:
        self.canvas.redraw()

    def tell(self, text: str, *, error: bool = False) -> None:
        self.view.tell(text, error)
        self.canvas.redraw()

    # From the hub

    def hear(self, event: Event) -> None:
        if self.alea.sitting is None:
            return
        view = self.view
        match event:
            case Seated():
                view.latest, view.frame, self._just_seated = None, 0, True
            case Moved():
                self._take_move()
            case Prompt() if event is view.sitting.prompt:
                self._take_prompt(event)
            case Asked() | Answered():
                view.scroll *= view.aside == "log"
                if isinstance(event, Asked):
                    self._offer_typing()
            case Said() | Notice():
                view.spoken_to = True
            case Refused():
                view.tell(event.reason, error=True)
                if view.turn:
                    view.turn.sent = view.turn.rolls_itself = False
        entry = view.entry
        if entry and entry.prompt and entry.prompt is not view.sitting.prompt:
            view.entry = None
        self._tick()

    def _take_move(self) -> None:
        view, sitting = self.view, self.view.sitting
        self._just_seated = view.flipped = False
        self._others_moved |= sitting.state.turn not in sitting.mine
        if not view.notice_is_error:
            view.notice = ""
        view.frame = view.painter().moment if self.alea.animates else 0
        self._await_frame()

    def _take_prompt(self, prompt: Prompt) -> None:
        view, settings = self.view, self.alea.settings
        table, earlier = view.sitting.table, view.latest
        turn = view.latest = Turn(self.alea.link, view.sitting, prompt, self._consult)
        turn.tutored = settings.tutor and not table.rated
        if turn.tutored and turn.is_choice:
            turn.consult()
        if earlier:
            turn.inherit_faces(earlier)
        if self._others_moved and settings.bell and view.has_company:
            self.app.bell()
        self._others_moved = False
        self._offer_typing()
        turn.rolls_itself = (
            settings.auto_roll and view.sitting.must_roll_on and not self._just_seated
        )
        if turn.rolls_itself:
            pause = min(settings.pace, _LONGEST_FORCED_PAUSE)
            self._set_alarm("roll", pause, partial(self._roll_for, turn))

    def _roll_for(self, turn: Turn) -> None:
        if self.alea.sitting and turn is self.view.turn:
            turn.play("roll")

    def _offer_typing(self) -> None:
        """Opens the line for a typed answer, unless a referee may want to judge by key."""
        view = self.view
        asked, turn = view.sitting.asked, view.turn
        if not asked or asked.choices or view.sitting.table.refereed:
            return
        if turn and ANSWER in turn.prompt.legal and not view.entry and not view.aside:
            view.type_answer()

    # From the player

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        name = event.character if event.is_printable and event.character else event.key
        self._input(controls.press, name)

    def on_canvas_clicked(self, event: Canvas.Clicked) -> None:
        self._input(controls.click, event.target)

    def on_mouse_scroll_up(self) -> None:
        self._input(controls.press, "up")

    def on_mouse_scroll_down(self) -> None:
        self._input(controls.press, "down")

    def on_paste(self, event: events.Paste) -> None:
        self._input(controls.paste, event.text)

    def _input(self, handle: Callable[[View, str], None], what: str) -> None:
        if self.alea.sitting and self.is_active:
            handle(self.view, what)
            turn = self.view.turn
            if not (turn and turn.sent):  # Else the hub's answer is about to repaint.
                self.canvas.redraw()

    # The coach

    def _consult(self, turn: Turn) -> None:
        self.work(self._ask_coach, turn)

    async def _ask_coach(self, turn: Turn) -> None:
        """A first hint may be rough. It is bettered once the game's strategy has been built."""
        game = turn.sitting.game
        try:
            async for _ in coaching.readiness(game):
                self._pass_on(turn, await coaching.advice(game, turn.state))
        except AleaError as error:
            self.view.tell(str(error), error=True)
            self._pass_on(turn, None)

    def _pass_on(self, turn: Turn, advice: Advice | None) -> None:
        if self.alea.sitting and turn is self.view.turn:
            turn.advised(advice)
            self.canvas.redraw()

    # Time

    def _set_alarm(self, name: str, seconds: float | None, ring: Callable[[], None]) -> None:
        """None clears it. Textual's own timers would each cost a task."""
        if earlier := self._alarms.pop(name, None):
            earlier.cancel()
        if seconds:
            loop = asyncio.get_running_loop()
            self._alarms[name] = loop.call_later(seconds, self.call_later, ring)
        elif seconds is not None:
            ring()

    def on_unmount(self) -> None:
        for alarm in self._alarms.values():
            alarm.cancel()

    def _next_frame(self) -> None:
        view = self.view
        view.frame = max(0, view.frame - 1) if self.alea.animates else 0
        self._await_frame()
        self.canvas.redraw()

    def _await_frame(self) -> None:
        self._set_alarm("frame", FRAME_SECONDS if self.view.frame else None, self._next_frame)

    def _tick(self) -> None:
        if sitting := self.alea.sitting:
            seconds = next_tick(sitting)
            self._set_alarm("clock", seconds and seconds + 0.01, self._tick)
            self.canvas.redraw()
