"""Random requests and frames, as raw bytes, while two people are in a game."""

import asyncio
import gc
import json
import logging
import re
from contextlib import asynccontextmanager, closing, suppress
from urllib.parse import quote, urlsplit

import psutil
import pytest

from alea_server.gateway.web.pack_check import _checked
from alea_server.gateway.web.websocket import MAX_FRAME
from tests.fuzzing import damaged, examples
from tests.server.gateway.web.harness import new_cookie, visit, web_serving
from tests.terminal import PATIENCE, until

ROOM = 4  # for visits beside the players'
WORDS = [
    *("", " ", "a", "0", "-1", "9" * 5000, "AAAAAA", "K7QM2XWD", "pupils", "é", "Ⅻ", "😀", "٣"),
    *("\0", "\r\n", "\x1b[2J", "\u202e", "\udcff", "\udced\udca0\udc80", "x" * 3000, "{0}", "%s"),
    *("..", "/", "//", "\\", "%", "%2f", "%00", "%ff", '"', "'", ";", "=", ",", "[", "]", ":", "@"),
    *("[red]", "<b>", "?", "#", "*", "centurion", "utf-16", "idna"),
]
COMMANDS = ["", "plain", "help", "games", "daily", "train", "join", "watch", "play", "report"]
PATHS = [
    *("/", "/plain", "/daily", "/join/{}", "/plain/watch/{}", "/play/{}", "/packs/{}", "/{}"),
    *("/static/{}", "/static/line.js", "/games", "/report/{}/{}.csv", "/report/AAAAAA/pupils.csv"),
    "/standings/{}.csv",
    *("/{}/", "//{}/", "{}", "http://{}/", "http://127.0.0.1:{}/", *["/socket", "/uploads"] * 6),
]
HEADERS = {
    "Host": ["[", "[::1", "a:b", "a:99999", "a b"],
    "Origin": ["null"],
    "Cookie": ['alea="', "alea=a; alea=b", "$Path=/", 'alea="\\777"', "a b=c; ;="],
    "X-Forwarded-For": ["192.0.2.7", "::ffff:192.0.2.7", "fe80::1%eth0", "2001:db8::1, x"],
    "Content-Length": ["0", "1", "99", "4000001", "9" * 30],
    "Content-Type": ["multipart/form-data", "text/csv; charset=none"],
    "Content-Encoding": ["gzip", "deflate", "br", "zstd"],
    "Transfer-Encoding": ["chunked", "gzip, chunked"],
    "Accept-Encoding": ["gzip"],
    "If-None-Match": ["*"],
    "Expect": ["100-continue"],
    "Range": ["bytes=9-1"],
    "Connection": ["upgrade", "close"],
    "Upgrade": ["websocket", "h2c"],
    "Sec-WebSocket-Key": ["AAAA"],
    "Sec-WebSocket-Version": ["8"],
    "Sec-WebSocket-Protocol": ["chat"],
    "Sec-WebSocket-Extensions": ["permessage-deflate; server_max_window_bits=1"],
}
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
WAYS = ["address=/", "command=plain"]  # to the pages, and to plain mode
ADDRESSES = [
    *("/", "/account", "/daily", "/train", "/settings", "/review/{}", "/rules/{}", "/{}"),
    *("/join/{}", "/watch/{}", "/play/{}", "/play/lotto", "/play/dado-romano/settings"),
]
KINDS = ["action", "move", "key", "answer", "option", "tab", "yes", "no", "back", "more", "tutor"]
CONTINUED, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


@pytest.fixture
def fuzzed(caplog):
    """A server that must come out of the block as it went in, with nothing wrong in its log."""

    @asynccontextmanager
    async def fuzzed():
        rates = dict.fromkeys(["arrivals_per_minute", "uploads_per_minute"], 1_000_000)
        serving = web_serving({"web_proxies": ("127.0.0.1",)}, connections=2 + ROOM, **rates)
        async with serving as server, server.others_playing():
            server.cookie = await new_cookie(server)
            sockets, callers = open_sockets(server), counted(server)
            yield server
            await until(lambda: open_sockets(server) <= sockets and counted(server) == callers)
            for visitor in [await visit(server, path="/plain") for _ in range(ROOM)]:
                await visitor.sees("Choose")
            gc.collect()  # A task's exception that nobody took is logged now.
            faults = [record for record in caplog.records if record.levelno >= logging.WARNING]
            assert not faults, faults[0].getMessage()

    return fuzzed


def counted(server):
    return {*server.admission._origins, *server.admission._uploading}


def port_of(server):
    return urlsplit(server.url).port


def open_sockets(server):
    """The server's own ends."""
    everything = psutil.Process().net_connections()
    return {each.raddr for each in everything if each.laddr.port == port_of(server)}


def word(rng):
    return "".join(rng.choices(WORDS, k=rng.choice([1, 1, 2, 3])))


def escaped(text):
    return quote(text, errors="surrogateescape")


