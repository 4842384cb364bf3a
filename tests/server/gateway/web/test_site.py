"""The web port, without a browser."""

import asyncio
import logging

import aiohttp
import ifaddr
import pytest

from alea import protocol as p
from alea import read_records
from alea.errors import AleaError
from alea_server.admin.socket import send_order
from alea_server.gateway.channel import MAX_BACKLOG
from alea_server.gateway.config import ServerConfig
from alea_server.gateway.web.address import WebAddress
from alea_server.gateway.web.websocket import MAX_FRAME
from alea_tui.browser.site import templates
from tests.server.gateway.web.harness import new_cookie, open_socket, visit, web_serving
from tests.server.harness import seat_together
from tests.terminal import PATIENCE, until


def visits(server):
    return sorted(server.gateway.visits, key=lambda visit: visit.since)


async def test_pages_have_a_policy_and_a_cookie_that_scripts_cannot_read():
    async with web_serving({"web_url": "HTTPS://Alea.example:443/"}) as server:
        for path in (
            "/",
            "/daily",
            "/train",
            "/watch/K7QM2X/",
            "/rules/lotto",
            "/plain/join/K7QM-2XWD",
        ):
            async with server.http.get(path) as page:
                cookie = page.cookies["alea"]
                assert page.status == 200 and ("plain.js" in await page.text()) == ("plain" in path)
                assert cookie["httponly"] and cookie["secure"] and cookie["samesite"] == "Lax"
                assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        known = {"Cookie": f"alea={cookie.value}", "If-None-Match": page.headers["ETag"]}
        async with server.http.get("/plain", headers=known) as again:
            assert again.status == 304 and again.cookies["alea"].value == cookie.value
        for path in ("/join", "/static/none.js", "/static/%2e%2e/site.py"):
            async with server.http.get(path) as page:
                assert page.status == 404 and "To the lobby" in await page.text()
        assert (await server.client("ann")).welcome.link == "https://alea.example"


@pytest.mark.parametrize("origin", ["", "null", "http://other.example", "http://127.0.0.1:1"])
async def test_another_site_cannot_open_the_socket(origin):
    async with web_serving({"web_url": "https://alea.example"}) as server:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await open_socket(server, Origin=origin)
        assert (await server.http.post("/", headers={"Origin": origin})).status == 403
        await (await visit(server, Origin="https://alea.example")).sees("Salve")


async def test_with_https_a_page_that_came_without_it_cannot_open_the_socket():
    async with web_serving({"web_url": "https://alea.example"}) as server:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await open_socket(server, Origin="http://alea.example", Host="alea.example")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        ((), "192.0.2.7", "127.0.0.1"),
        (("10.0.0.1",), "192.0.2.7", "127.0.0.1"),
        (("127.0.0.1",), "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        (("127.0.0.1", "10.0.0.0/8"), "198.51.100.1, 2001:db8::1,10.1.2.3", "2001:db8::1"),
        (("127.0.0.1",), "192.0.2.7, unknown", "127.0.0.1"),
    ],
)
async def test_only_a_named_proxy_is_believed(proxies, forwarded, address):
    async with web_serving({"web_proxies": proxies}) as server:
        await visit(server, path="/plain", X_Forwarded_For=forwarded)
        (arrived,) = await until(lambda: visits(server))
        assert arrived.connection.address == address


async def test_a_link_code_joins_a_browser_to_a_key_and_the_cookie_is_never_stored(home, caplog):
    caplog.set_level(logging.INFO)
    async with web_serving() as server:
        ann, cookie = await server.client("ann"), await new_cookie(server)
        await seat_together(ann, seats=2, options={"target": 20})
        await ann.play_to_end()
        link = await ann.ask(p.AskLinkCode(), p.LinkCode)
        phone = await visit(server, cookie)
        await phone.sees("Salve")
        await phone.tap("action:join", text=link.code)
        await phone.sees("Salve, ann")
        async with server.http.get("/games", headers={"Cookie": f"alea={cookie}"}) as file:
            (record,) = read_records(await file.text())
        assert list(record.moves) == list(ann.view.moves)
        async with server.http.get("/games") as refusal:
            assert refusal.status == 403
    assert "key=WEB:" in caplog.text and cookie not in caplog.text
    assert not any(cookie.encode() in file.read_bytes() for file in home.glob("server.db*"))


@pytest.mark.parametrize("path", ["/join/{}", "/watch/{}", "/plain/join/{}", "/plain/JOIN/%{}"])
async def test_a_link_that_somebody_sends_cannot_join_accounts(path):
    async with web_serving() as server:
        eve, guest = await server.client("eve"), await server.client("gus", guest=True)
        cookie = await new_cookie(server)
        for code in ((await eve.ask(p.AskLinkCode(), p.LinkCode)).code, guest.welcome.guest_code):
            visitor = await visit(server, cookie, path.format(code))
            if "plain" in path:
                assert "choose Join in the lobby" in (await visitor.ends())["words"]
            else:
                await visitor.sees("type it under Join")
                assert visitor.address == "/"
        await (await visit(server, cookie)).sees("Salve")
        assert visits(server)[-1].name not in ("eve", "gus")


async def test_a_browser_without_cookies_comes_back_by_its_guest_code():
    async with web_serving() as server:
        guest = await server.client("gus", guest=True)
        again = await visit(server, path=f"/join/{guest.welcome.guest_code}")
        await again.sees("Salve, gus")
        assert again.address == "/"


