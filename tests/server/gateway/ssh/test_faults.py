"""Each fault stays with the one who causes it, or is told to all and loses nothing."""

import asyncio
import os
import random
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import asyncssh
import pytest

from alea import protocol as p
from alea_server.gateway import channel
from alea_tui.hosts.driver import RESTORE
from alea_tui.hosts.keyboard import Keyboard
from alea_tui.screens.lobby.lobby import LobbyPage
from tests.server.gateway.ssh.harness import AT_TABLE, server_process, serving
from tests.server.harness import seat_together
from tests.terminal import PATIENCE, until


async def in_the_lobby(server, name, **options):
    terminal = await server.terminal(name, **options)
    await terminal.sees("Salve")
    return terminal


async def keep_typing(terminal, keys, wanted):
    """Keys past the rate are dropped, so these are pressed until they get through."""
    async with asyncio.timeout(PATIENCE):
        while wanted not in terminal.text:
            terminal.type(keys)
            await asyncio.sleep(0.3)


def channel_of(server, name):
    return next(visit.channel for visit in server.gateway.visits if visit.name == name)


async def test_a_terminal_that_stops_reading_costs_no_memory_and_catches_up():
    async with serving() as server, server.others_playing() as move:
        ann, bob = await in_the_lobby(server, "ann", window=2048), await server.client("bob")
        ann.channel.pause_reading()
        stalled = channel_of(server, "ann")
        stalled._ssh.set_write_buffer_limits(high=10_000)  # less than the one picture to come
        ann.channel.change_terminal_size(300, 100)
        await until(lambda: stalled.is_clogged)
        await move()
        backlog = stalled._ssh.get_write_buffer_size()
        ann.channel.change_terminal_size(80, 24)
        await bob.ask(p.Say("still there?"), p.Said)
        assert stalled._ssh.get_write_buffer_size() == backlog < 200_000
        ann.channel.resume_reading()
        await ann.sees("bob: still there?")


async def test_a_program_that_stops_reading_is_let_go(monkeypatch, caplog):
    caplog.set_level("INFO", "alea")
    monkeypatch.setattr(channel, "MAX_BACKLOG", 2000)
    async with serving() as server, server.others_playing():
        ssh = await server.connect("ann")
        program = await ssh.create_process(subsystem="alea", encoding=None, window=1024)
        program.channel.pause_reading()
        program.stdin.write(p.encode(p.Hello(p.VERSION)) + p.encode(p.AskStatistics()) * 50)
        await until(lambda: re.search("left name=ann .* stopped reading", caplog.text))


@pytest.mark.parametrize(
    "flood",
    ["\x1b[B" * 50_000, f"c\x1b[200~{'x' * 1_000_000}\x1b[201~"],
    ids=["keys", "megabyte paste"],
)
async def test_a_flood_is_dropped_unread_and_disconnects_nobody(flood, monkeypatch):
    parsed, feed = [], Keyboard.feed
    monkeypatch.setattr(Keyboard, "feed", lambda k, data: (parsed.append(data), feed(k, data)))
    monkeypatch.setattr("alea_server.gateway.ssh.flow_control._SHARE_OF_LOOP", 0.5)  # for speed
    async with serving() as server, server.others_playing() as move:
        ann = await in_the_lobby(server, "ann")
        ann.type(flood)
        await move()
        await keep_typing(ann, "\x15cave\r", "ann: cave")
    assert sum(map(len, parsed)) < 10_000


@pytest.mark.parametrize("paste", ["\x1b[200~{}\x1b[201~", "{}"], ids=["bracketed", "bare"])
async def test_an_honest_paste_arrives_whole(paste):
    line = "жребий€789" * 20
    async with serving() as server:
        ann, bob = await in_the_lobby(server, "ann"), await server.client("bob")
        ann.type("c")
        await ann.sees("Say:")
        ann.type(paste.format(line))
        await ann.sees("789")
        ann.type("\r")
        assert (await bob.expect(p.Said)).text == line


async def test_a_storm_of_resizes_ends_in_the_last_size():
    async with serving() as server, server.others_playing() as move:
        ann = await in_the_lobby(server, "ann")
        before, sizes = len(ann.raw), random.Random(1)
        for _ in range(1000):
            ann.channel.change_terminal_size(sizes.randrange(5000), sizes.randrange(2000))
        ann.channel.change_terminal_size(60, 20)
        await move()
        await until(lambda: "╰" + "─" * 58 + "╯" in ann.text, lambda: ann.text)
        assert len(ann.raw) - before < 2_000_000  # A repaint for each would be 100 times that.


async def test_a_screen_that_raises_ends_one_visit_with_an_apology(monkeypatch, caplog):
    def paint(screen, pane):
        raise RuntimeError("the host's secret")

    async with serving() as server, server.others_playing():
        bob = await server.terminal("bob", "play lotto")
        ann = await in_the_lobby(server, "ann")
        await bob.sees("Your turn")
        monkeypatch.setattr(LobbyPage, "paint", paint)
        ann.type("c")
        assert "Sorry, that went wrong in Alea itself" in await ann.ends()
        assert RESTORE in ann.raw and b"secret" not in ann.raw
        bob.type("c")
        await bob.sees("Say:")
    assert "the screen of ann failed" in caplog.text and "the host's secret" in caplog.text


