"""One worker, as the hub's process starts it, hears it and ends it."""

import asyncio
import logging
import socket
import subprocess
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from importlib.metadata import version

from alea_server.hub_process import HubProcess
from alea_server.ops.log import log_event
from alea_server.workers import messages as m
from alea_server.workers.attendant import Attendant
from alea_server.workers.line import Line

log = logging.getLogger("alea")

ENDED_AT_START = "a worker ended as it started"
LONGEST_SILENCE = 60  # in seconds, after which a worker is taken to be stuck
_NOTED_SILENCE = 3
_SECONDS_TO_END = 7
_RELEASE = version("alea")  # Another may be installed while the server runs.


class WorkerProcess:
    """`on_change` is called when it becomes ready, and when it has started or failed to."""

    def __init__(self, command: Sequence[str], on_change: Callable[[], None]) -> None:
        self.is_ready = False  # for connections
        self.has_started = False
        self.failure = ""  # why it could not start, unless it was killed
        self._on_change = on_change
        self._socket, line = socket.socketpair()
        self._handover, handover = socket.socketpair()
        self._handover.setblocking(False)
        self._attendant: Attendant | None = None
        self._silence = self._just_given = 0
        with line, handover:
            files = line.fileno(), handover.fileno()
            self._process = subprocess.Popen(
                [*command, *map(str, files)],
                stdin=subprocess.PIPE,
                pass_fds=files,
                start_new_session=True,  # Ctrl+C is for the hub, which then ends its workers.
            )

    @property
    def connections(self) -> int:
        return len(self._attendant.callers) if self._attendant else 0

    @property
    def burden(self) -> tuple[bool, int]:
        """The worker with the least gets the next connection."""
        return self._silence >= _NOTED_SILENCE, self.connections + self._just_given

    def give(self, way: bytes, connection: socket.socket) -> bool:
        """False if it has died, or has too many yet to take."""
        self._just_given += 1
        try:
            socket.send_fds(self._handover, [way], [connection.fileno()])
        except OSError:
            return False
        return True

    def stop(self) -> None:
        """The worker finds its line ended, and so does `run`."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    async def run(self, server: HubProcess, checks_itself: bool) -> None:
        """Until the process has ended, for whatever cause."""
        watching = asyncio.create_task(self._watch())
        try:
            line = await Line.open(self._socket)
            self._attendant = attendant = Attendant(line, server.hub, server.admission)
            with closing(line), closing(attendant):
                line.send(m.Begin(_RELEASE, server.setup, checks_itself))
                async for message in line.messages(m.FromWorker):
                    await self._take(message, attendant)
        except Exception:
            log.exception("the line to worker %d failed", self._process.pid)
        finally:
            self.is_ready = False
            watching.cancel()
            self._handover.close()
            await self._end()

    async def _take(self, message: m.FromWorker, attendant: Attendant) -> None:
        match message:
            case m.Alive():
                self._silence = self._just_given = 0
                self.is_ready = True
                self._on_change()
            case m.Started(failure):
                self.has_started, self.failure = not failure, failure
                log_event("worker_failed" if failure else "worker_started", **self._facts(failure))
                self._on_change()
            case _:
                await attendant.take(message)

    async def _watch(self) -> None:
        # Counting seconds, unlike reading a clock, does not charge it for our own pauses.
        while self._silence < LONGEST_SILENCE:
            await asyncio.sleep(1)
            self._silence += 1
        log_event("worker_stuck", **self._facts())
        self._process.kill()

    async def _end(self) -> None:
        """With its line closed, it says its goodbyes and ends by itself."""
        assert self._process.stdin
        self._process.stdin.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_END):
                while self._process.poll() is None:
                    await asyncio.sleep(0.02)
        self._process.kill()
        if status := self._process.wait():
            log_event("worker_ended", **self._facts(), status=status)
        if status >= 0 and not self.has_started:
            self.failure = self.failure or ENDED_AT_START

    def _facts(self, reason: str = "") -> dict[str, object]:
        return {"pid": self._process.pid, "reason": reason}
