import asyncio

import pytest

from alea_tui.hosts.driver import LARGEST_SIZE
from alea_tui.hosts.remote.repaint_queue import RepaintQueue
from alea_tui.hosts.remote.shared_process import run_app
from alea_tui.kit.canvas import Canvas, CanvasApp
from alea_tui.kit.internals import BareScreen, many_apps
from tests.terminal import Glass


class FakeChannel(Glass):
    def __init__(self, size=(80, 24), has_pty=True, **environment):
        super().__init__(LARGEST_SIZE if size > (80, 24) else (80, 24))
        self.size, self.has_pty = size, has_pty
        self.environment = {"TERM": "xterm-direct"} | environment
        self.final_bytes = b""
        self.is_clogged = self.is_busy = False
        self._input = asyncio.Queue()
        self._changed = asyncio.Event()

    def type(self, data):
        self._input.put_nowait(data)

    def change(self, **changes):
        vars(self).update(changes)
        self._changed.set()

    async def changed(self):
        await self._changed.wait()
        self._changed.clear()

    async def read(self):
        if not (data := await self._input.get()):
            self.type(b"")  # The end stays the end.
        return data

    def write(self, data):
        self.raw += data


class Showing(BareScreen):
    def __init__(self, canvas):
        super().__init__()
        self.canvas = canvas

    def compose(self):
        yield self.canvas

    def resend(self):
        self.canvas.resend()


class Probe(CanvasApp):
    """Shows its last key, and crashes at `!`."""

    def __init__(self, terminal):
        super().__init__()
        self.keys, self.sizes = [], []

    def get_default_screen(self):
        return Showing(Canvas(self.paint))

    def paint(self, pane):
        pane.write(0, 0, f"key {self.keys[-1]}" if self.keys else "ready")

    def on_resize(self, event):
        self.sizes.append(tuple(event.size))

    def on_key(self, event):
        secret = "the host's secret"
        if event.character == "!":
            raise RuntimeError(f"broken ({len(secret)})")
        self.keys.append(event.key)
        self.screen.canvas.redraw()


@pytest.fixture
async def visit():
    """Starts a Probe on a fake channel, which then has its `app` and its `running` task."""
    channels = []

    async def start(**details):
        channel = FakeChannel(**details)

        def make_app(terminal):
            channel.app = Probe(terminal)
            return channel.app

        channel.running = asyncio.create_task(run_app(make_app, channel, RepaintQueue()))
        channels.append(channel)
        await channel.sees("ready")
        return channel

    with many_apps():
        yield start
        for channel in channels:
            channel.type(b"")
        await asyncio.gather(*(channel.running for channel in channels), return_exceptions=True)
