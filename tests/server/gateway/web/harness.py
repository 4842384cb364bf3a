"""A server with a web port, a bare client of its WebSocket, and a real browser."""

import asyncio
import json
import re
import shutil
from contextlib import asynccontextmanager
from importlib.resources import files
from urllib.parse import parse_qs, urlsplit

import aiohttp
from playwright.async_api import async_playwright

from tests.server.gateway.ssh.harness import needs, serving
from tests.terminal import PATIENCE, Glass, until

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
# Chromium is to talk to nobody but the server.
_QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")


@asynccontextmanager
async def web_serving(settings=None, **limits):
    async with serving({"web_port": 0} | (settings or {}), **limits) as server:
        server.url = f"http://127.0.0.1:{server.web.address.port}"
        async with aiohttp.ClientSession(server.url, cookie_jar=aiohttp.DummyCookieJar()) as http:
            server.http = http
            yield server


async def new_cookie(server):
    async with server.http.get("/") as page:
        return page.cookies["alea"].value


async def open_socket(server, cookie="", command="", size=(80, 24), page="", **headers):
    """As the page does it. A header's name has underscores for dashes."""
    headers = {"Origin": server.url, "Cookie": f"alea={cookie}"} | headers
    return await server.http.ws_connect(
        "/socket",
        params={"command": command, "report": json.dumps({"size": size}), "page": page},
        headers={name.replace("_", "-"): value for name, value in headers.items() if value},
    )


async def visit(server, *arguments, **details):
    return Visitor(await open_socket(server, *arguments, **details))


class Visitor(Glass):
    def __init__(self, socket):
        super().__init__()
        self.socket, self.told = socket, {}
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.socket:
            if frame.type == aiohttp.WSMsgType.BINARY:
                self.raw += frame.data
            elif frame.type == aiohttp.WSMsgType.TEXT:
                self.told |= frame.json()

    async def type(self, keys):
        await self.socket.send_bytes(keys.encode())

    async def ends(self):
        await asyncio.wait_for(self.reading, PATIENCE)
        return self.told.get("end")


@asynccontextmanager
async def browser_tab(device):
    """A script's error, a breach of the page's policy or a request elsewhere fails the test."""
    needs("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[f"--disable-{what}" for what in _QUIET]
        )
        tab = Tab(await (await browser.new_context(**device)).new_page())
        await tab.page.context.route("**/line.js", _serve_patient_line)
        yield tab
        assert not tab.faults
        assert {urlsplit(url).hostname for url in tab.asked} == {"127.0.0.1"}


async def _serve_patient_line(route):
    """On a loaded machine the page would take a slow answer for a dead line, and lose keys."""
    script = (files("alea_server.gateway.web") / "static" / "line.js").read_text("utf-8")
    script, found = re.subn(r"(?<=ANSWER_MS = )\d+", "120000", script)
    assert found
    await route.fulfill(body=script, content_type="text/javascript; charset=utf-8")


class Tab:
    """xterm.js draws on a canvas, so the text is read from the bytes that it is sent."""

    def __init__(self, page):
        self.page, self.glass, self.size = page, Glass(), None
        self.sockets, self.faults, self.asked = 0, [], []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("websocket", self._follow)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", self._read_console)
        page.on("request", lambda request: self.asked.append(request.url))

    def _read_console(self, message):
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self.faults.append(message.text)

    def _follow(self, socket):
        self.sockets += 1
        self.size = tuple(json.loads(parse_qs(urlsplit(socket.url).query)["report"][0])["size"])
        self.glass = glass = Glass(self.size if all(self.size) else (80, 24))
        socket.on("framereceived", lambda data: isinstance(data, bytes) and glass.raw.extend(data))

    async def sees(self, text):
        await until(lambda: text in self.glass.text, lambda: f"for {text!r} in\n{self.glass.text}")

    async def is_back(self, sockets, text):
        """Waits for a screen on a later socket than so many."""
        await until(lambda: self.sockets > sockets)
        await self.sees(text)
        await self.page.locator("#notice").wait_for(state="hidden")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first
