"""Plain mode's two ends: the hub's events, said once each, and the player's lines."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from typing import Any, TypeVar

import msgspec

from alea.client.phrases import sentence
from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.errors import AleaError
from alea.protocol import (
    VERSION,
    Answered,
    Asked,
    AskStatistics,
    Changed,
    Event,
    Goodbye,
    Hello,
    Left,
    Link,
    Lobby,
    Moved,
    Notice,
    Prompt,
    Refused,
    Remember,
    Request,
    Said,
    Seated,
    Statistics,
    Welcome,
)
from alea.text import clean, quoted
from alea_tui.client.questions import E
from alea_tui.plain import narration
from alea_tui.plain.console import MAX_LINE, Console, to_ascii
from alea_tui.plain.menu import Menu

T = TypeVar("T")


class Finished(Exception):  # noqa: N818
    """The player quit, their input ended, or the hub said goodbye."""


class Client:
    def __init__(
        self, link: Link, console: Console, save_settings: Callable[[Settings], None] | None
    ) -> None:
        """With no `save_settings`, the hub keeps them."""
        self.link = link
        self.console = console
        self.settings = Settings()
        self.welcome = Welcome(VERSION, "")
        self.lobby = Lobby((), (), 0, 0)
        self.sitting: TableView | None = None
        self.doubted: Prompt | None = None  # the one that the tutor has asked about
        self._save_settings = save_settings
        self._event: asyncio.Task[Event] | None = None
        self._line: asyncio.Task[str | None] | None = None

    @property
    def seat(self) -> TableView:
        """The sitting, for commands that are offered only at a table."""
        assert self.sitting
        return self.sitting

    def change_settings(self, **changes: Any) -> None:
        self.settings = msgspec.structs.replace(self.settings, **changes)
        if self._save_settings:
            self._save_settings(self.settings)
        else:
            self.link.send(Remember(self.settings.as_dict()))

    def close(self) -> None:
        for task in (self._event, self._line):
            if task:
                task.cancel()

    def say(self, *lines: str) -> None:
        if text := "".join(f"{line}\n" for line in lines):
            self.console.write(to_ascii(text) if self.settings.ascii else text)

    async def hello(self) -> Welcome:
        return await self.ask(Hello(VERSION), Welcome)

    async def ask(self, request: Request, *answers: type[E]) -> E:
        """The hub's answer to a request, or else AleaError. No line is taken meanwhile."""
        self.link.send(request)
        while not isinstance(event := await self._receive(), answers):
            if isinstance(event, Refused):
                raise AleaError(event.reason)
            self._tell(event)
        self._tell(event)
        return event

    async def settle(self, *requests: Request) -> None:
        """For requests with no one answer. The hub works in order, so a question sent after them
        is answered once they are done. Raises AleaError if any was refused."""
        for request in (*requests, AskStatistics()):
            self.link.send(request)
        refusals = []
        while not isinstance(event := await self._receive(), Statistics):
            if isinstance(event, Refused):
                refusals.append(event.reason)
            else:
                self._tell(event)
        if refusals:
            raise AleaError(refusals[0])

    async def catch_up(self) -> None:
        """Hears the events that are already waiting, which may change what there is to ask."""
        while True:
            self._event = self._event or asyncio.create_task(self.link.receive())
            await asyncio.sleep(0)
            if not self._event.done():
                return
            await self.hear()

    async def hear(self) -> None:
        """Waits for the next event."""
        self._tell(await self._receive())

    async def during(self, work: Coroutine[Any, Any, T]) -> T:
        """Hears events until slow work is done, so that the work ends if the player has gone."""
        task = asyncio.create_task(work)
        try:
            while not task.done():
                self._event = self._event or asyncio.create_task(self.link.receive())
                await asyncio.wait((self._event, task), return_when=asyncio.FIRST_COMPLETED)
                if self._event.done():
                    await self.hear()
            return task.result()
        finally:
            task.cancel()

    async def read(self) -> str | None:
        """The next line, or None if an event came first."""
        self._event = self._event or asyncio.create_task(self.link.receive())
        self._line = self._line or asyncio.create_task(self.console.read_line())
        await asyncio.wait((self._event, self._line), return_when=asyncio.FIRST_COMPLETED)
        if self._event.done():
            await self.hear()
            return None
        line, self._line = self._line.result(), None
        if line is None:
            raise Finished
        if len(line) > MAX_LINE:
            raise AleaError(f"that line is too long: the limit is {MAX_LINE:,} characters")
        return clean(line, MAX_LINE)

    async def choose(self, menu: Menu) -> str:
        """A command's follow-up question. Gives the choice's command, or else what was typed."""
        self.say(menu.intro, *menu.lines())
        while (line := await self.read()) is None:
            pass
        if picked := menu.pick(line):
            return picked
        if line.lower() == "quit":
            raise Finished
        if line.lower() in ("", "back"):
            raise AleaError("nothing chosen")
        if menu.choices and line.isdecimal() and len(line) < 3:
            self.say(f"There is no choice {quoted(line)}. Type back for none.")
            return await self.choose(menu)
        return line

    async def _receive(self) -> Event:
        task, self._event = self._event, None
        return await (task or self.link.receive())

    def _tell(self, event: Event) -> None:
        self.say(*self._take(event))
        if isinstance(event, Goodbye):
            raise Finished

    def _take(self, event: Event) -> Iterator[str]:
        match event:
            case Welcome():
                self.welcome = event
            case Lobby():
                self.lobby = event
            case Said():
                yield f"{event.name} says: {event.text}"
            case Notice():
                yield event.text
            case Refused() | Goodbye() if event.reason:
                yield sentence(event.reason)
            case Left():
                self.sitting = None
                yield sentence(event.reason or "you have left the table")
            case Seated():
                before = self.sitting
                self.sitting = TableView(event)
                yield from narration.arrival(self.sitting, before, self.welcome)
            case _ if self.sitting:
                yield from self._take_at_table(self.sitting, event)

    def _take_at_table(self, sitting: TableView, event: Event) -> Iterator[str]:
        table = sitting.table
        sitting.follow(event)
        match event:
            case Moved():
                yield from sitting.story
            case Changed():
                yield from narration.changes(sitting, table)
            case Asked():
                yield from narration.question(sitting, event)
            case Answered():
                yield from narration.answer(event)
