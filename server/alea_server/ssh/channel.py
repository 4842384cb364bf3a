"""One SSH session: a client's input within its limits, and output that never waits."""

import asyncio
import re
from collections.abc import Callable, Mapping
from itertools import islice
from time import monotonic

import asyncssh

from alea_server.ops.load import Load
from alea_server.rate import Bucket
from alea_server.ssh.wire import Wire

SUBSYSTEM = "alea"
KEY_BURST = 256  # A pasted chat line fits.
MAX_BACKLOG = 1_000_000

_OVERLOADED_KEY_COST = 4
_STREAM_BYTES_A_SECOND = 16_384
_STREAM_BURST = 65_536
_READ_SIZE = 512
_KEY = re.compile(rb"\x1b\[[0-?]{0,24}[@-~]|\x1bO.|[\xc0-\xff][\x80-\xbf]{0,3}|.", re.DOTALL)
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"


class Channel(asyncssh.SSHServerSession[bytes]):
    """Keys past the rate are dropped. Input without a pty is a script's, and is slowed instead."""

    def __init__(
        self, wire: Wire, load: Load, keys_a_second: int, on_start: Callable[["Channel"], None]
    ) -> None:
        self.command = ""
        self.subsystem = ""
        self.parting = b""
        self.last_word = ""
        self.has_pty = False
        self.size = (0, 0)
        self.environment: Mapping[str, str] = {}
        self.heard_at = monotonic()
        self.is_open = True
        self.is_released = False  # closed at both ends, so nothing is held for it
        self.on_close: Callable[[], None] | None = None
        self._wire, self._load, self._on_start = wire, load, on_start
        self._keys = Bucket(keys_a_second, KEY_BURST)
        self._stream = Bucket(_STREAM_BYTES_A_SECOND, _STREAM_BURST)
        self._input = bytearray()
        self._is_pasting = self._has_input_ended = self._is_window_full = False
        self._readable, self._changed = asyncio.Event(), asyncio.Event()

    # For whoever serves the client

    @property
    def is_clogged(self) -> bool:
        return self._is_window_full or self._wire.is_clogged

    @property
    def is_busy(self) -> bool:
        return self._load.sheds_animation

    def nudge(self) -> None:
        self._changed.set()

    async def changed(self) -> None:
        await self._changed.wait()
        self._changed.clear()

    async def drained(self) -> None:
        while self.is_clogged and self.is_open:
            await self.changed()

    async def read(self) -> bytes:
        if not self.has_pty:
            await asyncio.sleep(self._stream.borrow(0))
        while not self._input and not self._has_input_ended:
            self._readable.clear()
            await self._readable.wait()
        data = bytes(self._input if self.has_pty else self._input[:_READ_SIZE])
        del self._input[: len(data)]
        self._stream.borrow(len(data))
        if self.is_open and not self._input:
            self._ssh.resume_reading()
        return data

    def write(self, data: bytes) -> None:
        if not self.is_open or self._ssh.is_closing():
            return
        if self._ssh.get_write_buffer_size() + self._wire.backlog > MAX_BACKLOG:
            self.finish("Your client stopped reading, so it was let go.", 1)
        else:
            self._ssh.write(data)

    def write_text(self, text: str) -> None:
        self.write(self._encoded(text))

    def _encoded(self, text: str) -> bytes:
        return (text.replace("\n", "\r\n") if self.has_pty else text).encode(errors="replace")

    def finish(self, message: str, status: int) -> None:
        """Restores the terminal, says a last word and hangs up, all at once."""
        self.last_word = self.last_word or message
        if self.is_open and not self._ssh.is_closing():
            self._ssh.write(self.parting)
            if message and self.has_pty:
                self._ssh.write(self._encoded(f"{message}\n"))
            elif message:
                self._ssh.write_stderr(self._encoded(f"{message}\n"))
            self._ssh.exit(status)
        self._close()

    def _close(self) -> None:
        self.is_open = False
        self._input.clear()
        self.eof_received()
        self.nudge()
        on_close, self.on_close = self.on_close, None
        if on_close:
            on_close()

    # For asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._ssh = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_released = True
        self._close()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.has_pty, self.size = True, term_size[:2]
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.command = command
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        self.subsystem, self.has_pty = subsystem, False
        return subsystem == SUBSYSTEM

    def session_started(self) -> None:
        self.environment = {
            name.decode(errors="replace"): value[:100].decode(errors="replace")
            for name, value in self._ssh.get_environment_bytes().items()
        } | {"TERM": (self._ssh.get_terminal_type() or "")[:100]}
        self._on_start(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = width, height
        self.nudge()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.heard_at = monotonic()
        self._input += self._allowed_keys(data) if self.has_pty else data
        self._readable.set()
        if len(self._input) > _STREAM_BURST:
            self._ssh.pause_reading()

    def _allowed_keys(self, data: bytes) -> bytes:
        """Cuts between keys, since the tail of a sequence would read as letters."""
        cost = _OVERLOADED_KEY_COST if self._load.sheds_newcomers else 1
        keys = [key[0] for key in islice(_KEY.finditer(data), int(self._keys.tokens / cost))]
        self._keys.borrow(len(keys) * cost)
        for key in keys:
            self._is_pasting = key == _PASTE_START or (self._is_pasting and key != _PASTE_END)
        if self._is_pasting and data.endswith(_PASTE_END):
            self._is_pasting = False
            keys.append(_PASTE_END)
        return b"".join(keys)

    def eof_received(self) -> bool:
        self._has_input_ended = True
        self._readable.set()
        return True  # Output goes on.

    def pause_writing(self) -> None:
        self._is_window_full = True

    def resume_writing(self) -> None:
        self._is_window_full = False
        self.nudge()
