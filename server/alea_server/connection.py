"""One client of the hub."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from alea.protocol import DEFAULT_PACE, Event, Goodbye, Refusal, Refused, Request
from alea_server.config import Limits
from alea_server.port import Visitor
from alea_server.rate import Bucket
from alea_server.store.accounts import Account

if TYPE_CHECKING:
    from alea_server.table import Table

MAX_WAITING_REQUESTS = 200
MAX_UNREAD_EVENTS = 5000
NOBODY = Account(0, "", guest=True, settings={}, muted=frozenset())


class Connection:
    """To the client, a Link. To the hub, a person or a bot with an account and perhaps a table."""

    def __init__(self, visitor: Visitor, limits: Limits) -> None:
        self.visitor = visitor
        self.account = NOBODY  # until Hello
        self.is_bot = False
        self.guest_code = ""
        self.table: Table | None = None
        self.pace = DEFAULT_PACE
        self.hurried = False
        self.closed = False
        self.allowance = Bucket(limits.requests_per_second, 2 * limits.requests_per_second)
        self._requests: asyncio.Queue[Request | None] = asyncio.Queue()
        self._events: asyncio.Queue[Event] = asyncio.Queue()

    @property
    def name(self) -> str:
        return self.account.name

    # The client's side

    def send(self, request: Request) -> None:
        if self._requests.qsize() >= MAX_WAITING_REQUESTS:
            self.deliver(
                Refused(
                    Refusal.TOO_FAST,
                    "Too many requests at once: slow down.",
                    request_id=request.request_id,
                )
            )
        elif not self.closed:
            self._requests.put_nowait(request)

    async def receive(self) -> Event:
        return await self._events.get()

    def close(self, reason: str = "") -> None:
        """From either side. Requests already sent are still carried out."""
        if not self.closed:
            self.closed = True
            self._events.put_nowait(Goodbye(reason))
            self._requests.put_nowait(None)

    # The hub's side

    def deliver(self, event: Event) -> None:
        if self._events.qsize() >= MAX_UNREAD_EVENTS:
            self.close("This connection fell too far behind. Your seat is kept.")
        elif not self.closed:
            self._events.put_nowait(event)

    async def next_request(self) -> Request | None:
        """None once the connection is closed."""
        return await self._requests.get()
