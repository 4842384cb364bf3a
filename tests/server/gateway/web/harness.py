"""A server with a web port, a bare client of its WebSocket, and a real browser."""

import asyncio
import html
import json
import re
import shutil
from contextlib import asynccontextmanager
from importlib.resources import files
from urllib.parse import urlsplit

import aiohttp
from playwright.async_api import async_playwright

from alea_tui.places.classroom.classes import ClassForm
from tests.server.gateway.ssh.harness import needs, serving
from tests.terminal import PATIENCE, until

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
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


async def open_socket(server, cookie="", path="/", page="", **headers):
    """As the page at this path does it. A header's name has underscores for dashes."""
    headers = {"Origin": server.url, "Cookie": f"alea={cookie}"} | headers
    is_plain = path.startswith("/plain")
    way = {"command": path.replace("/", " ").strip()} if is_plain else {"address": path}
    return await server.http.ws_connect(
        "/socket",
        params={**way, "page": page},
        headers={name.replace("_", "-"): value for name, value in headers.items() if value},
    )


async def visit(server, *arguments, **details):
    return Visitor(await open_socket(server, *arguments, **details))


class Visitor:
    """A bare client of the WebSocket, which keeps what the pages or plain mode have sent."""

    def __init__(self, socket):
        self.socket, self.told, self.raw = socket, {}, b""
        self.parts, self.version, self.address, self.notes = {}, 0, "", []
        self.was_sudden = False  # whether any update has made the page ignore taps
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.socket:
            if frame.type == aiohttp.WSMsgType.TEXT:
                self.told |= frame.json()
            elif frame.type == aiohttp.WSMsgType.BINARY:
                self.raw += frame.data
                for line in frame.data.splitlines() if frame.data.startswith(b"{") else ():
                    self._take(json.loads(line))

    def _take(self, update):
        self.parts |= update.get("parts", {})
        self.version, self.address = update["version"], update.get("address", self.address)
        self.was_sudden |= update.get("is_sudden", False)
        self.notes += [update["note"]["text"]] if "note" in update else []

    @property
    def html(self):
        return "".join(self.parts.values())

    @property
    def text(self):
        if not self.parts:
            return self.raw.decode()
        words = html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split()
        return " ".join(words + self.notes)

    async def sees(self, text):
        await until(lambda: text in self.text, lambda: f"for {text!r} in\n{self.text}")

    def has(self, control):
        return bool(re.search(f'data-do="{re.escape(control)}"(?![^>]*disabled)', self.html))

    async def is_offered(self, control):
        await until(lambda: self.has(control), lambda: f"for {control} in\n{self.html}")

    async def is_at(self, address):
        await until(lambda: self.address == address, lambda: f"for {address}, at {self.address}")

    async def tap(self, control, **more):
        """Waits until the page has the control, and uses it."""
        await self.is_offered(control)
        await self.send(control=control, version=self.version, **more)

    async def send(self, **message):
        await self.type(json.dumps(message) + "\n")

    async def type(self, text):
        await self.socket.send_bytes(text.encode())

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


def patient_line():
    """On a loaded machine the page would take a slow answer for a dead line, and lose keys."""
    script = (files("alea_server.gateway.web") / "static" / "line.js").read_text("utf-8")
    script, found = re.subn(r"(?<=ANSWER_MS = )\d+", "120000", script)
    assert found
    return script


async def _serve_patient_line(route):
    await route.fulfill(body=patient_line(), content_type="text/javascript; charset=utf-8")


async def open_a_class(server, tab, questions=""):
    """Opens one as the form has it, or with its questions from the pack of that name."""
    await tab.page.goto(f"{server.url}/{ClassForm.address}")
    await tab.control("action:start").wait_for()
    if questions:
        await tab.page.locator("label", has_text=questions).click()
        await tab.sees("one from the quiz")
    await tab.tap("action:start")
    await tab.page.wait_for_url("**/join/*")


class Tab:
    def __init__(self, page):
        self.page, self.sockets, self.faults, self.asked = page, 0, [], []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("websocket", self._count_socket)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", self._read_console)
        page.on("request", lambda request: self.asked.append(request.url))

    def _read_console(self, message):
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self.faults.append(message.text)

    def _count_socket(self, socket):
        self.sockets += 1

    async def sees(self, text):
        await self.page.wait_for_function(
            "text => document.body.innerText.includes(text)", arg=text
        )

    async def is_back(self, sockets, text):
        """Waits for a page on a later socket than so many."""
        await until(lambda: self.sockets > sockets)
        await self.page.locator("#notice").wait_for(state="hidden")
        await self.sees(text)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def control(self, name):
        return self.page.locator(f'[data-do="{name}"]:not(form)').first

    async def tap(self, name):
        """Waits out the moment in which the page ignores taps, and uses even a menu's control."""
        control = self.page.locator(f'[data-do="{name}"]:not(form, [aria-disabled=true])').first
        await control.wait_for(state="attached")
        if await (menu := self.page.locator("details:not([open])", has=control)).count():
            await menu.locator("summary").click()
        await self.page.locator("html:not(.ignores-taps)").wait_for()
        await control.click()

    async def answer(self, text):
        """Types a line in the field that has the focus."""
        await self.page.locator("input:focus").fill(text)
        await self.press("Enter")

    @property
    def code(self):
        return re.search(r"/join/(\w+)", self.page.url)[1]

    async def press(self, key):
        """Waits out the moment in which a new question ignores keys."""
        await self.page.locator("html:not(.ignores-keys)").wait_for()
        await self.page.keyboard.press(key)
