"""A browser's visit, as a Channel. What is written waits here until its handler has sent it."""

import asyncio
from collections.abc import AsyncIterator, Callable

from alea_server.gateway.channel import Channel
from alea_server.gateway.gateway import Gateway

_CLOGGED = 65_536


class WebChannel(Channel):
    def __init__(self, gateway: Gateway, command: str, line_for: Callable[[str], str]) -> None:
        super().__init__(gateway.load, gateway.limits.keys_per_second)
        self.command = command
        self.is_browser = True
        self.environment = {"TERM": "dumb", "LANG": "C.UTF-8"}
        self.last_word = ""
        self.status = 0
        self.way_back: str | None = None  # the command that leads to where the player is now
        self.wants_input = asyncio.Event()
        self.wants_input.set()
        self._line_for = line_for
        self._unsent = bytearray()
        self._has_news = asyncio.Event()

    async def output(self) -> AsyncIterator[bytes]:
        """Yields all that is written, to the end. A piece is empty if only `way_back` changed."""
        while self.is_open or self._has_news.is_set():
            await self._has_news.wait()
            self._has_news.clear()
            piece = bytes(self._unsent)
            yield piece
            was_clogged = self.is_clogged
            del self._unsent[: len(piece)]
            if was_clogged:
                self.notify_change()

    def take_input(self, data: bytes) -> None:
        """A page's messages count as keys do, and those past the rate are dropped."""
        messages = data.count(b"\n") if self.address else 0
        if messages <= self._keys.tokens:
            self._keys.borrow(messages)
            super().take_input(data)

    def line_for(self, command: str) -> str:
        return self._line_for(command)

    def note_way_back(self, command: str) -> None:
        self.way_back = command
        self._has_news.set()

    def close(self) -> None:
        super().close()
        self._has_news.set()
        self.wants_input.set()

    @property
    def is_clogged(self) -> bool:
        return self._backlog > _CLOGGED

    @property
    def _backlog(self) -> int:
        return len(self._unsent)

    def _send(self, data: bytes) -> None:
        self._unsent += data
        self._has_news.set()

    def _hang_up(self, message: bytes, status: int) -> None:
        self.last_word = message.decode().strip()
        self.status = status

    def _set_reading(self, is_wanted: bool) -> None:
        if is_wanted:
            self.wants_input.set()
        else:
            self.wants_input.clear()
