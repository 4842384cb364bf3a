"""Plain mode's two ends: the hub's news, said once each, and the player's lines."""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

from alea.errors import AleaError
from alea.text import clean, quoted
from alea_tui.client.session import News, Session
from alea_tui.kit.ascii import to_ascii
from alea_tui.places.current import CurrentPlace
from alea_tui.places.place import Place
from alea_tui.plain.console import MAX_LINE, Console
from alea_tui.plain.event_news import event_news
from alea_tui.plain.menu import Menu
from alea_tui.plain.narration import Narrator

T = TypeVar("T")


class Finished(Exception):  # noqa: N818
    """The player quit, or their input ended."""


class Dialogue:
    def __init__(self, session: Session, console: Console, is_scripted: bool) -> None:
        self.session, self.state, self.ask = session, session.state, session.ask
        self.is_scripted = is_scripted
        self._console = console
        self._current = CurrentPlace(session)
        self._current.update()
        self._narrator = Narrator(self.state)
        self._news_count = 0
        self._line: asyncio.Task[str | None] | None = None
        session.listeners.append(self._hear)
        if self.state.event:  # It was entered before the dialogue began.
            self.say(*event_news(None, self.state.event))
        if self.state.view:  # The screens have handed the session over.
            self.say(*self._narrator.arrival(self.state.view))
        if session.turn:
            session.turn.shows_hint = False  # Or the command `hint` would hide it.

    def close(self) -> None:
        self.session.listeners.remove(self._hear)
        if self._line:
            self._line.cancel()

    @property
    def place(self) -> Place:
        return self._current.place

    def say(self, *lines: str) -> None:
        if text := "".join(f"{line}\n" for line in lines):
            self._console.write(to_ascii(text) if self.state.settings.ascii else text)

    def tell_challenges(self) -> None:
        self.say(*self._narrator.new_challenges())

    def _hear(self, news: News) -> None:
        self._news_count += 1
        self._current.update()
        self.place.follow(news)  # Its effects are for a page. Here the narrator tells the news.
        self.say(*self._narrator.tell(news))

    async def during(self, work: Awaitable[T]) -> T:
        """Waits for slow work, and ends it if the session ends first."""
        task = asyncio.ensure_future(work)
        try:
            while not task.done():
                await self._hears_news_before(task)
            return task.result()
        finally:
            task.cancel()

    async def read(self) -> str | None:
        """Returns the next line, or None if news came first."""
        self._line = self._line or asyncio.create_task(self._console.read_line())
        if await self._hears_news_before(self._line):
            return None
        line, self._line = self._line.result(), None
        if line is None:
            raise Finished
        if len(line) > MAX_LINE:
            raise AleaError(f"that line is too long: the limit is {MAX_LINE:,} characters")
        return clean(line, MAX_LINE)

    async def _hears_news_before(self, task: asyncio.Future[Any]) -> bool:
        count = self._news_count
        news = asyncio.create_task(self.session.until(lambda: self._news_count > count))
        try:
            await asyncio.wait((news, task), return_when=asyncio.FIRST_COMPLETED)
            if news.done():
                news.result()  # This raises if the session has ended.
        finally:
            news.cancel()
        return self._news_count > count

    async def next_line(self) -> str:
        """Waits for the answer to a command's own question, whatever news comes first."""
        while (line := await self.read()) is None:
            pass
        if line.lower() == "quit":
            raise Finished
        return line

    async def next_line_here(self) -> str:
        """Is like `next_line`, but returns "back" once the hub has put the player elsewhere."""
        place = self.place
        while (line := await self.read()) is None:
            if self.place is not place:
                return "back"
        if line.lower() == "quit":
            raise Finished
        return line

    async def choose(self, menu: Menu) -> str:
        """Asks a follow-up question. Returns the choice's command, or else what was typed."""
        self.say(*filter(None, (menu.intro, *menu.lines())))
        if picked := menu.pick(line := await self.next_line()):
            return picked
        if line.lower() in ("", "back"):
            raise AleaError("nothing chosen")
        if menu.choices and line.isdecimal() and len(line) < 3:
            self.say(f"There is no choice {quoted(line)}. Type back for none.")
            return await self.choose(menu)
        return line
