"""One client's bytes: input within its limits, and output that never waits."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from itertools import islice
from time import monotonic

from alea_server.gateway.load import Load
from alea_server.limits import Bucket

KEY_BURST = 256  # A pasted chat line fits, whether or not the terminal marks it as a paste.
MAX_BACKLOG = 1_000_000

_OVERLOADED_KEY_COST = 4
_STREAM_BYTES_PER_SECOND = 16_384
_STREAM_BURST = 65_536
_READ_SIZE = 512
_KEY = re.compile(rb"\x1b\[[0-?]{0,24}[@-~]|\x1bO.|[\xc0-\xff][\x80-\xbf]{0,3}|.", re.DOTALL)
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"


class Channel(ABC):
    """Each way in has a subclass, which carries the bytes.

    Keys past the rate are dropped. Input without a pty is a script's, and is slowed instead.
    """

    def __init__(self, load: Load, keys_per_second: int) -> None:
        # The way in sets these before the visit begins.
        self.command = ""
        self.address = ""  # in place of a command, for a browser that wants the pages
        self.speaks_protocol = False
        self.is_browser = False
        self.has_pty = False
        self.size = (0, 0)
        self.environment: Mapping[str, str] = {}

        self.final_bytes = b""  # written when the channel ends
        self.end_reason = ""  # for the log, so it never quotes what the client typed
        self.has_signed_out = False  # so a browser must forget all that it shows
        self.has_gone_silent = False  # It ended for want of an answer, and nobody hung up.
        self.heard_at = monotonic()
        self.is_open = True
        self.on_close: Callable[[], None] | None = None
        self._load = load
        self._keys = Bucket(keys_per_second, KEY_BURST)
        self._stream = Bucket(_STREAM_BYTES_PER_SECOND, _STREAM_BURST)
        self._input = bytearray()
        self._is_pasting = False
        self._has_input_ended = False
        self._readable = asyncio.Event()
        self._changed = asyncio.Event()

    # What a way in supplies

    @abstractmethod
    def line_for(self, command: str) -> str:
        """Returns what a user types to come this way with a command."""

    def note_way_back(self, command: str) -> None:  # noqa: B027
        """Notes the command that leads a client back here, if it reconnects by itself."""

    @property
    @abstractmethod
    def is_clogged(self) -> bool:
        """Says whether the client is behind with reading.

        Call `notify_change` when that changes.
        """

    @property
    @abstractmethod
    def _backlog(self) -> int:
        """Returns the number of bytes that wait to be sent."""

    @abstractmethod
    def _send(self, data: bytes) -> None: ...

    @abstractmethod
    def _hang_up(self, message: bytes, status: int) -> None: ...

    @abstractmethod
    def _set_reading(self, is_wanted: bool) -> None: ...

    # What a way in reports

    def take_input(self, data: bytes) -> None:
        """Queues what the client has sent, and stops reading from it while too much waits."""
        self.heard_at = monotonic()
        self._input += self._allowed_keys(data) if self.has_pty else data
        self._readable.set()
        if len(self._input) > _STREAM_BURST:
            self._set_reading(False)

    def _allowed_keys(self, data: bytes) -> bytes:
        """Returns as many whole keys as the rate allows, and always the end of a paste.

        It cuts between keys, since the tail of a sequence would read as letters.
        """
        cost = _OVERLOADED_KEY_COST if self._load.sheds_newcomers else 1
        keys = [key[0] for key in islice(_KEY.finditer(data), int(self._keys.tokens / cost))]
        self._keys.borrow(len(keys) * cost)
        for key in keys:
            if key == _PASTE_START:
                self._is_pasting = True
            elif key == _PASTE_END:
                self._is_pasting = False
        if self._is_pasting and data.endswith(_PASTE_END):
            self._is_pasting = False
            keys.append(_PASTE_END)
        return b"".join(keys)

    def end_input(self) -> None:
        self._has_input_ended = True
        self._readable.set()

    def notify_change(self) -> None:
        """Wakes whoever waits in `changed`, as the size, the clog or the load may differ now."""
        self._changed.set()

    def close(self) -> None:
        """Marks the channel closed, wakes all who wait on it, and calls `on_close` once."""
        self.is_open = False
        self._input.clear()
        self.end_input()
        self.notify_change()
        on_close = self.on_close
        self.on_close = None
        if on_close:
            on_close()

    # For whoever serves the client

    @property
    def is_busy(self) -> bool:
        return self._load.sheds_animation

    @property
    def idle_seconds(self) -> float:
        return monotonic() - self.heard_at

    async def changed(self) -> None:
        await self._changed.wait()
        self._changed.clear()

    async def drained(self) -> None:
        """Waits until the client has caught up with reading, or has gone."""
        while self.is_clogged and self.is_open:
            await self.changed()

    async def read(self) -> bytes:
        """Waits for input and returns it, or returns b"" at its end."""
        if not self.has_pty:
            await asyncio.sleep(self._stream.borrow(0))
        while not self._input and not self._has_input_ended:
            self._readable.clear()
            await self._readable.wait()
        data = bytes(self._input if self.has_pty else self._input[:_READ_SIZE])
        del self._input[: len(data)]
        self._stream.borrow(len(data))
        if self.is_open and not self._input:
            self._set_reading(True)
        return data

    def write(self, data: bytes) -> None:
        """Sends bytes without waiting, or ends a client that has stopped reading."""
        if not self.is_open:
            return
        if self._backlog > MAX_BACKLOG:
            self.end_reason = "Your client stopped reading, so it was let go."
            self.finish(self.end_reason, 1)
        else:
            self._send(data)

    def write_text(self, text: str) -> None:
        self.write(self._encoded(text))

    def _encoded(self, text: str) -> bytes:
        return (text.replace("\n", "\r\n") if self.has_pty else text).encode(errors="replace")

    def finish(self, message: str, status: int) -> None:
        """Restores the terminal, says a last word and hangs up, all at once."""
        if self.is_open:
            self._send(self.final_bytes)
            self._hang_up(self._encoded(f"{message}\n" if message else ""), status)
        self.close()
