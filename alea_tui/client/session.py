"""One client's time at a hub: the only reader of its events, and the way to ask it things."""

import asyncio
from collections.abc import Callable
from itertools import count
from time import monotonic
from typing import Any, Literal, NamedTuple, Self, TypeVar, overload

from msgspec import UNSET
from msgspec.structs import replace

from alea.client.ladder import practice_from_here
from alea.client.settings import Settings
from alea.client.state import ClientState
from alea.errors import AleaError, ProtocolError
from alea.protocol import (
    VERSION,
    Event,
    Hello,
    Link,
    Prompt,
    Rated,
    Refusal,
    Refused,
    Remember,
    Request,
    Resign,
    Seated,
    SetPace,
)
from alea_tui.client.turn import Advised, Turn, no_hint

_LONGEST_PAUSE_TO_ROLL = 0.6

E = TypeVar("E", bound=Event)
Input = Literal["keys", "lines", "buttons"]  # how the player gives their orders


class SettingsChanged:
    """The new ones are in the session's state."""


class ResignedForHint(NamedTuple):
    """News: play goes on as practice, and the hint is on its way."""

    rated: Rated | None  # what the resignation did to the player's rating


News = Event | SettingsChanged | Advised | ResignedForHint

_ORDINARY_HELLO = Hello(VERSION)


class RefusedError(AleaError):
    def __init__(self, refused: Refused) -> None:
        super().__init__(refused.reason)
        self.code: Refusal = refused.code


class GoodbyeError(AleaError):
    """The session ended while something was waiting for the hub."""


