"""`alea serve` itself, with real workers."""

import asyncio
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.metadata import version
from types import SimpleNamespace

import aiohttp
import psutil
import pytest

from alea import protocol as p
from alea.errors import AleaError
from alea.paths import data_dir
from alea_server.admin.socket import send_order
from alea_server.gateway.config import ServerConfig
from alea_server.gateway.ssh.host_key import read_host_key
from alea_server.processes import messages as m
from alea_server.processes.line import Line
from alea_server.processes.pool import SPARE_WORKERS, open_pooled_server
from alea_server.processes.setup import SSH, WEB, Setup
from alea_server.processes.worker import _take_connection
from alea_tui.hosts.driver import RESTORE
from tests.server.gateway.ssh.harness import ALEA, AT_TABLE, server_process
from tests.server.gateway.web.harness import visit
from tests.server.harness import seat_together
from tests.terminal import PATIENCE, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="workers need Unix")


def started(server):
    pids = re.findall(r"worker_started pid=(\d+)", server.log.read_text())
    return [int(pid) for pid in pids]


async def workers(server, count):
    await until(lambda: len(started(server)) >= count, server.log.read_text)
    return started(server)


def worker_of(server, client):
    port = client.link.ssh.get_extra_info("sockname")[1]
    (pid,) = (
        pid
        for pid in started(server)
        if any(c.raddr and c.raddr.port == port for c in psutil.Process(pid).net_connections())
    )
    return pid


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


async def one_on_each(server):
    """Ann's connection asks for the second worker, which is then the less busy."""
    ann = await server.client("ann")
    await workers(server, 2)
    bob = await server.client("bob")
    assert worker_of(server, ann) != worker_of(server, bob)
    return ann, bob


async def order(*words):
    return await asyncio.to_thread(send_order, data_dir(), *words)


async def test_limits_bans_and_admin_commands_hold_across_workers():
    flags = ("--workers", "2")
    with server_process(flags=flags, connections_per_worker=1, connections_per_address=2) as server:
        ann, bob = await one_on_each(server)
        assert "limit of connections (2)" in (await server.run("cyra", "top")).stderr
        await seat_together(ann, bob)
        await bob.catch_up()  # Its worker has spoken of the table before this.
        await ann.catch_up()
        rows = [line.split()[:3] for line in (await order("players")).splitlines()[1:]]
        assert rows == [["ann", "protocol", ann.code], ["bob", "protocol", ann.code]]
        await order("kick", "bob", "enough")
        assert "enough" in (await bob.expect(p.Goodbye)).reason
        bob = await server.client("bob")
        assert "ended 2 connections" in await order("ban", "127.0.0.1", "all out")
        for client in (ann, bob):
            assert "all out" in (await client.expect(p.Goodbye)).reason
        assert len(started(server)) == 2
        server.hang_up()


async def test_a_worker_that_dies_is_replaced_and_costs_only_its_own_visitors_a_reconnection():
    flags = ("--workers", "2")
    with server_process(flags=flags, connections_per_worker=1, connections_per_key=1) as server:
        ann, bob = await one_on_each(server)
        await seat_together(ann, bob)
        mover, other = (ann, bob) if ann.view.state.to_move in ann.view.mine else (bob, ann)
        await mover.move()
        await other.expect(p.Moved)
        told, dead = list(bob.view.moves), worker_of(server, bob)
        psutil.Process(dead).kill()
        await bob.expect(p.Goodbye)
        await workers(server, 3)
        assert f"worker_ended pid={dead} status=-9" in server.log.read_text()
        assert f"pid {dead}," not in await order("status")
        bob = await server.client("bob")  # His dead connection no longer counts.
        assert told and list((await bob.ask(p.Join(ann.code), p.Seated)).moves) == told
        await ann.catch_up()  # The game has waited for him, and has a new prompt.
        ends = await asyncio.gather(ann.play_to_end(), bob.play_to_end())
        assert ends[0] == ends[1] and "Traceback" not in server.log.read_text()
        server.hang_up()


async def test_a_visitor_waits_while_the_only_worker_is_replaced():
    with server_process(flags=("--workers", "1")) as server:
        (first,) = await workers(server, 1)
        psutil.Process(first).kill()
        await until(lambda: "worker_ended" in server.log.read_text())
        await (await server.terminal("ann")).sees("Salve")
        server.hang_up()


@pytest.mark.parametrize("fault", ["kill", "suspend"])
async def test_a_workers_fault_forfeits_nobody(fault):
    limits = {"connections_per_worker": 1, "grace_seconds": 0}
    with server_process(flags=("--workers", "2"), **limits) as server:
        ann, bob = await one_on_each(server)
        await seat_together(ann, bob, clock=6)
        await bob.expect(p.ClockRuns)
        worker = worker_of(server, ann)
        if fault == "kill":
            psutil.Process(worker).kill()
            await bob.expect(p.Changed, lambda news: news.table.paused)
            assert await bob.refusal(p.Claim()) == "not_now"
        else:
            with stopped(worker):
                assert (await bob.expect((p.ClockRuns, p.Ended))) == p.ClockRuns(0, 6)
        assert bob.view.table.rated and not bob.view.table.forfeits
        server.hang_up()