async def test_bans_and_limits_are_those_of_ssh(home):
    async with web_serving(connections_per_address=2) as server:
        await server.client("ann")
        cookie = await new_cookie(server)
        first = await visit(server, cookie)
        await first.sees("Salve")
        assert "limit of connections (2)" in (await (await visit(server)).ends())["words"]
        await asyncio.to_thread(send_order, home, "ban", visits(server)[1].connection.key, "spam")
        banned = {"words": "You are banned from this server: spam", "failed": True, "retry": False}
        assert await first.ends() == banned
        assert await (await visit(server, cookie)).ends() == banned
        async with server.http.get("/games", headers={"Cookie": f"alea={cookie}"}) as refusal:
            assert (refusal.status, await refusal.text()) == (403, banned["words"])
        await asyncio.to_thread(send_order, home, "ban", "127.0.0.1", "spam")
        assert await (await visit(server, await new_cookie(server))).ends() == banned


async def test_plain_modes_page_is_told_where_its_player_is_and_why_a_visit_ends():
    async with web_serving() as server:
        ann = await server.client("ann")
        await seat_together(ann, seats=2)
        watcher = await visit(server, path=f"/plain/watch/{ann.code.lower()}")
        await until(lambda: watcher.told.get("command") == f"watch {ann.code}")
        await watcher.type("leave\n")
        await until(lambda: watcher.told["command"] == "")
        await watcher.type("quit\n")
        assert await watcher.ends() == {"words": "", "failed": False, "retry": False}
        lost = await (await visit(server, path="/plain/join/AAAAAA")).ends()
        assert "No table has the code" in lost["words"] and not lost["retry"]


@pytest.mark.parametrize("verb", ["join", "watch"])
async def test_the_way_back_to_an_event_keeps_a_player_a_player_and_an_onlooker_one(verb):
    async with web_serving() as server:
        host = await server.client("host")
        code = (await host.ask(p.OpenEvent(("centurion",), 1, 2), p.Standings)).code
        visitor = await visit(server, await new_cookie(server), f"/plain/{verb}/{code.lower()}")
        await until(lambda: visitor.told.get("command") == f"{verb} {code}")
        await host.ask(p.DeleteEvent(), p.LeftEvent)
        await until(lambda: visitor.told["command"] == "")


@pytest.mark.parametrize("command", ["daily", "learn/lotto/1"])
async def test_a_reload_in_plain_mode_does_not_open_the_training_again(command):
    async with web_serving() as server:
        visitor = await visit(server, path=f"/plain/{command}")
        await until(lambda: visitor.told.get("command") == "")


async def test_plain_mode_that_is_back_after_the_end_of_its_game_gets_the_lobby():
    async with web_serving() as server:
        ann = await server.client("ann")
        await seat_together(ann, seats=2, options={"target": 20})
        await ann.play_to_end()
        code = ann.code
        await ann.ask(p.Leave(), p.Left)
        late = await visit(server, await new_cookie(server), f"/plain/join/{code}")
        await late.sees("That game is over")
        await late.sees("Choose")
        assert late.told == {"command": ""}


async def test_plain_mode_is_sent_any_letter():
    async with web_serving() as server:
        ann, reader = await server.client("ann"), await visit(server, path="/plain")
        await reader.sees("Choose")
        ann.send(p.Say("Salvē, مرحبا"))
        await reader.sees("Salvē, مرحبا")


@pytest.mark.parametrize("path", ["/", "/plain"])
async def test_too_long_a_frame_ends_only_that_visit(path, caplog):
    async with web_serving() as server:
        visitor = await visit(server, path=path)
        await until(lambda: visits(server))
        await visitor.socket.send_bytes(b"x" * (MAX_FRAME + 1))
        await visitor.ends()
        await until(lambda: not visits(server))
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


async def test_a_page_that_stops_reading_is_let_go():
    async with web_serving() as server:
        socket = await open_socket(server, path="/plain")
        (stalled,) = await until(lambda: visits(server))
        for _ in range(1000):  # far more than the buffers of both ends hold
            stalled.channel.write(bytes(MAX_BACKLOG // 10))
            await asyncio.sleep(0)
        assert "stopped reading" in stalled.channel.end_reason and not visits(server)
        await socket.close()


async def test_the_templates_are_compiled_before_the_first_visitor():
    templates.cache_clear()
    async with web_serving():
        assert len(templates().cache) == len(templates().list_templates())


async def test_silent_connections_make_way_and_run_out():
    async def is_cut(reader):
        return await asyncio.wait_for(reader.read(), PATIENCE) == b""

    async with web_serving(logins=1) as server:
        player = await visit(server)
        await player.sees("Salve")
        idle = [
            await asyncio.open_connection("127.0.0.1", server.web.address.port) for _ in range(7)
        ]
        assert await is_cut(idle[0][0]) and await new_cookie(server)
        await player.tap("action:account")
        await player.is_at("/account")
    async with web_serving(login_seconds=0.1) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.web.address.port)
        writer.write(b"GET / HTTP/1.1\r\n")
        assert await is_cut(reader)


async def test_an_address_that_asks_too_often_is_refused():
    async with web_serving(arrivals_per_minute=1) as server:
        statuses = [(await server.http.head("/")).status for _ in range(20)]
        assert statuses[:10] == [200] * 10 and 429 in statuses


async def test_the_check_fails_when_the_port_does_not_answer():
    async with web_serving() as server:
        await server.web.check()
    with pytest.raises(AleaError, match="the web port does not answer"):
        await server.web.check()


def test_a_server_on_every_address_gives_a_link_in_numbers(monkeypatch):
    ips = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    link = WebAddress("0.0.0.0", 8080, ServerConfig()).line_for("join K7QM2X")
    assert link == "http://192.168.1.20:8080/join/K7QM2X"
