"""A server with workers: it starts them as the load asks, and shares out the connections."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from operator import attrgetter
from pathlib import Path
from time import monotonic

from alea.errors import AleaError
from alea_server.gateway.config import ServerConfig
from alea_server.gateway.log import logging_errors
from alea_server.processes.hub_process import HubProcess, open_hub_process
from alea_server.processes.setup import STOPPING, Setup
from alea_server.processes.worker_process import ENDED_AT_START, WorkerProcess

log = logging.getLogger("alea")

SPARE_WORKERS = 2  # beyond the most that were asked for, in place of silent ones
_SECONDS_AFTER_FAULT = 1
_SECONDS_AFTER_FAILED_START = 60
_SECONDS_TO_MAKE_ROOM = 0.05


@asynccontextmanager
async def open_pooled_server(
    folder: Path,
    config: ServerConfig,
    command: Sequence[str],
    most: int,
    stop: Callable[[], None] = lambda: None,
) -> AsyncIterator[Setup]:
    """Runs a server with up to `most` workers. Raises AleaError if the first cannot start.

    `command` calls `run_worker`, with two more arguments. If it fails later, when no worker is
    left, `stop` is called and the error comes at the end.
    """
    async with open_hub_process(folder, config) as server:
        pool = _Pool(server, command, most, stop)
        try:
            await pool.open()
            yield server.setup
            if pool.failure:
                raise AleaError(pool.failure)
        finally:
            pool.close()
            # With no wait in between, or the hub would count everybody as having walked out.
            await server.hub.close(STOPPING)
            await pool.wait_closed()


class _Pool:
    def __init__(
        self, server: HubProcess, command: Sequence[str], most: int, stop: Callable[[], None]
    ) -> None:
        self.failure = ""  # why it has called `stop`
        self._server = server
        self._command = command
        self._most = most
        self._stop = stop
        self._workers: dict[WorkerProcess, asyncio.Task[None]] = {}
        self._chores: list[asyncio.Task[None]] = []
        self._has_changed = asyncio.Event()

    async def open(self) -> None:
        """Starts accepting, and starts the first worker.

        Others follow once it has checked itself.
        """
        for way, sock in self._server.sockets.items():
            self._chores.append(asyncio.create_task(self._accept(way, sock)))
        first = await self._start_worker(checks_itself=True)
        if not first.has_started:
            raise AleaError(first.failure or ENDED_AT_START)
        self._chores.append(asyncio.create_task(self._keep_enough()))

    def _note_change(self) -> None:
        """Wakes all who wait for a change in the workers."""
        self._has_changed.set()
        self._has_changed.clear()

    async def _wait_for_change(self) -> None:
        await self._has_changed.wait()

    async def _start_worker(self, checks_itself: bool = False) -> WorkerProcess:
        """Starts a worker, and returns it once it has started, failed or ended."""

        def forget(task: asyncio.Task[None]) -> None:
            del self._workers[worker]
            self._note_change()

        worker = WorkerProcess(self._command, self._note_change)
        task = asyncio.create_task(worker.run(self._server, checks_itself))
        self._workers[worker] = task
        task.add_done_callback(forget)
        while worker in self._workers and not (worker.has_started or worker.failure):
            await self._wait_for_change()
        return worker

    async def _keep_enough(self) -> None:
        """Adds workers as connections grow, long before one is full, since no visit can move."""
        wanted = 1
        each = self._server.setup.config.limits.connections_per_worker
        while True:
            connections = sum(worker.connections for worker in self._workers)
            wanted = min(self._most, max(wanted, 1 + connections // each))
            awake = sum(not worker.is_silent for worker in self._workers)
            if awake >= wanted or len(self._workers) >= self._most + SPARE_WORKERS:
                await self._wait_for_change()
                continue
            began = monotonic()
            with logging_errors("starting a worker"):
                if failure := (await self._start_worker()).failure:
                    await self._wait_after_failed_start(failure)
            await asyncio.sleep(began + _SECONDS_AFTER_FAULT - monotonic())  # if each soon dies

    async def _wait_after_failed_start(self, failure: str) -> None:
        """Lets the other workers carry on for a while. If there are none, it stops the server."""
        if not self._has_serving_worker():
            self.failure = failure
            self._stop()
        retry_at = monotonic() + _SECONDS_AFTER_FAILED_START
        while self._has_serving_worker() and monotonic() < retry_at:
            await self._wait_for_change()

    def _has_serving_worker(self) -> bool:
        """Says whether any worker serves. A silent one counts, since it may wake."""
        return any(worker.is_serving for worker in self._workers)

    async def _accept(self, way: bytes, listening: socket.socket) -> None:
        """Accepts connections for the workers. While many wait for one, it accepts no more."""
        logins = self._server.setup.config.limits.logins
        listening.setblocking(False)
        listening.listen(logins)
        room = asyncio.Semaphore(logins)
        async with asyncio.TaskGroup() as handovers:
            while await room.acquire():
                connection = await _next_connection(listening)
                handover = handovers.create_task(self._hand_over(way, connection))
                handover.add_done_callback(lambda _: room.release())
                await asyncio.sleep(0)  # A flood of them must leave the hub its turn.

    async def _hand_over(self, way: bytes, connection: socket.socket) -> None:
        """Passes a connection to the least busy worker, and tries again until one takes it."""
        with connection, logging_errors("passing a connection to a worker"):
            while True:
                worker = await self._least_busy_worker()
                if await worker.give(way, connection):
                    return
                await asyncio.sleep(_SECONDS_TO_MAKE_ROOM)

    async def _least_busy_worker(self) -> WorkerProcess:
        while not (ready := [worker for worker in self._workers if worker.is_ready]):
            await self._wait_for_change()
        return min(ready, key=attrgetter("load"))

    def close(self) -> None:
        for task in self._chores:
            task.cancel()
        for worker in self._workers:
            worker.stop()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._chores, *self._workers.values(), return_exceptions=True)


async def _next_connection(listening: socket.socket) -> socket.socket:
    """Accepts one connection, and waits out any error in doing so."""
    while True:
        try:
            connection, _ = await asyncio.get_running_loop().sock_accept(listening)
        except ConnectionError:  # It has gone already.
            continue
        except OSError:
            log.exception("accepting a connection failed")
            await asyncio.sleep(_SECONDS_AFTER_FAULT)
        else:
            return connection
