"""Runs a Textual app on an SSH channel."""

import asyncio
from collections.abc import Callable
from contextvars import Context, copy_context
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from alea_tui.hosts.channel import Channel
from alea_tui.hosts.colours import reduce_colours
from alea_tui.hosts.keyboard import Keyboard
from alea_tui.hosts.remote.internals import confine, prepare_to_dismantle
from alea_tui.hosts.remote.repaint_queue import PendingRepaints, RepaintQueue
from alea_tui.kit.canvas import schedule_repaint
from alea_tui.kit.terminal import Terminal

DEFAULT_SIZE = (80, 24)
LARGEST_SIZE = (300, 100)

# The other screen, no cursor, no wrapping, marked pastes, and clicks but not the mouse's motion.
_ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
RESTORE = b"\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_SECONDS_BETWEEN_REPAINTS = 0.25
_MOST_WAITING_KEYS = 300
_PATIENCE_AT_A_TABLE, _PATIENCE_ELSEWHERE = 0.15, 1.0  # seconds, for a repaint that answers no key
_SECONDS_TO_SETTLE = 0.5  # for an ended app's last callbacks


async def run_app(
    make_app: Callable[[Terminal], App[Any]], channel: Channel, repaints: RepaintQueue
) -> None:
    """Returns when the app or its input ends, and raises whatever crashed it.

    Call it inside `many_apps`.
    """
    # Textual finds "the" app in a context variable, so each starts from an empty context.
    await asyncio.create_task(_run(make_app, channel, repaints), context=Context())


async def _run(
    make_app: Callable[[Terminal], App[Any]], channel: Channel, repaints: RepaintQueue
) -> None:
    terminal = Terminal.from_environment(channel.environment, remote=True)
    app = make_app(terminal)
    crashes: list[Exception] = []
    crash = confine(app, crashes.append)
    dismantle, pending = prepare_to_dismantle(app), PendingRepaints()

    def guarded(repaint: Callable[[], None]) -> None:
        try:
            repaint()
        except Exception as error:
            crash(error)

    def schedule(repaint: Callable[[], None]) -> bool:
        patience = (
            _PATIENCE_AT_A_TABLE if getattr(app, "is_at_table", False) else _PATIENCE_ELSEWHERE
        )
        repaints.order(pending, partial(copy_context().run, guarded, repaint), patience)
        return True

    schedule_repaint.set(schedule)
    driver = partial(_SshDriver, channel, terminal, partial(repaints.make_way, pending))
    app.driver_class = driver  # type: ignore[assignment]
    try:
        await app.run_async(size=_clamped(channel.size))
    finally:
        repaints.leave(pending)
        asyncio.get_running_loop().call_later(_SECONDS_TO_SETTLE, dismantle)
    if crashes:
        raise crashes[0]


def _clamped(size: tuple[int, int]) -> tuple[int, int]:
    width, height = size if all(size) else DEFAULT_SIZE
    return min(width, LARGEST_SIZE[0]), min(height, LARGEST_SIZE[1])


class _SshDriver(Driver):
    def __init__(
        self,
        channel: Channel,
        terminal: Terminal,
        on_key: Callable[[], None],
        app: App[Any],
        **rest: Any,
    ) -> None:
        super().__init__(app, **rest)
        self._channel, self._on_key = channel, on_key
        self._colours = terminal.colours
        self._has_dropped_frames = False
        self._tasks: list[asyncio.Task[None]] = []

    def start_application_mode(self) -> None:
        self._channel.write(_ENTER)
        self._channel.final_bytes = RESTORE
        self._tasks = [asyncio.create_task(job) for job in (self._type(), self._follow())]

    def disable_input(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()

    def write(self, data: str) -> None:
        if self._channel.is_clogged:
            self._has_dropped_frames = True
        else:
            self._channel.write(reduce_colours(data, self._colours).encode(errors="replace"))

    def send_message(self, message: Message) -> None:
        if self._app.message_queue_size < _MOST_WAITING_KEYS:
            self._on_key()
            self._app.post_message(message)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """The browser would be the host's."""

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        """The disk would be the host's."""

    async def _type(self) -> None:
        keyboard = Keyboard(self.process_message)
        try:
            while data := await self._channel.read():
                keyboard.feed(data)
        finally:
            keyboard.close()
        self._app.exit()

    async def _follow(self) -> None:
        """Keeps up with the channel, at a pace that makes a storm of changes cheap."""
        while True:
            setattr(self._app, "shed_animation", self._channel.is_busy)  # noqa: B010
            if (size := _clamped(self._channel.size)) != self._size:
                self._size = size
                self._app.post_message(events.Resize.from_dimensions(size, None))
            if self._has_dropped_frames and not self._channel.is_clogged:
                self._has_dropped_frames = False
                self._app.refresh()
            await asyncio.sleep(_SECONDS_BETWEEN_REPAINTS)
            await self._channel.changed()
