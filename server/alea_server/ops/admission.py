"""The count of who is in and who is still logging in, and the limits on both."""

import asyncio
from collections import Counter
from time import monotonic

from alea_server.addresses import origin
from alea_server.ops.config import GateLimits
from alea_server.ops.log import note
from alea_server.port import HubPort
from alea_server.rate import Buckets
from alea_server.ssh.login import Login
from alea_server.ssh.visit import Visit


class Door:
    """A connection with no visit under way is half open, whether or not it has logged in."""

    def __init__(self, limits: GateLimits, hub: HubPort) -> None:
        self.visits: dict[Visit, str] = {}  # with its origin
        self._limits, self._hub = limits, hub
        self._origins: dict[Login, str] = {}
        self._half_open: dict[Login, float] = {}  # since when; the oldest first
        self._arrivals = Buckets(limits.arrivals_per_minute)

    def refuse_connection(self, address: str) -> str:
        """The reason to turn a new connection away, if there is one."""
        here = origin(address)
        if banned := self._hub.ban_notice(address):
            return banned
        half_open = sum(self._origins[login] == here for login in self._half_open)
        if half_open >= self._limits.logins_per_address:
            return "Too many log-ins are under way from your address: try again in a minute."
        return self._refuse_arrival(here)

    def _refuse_arrival(self, here: str) -> str:
        if self._arrivals[here].take():
            return ""
        return "Your address connects too often: try again in a minute."

    def connect(self, login: Login) -> None:
        # The oldest makes way, so that idle sockets cannot keep everybody else out.
        if len(self._half_open) >= self._limits.logins:
            self._let_go(next(iter(self._half_open)), "Too many log-ins are under way: try again.")
        self._origins[login] = origin(login.address)
        self._half_open[login] = monotonic()

    def disconnect(self, login: Login) -> None:
        self._half_open.pop(login, None)
        self._origins.pop(login, None)

    def admit(self, visit: Visit) -> str:
        """Counts a visit in, or gives the reason why not."""
        login, limits = visit.login, self._limits
        here = origin(login.address)
        keys = Counter(other.login.key for other in self.visits)
        if banned := self._hub.ban_notice(login.address, login.key):
            return banned
        if login.key and keys[login.key] >= (most := limits.connections_per_key):
            return f"Your key is at its limit of connections ({most}): close one."
        if list(self.visits.values()).count(here) >= (most := limits.connections_per_address):
            return f"Your address is at its limit of connections ({most}): close one."
        if len(self.visits) >= limits.connections:
            return "The server is full: try again in a few minutes."
        if login.sessions > 1 and (too_often := self._refuse_arrival(here)):
            return too_often
        self.visits[visit] = here
        self._half_open.pop(login, None)
        return ""

    def leave(self, visit: Visit) -> None:
        self.visits.pop(visit, None)
        login = visit.login
        if login in self._origins and all(other.login is not login for other in self.visits):
            self._half_open.setdefault(login, monotonic())

    def sweep(self) -> None:
        """Ends what has been half open or idle for too long."""
        now, limits = monotonic(), self._limits
        for login, since in list(self._half_open.items()):
            if now - since > limits.login_seconds:
                self._let_go(login, f"No session began within {limits.login_seconds:g} seconds.")
        for visit in list(self.visits):
            if now - visit.channel.heard_at > 60 * limits.idle_minutes:
                visit.end(f"Nothing was typed for {limits.idle_minutes:g} minutes. Goodbye.")

    async def close(self, reason: str, patience: float) -> None:
        """Clients hang up once they have read their last word. The rest are hung up on."""
        deadline = monotonic() + patience
        while any(login.sessions for login in self._origins) and monotonic() < deadline:
            await asyncio.sleep(0.02)
        for login in list(self._origins):
            login.hang_up(reason)

    def _let_go(self, login: Login, reason: str) -> None:
        del self._half_open[login]
        note("dropped", address=login.address, reason=reason)
        login.hang_up(reason)
