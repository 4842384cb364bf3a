"""Each limit refuses in plain words, while two others play on."""

import asyncio
import time

import asyncssh
import pytest

from alea import protocol as p
from alea_server.gateway import admission, channel
from alea_server.gateway.config import ServerLimits
from alea_server.gateway.load import Load
from tests.server.gateway.ssh.harness import AT_TABLE, another_address, serving
from tests.server.harness import seat_together
from tests.terminal import until


@pytest.fixture
def skip_ahead(monkeypatch):
    """Moves the gateway's clock on."""
    skipped = []
    for module in (admission, channel):
        monkeypatch.setattr(module, "monotonic", lambda: time.monotonic() + sum(skipped))
    return skipped.append


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ({"connections": 4}, "The server is full"),
        ({"connections_per_address": 2}, "Your address is at its limit of connections (2)"),
        ({"connections_per_key": 2}, "Your key is at its limit of connections (2)"),
    ],
)
async def test_one_connection_too_many_is_refused_until_another_ends(limit, words):
    async with serving(**limit) as server, server.others_playing(**another_address(2)):
        first, _ = await server.client("ann"), await server.client("ann")
        refused = await server.terminal("ann")
        assert words in await refused.ends() and refused.channel.get_exit_status() == 1
        assert words in (await (await server.link("ann")).receive()).reason
        first.link.drop()
        await until(lambda: len(server.admission.visits) == 3)
        await server.client("ann")


async def test_one_connection_has_few_sessions():
    async with serving(sessions_per_connection=1) as server, server.others_playing():
        ssh = await server.connect("ann")
        await ssh.create_process("plain")
        with pytest.raises(asyncssh.ChannelOpenError, match="at once: close one"):
            await ssh.create_process("plain")


async def test_an_address_that_connects_too_often_is_told(monkeypatch):
    monkeypatch.setattr("alea_server.clock.steady", lambda: 0)
    monkeypatch.setattr("alea_server.gateway.ssh.flow_control._BURST_SECONDS", 1000)
    async with serving(arrivals_per_minute=2) as server, server.others_playing():
        async with server.openssh("ann") as refused:
            assert "Your address connects too often" in await refused.ends()
        await server.client("ann", **another_address(2))


async def knock(server, **options):
    """A connection that never logs in."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port, **options)
    assert await reader.readline() == b"SSH-2.0-Alea\r\n"
    return reader, writer


async def test_half_open_log_ins_keep_nobody_else_out_and_end_in_time(skip_ahead):
    limits = {"logins": 5, "logins_per_address": 3, "login_seconds": 1000}
    async with serving(**limits) as server, server.others_playing() as move:
        knocks = [await knock(server, **another_address(2)) for _ in range(3)]
        with pytest.raises(asyncssh.DisconnectError, match="under way from your address"):
            await server.connect("ann", **another_address(2))
        knocks += [await knock(server, **another_address(3)) for _ in range(3)]
        assert b"Too many log-ins are under way" in await knocks[0][0].read()
        await move()
        await server.client("ann")
        no_session = await server.connect("bob")
        skip_ahead(1001)
        assert b"No session began within 1000 seconds" in await knocks[-1][0].read()
        await no_session.wait_closed()
        for _, writer in knocks:
            writer.close()


async def test_an_idle_player_is_sent_home(skip_ahead, monkeypatch):
    monkeypatch.setattr("alea_server.gateway.gateway._SECONDS_BETWEEN_IDLE_CHECKS", 0.1)
    async with serving(idle_minutes=60) as server:
        idle = await server.terminal("ann")
        await idle.sees("Salve")
        skip_ahead(40 * 60)
        async with server.others_playing():
            skip_ahead(21 * 60)
            assert "Nothing was typed for 60 minutes" in await idle.ends()


async def test_a_ghost_is_found_out_and_its_seat_kept():
    async with serving(keepalive_seconds=0.1, grace_seconds=0) as server:
        ann, ghost = await server.client("ann"), await server.client("bob")
        await seat_together(ann, ghost, rated=False)
        ghost.link.ssh._transport.pause_reading()
        await ann.expect(p.Notice, lambda notice: "a bot keeps the seat" in notice.text)


async def test_the_limit_on_tables_is_told_at_the_command_line():
    async with serving(tables=1) as server, server.others_playing():
        refused = await server.terminal("ann", "play lotto")
        assert "all the tables it can hold" in await refused.ends()


async def test_the_limit_on_chat_is_told_on_the_screen():
    async with serving(chat_per_minute=1) as server, server.others_playing():
        ann = await server.terminal("ann")
        await ann.sees("Salve")
        ann.type("cone\rtwo\rthree\r")
        await ann.sees("You are chatting too fast")


def test_animation_is_shed_first_and_newcomers_next_and_one_pause_sheds_nothing():
    load, shed = Load(ServerLimits(animation_lag_ms=20, newcomer_lag_ms=200)), []
    load.take(5, 1)
    assert not load.sheds_animation
    for lag, share in ((0, 0.9), (0.03, 1), (0.3, 1), (0.15, 1), (0.09, 1), (0, 0.5), (0, 0.1)):
        for _ in range(20):
            load.take(lag, share)
        shed.append(load.sheds_animation + load.sheds_newcomers)
    assert shed == [0, 1, 2, 2, 1, 1, 0]


async def test_an_overloaded_server_turns_away_newcomers_but_no_player_or_move(monkeypatch):
    async with serving() as server, server.others_playing():
        ann, guest = await server.client("ann"), await server.client("bob", guest=True)
        await seat_together(ann, guest)
        take = Load.take
        monkeypatch.setattr(Load, "take", lambda load, *_: [take(load, 1e4, 1) for _ in range(9)])
        await until(lambda: server.gateway.load.sheds_newcomers)
        assert "too busy for new players" in await (await server.terminal("cyra")).ends()
        await server.client("ann")
        back = await server.terminal("bob", f"join {guest.welcome.guest_code}", guest=True)
        await back.sees(AT_TABLE)