def broken(*args):
    raise RuntimeError("a fault of ours")


@pytest.mark.parametrize(
    "where",
    [
        "gateway.ssh.connection.SshConnection.begin_auth",
        "gateway.ssh.connection.SshConnection.session_requested",
        "gateway.ssh.session.SshSession.session_started",
        "gateway.ssh.session.SshSession.data_received",
        "gateway.local_visit.LocalVisit.send",
        "gateway.local_visit.LocalVisit.close",
        "gateway.admission.Admission.connect",
        "gateway.admission.Admission.sweep",
    ],
)
async def test_an_exception_in_a_connection_or_a_session_is_logged(where, monkeypatch, caplog):
    async with serving() as server:
        with monkeypatch.context() as patch, suppress(asyncssh.Error, OSError):
            patch.setattr(f"alea_server.{where}", broken)
            link = await server.link("ann")
            link.send(p.Hello(p.VERSION))
            await link.receive()
            link.drop()
            await until(lambda: "a fault of ours" in caplog.text)
        await until(lambda: "RuntimeError: a fault of ours" in caplog.text)
        await server.client("bob")


async def pause_and_go_on(server, cause, break_it, mend_it):
    ann = await server.client("ann")
    await seat_together(ann, seats=2)
    watcher = await server.terminal("bob", f"watch {ann.code}")
    await watcher.sees(AT_TABLE)
    prompt = await ann.prompt()
    break_it()
    ann.send(p.Act(prompt.id, "roll"))
    paused = await ann.expect(p.Changed, lambda event: event.table.paused)
    assert cause in paused.table.paused and not ann.view.moves
    await watcher.sees("cannot be saved")
    assert cause in (await server.run("newcomer", "plain")).stderr
    mend_it()
    assert (await ann.expect(p.Moved)).moves[0] == "roll"


async def test_a_locked_database_pauses_play_with_a_message(home, monkeypatch):
    monkeypatch.setattr("alea_server.store.commits.PATIENCE_MS", 50)
    async with serving() as server, server.others_playing():
        with closing(sqlite3.connect(home / "server.db", isolation_level=None)) as db:
            await pause_and_go_on(
                server, "locked", lambda: db.execute("BEGIN IMMEDIATE"), db.rollback
            )


@pytest.mark.skipif(sys.platform != "linux", reason="sets the limits of another process")
async def test_a_full_disk_pauses_play_with_a_message_and_corrupts_nothing(home):
    import resource

    def allow(size):  # The log cannot be written either.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with server_process() as server:
        async with server.others_playing():
            await pause_and_go_on(
                server, "disk is full", lambda: allow(0), lambda: allow(resource.RLIM_INFINITY)
            )
    with closing(sqlite3.connect(home / "server.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_bot_plays_on_when_the_process_that_builds_its_strategy_dies(home, monkeypatch):
    from alea_ai.strategies.cache import StrategyCache

    builders = []

    class Doomed(subprocess.Popen):
        def __init__(self, *args, **how):
            super().__init__(*args, **how)
            os.kill(self.pid, signal.SIGKILL)
            builders.append(self)

    (home / "cache").unlink()
    monkeypatch.setattr("alea_ai.strategies.cache._cache", StrategyCache())
    async with serving(strategy_builds=1) as server, server.others_playing():
        monkeypatch.setattr(subprocess, "Popen", Doomed)
        ann = await server.client("ann")
        await seat_together(ann, seats=2, bots=("table",), options={"target": 30})
        await until(lambda: builders and builders[0].returncode)
        assert (await ann.play_to_end()).winners and not ann.heard(p.Notice)


async def play_until_cut_off(client):
    event = client.view.prompt
    while not isinstance(event, p.Goodbye):
        if isinstance(event, p.Prompt):
            client.send(p.Act(event.id, event.legal[-1]))
        event = await client.next()


async def test_kill_9_at_random_moments_loses_no_move_that_was_shown():
    moments, shown, host_keys = random.Random(9), {}, set()
    for _ in range(3):
        with server_process(requests_per_second=10_000) as server:
            clients = [await server.client(name) for name in ("ann", "bob", "cyra")]
            for client in clients:
                if before := shown.get(client.welcome.name):
                    seated = await client.ask(p.Join(before.table.code), p.Seated)
                    assert list(seated.moves[: len(before.moves)]) == before.moves
                else:
                    await seat_together(client, seats=6, options={"target": 500})
                shown[client.welcome.name] = client.view
            host_keys.add(clients[0].link.ssh.get_server_host_key().get_fingerprint())
            playing = asyncio.gather(*map(play_until_cut_off, clients))
            view = clients[0].view
            goal = len(view.moves) + moments.randrange(5, 30)
            await until(lambda: len(view.moves) >= goal)  # noqa: B023
        await playing
    assert len(host_keys) == 1
