"""The hub learns whether a line went dead or was hung up: one outage may cut two rivals' lines."""

import pytest

from alea import protocol as p
from tests.server.gateway.ssh.harness import server_process
from tests.server.gateway.web.harness import new_cookie, open_socket, web_serving
from tests.server.harness import seat_together
from tests.terminal import until


async def ends_in_silence(server, end):
    await until(lambda: server.hub.lobby.clients)
    (client,) = server.hub.lobby.clients
    end()
    await until(lambda: client.closed)
    return client.has_gone_silent


@pytest.mark.parametrize("is_dead", [True, False])
async def test_over_ssh(is_dead):
    async with web_serving(keepalive_seconds=0.1 if is_dead else 15) as server:
        transport = (await server.client("ann")).link.ssh._transport
        end = transport.pause_reading if is_dead else transport.abort
        assert await ends_in_silence(server, end) == is_dead


@pytest.mark.parametrize("is_dead", [True, False])
async def test_in_a_browser(is_dead):
    async with web_serving(keepalive_seconds=0.5 if is_dead else 15) as server:
        socket = await open_socket(server, await new_cookie(server))  # It answers no ping.
        end = (lambda: None) if is_dead else socket._response.close
        assert await ends_in_silence(server, end) == is_dead


async def test_a_line_found_dead_during_a_rivals_grace_cannot_be_claimed():
    limits = {"keepalive_seconds": 0.5, "grace_seconds": 4}
    with server_process(flags=("--workers", "1"), **limits) as server:
        ann, bob = await server.client("ann"), await server.client("bob")
        await seat_together(ann, bob)
        bob.link.ssh._transport.pause_reading()
        ann.link.ssh.abort()
        await until(lambda: "left name=bob" in server.log.read_text())
        ann_again = await server.client("ann")
        await ann_again.ask(p.Join(ann.code), p.Seated)
        if not ann_again.view.table.paused:
            await ann_again.expect(p.Changed, lambda news: news.table.paused)
        assert await ann_again.refusal(p.Claim()) == "not_now"
        server.hang_up()
