"""One worker, as the hub's process starts it, hears it and ends it."""

import asyncio
import logging
import socket
import subprocess
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

from alea_server.admin.status import RELEASE
from alea_server.gateway.admission import Admission
from alea_server.gateway.load import SILENT_SECONDS
from alea_server.gateway.log import log_event
from alea_server.processes import messages as m
from alea_server.processes.hub_process import HubProcess
from alea_server.processes.line import Line
from alea_server.processes.worker_requests import WorkerRequests

log = logging.getLogger("alea")

ENDED_AT_START = "a worker ended as it started"
LONGEST_SILENCE = 60  # in seconds, after which a worker is taken to be stuck
_SECONDS_TO_END = 7


class WorkerProcess:
    """This calls `on_change` when its worker is ready or silent, has started, or has failed to."""

    def __init__(self, command: Sequence[str], on_change: Callable[[], None]) -> None:
        self.is_serving = False  # from its first sign of life until its line closes
        self.has_started = False
        self.failure = ""  # why it could not start, unless it was killed
        self._on_change = on_change
        self._socket, line = socket.socketpair()
        self._handover, handover = socket.socketpair()
        self._handover.setblocking(False)
        self._line: Line | None = None
        self._requests: WorkerRequests | None = None
        # Both have the oldest first.
        self._pings: deque[asyncio.Future[bool]] = deque()
        self._on_the_way: deque[socket.socket] = deque()
        self._silence = 0
        self._just_given = 0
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
        return len(self._requests.connections) if self._requests else 0

    @property
    def is_silent(self) -> bool:
        return self._silence >= SILENT_SECONDS

    @property
    def is_ready(self) -> bool:
        """Says whether the worker may be given a connection."""
        return self.is_serving and not self.is_silent

    @property
    def load(self) -> int:
        """Returns its connections, with those just given.

        The worker with the fewest gets the next.
        """
        return self.connections + self._just_given

    async def give(self, way: bytes, connection: socket.socket) -> bool:
        """Takes the socket from the caller, unless the worker is silent, dead or has no room.

        A socket that has been passed cannot be called back, so the worker must answer first.
        """
        self._just_given += 1
        if not await self._answers_ping():
            return False
        try:
            socket.send_fds(self._handover, [way], [connection.fileno()])
        except OSError:
            return False
        # It stays open here until the worker has it: macOS may lose one that is closed sooner.
        self._on_the_way.append(socket.socket(fileno=connection.detach()))
        return True

    async def _answers_ping(self) -> bool:
        assert self._line
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._pings.append(answer)
        self._line.send(m.Ping())
        return await answer

    def _give_up_pings(self) -> None:
        """Fails the waiting pings. They stay queued, since a worker that wakes answers each."""
        for answer in self._pings:
            if not answer.done():
                answer.set_result(False)

    def stop(self) -> None:
        """Shuts the line down, which ends both the worker and `run`."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    async def run(self, server: HubProcess, checks_itself: bool) -> None:
        """Runs the worker, and returns when its process has ended, for whatever cause."""
        watching = asyncio.create_task(self._watch())
        try:
            line = await Line.open(self._socket)
            self._line = line
            requests = WorkerRequests(line, server.hub, server.admission)
            self._requests = requests
            with closing(line), closing(requests):
                line.send(m.Begin(RELEASE, server.setup, checks_itself))
                async for message in line.messages(m.FromWorker):
                    await self._take(message, requests, server.admission)
        except Exception:
            log.exception("the line to worker %d failed", self._process.pid)
        finally:
            self.is_serving = False
            server.admission.forget_load(self._process.pid)
            watching.cancel()
            self._give_up_pings()
            for sock in (self._handover, *self._on_the_way):
                sock.close()
            await self._end()

    async def _take(
        self, message: m.FromWorker, requests: WorkerRequests, admission: Admission
    ) -> None:
        """Acts on a worker's message about itself, and passes any other to `requests`."""
        match message:
            case m.Alive(load):
                admission.note_load(load)
                if self.is_serving and self.is_silent:
                    log_event("worker_woke", **self._facts())
                self._silence = 0
                self._just_given = 0
                self.is_serving = True
                self._on_change()
            case m.Pong():
                if not (answer := self._pings.popleft()).done():
                    answer.set_result(True)
            case m.Taken():
                self._on_the_way.popleft().close()
            case m.Started(failure):
                self.has_started = not failure
                self.failure = failure
                log_event("worker_failed" if failure else "worker_started", **self._facts(failure))
                self._on_change()
            case _:
                await requests.take(message)

    async def _watch(self) -> None:
        """Counts the worker's seconds of silence, excuses its players, and at last kills it."""
        # Counting seconds, unlike reading a clock, does not charge it for our own pauses.
        while self._silence < LONGEST_SILENCE:
            await asyncio.sleep(1)
            self._silence += 1
            if self._requests and self.is_silent:
                self._requests.excuse_all()
            if self.is_serving and self._silence == SILENT_SECONDS:
                log_event("worker_silent", **self._facts())
                self._give_up_pings()
                self._on_change()
        log_event("worker_stuck", **self._facts())
        self._process.kill()

    async def _end(self) -> None:
        """Ends the worker. Once its line is closed, it says its goodbyes and exits by itself."""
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
        """Returns the fields that name this worker in the log."""
        return {"pid": self._process.pid, "reason": reason}
