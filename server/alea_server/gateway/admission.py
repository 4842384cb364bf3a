"""The count of who is in and who is still logging in, and the limits on both.

A server has one, in the hub's process, however many workers it has. So it also keeps the latest
load of each process that the visitors are in.
"""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Protocol

from alea_server.gateway.config import ServerLimits
from alea_server.gateway.connection import Connection, Visit
from alea_server.gateway.load import LoadReport
from alea_server.gateway.log import log_event, logging_errors
from alea_server.limits import Buckets, origin

SWEEP_SECONDS = 0.5
_REQUESTS_PER_ARRIVAL = 10  # what one web page takes
_UPLOADS_AT_ONCE = 8
_UPLOADS_FROM_ONE_ADDRESS = 2


class AdmissionPort(Protocol):
    """Each coroutine counts something in and returns "", or returns why it is refused."""

    async def connect(self, connection: Connection) -> str: ...

    async def begin_upload(self, connection: Connection) -> str: ...

    def disconnect(self, connection: Connection) -> None:
        """Counts a connection or upload out. Call it whatever the answer was, or if none came."""

    async def admit(self, visit: Visit) -> str: ...

    def update(self, visit: Visit) -> None:
        """Reports that a visit's mode, name or table has changed."""

    def leave(self, visit: Visit) -> None: ...

    async def take_web_request(self, address: str) -> str: ...

    def note_load(self, report: LoadReport) -> None: ...


class Admission:
    """A connection with no visit under way is half open, whether or not it has logged in."""

    def __init__(self, limits: ServerLimits, ban_notice: Callable[[str, str | None], str]) -> None:
        self.visits: dict[Visit, str] = {}  # with its origin
        self.loads: dict[int, tuple[LoadReport, float]] = {}  # by pid, with when it came
        self._limits = limits
        self._ban_notice = ban_notice
        self._origins: dict[Connection, str] = {}
        self._half_open: dict[Connection, float] = {}  # since when; the oldest first
        self._uploading: dict[Connection, str] = {}  # with its origin
        self._arrivals = Buckets(limits.arrivals_per_minute)
        self._web_requests = Buckets(_REQUESTS_PER_ARRIVAL * limits.arrivals_per_minute)
        self._uploads = Buckets(limits.uploads_per_minute)

    async def connect(self, connection: Connection) -> str:
        """Counts a new connection as half open, or returns why it is refused."""
        if connection.key and connection.page:
            self._end_earlier_visit(connection)
        if not connection.is_self_check and (reason := self._why_not_connect(connection.address)):
            log_event("refused", address=connection.address, reason=reason)
            return reason
        # The oldest makes way, so that idle sockets cannot keep everybody else out.
        if len(self._half_open) >= self._limits.logins:
            self._drop(next(iter(self._half_open)), "Too many log-ins are under way: try again.")
        self._origins[connection] = origin(connection.address)
        if not connection.is_self_check:
            self._half_open[connection] = monotonic()
        return ""

    def _end_earlier_visit(self, connection: Connection) -> None:
        """Ends the visit that a reconnecting page had, whose link may have died unheard.

        Otherwise, when a room's Wi-Fi drops, its address would have no room for everybody twice.
        """
        for visit in [visit for visit in self.visits if visit.connection.page == connection.page]:
            if visit.connection.key == connection.key:
                self.disconnect(visit.connection)
                self.leave(visit)
                visit.connection.hang_up("")

    def _why_not_connect(self, address: str) -> str:
        """Returns why an address may not open another connection, or "" if it may."""
        source = origin(address)
        if banned := self._ban_notice(address, None):
            return banned
        half_open = sum(self._origins[connection] == source for connection in self._half_open)
        if half_open >= self._limits.logins_per_address:
            return "Too many log-ins are under way from your address: try again in a minute."
        return self._count_arrival(source)

    def _count_arrival(self, source: str) -> str:
        """Counts an arrival from an address, and returns a refusal if it comes too often."""
        if self._arrivals[source].take():
            return ""
        return "Your address connects too often: try again in a minute."

    async def begin_upload(self, connection: Connection) -> str:
        """Counts an upload in and returns "", or returns why it is refused."""
        source = origin(connection.address)
        under_way = list(self._uploading.values())
        if (
            len(under_way) >= _UPLOADS_AT_ONCE
            or under_way.count(source) >= _UPLOADS_FROM_ONE_ADDRESS
        ):
            return "Other files are being read: try again in a moment."
        if not self._uploads[source].take():
            return "Your address uploads too often: wait a minute."
        self._uploading[connection] = source
        return ""

    def disconnect(self, connection: Connection) -> None:
        for counted in (self._half_open, self._origins, self._uploading):
            counted.pop(connection, None)

    async def admit(self, visit: Visit) -> str:
        """Counts a visit in and returns "", or returns why it is refused."""
        connection = visit.connection
        source = origin(visit.connection.address)
        if not connection.is_self_check and (reason := self._why_not_admit(connection, source)):
            return reason
        self.visits[visit] = source
        self._half_open.pop(connection, None)
        return ""

    def _why_not_admit(self, connection: Connection, source: str) -> str:
        """Returns the ban or limit that keeps a connection from another visit, or ""."""
        limits = self._limits
        keys = [other.connection.key for other in self.visits]
        if banned := self._ban_notice(connection.address, connection.key):
            return banned
        if connection.key and keys.count(connection.key) >= (most := limits.connections_per_key):
            return f"Your key is at its limit of connections ({most}): close one."
        if list(self.visits.values()).count(source) >= (most := limits.connections_per_address):
            return f"Your address is at its limit of connections ({most}): close one."
        if len(self.visits) >= limits.connections:
            return "The server is full: try again in a few minutes."
        return self._count_arrival(source) if connection.sessions > 1 else ""

    def update(self, visit: Visit) -> None:
        """Does nothing, as in this process `visits` holds that very object."""

    def leave(self, visit: Visit) -> None:
        """Counts a visit out. A connection that has no other is half open again."""
        self.visits.pop(visit, None)
        connection = visit.connection
        if connection in self._origins and all(
            other.connection is not connection for other in self.visits
        ):
            self._half_open.setdefault(connection, monotonic())

    async def take_web_request(self, address: str) -> str:
        if self._web_requests[origin(address)].take():
            return ""
        return "Your address asks too often: wait a minute."

    def note_load(self, report: LoadReport) -> None:
        self.loads[report.pid] = report, monotonic()

    def forget_load(self, pid: int) -> None:
        self.loads.pop(pid, None)

    async def keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            with logging_errors("ending half-open connections"):
                self.sweep()

    def sweep(self) -> None:
        """Drops the connections that have been half open for too long."""
        now = monotonic()
        seconds = self._limits.login_seconds
        for connection, since in list(self._half_open.items()):
            if now - since > seconds:
                self._drop(connection, f"No session began within {seconds:g} seconds.")

    def _drop(self, connection: Connection, reason: str) -> None:
        del self._half_open[connection]
        log_event("dropped", address=connection.address, reason=reason)
        connection.hang_up(reason)
