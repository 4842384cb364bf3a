"""Does in the hub's process what one worker asks, and undoes it all when the worker has gone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from alea.errors import AleaError
from alea.protocol import Event, Goodbye
from alea_server.gateway.admission import AdmissionPort
from alea_server.gateway.connection import Connection, Visit
from alea_server.gateway.log import logging_errors
from alea_server.hub.hub import Hub
from alea_server.port import FAULT, HubLink
from alea_server.processes import messages as m
from alea_server.processes.line import Line

log = logging.getLogger("alea")


@dataclass(eq=False, kw_only=True)
class RemoteVisit(Visit):
    """A remote visit stands, in the hub's process, for a `LocalVisit` in a worker."""

    on_end: Callable[[str], None]

    def end(self, reason: str) -> None:
        self.on_end(reason)


class WorkerRequests:
    def __init__(self, line: Line, hub: Hub, admission: AdmissionPort) -> None:
        self.connections: dict[int, Connection] = {}
        self._line = line
        self._hub = hub
        self._admission = admission
        self._visits: dict[int, Visit] = {}
        self._links: dict[int, HubLink] = {}
        self._unsent: list[tuple[int, Event]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    async def take(self, message: m.FromWorker) -> None:
        """Acts on a message without waiting for the hub.

        An exception means the worker is faulty.
        """
        match message:
            case m.Send(number, request) if link := self._links.get(number):
                self._send(number, link, request)
            case m.Ask(number, m.CallHub(method) as call):
                arguments = m.decode_arguments(call)
                self._start(self._answer(number, partial(getattr(self._hub, method), *arguments)))
            case m.Ask(number, question):
                await self._answer(number, partial(self._ask_admission, question))
            case m.Disconnect(number):
                self._admission.disconnect(self.connections.pop(number))
            case m.Update(number, mode, name, table) if visit := self._visits.get(number):
                visit.mode = mode
                visit.name = name
                visit.table = table
            case m.Depart(number) if visit := self._visits.pop(number, None):
                self._admission.leave(visit)
            case m.OpenLink(number, visitor):
                _check_is_new(number, self._links)
                self._links[number] = self._hub.connect(visitor, partial(self._tell, number))
            case m.Excuse(number) if link := self._links.get(number):
                link.excuse()
            case m.Silence(number) if link := self._links.get(number):
                link.note_silence()
            case m.CloseLink(number):
                self._links.pop(number).close()

    def _start(self, job: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(job))
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, number: int, find: Callable[[], Awaitable[Any]]) -> None:
        """Sends the worker the result of `find`, or its error, as the answer with this number."""
        try:
            self._line.send(m.Answer(number, await find()))
        except AleaError as error:
            self._line.send(m.Answer(number, error=str(error)))
        except Exception:
            log.exception("answering a worker failed")
            self._line.send(m.Answer(number, error=FAULT))

    async def _ask_admission(self, question: m.Question) -> str:
        """Puts a worker's question to admission, and returns its refusal or ""."""
        match question:
            case m.Connect(number, address, key, page, is_self_check):
                connection = self._new_connection(number, address)
                connection.key = key
                connection.page = page
                connection.is_self_check = is_self_check
                return await self._admission.connect(connection)
            case m.BeginUpload(number, address):
                return await self._admission.begin_upload(self._new_connection(number, address))
            case m.Admit(number):
                _check_is_new(number, self._visits)
                connection = self.connections[question.connection]
                connection.key = question.key
                connection.sessions = question.sessions
                self._visits[number] = RemoteVisit(
                    connection, on_end=partial(self._end_visit, number)
                )
                return await self._admission.admit(self._visits[number])
            case m.TakeWebRequest(address):
                return await self._admission.take_web_request(address)
        raise TypeError(f"admission has no answer to {question!r}")

    def _new_connection(self, number: int, address: str) -> Connection:
        _check_is_new(number, self.connections)
        self.connections[number] = Connection(
            address, lambda why: self._line.send(m.HangUp(number, why))
        )
        return self.connections[number]

    def _end_visit(self, number: int, reason: str) -> None:
        self._admission.leave(self._visits.pop(number))
        self._line.send(m.EndVisit(number, reason))

    def _send(self, number: int, link: HubLink, request: bytes) -> None:
        """Decodes a request and passes it to the hub. One that cannot be read ends its link."""
        try:
            link.send(m.decode_request(request))
        except (ValueError, RecursionError, msgspec.DecodeError):
            log.exception("reading a request failed")
            link.excuse()
            self._tell(number, Goodbye(FAULT))

    def _tell(self, number: int, event: Event) -> None:
        """Queues an event for a link. All of one turn of the event loop go in one message."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent.append((number, event))

    def _flush(self) -> None:
        """Sends the queued events, each only once however many links it is for."""
        unsent = self._unsent
        self._unsent = []
        events = {id(event): event for _, event in unsent}
        places = {identity: place for place, identity in enumerate(events)}
        deliveries = [(number, places[id(event)]) for number, event in unsent]
        self._line.send(m.Events([_encoded(event) for event in events.values()], deliveries))

    def excuse_all(self) -> None:
        for link in self._links.values():
            link.excuse()

    def close(self) -> None:
        """Closes all that the worker had open. Its players are excused, as the fault is ours."""
        self.excuse_all()
        for link in self._links.values():
            link.close()
        for connection in self.connections.values():
            self._admission.disconnect(connection)
        for visit in self._visits.values():
            self._admission.leave(visit)


def _check_is_new(number: int, known: dict[int, Any]) -> None:
    if number in known:
        raise ValueError(f"a worker has used the number {number} twice")


def _encoded(event: Event) -> bytes:
    """Encodes an event. One that cannot be written is logged, and becomes a Goodbye."""
    with logging_errors("writing an event"):
        return msgspec.json.encode(event)
    return msgspec.json.encode(Goodbye(FAULT))
