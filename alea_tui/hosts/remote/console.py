"""Plain mode's console on a channel."""

import codecs

from rich.cells import cell_len

from alea.text import is_typable
from alea_tui.hosts.channel import Channel
from alea_tui.hosts.sequences import PASTE_START, split_input
from alea_tui.kit.ascii import to_ascii
from alea_tui.kit.terminal import Terminal
from alea_tui.plain.console import MAX_LINE, LineReader

_INTERRUPT, _END_OF_INPUT, _ERASE_LINE = "\x03", "\x04", "\x15"


class ChannelConsole:
    """Reads and writes lines. With a pty the terminal is raw, so it also echoes and erases."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._is_ascii = Terminal.from_environment(channel.environment, remote=True).ascii
        self._lines = LineReader(self._read_typed if channel.has_pty else channel.read)
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._typed = self._unfinished = ""
        self._has_ended = False

    async def read_line(self) -> str | None:
        return await self._lines.read_line()

    def write(self, text: str) -> None:
        # News goes above a half-typed line.
        self._put(_rubbed_out(self._typed) + text + self._typed)

    def close(self) -> None:
        del self._lines  # a cycle, which would keep the channel

    def _put(self, text: str) -> None:
        if self._channel.has_pty:
            text = text.replace("\n", "\r\n")
        self._channel.write((to_ascii(text) if self._is_ascii else text).encode(errors="replace"))

    async def _read_typed(self) -> bytes:
        entered: list[str] = []
        while not entered and not self._has_ended and (data := await self._channel.read()):
            text = self._decoder.decode(data).replace("\r\n", "\r")
            keys, self._unfinished = split_input(self._unfinished + text.replace(PASTE_START, ""))
            self._put("".join(self._press(key, entered) for key in keys))
        return "".join(entered).encode()

    def _press(self, key: str, entered: list[str]) -> str:
        """Edits the line, and returns the echo."""
        before = self._typed
        self._has_ended |= key == _INTERRUPT or (key == _END_OF_INPUT and not before)
        if self._has_ended:
            return ""
        if key in ("\r", "\n"):
            entered.append(f"{before}\n")
            self._typed = ""
            return "\n"
        if key in ("\b", "\x7f", _ERASE_LINE):
            self._typed = "" if key == _ERASE_LINE else before[:-1]
            return _rubbed_out(before[len(self._typed) :])
        if is_typable(key) and len(before) <= MAX_LINE:
            self._typed += key
            return key
        return ""


def _rubbed_out(text: str) -> str:
    return "\b \b" * cell_len(text)
