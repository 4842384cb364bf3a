"""Runs a Textual app on a channel."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from alea_tui.hosts.channel import Channel
from alea_tui.hosts.keyboard import Keyboard
from alea_tui.kit.canvas import CanvasApp
from alea_tui.kit.terminal import Terminal

DEFAULT_SIZE = (80, 24)
LARGEST_SIZE = (300, 100)  # of a remote terminal

# The other screen, no cursor, marked pastes, and clicks but not the mouse's motion. A lost link
# leaves these set, so there are no more than are needed.
_ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
RESTORE = b"\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?25h\x1b[?1049l"
_SECONDS_BETWEEN_REPAINTS = 0.25
_MOST_WAITING_KEYS = 300


async def run_on_channel(
    app: App[Any], channel: Channel, terminal: Terminal, on_key: Callable[[], None] = lambda: None
) -> None:
    """Runs the app until it or its input ends, and leaves the terminal as it was."""
    app.driver_class = partial(_ChannelDriver, channel, terminal, on_key)  # type: ignore[assignment]
    await app.run_async(size=_size(channel, terminal))


def _size(channel: Channel, terminal: Terminal) -> tuple[int, int]:
    width, height = channel.size if all(channel.size) else DEFAULT_SIZE
    if terminal.remote:
        return min(width, LARGEST_SIZE[0]), min(height, LARGEST_SIZE[1])
    return width, height


class _ChannelDriver(Driver):
    def __init__(
        self,
        channel: Channel,
        terminal: Terminal,
        on_key: Callable[[], None],
        app: App[Any],
        **rest: Any,
    ) -> None:
        super().__init__(app, **rest)
        self._channel, self._terminal, self._on_key = channel, terminal, on_key
        self._has_dropped_frames = False
        self._tasks: list[asyncio.Task[None]] = []

    def start_application_mode(self) -> None:
        self._enter()
        self._tasks = [
            asyncio.create_task(job) for job in (self._read_input(), self._follow_channel())
        ]
        for task in self._tasks:
            task.add_done_callback(self._pass_on_fault)

    def disable_input(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        final_bytes, self._channel.final_bytes = self._channel.final_bytes, b""
        self._channel.write(final_bytes)

    def write(self, data: str) -> None:
        if self._channel.is_clogged or not self._channel.final_bytes:
            self._has_dropped_frames = True
        else:
            self._channel.write(data.encode(errors="replace"))

    def send_message(self, message: Message) -> None:
        if self._app.message_queue_size < _MOST_WAITING_KEYS:
            self._on_key()
            self._app.post_message(message)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Does nothing, since the browser would open on the server."""

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        """Does nothing, since the file would be saved on the server."""

    def _pass_on_fault(self, task: asyncio.Task[None]) -> None:
        """Raises a task's error again inside the app, which ends as after any other crash."""
        if not task.cancelled() and task.exception():
            self._app.call_later(task.result)

    def _enter(self) -> None:
        self._channel.write(_ENTER)
        self._channel.final_bytes = RESTORE

    async def _read_input(self) -> None:
        keyboard = Keyboard(self.process_message, partial(getattr, self._app, "is_typing", False))
        try:
            while data := await self._channel.read():
                keyboard.feed(data)
        finally:
            keyboard.close()
        # From Python 3.12 on, this task starts at once, and an app cannot end before it is mounted.
        self._app.call_later(self._app.exit)

    async def _follow_channel(self) -> None:
        """Keeps up with the channel, at a pace that makes a storm of changes cheap."""
        while True:
            setattr(self._app, "shed_animation", self._channel.is_busy)  # noqa: B010
            if not self._channel.final_bytes:  # The terminal was given back for a while.
                self._enter()
                self._has_dropped_frames = True
            size = _size(self._channel, self._terminal)
            if size != self._size:
                self._size = size
                self._has_dropped_frames = False  # All is painted anew.
                self._app.post_message(events.Resize.from_dimensions(size, None))
            if self._has_dropped_frames and not self._channel.is_clogged:
                self._has_dropped_frames = False
                self._app.post_message(CanvasApp.FramesLost())
            if not await self._changes_within(_SECONDS_BETWEEN_REPAINTS):
                await self._channel.changed()

    async def _changes_within(self, seconds: float) -> bool:
        """Waits that long, and returns whether the channel changed meanwhile.

        A window that shrinks and grows back has lost its edges, so it is marked for a repaint.
        """
        has_changed = False
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    await self._channel.changed()
                    has_changed = True
                    self._has_dropped_frames |= _size(self._channel, self._terminal) != self._size
        return has_changed
