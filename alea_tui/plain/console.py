"""Where plain mode reads and writes its lines."""

import asyncio
import codecs
import re
import sys
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import Protocol

from alea.text import decode_own
from alea_tui.kit.ascii import to_ascii

MAX_LINE = 1000
_MAX_LINE_BYTES = 4 * (MAX_LINE + 1)
_CHUNK = 4096


class Console(Protocol):
    async def read_line(self) -> str | None:
        """The next line, without its ending; None at the end of input."""

    def write(self, text: str) -> None: ...


class LineReader:
    """Lines from bytes, however they are encoded and ended.

    A line past the limit is cut to a length that is still past it, for the reader to refuse.
    """

    def __init__(self, read: Callable[[], Awaitable[bytes]]) -> None:
        self._read = read
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self._last_byte = b""
        self._utf16: codecs.IncrementalDecoder | None = None

    async def read_line(self) -> str | None:
        while not self._lines:
            if data := await self._read():
                self._take(data)
            elif self._partial:
                self._lines.append(self._partial)
                self._partial = b""
            else:
                return None
        return decode_own(self._lines.popleft())

    def _take(self, data: bytes) -> None:
        if not self._last_byte and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            self._utf16 = codecs.getincrementaldecoder("utf-16")("replace")
        if self._utf16:
            data = self._utf16.decode(data).encode()
        split_ending = self._last_byte == b"\r" and data.startswith(b"\n")
        self._last_byte = data[-1:] or self._last_byte
        lines = re.split(rb"\r\n?|\n", self._partial + data[split_ending:])
        *whole, self._partial = (line[:_MAX_LINE_BYTES] for line in lines)
        self._lines += whole


class StandardConsole:
    """Standard input and output."""

    def __init__(self, ascii: bool) -> None:
        self._ascii = ascii
        self.read_line = LineReader(_read_standard_input).read_line

    def write(self, text: str) -> None:
        print(to_ascii(text) if self._ascii else text, end="", flush=True)


async def _read_standard_input() -> bytes:
    """On a daemon thread: Windows cannot wait for a console, and exit must not wait for Enter."""
    if sys.stdin is None:
        return b""
    if sys.platform == "win32":
        # Loading its libraries would wait for that thread, while that waits for the player.
        import numpy  # noqa: F401
    # A buffered stream's lock, held by that thread, would abort the interpreter's shutdown.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    data: Future[bytes] = Future()
    data.set_running_or_notify_cancel()

    def read() -> None:
        try:
            data.set_result(stream.read(_CHUNK) or b"")
        except (OSError, ValueError):
            data.set_result(b"")

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(data)
