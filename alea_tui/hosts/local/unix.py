"""This process's own terminal as a channel, on Linux and macOS."""

import asyncio
import os
import signal
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from textual.app import App

from alea_tui.hosts.driver import run_on_channel
from alea_tui.kit.terminal import Terminal

_INPUT, _OUTPUT = 0, 1
_READ_SIZE = 4096


async def run_here(app: App[Any], terminal: Terminal) -> None:
    channel = _TtyChannel()
    with channel.taken_over():
        await run_on_channel(app, channel, terminal)


class _TtyChannel:
    environment = os.environ
    has_pty = True
    is_clogged = is_busy = False

    def __init__(self) -> None:
        self.final_bytes = b""
        self.size = termios.tcgetwinsize(_OUTPUT)[::-1]
        self._usual_modes = termios.tcgetattr(_INPUT)
        self._loop = asyncio.get_running_loop()
        self._input: asyncio.Queue[bytes] = asyncio.Queue()
        self._has_changed = asyncio.Event()

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Reads the terminal key by key during the block, and restores it afterwards."""
        self._loop.add_signal_handler(signal.SIGWINCH, self._measure)
        try:
            self._take()
            yield
        finally:
            self._loop.remove_signal_handler(signal.SIGWINCH)
            self._give_back()

    async def changed(self) -> None:
        await self._has_changed.wait()
        self._has_changed.clear()

    async def read(self) -> bytes:
        return await self._input.get()

    def write(self, data: bytes) -> None:
        """Writes all the data. It may wait, since it holds up nobody else."""
        with suppress(OSError):  # The window has closed, which also ends the input.
            while data:
                data = data[os.write(_OUTPUT, data) :]

    def _take(self) -> None:
        os.set_blocking(_OUTPUT, True)  # whatever the last program left
        with suppress(termios.error):
            termios.tcsetattr(_INPUT, termios.TCSANOW, _key_by_key(self._usual_modes))
        self._loop.add_reader(_INPUT, self._receive)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._measure()

    def _give_back(self) -> None:
        self._loop.remove_signal_handler(signal.SIGTSTP)
        self._loop.remove_reader(_INPUT)
        self.write(self.final_bytes)
        self.final_bytes = b""
        with suppress(termios.error):
            termios.tcsetattr(_INPUT, termios.TCSAFLUSH, self._usual_modes)

    def _suspend(self) -> None:
        """Restores the terminal and stops the process for Ctrl+Z, and takes it back afterwards."""
        self._give_back()
        signal.raise_signal(signal.SIGTSTP)  # Returns at the shell's `fg`.
        self._take()

    def _measure(self) -> None:
        with suppress(termios.error):
            self.size = termios.tcgetwinsize(_OUTPUT)[::-1]
        self._has_changed.set()

    def _receive(self) -> None:
        try:
            data = os.read(_INPUT, _READ_SIZE)
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(_INPUT)
        self._input.put_nowait(data)


def _key_by_key(modes: list[Any]) -> list[Any]:
    """Returns modes with no echo and no line editing, in which only Ctrl+Z is still a signal."""
    incoming, outgoing, control, local, *speeds, usual_keys = modes
    incoming &= ~(termios.IXON | termios.IXOFF | termios.ICRNL | termios.INLCR | termios.IGNCR)
    local &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
    keys = list(usual_keys)
    keys[termios.VINTR] = keys[termios.VQUIT] = os.fpathconf(_INPUT, "PC_VDISABLE")

    keys[termios.VMIN], keys[termios.VTIME] = 1, 0
    local |= termios.NOFLSH  # Else Ctrl+Z could discard input that is about to be read.
    return [incoming, outgoing, control, local, *speeds, keys]
