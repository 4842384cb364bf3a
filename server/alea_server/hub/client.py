"""One client of the hub."""

import asyncio
from collections.abc import Callable

from alea.protocol import Event, Goodbye, Refusal, Refused, Request
from alea_server.config import Limits
from alea_server.limits import Bucket
from alea_server.port import MAX_UNREAD_EVENTS, TOO_FAR_BEHIND, Visitor
from alea_server.table.member import Account, Member
from alea_server.words import codes

MAX_WAITING_REQUESTS = 200
NOBODY = Account(0, "", guest=True, settings={}, muted=frozenset())

Outlet = Callable[[Event], None]


class Client(Member):
    """A client is the hub's end of one `Visit` of the gateway, or of the app at home.

    It queues requests one way and events the other. A table sees only the `Member` that it extends.
    """

    def __init__(self, visitor: Visitor, limits: Limits, outlet: Outlet | None = None) -> None:
        super().__init__(NOBODY)  # until Hello
        self.visitor = visitor
        self.guest_code = ""
        self.entry_code = ""  # the one that let it in at the door, and that it goes on to join
        self.return_code = ""  # the one that it has been shown, for signing out
        self.stays_for = ""  # the game at which a bot takes challenges
        self.is_on_its_way = False  # to another table or place, by the request in hand
        self.stays_until = 0.0  # at the table to which its accepted challenge has called it
        code = codes.normal(visitor.code)
        self.group_wanted = code if len(code) == codes.GROUP_CODE else ""  # until it is in one
        self.closed = False
        self.allowance = Bucket(limits.requests_per_second, 2 * limits.requests_per_second)
        self._requests: asyncio.Queue[Request | None] = asyncio.Queue()
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        self._outlet = outlet or self._events.put_nowait

    @property
    def is_public(self) -> bool:
        """Says whether it sees the lobby and is seen there: it is in no group, nor joining one."""
        return not (self.group or self.group_wanted)

    # The client's side

    def send(self, request: Request) -> None:
        """Queues a request for the hub, or refuses it if too many are waiting."""
        if self._requests.qsize() >= MAX_WAITING_REQUESTS:
            reason = "Too many requests at once: slow down."
            self.deliver(Refused(Refusal.TOO_FAST, reason, request_id=request.request_id))
        elif not self.closed:
            self._requests.put_nowait(request)

    async def receive(self) -> Event:
        return await self._events.get()

    def close(self, reason: str = "") -> None:
        """Ends the link, from either side. Requests already sent are still carried out."""
        if not self.closed:
            self.closed = True
            self._outlet(Goodbye(reason))
            self._requests.put_nowait(None)

    def excuse(self) -> None:
        """Notes that the server is failing this client, so a drop or lateness forfeits nothing."""
        self.is_excused = True

    def note_silence(self) -> None:
        self.has_gone_silent = True

    # The hub's side

    def end_excuse(self) -> None:
        """Ends the excuse, unless the link has closed: a move already on its way proves nothing."""
        if not self.closed:
            super().end_excuse()

    def deliver(self, event: Event) -> None:
        """Queues an event for the client, or closes a client that has stopped reading."""
        if self._events.qsize() >= MAX_UNREAD_EVENTS:
            self.close(TOO_FAR_BEHIND)
        elif not self.closed:
            self._outlet(event)

    async def next_request(self) -> Request | None:
        """Returns the next request, or None once the connection is closed."""
        return await self._requests.get()