def address(rng):
    return rng.choice(ADDRESSES).format(word(rng))


def message(rng):
    """Returns a line that is a page's message in form, or nearly so."""
    odd = rng.choice([0, 1, -1, 1e999, 2.5, 10**30, None, [], {"a": 1}, word(rng)])
    name = rng.choice(["control", "version", "text", "fields", "address", "other"])
    text = json.dumps({"control": f"{rng.choice(KINDS)}:{word(rng)}", "version": 1, name: odd})
    broken = [word(rng), '{"x": ' + "[" * 15_000, '{"\\ud800": 1}', '{"\udcff": 1}']
    return rng.choice([text] * 4 + broken) + "\n"


def request(server, target, method="GET", headers=(), body=b"", version="HTTP/1.1"):
    host = server.url.removeprefix("http://")
    usual = {"Host": host, "Origin": server.url, "Cookie": f"alea={server.cookie}"}
    fields = (f"{name}: {value}" for name, value in (usual | dict(headers)).items())
    head = "\r\n".join([f"{method} {target} {version}", *fields, "", ""])
    return head.encode(errors="surrogateescape") + body


def random_request(rng, server):
    path = rng.choice(PATHS)
    spelt = rng.choice([escaped, escaped, escaped, str])
    query = {name: word(rng) for name in ("name", "page", "keep", "encoding")}
    query = dict(rng.sample(sorted(query.items()), rng.randrange(4)))
    headers, body = {"Connection": "close"}, b""
    method = rng.choice(["GET"] * 12 + ["HEAD", "POST", "DELETE", "PUT", "OPTIONS", "CONNECT", "?"])
    if path == "/socket":
        command = [rng.choice(COMMANDS), *rng.choices([*COMMANDS, word(rng)], k=rng.randrange(3))]
        query |= rng.choice([{"command": " ".join(command)}, {"address": address(rng)}])
        headers, method = headers | UPGRADE, rng.choice(["GET", "GET", method])
    elif path == "/uploads":
        method = rng.choice(["GET", "POST", "POST", "DELETE"])
    if method != "GET":
        pack = b"question,answer\nWho?,Numa\n"
        body = rng.choice([pack, pack, rng.randbytes(30), b"1\r\na\r\n0\r\n\r\n"])
        headers["Content-Length"] = len(body)
    for name in rng.sample(sorted(HEADERS), rng.choice([0, 1, 1, 2, 3])):
        headers[name] = rng.choice([rng.choice(HEADERS[name]), word(rng), "\udcff"])
    target = path.format(spelt(word(rng)), spelt(word(rng)))
    target += "?" + "&".join(f"{name}={escaped(value)}" for name, value in query.items())
    version = rng.choice(["HTTP/1.1"] * 20 + ["HTTP/1.0", "HTTP/2.0", "HTTP/0.9", ""])
    data = request(server, target, method, headers, body, version)
    return damaged(rng, data) if rng.random() < 0.15 else data


