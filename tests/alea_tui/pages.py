"""The app at the screens around the games, on a real hub or on made-up events."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager

import pytest
from msgspec import UNSET
from msgspec.structs import replace
from textual.events import Resize
from textual.geometry import Size

from alea import protocol as p
from alea_tui.app import AleaApp
from alea_tui.client.session import Session
from alea_tui.kit.canvas import Canvas
from alea_tui.kit.grid import Grid
from alea_tui.kit.page import InputLine
from alea_tui.kit.terminal import Terminal
from tests.alea_tui.monkey import click, press, settle
from tests.terminal import until

USUAL, SMALL = (80, 24), (40, 18)
both_sizes = pytest.mark.parametrize("size", [USUAL, SMALL], ids=["80x24", "40x18"])


class Script:
    """Stands in for a hub: it gives the events put to it, and keeps the requests.

    An event that answers a question is kept back, and given whenever that question is asked.
    """

    def __init__(self, *events):
        self.sent, self.events = [], asyncio.Queue()
        self.receive = self.events.get
        self._answers, self._waiting = {}, []
        self.put(*events)

    def put(self, *events):
        for event in events:
            if question := _question_for(event):
                self._answers[repr(question)] = event
            else:
                self.events.put_nowait(event)
        self._answer()

    def send(self, request):
        if not isinstance(request, p.Hello | p.SetPace | p.AskDaily | p.AskTraining | p.AskMissed):
            self.sent.append(replace(request, request_id=UNSET))
        self._waiting.append(request)
        self._answer()

    def _answer(self):
        for request in list(self._waiting):
            if answer := self._answers.get(repr(replace(request, request_id=UNSET))):
                self._waiting.remove(request)
                self.events.put_nowait(replace(answer, request_id=request.request_id))

    @property
    def moves(self):
        return [request.move for request in self.sent if isinstance(request, p.Act)]

    def close(self):
        pass


def _question_for(event):
    if isinstance(event, p.Games):
        return p.AskGames(event.finished, event.skip)
    questions = {p.Top: p.AskTop(), p.Statistics: p.AskStatistics(), p.LinkCode: p.AskLinkCode()}
    questions |= {p.Daily: p.AskDaily(), p.Training: p.AskTraining()}
    questions |= {p.ReturnCode: p.AskReturnCode(), p.Classes: p.AskClasses()}
    questions |= {p.Missed: p.AskMissed(keep=True)}
    if isinstance(event, p.Report):
        return p.AskReport(event.code)
    return questions.get(type(event))


def app_on(link, terminal=None, opening=None, **how):
    """The app on a session of its own. It keeps the link, for tests to see."""
    app = AleaApp(Session(link, **how), terminal=terminal or Terminal(), opening=opening)
    app.link = link
    return app


def assert_painting_changes_nothing(page):
    """Paints the page again, in other windows too, and compares all that it holds."""
    before, canvas, shown = _contents(page), page.canvas, page.canvas.grid
    for size in (SMALL, USUAL, (130, 40), (20, 5)):
        canvas.grid = Grid(*size)
        page.draw(canvas.grid.pane)
    canvas.grid = shown
    assert _contents(page) == before


def _contents(thing, seen=None):
    """A copy of what our own objects hold, all the way down."""
    seen = set() if seen is None else seen
    if isinstance(thing, list | deque):
        return [_contents(each, seen) for each in thing]
    if isinstance(thing, dict):
        return {key: _contents(each, seen) for key, each in thing.items()}
    if isinstance(thing, InputLine):
        return _contents(thing.editor, seen)
    is_ours = type(thing).__module__.startswith(("alea_tui.", "alea.client."))
    if not is_ours or not hasattr(thing, "__dict__") or isinstance(thing, Canvas | AleaApp):
        return thing
    if id(thing) in seen:
        return None
    seen.add(id(thing))
    return _contents(vars(thing), seen)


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
    app = app_on(link, terminal, **how)
    async with app.run_test(size=size):
        await sees(app, "ALEA")
        yield app
        assert app.fault is None
    app.session.stop()
    link.close()


def looks_as_before(snap_compare, size, events, key, answers, words):
    """After the events on arrival, a key or other deed, and the hub's answers to that."""
    link = Script(*events)
    app = app_on(link)

    async def arrange(pilot):
        await sees(app, "ALEA")
        await settle(app)
        if key:
            first = app.screen
            key(app) if callable(key) else press(app, *key)
            await until(lambda: app.screen is not first and text_of(app))
        link.put(*answers)
        await sees(app, words)
        assert app.screen.canvas.grid.clipped == []

    return snap_compare(app, terminal_size=size, run_before=arrange)
