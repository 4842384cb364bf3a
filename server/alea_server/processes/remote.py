"""The hub and the admission as a worker has them: at the other end of the line."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from functools import partial
from itertools import count
from typing import Any, Generic, TypeVar

import msgspec

from alea.errors import AleaError
from alea.protocol import Event, Goodbye, Refusal, Refused, Request
from alea_server.gateway.connection import Connection, Visit
from alea_server.gateway.load import LoadReport
from alea_server.gateway.log import logging_errors
from alea_server.port import FAULT, MAX_UNREAD_EVENTS, TOO_FAR_BEHIND, HubLink, Visitor
from alea_server.processes import messages as m
from alea_server.processes.line import Line
from alea_server.processes.setup import STOPPING

T = TypeVar("T")


class _Numbered(Generic[T]):
    """This gives things the numbers by which messages name them, and finds either by the other."""

    def __init__(self) -> None:
        self.numbers: dict[T, int] = {}
        self.things: dict[int, T] = {}
        self._next = count(1)

    def add(self, thing: T) -> int:
        number = next(self._next)
        self.numbers[thing] = number
        self.things[number] = thing
        return number

    def remove(self, thing: T) -> int:
        """Forgets a thing and returns its number, or 0 if it had none."""
        number = self.numbers.pop(thing, 0)
        self.things.pop(number, None)
        return number


class Remote:
    """This is the hub's process as a worker sees it: `hub` and `admission` are its two ports."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._has_ended = False
        self._answers = _Numbered[asyncio.Future[Any]]()
        self.hub = _Hub(self)
        self.admission = _Admission(self)

    def tell(self, message: m.FromWorker) -> None:
        self._line.send(message)

    async def ask(self, question: m.Question) -> Any:
        """Sends a question to the hub's process, and returns the answer. Raises AleaError."""
        if self._has_ended:
            raise AleaError(STOPPING)
        answer = asyncio.get_running_loop().create_future()
        try:
            self.tell(m.Ask(self._answers.add(answer), question))
            return await answer
        finally:
            self._answers.remove(answer)

    async def follow(self, messages: AsyncIterator[m.FromHub]) -> None:
        """Acts on each message until the hub's process closes the line, or dies."""
        try:
            async for message in messages:
                with logging_errors("following the hub"):
                    self._take(message)
        finally:
            self._has_ended = True
            for number in self._answers.things:
                self._take(m.Answer(number, error=STOPPING))

    def _take(self, message: m.FromHub) -> None:
        """Passes a message from the hub's process to the link, question or visit that it is for."""
        match message:
            case m.Events(events, deliveries):
                decoded = [_decoded(event) for event in events]
                for number, place in deliveries:
                    if link := self.hub.links.things.get(number):
                        link.deliver(decoded[place])
            case m.Answer(number, value, error):
                if not (answer := self._answers.things.get(number)) or answer.done():
                    return
                if error is None:
                    answer.set_result(value)
                else:
                    answer.set_exception(AleaError(error))
            case m.HangUp(number, reason) if connection := self.admission.connections.things.get(
                number
            ):
                connection.hang_up(reason)
            case m.EndVisit(number, reason) if visit := self.admission.visits.things.get(number):
                visit.end(reason)
            case m.Ping():
                self.tell(m.Pong())


def _decoded(event: bytes) -> Event:
    """Decodes an event. One that cannot be read is logged, and becomes a Goodbye."""
    with logging_errors("reading an event"):
        return m.decode_event(event)
    return Goodbye(FAULT)


class _Admission:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self.connections = _Numbered[Connection]()
        self.visits = _Numbered[Visit]()

    async def _refusal(self, question: m.Question) -> str:
        """Asks admission, and returns why it refuses or cannot be reached, or ""."""
        try:
            return str(await self._remote.ask(question))
        except AleaError as error:
            return str(error)

    async def connect(self, connection: Connection) -> str:
        facts = connection.address, connection.key, connection.page, connection.is_self_check
        return await self._refusal(m.Connect(self.connections.add(connection), *facts))

    async def begin_upload(self, connection: Connection) -> str:
        return await self._refusal(
            m.BeginUpload(self.connections.add(connection), connection.address)
        )

    def disconnect(self, connection: Connection) -> None:
        if number := self.connections.remove(connection):
            self._remote.tell(m.Disconnect(number))

    async def admit(self, visit: Visit) -> str:
        connection = visit.connection
        if not (number := self.connections.numbers.get(connection)):
            return "The connection has closed."
        admit = m.Admit(self.visits.add(visit), number, connection.key, connection.sessions)
        return await self._refusal(admit)

    def update(self, visit: Visit) -> None:
        if number := self.visits.numbers.get(visit):
            self._remote.tell(m.Update(number, visit.mode, visit.name, visit.table))

    def leave(self, visit: Visit) -> None:
        if number := self.visits.remove(visit):
            self._remote.tell(m.Depart(number))

    async def take_web_request(self, address: str) -> str:
        return await self._refusal(m.TakeWebRequest(address))

    def note_load(self, report: LoadReport) -> None:
        self._remote.tell(m.Alive(report))


class _Hub:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self.links = _Numbered[_Link]()

    def connect(self, visitor: Visitor) -> HubLink:
        return _Link(self._remote, self.links, visitor)

    def __getattr__(self, method: str) -> Callable[..., Coroutine[Any, Any, Any]]:
        """Supplies each coroutine of HubPort, as a call to the hub's process."""
        if method not in m.HUB_CALLS:
            raise AttributeError(method)
        return partial(self._call, method)

    async def _call(self, method: str, /, *arguments: object, **named: object) -> Any:
        result = await self._remote.ask(m.encode_call(method, *arguments, **named))
        return m.decode_result(method, result)


class _Link:
    """This is a worker's end of one `Client` of the hub."""

    def __init__(self, remote: Remote, links: "_Numbered[_Link]", visitor: Visitor) -> None:
        self._remote = remote
        self._links = links
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        remote.tell(m.OpenLink(links.add(self), visitor))

    def send(self, request: Request) -> None:
        try:
            data = m.encode_request(request)
        except (TypeError, ValueError, RecursionError, msgspec.EncodeError):
            reason = "A request may hold only plain values."
            self.deliver(Refused(Refusal.INVALID, reason, request_id=request.request_id))
            return
        if number := self._links.numbers.get(self):
            self._remote.tell(m.Send(number, data))

    async def receive(self) -> Event:
        return await self._events.get()

    def deliver(self, event: Event) -> None:
        if isinstance(event, Goodbye):
            self.close(event.reason)
        elif self._events.qsize() >= MAX_UNREAD_EVENTS:
            self.close(TOO_FAR_BEHIND)
        else:
            self._events.put_nowait(event)

    def excuse(self) -> None:
        if number := self._links.numbers.get(self):
            self._remote.tell(m.Excuse(number))

    def note_silence(self) -> None:
        if number := self._links.numbers.get(self):
            self._remote.tell(m.Silence(number))

    def close(self, reason: str = "") -> None:
        if number := self._links.remove(self):
            self._events.put_nowait(Goodbye(reason))
            self._remote.tell(m.CloseLink(number))
