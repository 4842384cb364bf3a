"""A bound on the HTTP connections that carry no visit, in number and in time.

Admission cannot count them as log-ins: a browser opens several for one page, and a proxy's are
everybody's.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, cast

from alea_server.gateway.config import ServerLimits
from alea_server.limits import origin

_CONNECTIONS_PER_BROWSER = 6


class _Waiting(NamedTuple):
    origin: str
    timer: asyncio.TimerHandle


class IdleConnections:
    def __init__(self, limits: ServerLimits) -> None:
        self._limits = limits
        self._waiting: dict[asyncio.Transport, _Waiting] = {}  # the longest silent first

    def renew(self, transport: asyncio.Transport) -> None:
        """Starts a connection's time anew, when it opens and at each request.

        If too many are idle, the address with the most loses its oldest.
        """
        for gone in [transport, *(other for other in self._waiting if other.is_closing())]:
            self.release(gone)
        if len(self._waiting) >= _CONNECTIONS_PER_BROWSER * self._limits.logins:
            ((busiest, _),) = Counter(w.origin for w in self._waiting.values()).most_common(1)
            self._cut(next(t for t, waiting in self._waiting.items() if waiting.origin == busiest))
        address, *_ = transport.get_extra_info("peername") or ("::",)
        loop = asyncio.get_running_loop()
        timer = loop.call_later(self._limits.login_seconds, self._cut, transport)
        self._waiting[transport] = _Waiting(origin(address), timer)

    def release(self, transport: asyncio.Transport) -> None:
        """Stops timing a connection, because it carries a visit now or has closed."""
        if waiting := self._waiting.pop(transport, None):
            waiting.timer.cancel()
            if transport.is_closing():
                transport.abort()  # Or it would wait for ever for its last bytes to be read.

    def _cut(self, transport: asyncio.Transport) -> None:
        self.release(transport)
        transport.abort()

    def close(self) -> None:
        for transport in list(self._waiting):
            self._cut(transport)


class Counted(asyncio.Protocol):
    """This counts a new connection as idle, and hands it to the protocol that speaks HTTP."""

    def __init__(self, connections: IdleConnections, http: Callable[[], asyncio.Protocol]) -> None:
        self._connections = connections
        self._http = http

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._connections.renew(cast(asyncio.Transport, transport))
        transport.set_protocol(http := self._http())
        http.connection_made(transport)
