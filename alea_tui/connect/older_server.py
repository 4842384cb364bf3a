"""Lets a session ask things of a server from before `request_id`."""

from collections import deque

from msgspec import UNSET
from msgspec.structs import replace

from alea.protocol import AskStatistics, Done, Event, Games, Link, Refused, Request, Statistics, Top


class NumberingLink:
    """Numbers the answers itself, until the server shows that it does.

    A hub works in order, so a question sent after a request is answered once that is done.
    """

    def __init__(self, link: Link) -> None:
        self._link = link
        self._is_needed = True
        self._unanswered: deque[int] = deque()
        self._answer: Event = Done()

    def send(self, request: Request) -> None:
        self._link.send(request)
        if self._is_needed and request.request_id is not UNSET:
            self._unanswered.append(request.request_id)
            self._link.send(AskStatistics())

    async def receive(self) -> Event:
        while True:
            event = await self._link.receive()
            self._is_needed &= event.request_id is UNSET
            if not (self._is_needed and self._unanswered):
                return event
            match event:
                case Refused() | Games() | Top():  # A bot asks for nothing else that has an answer.
                    self._answer = event
                case Statistics():
                    answer, self._answer = self._answer, Done()
                    return replace(answer, request_id=self._unanswered.popleft())
                case _:
                    return event

    def close(self) -> None:
        self._link.close()
