"""The three kinds of client: a terminal over SSH, a browser, and a program on the protocol."""

import asyncio
import json
import re
import secrets
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address
from itertools import count
from time import time
from typing import Any, TypeVar

import aiohttp
from under_test import PATIENCE, Server

from alea import protocol as p
from alea.client.table_view import TableView

with warnings.catch_warnings(action="ignore"):
    import asyncssh

SIZE = (80, 24)
IN_LOBBY = b"Salve"
# A table's foot, a browser's page for a table, and Centurion's stage in any release.
AT_TABLE = re.compile(rb'Log|"page":"table"|Each die')
# What a client meets when the server is gone, has turned it away or does not answer.
FAILURES = (OSError, asyncssh.Error, aiohttp.ClientError)

_FIRST_ADDRESS = IPv4Address("127.1.0.1")
_REPORT_SECONDS = 15  # CHECK_MS in line.js
_TICK_BYTES = 100  # A turn's clock ticks in about 50, and a move takes several hundred.

_numbers = count()


@cache
def this_round() -> float:
    """The time, the same for all that one round of the loop reads, in whatever order."""
    asyncio.get_running_loop().call_soon(this_round.cache_clear)
    return time()


class Client:
    """What it is sent comes to `take`. A line gives it `write` and `drop`."""

    write: Callable[[bytes], object]
    drop: Callable[[], object]  # hangs up without a word

    def __init__(self) -> None:
        self.is_open = True
        self._news = asyncio.Event()

    def take(self, data: bytes) -> None:
        self._news.set()

    def lose(self) -> None:
        self.is_open = False
        self._news.set()

    async def until(self, condition: Callable[[], object], patience: float = PATIENCE) -> None:
        """Raises TimeoutError, or ConnectionError if the line ends first."""
        async with asyncio.timeout(patience):
            while not condition():
                if not self.is_open:
                    raise ConnectionError("the server has hung up")
                self._news.clear()
                await self._news.wait()

    async def closed(self) -> None:
        await self.until(lambda: not self.is_open)


class Terminal(Client):
    """The screens or plain mode, as a stream of bytes."""

    def __init__(self) -> None:
        super().__init__()
        self.shown = bytearray()  # since the last key
        self._repaints = deque([0.0], maxlen=50)

    def take(self, data: bytes) -> None:
        if len(data) > _TICK_BYTES:
            self._repaints.append(this_round())
        del self.shown[:-20_000]
        self.shown += data
        super().take(data)

    def type(self, keys: str) -> None:
        if not self.is_open:
            raise ConnectionError(f"the server has hung up after {bytes(self.shown[-300:])!r}")
        self.shown.clear()
        self.write(keys.encode())

    def say(self, text: str) -> None:
        self.type(f"c{text}\r\r")

    async def sees(self, text: bytes) -> None:
        await self.until(lambda: text in self.shown)

    async def sees_table(self) -> None:
        await self.until(lambda: AT_TABLE.search(self.shown))

    async def repaint_after(self, moment: float, patience: float) -> float:
        await self.until(lambda: self._repaints[-1] >= moment, patience)
        return next(repaint for repaint in self._repaints if repaint >= moment)

    async def quit(self) -> None:
        try:
            self.type("\x03")
            await self.closed()
        finally:
            self.drop()


class Pages(Terminal):
    """A browser on the pages. As in keys.js, a key stands for the control that names it."""

    def __init__(self) -> None:
        super().__init__()
        self.address = ""
        self._parts: dict[str, str] = {}
        self._version = 0

    def take(self, data: bytes) -> None:
        for line in data.splitlines():
            self.follow(json.loads(line))
        super().take(data)

    def follow(self, update: dict[str, Any]) -> None:
        self._parts |= update.get("parts", {})
        self._version, self.address = update["version"], update.get("address", self.address)

    def control_for(self, key: str) -> str:
        """Returns the id of the control that a key stands for, or nothing."""
        name = "enter" if key == "\r" else key
        pattern = rf'data-do="([^"]+)"[^>]* data-key="(?:[^"]* )?{name}[ "]'
        found = re.search(pattern, self._parts.get("dialog") or "".join(self._parts.values()))
        return found[1] if found else ""

    def tap(self, control: str, text: str | None = None) -> None:
        super().type(
            json.dumps({"control": control, "version": self._version, "text": text}) + "\n"
        )

    def type(self, keys: str) -> None:
        for key in keys:
            self.tap(self.control_for(key))

    def say(self, text: str) -> None:
        self.tap("action:say", text)

    async def accept_invitation(self) -> None:
        """Somebody whose seat is kept gets none, and is at the table already."""
        await self.until(lambda: self.address)
        if self.address != "/" and self.control_for("j") == "action:join":
            self.tap("action:join")

    async def quit(self) -> None:
        self.drop()
        await self.closed()


class Program(Client):
    """Follows a table through the protocol."""

    view: TableView

    def __init__(self) -> None:
        super().__init__()
        self.moved_at = 0.0  # of the first move since this was last cleared
        self._answer: p.Event | None = None
        self._decoder = p.Decoder(p.Event)

    def take(self, data: bytes) -> None:
        for event in self._decoder.feed(data):
            self.follow(event)
        super().take(data)

    def follow(self, event: p.Event) -> None:
        if isinstance(event, p.Seated):
            self.view = TableView(event)
        elif isinstance(event, p.Moved | p.Changed | p.Prompt):
            self.view.follow(event)
        if isinstance(event, p.Moved):
            self.moved_at = self.moved_at or this_round()
        if isinstance(event, p.Welcome | p.Seated | p.Left | p.Refused):
            self._answer = event

    def send(self, request: p.Request) -> None:
        self.write(p.encode(request))

    async def ask(self, request: p.Request, answer: type[p.Event]) -> None:
        self._answer = None
        self.send(request)
        await self.until(lambda: isinstance(self._answer, answer))