@asynccontextmanager
async def line_to(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", port_of(server))
    with closing(writer):
        yield reader, writer


async def status_of(server, data):
    """None if the server waits for more, as it may for a request that is not whole."""
    async with line_to(server) as (reader, writer):
        writer.write(data)
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(0.1):
                line = await reader.readline()
                if b" 100 " in line and await reader.readline():
                    line = await reader.readline()
                if b" 101 " in line:  # Lets the command begin.
                    await reader.readuntil(b"\r\n\r\n")
                    await reader.read(1)
            return int(line.split()[1]) if line else None
    return None


async def test_no_request_is_a_fault_of_the_server(fuzzed, monkeypatch):
    monkeypatch.setattr(
        "alea_server.gateway.web.uploads.check_elsewhere", _checked
    )  # with no process
    statuses = set()
    async with fuzzed() as server:
        for rng in examples(300):
            data = random_request(rng, server)
            statuses.add(status := await status_of(server, data))
            assert (status or 0) < 500, data
    assert {101, 200, 400, 403, 404, 405} <= statuses


async def test_a_malformed_request_is_told_why_and_logged_with_no_cookie(fuzzed, caplog):
    caplog.set_level(logging.INFO)
    socket = f"/socket?{WAYS[0]}"
    not_gzip = {"Content-Encoding": "gzip", "Content-Length": 30}
    async with fuzzed() as server:
        causes = {
            b"Expect": request(server, "/", headers={"Expect": "\udcff"}),
            b"-Key": request(server, socket, headers=UPGRADE | {"Sec-WebSocket-Key": "é"}),
            b"subprotocol": request(
                server, socket, headers=UPGRADE | {"Sec-WebSocket-Protocol": 1}
            ),
            b"not encoded": request(server, "/uploads", "POST", not_gzip, b"a" * 30),
            b"header": request(server, "/", headers={"Cookie": f"alea={server.cookie}\0"}),
        }
        for cause, data in causes.items():
            async with line_to(server) as (reader, writer):
                writer.write(data)
                assert b" 400 " in await reader.readuntil(b"\r\n\r\n")
                await asyncio.wait_for(reader.readuntil(cause), PATIENCE)
    assert "malformed HTTP" in caplog.text and server.cookie not in caplog.text


def frame(opcode, payload, is_last=True, length=None, flags=0, is_masked=True):
    """RFC 6455, 5.2, with a mask of zeros."""
    length, mask = len(payload) if length is None else length, 0x80 * is_masked
    if length < 126:
        size = bytes([mask | length])
    else:
        size = bytes([mask | 126]) + length.to_bytes(2) if length < 2**16 else b""
        size = size or bytes([mask | 127]) + length.to_bytes(8)
    return bytes([0x80 * is_last | flags << 4 | opcode]) + size + bytes(4 * is_masked) + payload


def random_frame(rng):
    text = rng.choice([message(rng), word(rng)]).encode(errors="surrogateescape")
    noise = rng.randbytes(rng.choice([0, 1, 2, 20, 125, 126, MAX_FRAME, MAX_FRAME + 1]))
    opcode, cut = rng.choice([TEXT, BINARY]), rng.randrange(len(text) + 1)
    between = rng.choice([b"", frame(PING, b""), frame(CONTINUED, b"", False) * 300, frame(1, b"")])
    sound = [
        frame(BINARY, text),
        frame(BINARY, noise[:125]),
        frame(TEXT, message(rng).encode(errors="surrogateescape")),
        frame(rng.choice([PING, PONG]), noise[:125]),
        frame(opcode, text[:cut], False) + between + frame(CONTINUED, text[cut:]),
    ]
    unsound = [
        frame(rng.randrange(16), rng.choice([text, noise]), rng.random() < 0.7),
        frame(opcode, text, flags=rng.randrange(8)),
        frame(opcode, text, is_masked=False),
        frame(opcode, text, length=rng.choice([0, 125, 2**16, 2**31, 2**63 - 1, 2**63, 2**64 - 1])),
        frame(opcode, noise, False) + frame(CONTINUED, noise, False) * 3,
        frame(CLOSE, rng.choice([0, 999, 1000, 1005, 1006, 4999, 65535]).to_bytes(2) + text[:99]),
        damaged(rng, rng.choice(sound)),
        noise,
    ]
    return rng.choice(sound if rng.random() < 0.7 else unsound)


@asynccontextmanager
async def socket_to(server, way, is_awaited=True):
    async with line_to(server) as (reader, writer):
        writer.write(request(server, f"/socket?{way}", headers=UPGRADE))
        if is_awaited:
            assert b" 101 " in await reader.readuntil(b"\r\n\r\n")
            await reader.read(1)
        yield reader, writer


async def test_no_frame_is_a_fault_of_the_server(fuzzed):
    async with fuzzed() as server:
        async with socket_to(server, WAYS[1]) as (reader, writer):
            writer.write(frame(BINARY, b" " * 200) + frame(PING, b"our frames are understood"))
            await reader.readuntil(b"our frames are understood")
        for rng in examples(40):
            async with socket_to(server, rng.choice(WAYS), rng.random() < 0.9) as (reader, writer):
                writer.write(b"".join(random_frame(rng) for _ in range(rng.randint(1, 6))))
                await asyncio.sleep(0.005)  # The visit may act on them.
                writer.write(b"\xff" * 2 * MAX_FRAME)  # Whatever came before, this ends the line.
                with suppress(ConnectionError):
                    await asyncio.wait_for(reader.read(), PATIENCE)


def random_tap(rng, visitor):
    """It is mostly for one of the page's controls, and often with a text that none would send."""
    if rng.random() < 0.1:
        return {"address": address(rng)}
    controls = re.findall(r'data-do="([^"]+)"', visitor.html)
    control = rng.choice(controls)
    if rng.random() < 0.2:
        control = f"{rng.choice([control.rpartition(':')[0], *KINDS])}:{word(rng)}"
    names = re.findall(r' name="([^"]+)"', visitor.html)
    fields = {name: word(rng) for name in names if rng.random() < 0.1}
    text = rng.choice([None, None, word(rng)])
    return {"control": control, "version": visitor.version, "text": text, "fields": fields}


async def test_no_message_of_a_page_is_a_fault_of_the_server(fuzzed):
    async with fuzzed() as server:
        for rng in examples(25):
            visitor = await visit(server, await new_cookie(server), rng.choice(ADDRESSES))
            await until(lambda: visitor.parts)  # noqa: B023
            with suppress(ConnectionError):  # A tap may have been Quit.
                for _ in range(25):
                    line = message(rng) if rng.random() < 0.1 else ""
                    await visitor.socket.send_bytes(line.encode(errors="surrogateescape"))
                    await visitor.send(**random_tap(rng, visitor))
                    await asyncio.sleep(0.01)  # The visit may act on it.
            await visitor.socket.close()
