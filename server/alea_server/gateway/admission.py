"""The count of who is in and who is still logging in, and the limits on both.

A server has one, in the hub's process, however many workers it has. So it also keeps the latest
load of each process that the visitors are in.
"""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Protocol

from alea_server.gateway.caller import Caller, Presence
from alea_server.gateway.config import ServerLimits
from alea_server.gateway.load import LoadReport
from alea_server.gateway.log import log_event, logging_errors
from alea_server.limits.addresses import origin
from alea_server.limits.rate import Buckets

SWEEP_SECONDS = 0.5
_REQUESTS_AN_ARRIVAL = 10  # what one web page takes
_UPLOADS_AT_ONCE, _UPLOADS_FROM_ONE_ADDRESS = 8, 2


class AdmissionPort(Protocol):
    """Each coroutine counts something in, or gives the reason why not."""

    async def connect(self, caller: Caller) -> str: ...

    async def begin_upload(self, caller: Caller) -> str: ...

    def disconnect(self, caller: Caller) -> None:
        """Follows either of those, whatever the answer, and even if none came."""

    async def admit(self, visit: Presence) -> str: ...

    def update(self, visit: Presence) -> None:
        """Its mode, name or table has changed."""

    def leave(self, visit: Presence) -> None: ...

    async def take_web_request(self, address: str) -> str: ...

    def note_load(self, report: LoadReport) -> None: ...


class Admission:
    """A connection with no visit under way is half open, whether or not it has logged in."""

    def __init__(self, limits: ServerLimits, ban_notice: Callable[[str, str | None], str]) -> None:
        self.visits: dict[Presence, str] = {}  # with its origin
        self.loads: dict[int, tuple[LoadReport, float]] = {}  # by pid, with when it came
        self._limits, self._ban_notice = limits, ban_notice
        self._origins: dict[Caller, str] = {}
        self._half_open: dict[Caller, float] = {}  # since when; the oldest first
        self._uploading: dict[Caller, str] = {}  # with its origin
        self._arrivals = Buckets(limits.arrivals_per_minute)
        self._web_requests = Buckets(_REQUESTS_AN_ARRIVAL * limits.arrivals_per_minute)
        self._uploads = Buckets(limits.uploads_per_minute)

    async def connect(self, caller: Caller) -> str:
        if caller.key and caller.page:
            self._end_earlier_line(caller)
        if not caller.is_self_check and (reason := self._refuse_connection(caller.address)):
            log_event("refused", address=caller.address, reason=reason)
            return reason
        # The oldest makes way, so that idle sockets cannot keep everybody else out.
        if len(self._half_open) >= self._limits.logins:
            self._let_go(next(iter(self._half_open)), "Too many log-ins are under way: try again.")
        self._origins[caller] = origin(caller.address)
        if not caller.is_self_check:
            self._half_open[caller] = monotonic()
        return ""

    def _end_earlier_line(self, caller: Caller) -> None:
        """A page's line may have died unheard, and still count as a visit.

        When a class's Wi-Fi drops, its address has no room for everybody twice.
        """
        for visit in [visit for visit in self.visits if visit.caller.page == caller.page]:
            if visit.caller.key == caller.key:
                self.disconnect(visit.caller)
                self.leave(visit)
                visit.caller.hang_up("")

    def _refuse_connection(self, address: str) -> str:
        here = origin(address)
        if banned := self._ban_notice(address, None):
            return banned
        half_open = sum(self._origins[caller] == here for caller in self._half_open)
        if half_open >= self._limits.logins_per_address:
            return "Too many log-ins are under way from your address: try again in a minute."
        return self._refuse_arrival(here)

    def _refuse_arrival(self, here: str) -> str:
        if self._arrivals[here].take():
            return ""
        return "Your address connects too often: try again in a minute."

    async def begin_upload(self, caller: Caller) -> str:
        here, under_way = origin(caller.address), list(self._uploading.values())
        if len(under_way) >= _UPLOADS_AT_ONCE or under_way.count(here) >= _UPLOADS_FROM_ONE_ADDRESS:
            return "Other files are being read: try again in a moment."
        if not self._uploads[here].take():
            return "Your address uploads too often: wait a minute."
        self._uploading[caller] = here
        return ""

    def disconnect(self, caller: Caller) -> None:
        for counted in (self._half_open, self._origins, self._uploading):
            counted.pop(caller, None)

    async def admit(self, visit: Presence) -> str:
        caller, here = visit.caller, origin(visit.caller.address)
        if not caller.is_self_check and (reason := self._refuse_visit(caller, here)):
            return reason
        self.visits[visit] = here
        self._half_open.pop(caller, None)
        return ""

    def _refuse_visit(self, caller: Caller, here: str) -> str:
        limits = self._limits
        keys = [other.caller.key for other in self.visits]
        if banned := self._ban_notice(caller.address, caller.key):
            return banned
        if caller.key and keys.count(caller.key) >= (most := limits.connections_per_key):
            return f"Your key is at its limit of connections ({most}): close one."
        if list(self.visits.values()).count(here) >= (most := limits.connections_per_address):
            return f"Your address is at its limit of connections ({most}): close one."
        if len(self.visits) >= limits.connections:
            return "The server is full: try again in a few minutes."
        return self._refuse_arrival(here) if caller.sessions > 1 else ""

    def update(self, visit: Presence) -> None:
        """Does nothing, as in this process `visits` holds that very object."""

    def leave(self, visit: Presence) -> None:
        self.visits.pop(visit, None)
        caller = visit.caller
        if caller in self._origins and all(other.caller is not caller for other in self.visits):
            self._half_open.setdefault(caller, monotonic())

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
        now, seconds = monotonic(), self._limits.login_seconds
        for caller, since in list(self._half_open.items()):
            if now - since > seconds:
                self._let_go(caller, f"No session began within {seconds:g} seconds.")

    def _let_go(self, caller: Caller, reason: str) -> None:
        del self._half_open[caller]
        log_event("dropped", address=caller.address, reason=reason)
        caller.hang_up(reason)
