"""The browser's front end with no browser and no server: its messages, read and written here."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from html import unescape

from alea_tui.browser.visit import BrowserVisit
from alea_tui.client.session import Session
from tests.alea_tui.places.scenes import AgreeableHub
from tests.terminal import until


class PageEnd:
    is_clogged = False

    def __init__(self):
        self.parts, self.version, self._taps = {}, 0, asyncio.Queue()
        self.read = self._taps.get

    async def changed(self):
        await asyncio.Future()

    def write(self, data):
        update = json.loads(data)
        self.parts |= update.get("parts", {})
        self.version = update["version"]

    @property
    def controls(self):
        """Maps the name of each action on the page to its first control, if it needs the server."""
        html, found = "".join(self.parts.values()), {}
        for control, name in re.findall(r'data-do="(action:(\w+)[^"]*)"(?![^>]*data-text)', html):
            found.setdefault(name, unescape(control))
        return dict.fromkeys(re.findall(r'data-action="(\w+)"', html)) | found

    def has_own_field(self, control):
        return bool(
            re.search(rf'<form(?![^>]*data-live)[^>]*"{control}"', "".join(self.parts.values()))
        )

    async def tap(self, control, text=None):
        tap = {"control": control, "version": self.version, "text": text}
        self._taps.put_nowait(json.dumps(tap).encode() + b"\n")
        await self.come_to_rest()

    async def come_to_rest(self):
        for _ in range(2):
            await until(lambda: self._taps.empty() and self.link.events.empty())
            await until(lambda: not self.visit.navigator.is_busy)
            for _ in range(5):  # A tap, its job and its rendering each take a turn of the loop.
                await asyncio.sleep(0)


@asynccontextmanager
async def in_a_browser(events, settings, address="/"):
    end, loop = PageEnd(), asyncio.get_running_loop()
    end.link = AgreeableHub(*events)
    async with Session(end.link, settings) as session:
        end.visit = BrowserVisit(session, end, lambda render, is_at_table: loop.call_soon(render))
        running = asyncio.create_task(end.visit.run(address, lambda: None))
        await until(lambda: end.parts or running.done())
        await end.come_to_rest()
        try:
            yield end
        finally:
            if running.done():
                running.result()
            running.cancel()
            await asyncio.wait([running])