AnyTerminal = TypeVar("AnyTerminal", bound=Terminal)
AnyProgram = TypeVar("AnyProgram", bound=Program)


class Person:
    """Has an account and an address of their own, so no limit by address needs raising."""

    def __init__(self, server: Server, in_browser: bool = False, is_guest: bool = False) -> None:
        number = next(_numbers)
        self.name, self.address = f"p{number:x}-{secrets.token_hex(2)}", _FIRST_ADDRESS + number
        self._server, self._in_browser, self._cookie = server, in_browser, ""
        has_key = not (in_browser or is_guest)
        self._keys = [asyncssh.generate_private_key("ssh-ed25519")] if has_key else None

    def new_screen(self) -> Terminal:
        return Pages() if self._in_browser and self._server.has_pages else Terminal()

    async def connect(self, terminal: AnyTerminal, command: str = "") -> AnyTerminal:
        is_plain = command.startswith("plain")
        if isinstance(terminal, Pages):
            await self._open_page(terminal, {"address": "/" + command.replace(" ", "/")})
            await terminal.accept_invitation()
        elif self._in_browser and is_plain:
            await self._open_page(terminal, {"command": command})
        elif self._in_browser:  # Before it had pages, a release showed a browser its screens.
            report = json.dumps({"size": SIZE})
            await self._open_page(terminal, {"command": command, "report": report})
        else:
            pty = {} if is_plain else {"term_type": "xterm-256color", "term_size": SIZE}
            await self._open_ssh(terminal, command=command or None, **pty)
        return terminal

    async def run(self, program: AnyProgram) -> AnyProgram:
        await self._open_ssh(program, subsystem="alea")
        await program.ask(p.Hello(p.VERSION), p.Welcome)
        return program

    async def _open_ssh(self, client: Client, **how: Any) -> None:
        ssh = await asyncssh.connect(
            "127.0.0.1",
            self._server.port,
            local_addr=(str(self.address), 0),
            username=self.name,
            client_keys=self._keys,
            password="",  # A guest is let in with no question asked.
            known_hosts=None,
            agent_path=None,
            config=None,
            x509_trusted_certs=None,
            connect_timeout=PATIENCE,
        )
        channel, _ = await ssh.create_session(lambda: _SshLine(client), encoding=None, **how)
        client.write, client.drop = channel.write, ssh.abort

    async def _open_page(self, client: Client, way: dict[str, str]) -> None:
        """As line.js does it. The page's scripts and styles are taken to be in the cache."""
        origin = f"http://127.0.0.1:{self._server.web_port}"
        connector = aiohttp.TCPConnector(local_addr=(str(self.address), 0))
        http = aiohttp.ClientSession(origin, connector=connector)
        query = way | {"page": self.name, "name": self.name}
        try:
            if not self._cookie:
                async with http.get("/", raise_for_status=True) as page:
                    await page.read()
                    self._cookie = f"alea={page.cookies['alea'].value}"
            socket = await http.ws_connect(
                "/socket", params=query, origin=origin, headers={"Cookie": self._cookie}
            )
        except BaseException:
            await http.close()
            raise
        _WebLine(client, http, socket, way.get("report", "{}"))


class _SshLine(asyncssh.SSHClientSession[bytes]):
    def __init__(self, client: Client) -> None:
        self._client = client

    def connection_made(self, channel: asyncssh.SSHClientChannel[bytes]) -> None:
        self._ssh = channel.get_connection()

    def data_received(self, data: bytes, datatype: object) -> None:
        self._client.take(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._client.lose()
        self._ssh.close()


class _WebLine:
    def __init__(
        self,
        client: Client,
        http: aiohttp.ClientSession,
        socket: aiohttp.ClientWebSocketResponse,
        report: str,
    ) -> None:
        self._client, self._http, self._socket = client, http, socket
        self._keys: asyncio.Queue[bytes] = asyncio.Queue()
        self._senders = [asyncio.create_task(job) for job in (self._type(), self._report(report))]
        self._reader = asyncio.create_task(self._read())
        client.write, client.drop = self._keys.put_nowait, self._drop

    async def _read(self) -> None:
        try:
            async for frame in self._socket:
                if frame.type == aiohttp.WSMsgType.BINARY:
                    self._client.take(frame.data)
        finally:
            for sender in self._senders:
                sender.cancel()
            await self._http.close()
            with suppress(ConnectionError):
                await self._socket.close()  # or aiohttp would warn
            self._client.lose()

    async def _type(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._socket.send_bytes(await self._keys.get())

    async def _report(self, report: str) -> None:
        with suppress(ConnectionError):
            while True:
                await self._socket.send_str(report)
                await asyncio.sleep(_REPORT_SECONDS)

    def _drop(self) -> None:
        if self._client.is_open:  # Soon, or a reader that has yet to begin would not tidy up.
            asyncio.get_running_loop().call_soon(self._reader.cancel)
