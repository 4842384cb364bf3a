"""The app at the screens around the games, on a real hub or on made-up events."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from textual.events import Resize
from textual.geometry import Size

from alea_tui.app import AleaApp
from alea_tui.kit.terminal import Terminal
from tests.alea_tui.monkey import click, press, settle
from tests.terminal import until

USUAL, SMALL = (80, 24), (48, 18)
both_sizes = pytest.mark.parametrize("size", [USUAL, SMALL], ids=["80x24", "48x18"])


class Script:
    """A link that gives the events put to it, and keeps the requests."""

    def __init__(self, *events):
        self.sent = []
        self.send = self.sent.append
        self._events = asyncio.Queue()
        self.receive = self._events.get
        self.put(*events)

    def put(self, *events):
        for event in events:
            self._events.put_nowait(event)

    def close(self):
        pass


def text_of(app):
    canvas = getattr(app.screen, "canvas", None)
    return canvas.grid.text if canvas else ""


async def sees(app, words):
    await until(lambda: app.fault or words in text_of(app), lambda: f"{words!r}\n{text_of(app)}")
    assert app.fault is None


async def walk(app, *steps):
    """Each step is some keys, and words that must then be on show."""
    for keys, words in steps:
        press(app, *keys)
        await settle(app)
        await sees(app, words)


async def click_on(app, words):
    await sees(app, words)
    rows = enumerate(text_of(app).splitlines())
    click(app, *next((row.index(words), y) for y, row in rows if words in row))
    await settle(app)


def resize(app, *size):
    app.post_message(Resize(Size(*size), Size(*size)))


@asynccontextmanager
async def showing(link, size=USUAL, terminal=None, **how):
    app = AleaApp(link, terminal=terminal or Terminal(), **how)
    async with app.run_test(size=size):
        await sees(app, "ALEA")
        yield app
        assert app.fault is None
    link.close()


def looks_as_before(snap_compare, size, events, key, answers, words):
    """After the events on arrival, a key or other deed, and the hub's answers to that."""
    link = Script(*events)
    app = AleaApp(link, terminal=Terminal())

    async def arrange(pilot):
        await sees(app, "ALEA")
        await settle(app)
        if key:
            first = app.screen
            key(app) if callable(key) else press(app, key)
            await until(lambda: app.screen is not first and text_of(app))
        link.put(*answers)
        await sees(app, words)
        assert app.screen.canvas.grid.clipped == []

    return snap_compare(app, terminal_size=size, run_before=arrange)