@contextmanager
def stopped(pid):
    worker = psutil.Process(pid)
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


async def test_a_stopped_workers_newcomers_go_to_another_and_it_keeps_its_players():
    with server_process(flags=("--workers", "1")) as server:
        (first,) = await workers(server, 1)
        ann = await server.client("ann")
        await seat_together(ann, seats=2)
        with stopped(first):
            # They come at once, before the hub can know that the worker has stopped.
            arrivals = asyncio.gather(server.client("bob"), server.client("cyra"))
            newcomers = await asyncio.wait_for(arrivals, PATIENCE)
            assert {worker_of(server, client) for client in newcomers} == {started(server)[1]}
            while not re.search(rf"pid {first}, .* SILENT", await order("status")):
                pass
        await ann.move()
        await until(lambda: f"worker_woke pid={first}" in server.log.read_text())
        await newcomers[0].catch_up()
        assert worker_of(server, await server.client("dora")) == first
        assert len(started(server)) == 2 and "Traceback" not in server.log.read_text()
        server.hang_up()


async def test_only_a_few_workers_start_in_place_of_stopped_ones():
    with server_process(flags=("--workers", "1")) as server, ExitStack() as all_stopped:
        for count in range(1, 2 + SPARE_WORKERS):
            all_stopped.enter_context(stopped((await workers(server, count))[-1]))
        await until(lambda: server.log.read_text().count("worker_silent") >= count)
        await order("players")  # The hub has had a turn.
        assert len(psutil.Process(server.process.pid).children()) == 1 + SPARE_WORKERS


# It answers the hub as a worker does, but takes its one socket only when a visitor has spoken.
HESITANT_WORKER = """
import asyncio, socket, sys
from alea_server.processes import messages as m
from alea_server.processes.line import Line

async def work(line, handover):
    line = await Line.open(line)
    async for message in line.messages(m.FromHub):
        if isinstance(message, m.Begin):
            line.send(m.Alive((0, 0, 0, "nothing")))
            line.send(m.Started())
        elif isinstance(message, m.Ping):
            line.send(m.Pong())
            with socket.socket(fileno=socket.recv_fds(handover, 1, 1)[1][0]) as visitor:
                visitor.setblocking(True)
                visitor.sendall(b"passed")
                visitor.recv(1)
            line.send(m.Taken())

asyncio.run(work(*(socket.socket(fileno=int(number)) for number in sys.argv[1:])))
"""


async def test_the_hub_keeps_a_passed_socket_open_until_the_worker_says_that_it_has_it(home):
    command = [sys.executable, "-c", HESITANT_WORKER]
    async with open_pooled_server(home, ServerConfig(port=0), command, 1) as setup:
        reader, writer = await asyncio.open_connection("127.0.0.1", setup.ssh.port)
        with closing(writer):
            assert await reader.readexactly(6) == b"passed"
            peers = [connection.raddr for connection in psutil.Process().net_connections()]
            assert writer.get_extra_info("sockname") in peers
            writer.write(b".")
            assert await asyncio.wait_for(reader.read(), PATIENCE) == b""


async def test_a_new_worker_has_the_host_key_that_the_server_started_with(home):
    with server_process(flags=("--workers", "1")) as server:
        before = (await server.connect("ann")).get_server_host_key()
        (home / "host_key").unlink()
        psutil.Process(started(server)[0]).kill()
        await workers(server, 2)
        assert (await server.connect("ann")).get_server_host_key() == before
        server.hang_up()


async def test_after_an_upgrade_old_workers_carry_on_and_the_last_ones_end_stops_the_server(
    tmp_path, monkeypatch
):
    (site := tmp_path / "site").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(site))
    with server_process(flags=("--workers", "2"), connections_per_worker=3) as server:
        (site / "alea-99.dist-info").mkdir()
        (site / "alea-99.dist-info" / "METADATA").write_text("Name: alea\nVersion: 99\n")
        for name in ("ann", "bob", "cyra"):
            await server.client(name)
        await until(lambda: "worker_failed" in server.log.read_text())
        await (await server.terminal("dora")).sees("Salve")
        psutil.Process(*started(server)).kill()
        assert await asyncio.to_thread(server.process.wait, PATIENCE) == 1
        log = server.log.read_text()
        assert "Alea 99 has been installed over" in log.splitlines()[-1]
        assert log.count("worker_failed") == 2 and "Traceback" not in log
        server.hang_up()


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limit")
async def test_a_worker_that_is_out_of_files_says_so_and_recovers():
    with server_process(flags=("--workers", "1")) as server:
        worker = psutil.Process(*await workers(server, 1))
        soft, hard = worker.rlimit(psutil.RLIMIT_NOFILE)
        worker.rlimit(psutil.RLIMIT_NOFILE, (3, hard))
        socket.create_connection(("127.0.0.1", server.port)).close()
        await until(lambda: "limit of open files" in server.log.read_text())
        worker.rlimit(psutil.RLIMIT_NOFILE, (soft, hard))
        await (await server.terminal("ann")).sees("Salve")
        server.hang_up()


