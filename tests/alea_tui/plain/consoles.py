"""Consoles for tests: one fed like a pipe, and one typed at like a keyboard."""

import asyncio
from contextlib import asynccontextmanager

from alea.client.settings import Settings
from alea.protocol import Open
from alea.records import read_records
from alea_server.port import Visitor
from alea_tui.client.session import Session
from alea_tui.plain import run_plain, write_games
from tests.server.harness import PATIENCE, local_hub


class Pipe:
    def __init__(self, lines=()):
        self.lines = iter(lines)
        self.text = ""

    async def read_line(self):
        line = next(self.lines, None)
        self.text += "" if line is None else f"> {line}\n"
        return line

    def write(self, text):
        self.text += text


class Keyboard:
    def __init__(self):
        self.lines = asyncio.Queue()
        self.text = ""
        self._seen = 0
        self._written = asyncio.Event()

    async def read_line(self):
        return await self.lines.get()

    def write(self, text):
        self.text += text
        self._written.set()

    async def expect(self, words):
        """Everything new, up to the end of the line with these words."""
        try:
            async with asyncio.timeout(PATIENCE):
                while (found := self.text.find(words, self._seen)) < 0:
                    self._written.clear()
                    await self._written.wait()
        except TimeoutError:
            raise AssertionError(f"no {words!r} in:\n{self.text[self._seen :]}") from None
        start, self._seen = self._seen, self.text.index("\n", found + len(words) - 1)
        return self.text[start : self._seen]

    async def type(self, line, answer):
        self.lines.put_nowait(line)
        return await self.expect(answer)


async def talk(link, console, opening=None, settings=None, **how):
    async with Session(link, settings) as session:
        await run_plain(session, console, opening, **how)


async def report(write, link):
    console = Pipe()
    async with Session(link) as session:
        await write(session, console)
    return console.text


async def play(folder, lines, game="centurion", options=None, settings=None, **terms):
    """One local game from piped lines. Gives what was written, and the record as stored."""
    terms = {"bots": ("random",), "seed": 1} | terms
    opening = Open(game, options or {}, start=True, **terms)
    console = Pipe(lines)
    async with local_hub(folder) as hub, asyncio.timeout(PATIENCE):
        link = hub.connect(Visitor("Livia", "local"))
        await talk(link, console, opening, settings or Settings(), one_game=True)
        link.close()
        return console.text, await stored_record(hub)


async def stored_record(hub):
    return next(read_records(await report(write_games, hub.connect(Visitor("Livia", "local")))))


@asynccontextmanager
async def visit(hub, name, *, guest=False, key=None, **how):
    """Somebody in plain mode, until the block ends and their input with it."""
    keyboard, link = Keyboard(), hub.connect(Visitor(name, None if guest else key or f"key-{name}"))
    task = asyncio.create_task(talk(link, keyboard, **how))
    try:
        yield keyboard
        keyboard.lines.put_nowait(None)
        await asyncio.wait_for(task, PATIENCE)
    finally:
        task.cancel()
        link.close()
