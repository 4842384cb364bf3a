"""The count of who is in and who is still logging in, and the limits on both."""

import asyncio
from collections import Counter
from time import monotonic

from alea_server.addresses import origin
from alea_server.ops.caller import Caller
from alea_server.ops.config import ServerLimits
from alea_server.ops.log import log_event
from alea_server.ops.visit import Visit
from alea_server.port import HubPort
from alea_server.rate import Buckets


class Admission:
    """A connection with no visit under way is half open, whether or not it has logged in."""

    def __init__(self, limits: ServerLimits, hub: HubPort) -> None:
        self.visits: dict[Visit, str] = {}  # with its origin
        self._limits, self._hub = limits, hub
        self._origins: dict[Caller, str] = {}
        self._half_open: dict[Caller, float] = {}  # since when; the oldest first
        self._arrivals = Buckets(limits.arrivals_per_minute)

    def connect(self, caller: Caller) -> str:
        """Counts a new connection in, or gives the reason why not."""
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

    def _refuse_connection(self, address: str) -> str:
        here = origin(address)
        if banned := self._hub.ban_notice(address):
            return banned
        half_open = sum(self._origins[caller] == here for caller in self._half_open)
        if half_open >= self._limits.logins_per_address:
            return "Too many log-ins are under way from your address: try again in a minute."
        return self._refuse_arrival(here)

    def _refuse_arrival(self, here: str) -> str:
        if self._arrivals[here].take():
            return ""
        return "Your address connects too often: try again in a minute."

    def disconnect(self, caller: Caller) -> None:
        self._half_open.pop(caller, None)
        self._origins.pop(caller, None)

    def admit(self, visit: Visit) -> str:
        """Counts a visit in, or gives the reason why not."""
        caller, here = visit.caller, origin(visit.caller.address)
        caller.sessions += 1
        if not caller.is_self_check and (reason := self._refuse_visit(caller, here)):
            return reason
        self.visits[visit] = here
        self._half_open.pop(caller, None)
        return ""

    def _refuse_visit(self, caller: Caller, here: str) -> str:
        limits = self._limits
        keys = Counter(other.caller.key for other in self.visits)
        if banned := self._hub.ban_notice(caller.address, caller.key):
            return banned
        if caller.key and keys[caller.key] >= (most := limits.connections_per_key):
            return f"Your key is at its limit of connections ({most}): close one."
        if list(self.visits.values()).count(here) >= (most := limits.connections_per_address):
            return f"Your address is at its limit of connections ({most}): close one."
        if len(self.visits) >= limits.connections:
            return "The server is full: try again in a few minutes."
        return self._refuse_arrival(here) if caller.sessions > 1 else ""

    def leave(self, visit: Visit) -> None:
        self.visits.pop(visit, None)
        caller = visit.caller
        if caller in self._origins and all(other.caller is not caller for other in self.visits):
            self._half_open.setdefault(caller, monotonic())

    def sweep(self) -> None:
        """Ends what has been half open or idle for too long."""
        now, limits = monotonic(), self._limits
        for caller, since in list(self._half_open.items()):
            if now - since > limits.login_seconds:
                self._let_go(caller, f"No session began within {limits.login_seconds:g} seconds.")
        for visit in list(self.visits):
            if now - visit.channel.heard_at > 60 * limits.idle_minutes:
                visit.end(f"Nothing was typed for {limits.idle_minutes:g} minutes. Goodbye.")

    async def close(self, reason: str, patience: float) -> None:
        """Clients hang up once they have read their last word. The rest are hung up on."""
        deadline = monotonic() + patience
        while any(caller.sessions for caller in self._origins) and monotonic() < deadline:
            await asyncio.sleep(0.02)
        for caller in list(self._origins):
            caller.hang_up(reason)

    def _let_go(self, caller: Caller, reason: str) -> None:
        del self._half_open[caller]
        log_event("dropped", address=caller.address, reason=reason)
        caller.hang_up(reason)