async def test_a_connection_that_cannot_be_set_up_does_not_end_its_worker(caplog):
    def fail():
        raise OSError("reset already")

    near, far = socket.socketpair()
    with near:
        await _take_connection([far.detach()], fail)
    assert "reset already" in caplog.text


async def test_a_page_that_awaits_the_hub_as_it_dies_is_told_to_come_back(home):
    """The test is the hub, which lets the request in and goes before it admits the socket."""
    line, far = socket.socketpair()
    handover, far_handover = socket.socketpair()
    files = far.fileno(), far_handover.fileno()
    with far, far_handover:
        command = (sys.executable, "-m", "alea_tui.cli.worker", *map(str, files))
        worker = await asyncio.create_subprocess_exec(*command, stdin=-1, pass_fds=files)

    async def be_hub():
        with closing(hub := await Line.open(line)):
            bound = dict.fromkeys((SSH, WEB), address)
            setup = Setup(str(home), ServerConfig(), bound, read_host_key(home / "host_key"))
            hub.send(m.Begin(version("alea"), setup, checks_itself=False))
            with (await asyncio.to_thread(listening.accept))[0] as connection:
                socket.send_fds(handover, [WEB], [connection.fileno()])
            async for message in hub.messages(m.FromWorker):
                match message:
                    case m.Ask(number, m.TakeWebRequest()):
                        hub.send(m.Answer(number, ""))
                    case m.Ask(_, m.Connect()):
                        return

    with handover, socket.create_server(("127.0.0.1", 0)) as listening:
        address = listening.getsockname()
        url, hub = f"http://127.0.0.1:{address[1]}", asyncio.create_task(be_hub())
        async with aiohttp.ClientSession(url) as http:
            page = await visit(SimpleNamespace(url=url, http=http))
            assert (await page.ends())["retry"]
        await hub
    assert await worker.wait() == 0


async def test_when_the_hub_is_killed_its_worker_restores_the_terminals_and_ends():
    with server_process() as server:
        ann = await server.terminal("ann", "play centurion")
        await ann.sees(AT_TABLE)
        (worker,) = await workers(server, 1)
        psutil.Process(worker).send_signal(signal.SIGTERM)  # as a service manager would
        await (await server.terminal("bob")).sees("Salve")
        server.process.kill()
        assert "Your game is saved." in await ann.ends() and RESTORE in ann.raw
        server.hang_up()
        await until(lambda: has_ended(worker))


async def test_with_no_workers_one_process_does_it_all():
    with server_process(flags=("--workers", "0")) as server:
        ann = await server.terminal("ann")
        await ann.sees("Salve")
        assert not psutil.Process(server.process.pid).children()
        server.process.terminate()
        assert "The server is stopping" in await ann.ends()
        server.hang_up()
        assert await asyncio.to_thread(server.process.wait, PATIENCE) == 0


def fail_to_serve():
    """In a process of its own, since a server changes the settings of the one that it is in."""
    command = [*ALEA, "serve", "--port", "0", "--workers", "1"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE)
    assert (run.returncode, run.stdout) == (1, "")
    return run.stderr


def test_what_stops_the_first_worker_stops_the_start(home):
    (home / "host_key").write_text("no key")
    assert "is no private key" in fail_to_serve().splitlines()[-1]


def test_a_host_key_that_cannot_be_read_is_named_with_no_traceback(home):
    (home / "host_key").mkdir()
    assert fail_to_serve() == f"alea: {home / 'host_key'}: Is a directory\n"


@pytest.mark.parametrize(
    ("program", "logged"),
    [
        ("raise SystemExit(3)", "status=3"),
        ("import time; time.sleep(600)", "worker_stuck"),
        ("import os, sys; os.write(int(sys.argv[1]), b'Hello'); input()", "at most 64,000,000"),
    ],
)
async def test_a_broken_worker_is_ended_and_logged(program, logged, home, caplog, monkeypatch):
    if logged == "worker_stuck":
        monkeypatch.setattr("alea_server.processes.worker_process.LONGEST_SILENCE", 1)
    caplog.set_level("INFO", "alea")
    with pytest.raises(AleaError, match="a worker ended as it started"):
        async with open_pooled_server(
            home, ServerConfig(port=0), [sys.executable, "-c", program], 1
        ):
            pass
    assert logged in caplog.text
    assert has_ended(int(re.search(r"worker_ended pid=(\d+)", caplog.text)[1]))


async def test_a_worker_whose_loop_is_stuck_does_not_outlive_the_hub():
    program = (
        "import os, time; from alea_server.processes import worker; worker._SECONDS_TO_END = 0;"
        "worker._work = lambda *_: time.sleep(600);"
        "import socket; worker.run_worker(*(end.detach() for end in socket.socketpair()), None)"
    )
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, stdin=-1, stderr=-1
    )
    _, errors = await asyncio.wait_for(process.communicate(b"\n"), PATIENCE)
    assert (process.returncode, errors) == (1, b"")