class Session:
    """`async with` starts it, waits for the hub's welcome, and stops it. The link stays open."""

    def __init__(
        self,
        link: Link,
        settings: Settings | None = None,
        save_settings: Callable[[Settings], None] | None = None,
        *,
        hello: Hello = _ORDINARY_HELLO,
    ) -> None:
        """With no `settings`, the hub keeps them."""
        self.state = ClientState(settings)
        self.turn: Turn | None = None  # while a prompt is open
        self.listeners: list[Callable[[News], None]] = []  # called once the state has followed
        self.input: Input = "keys"
        self.may_auto_roll = True
        self.send = link.send  # A refusal goes to the listeners.
        self._link, self._save_settings, self._hello = link, save_settings, hello
        self._fixed_pace: float | None = None
        self._ids = count(1)
        self._answers: dict[object, Event | None] = {}  # by the ids that are being waited for
        self._seat_request: int | None = None
        self._news = asyncio.Event()
        self._tasks = asyncio.TaskGroup()  # so that a fault of the coach is one of the reader
        self._reader: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        try:
            await self.welcomed()
        except BaseException:
            self.stop()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        """Says hello, unless that has been done."""
        if not self._reader:
            self.send(self._hello)
            self._reader = asyncio.create_task(self._read())
            self._reader.add_done_callback(self._follow_end)

    def _follow_end(self, reader: asyncio.Task[None]) -> None:
        self._news.set()
        if reader.cancelled():
            try:
                reader.result()
            except asyncio.CancelledError as error:
                error.__traceback__ = None  # Its frames would tie the whole session into a cycle.

    async def welcomed(self) -> None:
        self.start()
        await self.until(lambda: self.state.welcome.name)

    def stop(self) -> None:
        self._end_turn()
        if self._reader:
            self._reader.cancel()

    # Waiting

    async def news(self) -> None:
        """Waits for some. Raises GoodbyeError if none can come, or else what broke the reader."""
        assert self._reader, "the session has not been started"
        if self._reader.done():
            if not self._reader.cancelled():
                self._reader.result()
            reason = self.state.goodbye and self.state.goodbye.reason
            raise GoodbyeError(reason or "the server closed the connection")
        await self._news.wait()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.news()

    async def ended(self) -> str:
        """Waits for the hub's goodbye, and gives its reason. Raises what broke the reader."""
        assert self._reader, "the session has not been started"
        await asyncio.shield(self._reader)
        return self.state.goodbye.reason if self.state.goodbye else ""

    # Asking

    @overload
    async def ask(self, request: Request) -> Event: ...

    @overload
    async def ask(self, request: Request, kind: type[E]) -> E: ...

    async def ask(self, request: Request, kind: type[Event] = Event) -> Event:
        """The answer, once the state has followed all that the request caused.

        A refusal is raised as RefusedError, and the listeners do not hear of it.
        """
        number = next(self._ids)
        self._answers[number] = None
        try:
            self.send(replace(request, request_id=number))
            await self.until(lambda: self._answers[number])
        finally:
            answer = self._answers.pop(number)
        if isinstance(answer, Refused):
            raise RefusedError(answer)
        if not isinstance(answer, kind):
            raise ProtocolError(f"the server's answer is no {kind.__name__}")
        return answer

    @property
    def awaits_seat(self) -> bool:
        return self._seat_request is not None

    def sit(self, request: Request) -> None:
        """Sends a request for a seat, unless a key pressed twice has just done so."""
        if not self.awaits_seat:
            self._seat_request = next(self._ids)
            self.send(replace(request, request_id=self._seat_request))

    async def resign_for_hint(self, turn: Turn) -> None:
        """Resigns a ladder game, and asks for the hint in practice from the same position."""
        if turn.sent:  # The position has passed while the player was deciding.
            raise no_hint(turn.view)
        practice = practice_from_here(turn.view)
        turn.close()
        try:
            await self.ask(Resign())
        except RefusedError:
            turn.reopen()
            raise
        await self.ask(practice)
        if self.turn:
            self.turn.ask_for_hint()
        self._announce(ResignedForHint(turn.view.rated))

    # Settings

    def change_settings(self, **changes: Any) -> None:
        state, before = self.state, self.state.settings
        state.settings = replace(before, **changes)
        if state.settings == before:
            return
        self._apply_settings(before)
        if state.hub_keeps_settings:
            self.send(Remember(state.settings.as_dict()))
        elif self._save_settings:
            self._save_settings(state.settings)

    def remember_game(self, **choices: Any) -> None:
        """Keeps what the player has chosen for a game, as the beginning of their next choice."""
        self.change_settings(last=replace(self.state.settings.last, **choices))

    def remember_level(self, level: str) -> None:
        """After a game. From now on, it is the opponent in one that asks no questions."""
        self.change_settings(has_played=True, last=replace(self.state.settings.last, bots=(level,)))

    def fix_pace(self, seconds: float) -> None:
        """From now on, whatever the settings say."""
        self._fixed_pace = seconds
        self._send_pace()

    @property
    def has_fixed_pace(self) -> bool:
        return self._fixed_pace is not None

    @property
    def _pace(self) -> float:
        return self.state.settings.pace if self._fixed_pace is None else self._fixed_pace

    def _send_pace(self) -> None:
        if not self._hello.bot:
            self.send(SetPace(self._pace))

    def _apply_settings(self, before: Settings) -> None:
        if self.state.settings.pace != before.pace and self.state.view and self.state.view.mine:
            self._send_pace()
        self._announce(SettingsChanged())

    # From the hub

    async def _read(self) -> None:
        try:
            async with self._tasks:
                while not self.state.goodbye:
                    self._take(await self._link.receive())
                self._end_turn()
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    def _take(self, event: Event) -> None:
        settings = self.state.settings
        self.state.follow(event, monotonic())
        self._follow_turn(event)
        if isinstance(event, Seated) and event.mine and self._fixed_pace is None:
            self._send_pace()
        if isinstance(event, Seated) or event.request_id == self._seat_request:
            self._seat_request = None
        if self.state.settings != settings:
            self._apply_settings(settings)
        if event.request_id in self._answers:
            self._answers[event.request_id] = event
            if isinstance(event, Refused):
                self._wake()
                return
        self._announce(event)

    def _follow_turn(self, event: Event) -> None:
        view, settings = self.state.view, self.state.settings
        if self.turn and not (view and view.prompt is self.turn.prompt):
            self._end_turn()
        # A stale move was for an earlier prompt, and a numbered request was no move.
        is_refusal = isinstance(event, Refused) and event.code != Refusal.STALE
        if self.turn and is_refusal and event.request_id is UNSET:
            self.turn.reopen()
        if view and isinstance(event, Prompt):
            self.turn = Turn(view, event, self.send, self._announce, self._tasks)
            if settings.tutor:
                self.turn.call_tutor()
            # Not just after Seated, or a roll could never be taken back.
            is_wanted = settings.auto_roll and self.may_auto_roll and not view.is_just_seated
            if is_wanted and view.must_roll_on:
                self.turn.roll_after(min(self._pace, _LONGEST_PAUSE_TO_ROLL))

    def _end_turn(self) -> None:
        if self.turn:
            self.turn.close()
        self.turn = None

    def _announce(self, news: News) -> None:
        for listener in tuple(self.listeners):
            listener(news)
        self._wake()

    def _wake(self) -> None:
        self._news.set()
        self._news.clear()
