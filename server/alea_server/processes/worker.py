"""A worker: it serves the connections that the hub's process passes to it, until that has gone."""

import asyncio
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version

from alea.errors import AleaError
from alea_server.gateway.gateway import AppHost
from alea_server.gateway.log import log_event, logging_errors
from alea_server.processes import messages as m
from alea_server.processes.collector import collect_garbage
from alea_server.processes.line import Line
from alea_server.processes.preparation import prepare_process
from alea_server.processes.remote import Remote
from alea_server.processes.ways_in import WaysIn, open_ways_in

_SECONDS_TO_END = 6  # The gateway's goodbyes take four at most.


def run_worker(line: int, handover: int, apps: AppHost) -> None:
    """Runs a worker to its end, on the two sockets that `pool` has given it."""
    # A service manager signals all processes at once, but the hub must be the first to close.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    threading.Thread(target=_end_after_hub, daemon=True).start()
    with socket.socket(fileno=handover) as sockets:
        asyncio.run(_work(socket.socket(fileno=line), sockets, apps))


def _end_after_hub() -> None:
    """Ends this process soon after the hub's has gone, even if the event loop is stuck.

    The hub's process holds the other end of stdin, so the read returns when it goes.
    """
    os.read(sys.stdin.fileno(), 1)
    time.sleep(_SECONDS_TO_END)
    os._exit(1)


async def _work(sock: socket.socket, handover: socket.socket, apps: AppHost) -> None:
    """Waits for the setup, opens the ways in, and serves until the line to the hub ends."""
    line = await Line.open(sock)
    messages = line.messages(m.FromHub)
    remote = Remote(line)
    if not (begin := await anext(messages, None)):
        return
    if begin.release != (installed := version("alea")):
        upgrade = f"Alea {installed} has been installed over {begin.release}: restart the server"
        line.send(m.Started(upgrade))
        return
    prepare_process(begin.setup.config.limits)
    try:
        async with (
            open_ways_in(begin.setup, remote.hub, remote.admission, apps) as ways_in,
            asyncio.TaskGroup() as tasks,
        ):
            gateway = ways_in.gateway
            chores = (
                _take_connections(handover, line, ways_in),
                collect_garbage(gateway.visits),
                gateway.load.keep_reporting(gateway.visits, remote.admission.note_load),
                _report_start(line, ways_in, begin.checks_itself),
            )
            running = [tasks.create_task(chore) for chore in chores]
            await remote.follow(messages)
            gateway.is_stopping = True  # before those who awaited the hub are sent away
            for task in running:
                task.cancel()
    except AleaError as error:
        line.send(m.Started(str(error)))


async def _report_start(line: Line, ways_in: WaysIn, checks_itself: bool) -> None:
    """Tells the hub's process that this worker has started, or why its check failed."""
    try:
        if checks_itself:
            await ways_in.check()
    except AleaError as error:
        line.send(m.Started(str(error)))
    else:
        line.send(m.Started())


async def _take_connections(handover: socket.socket, line: Line, ways_in: WaysIn) -> None:
    """Serves each socket that the hub's process passes, with a byte that names its way in."""
    loop = asyncio.get_running_loop()
    is_readable = asyncio.Event()
    handover.setblocking(False)
    loop.add_reader(handover, is_readable.set)
    try:
        while await is_readable.wait():
            is_readable.clear()
            with suppress(BlockingIOError):
                way, files, *_ = socket.recv_fds(handover, 1, 1)
                if not way:
                    return
                line.send(m.Taken())
                await _take_connection(files, partial(ways_in.new_protocol, way))
    finally:
        loop.remove_reader(handover)


async def _take_connection(files: list[int], new_protocol: Callable[[], asyncio.Protocol]) -> None:
    """Serves the socket that has been passed as the one file in `files`."""
    if not files:  # The system has closed it on the way.
        log_event("dropped", pid=os.getpid(), reason="The worker is at its limit of open files.")
        return
    with logging_errors("taking a connection"):
        connection = socket.socket(fileno=files[0])
        await asyncio.get_running_loop().connect_accepted_socket(new_protocol, connection)
