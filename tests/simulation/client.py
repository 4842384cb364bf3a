"""One connection of the crowd, and what its screen would show."""

import asyncio
from itertools import count

from msgspec.structs import replace

from alea import protocol as p

PATIENCE = 60  # in seconds, for an answer


class Client:
    def __init__(self, visitor, is_bot, on_event):
        self.visitor, self.is_bot, self._on_event = visitor, is_bot, on_event
        self.is_connected = False
        self.account = None  # the number of the one that it came with
        self.welcome = self.teaching = self.attending = self.last_event = None
        self.challenges = ()
        self.event = None  # the standings of the one that it is in
        self._leave_table()
        self._request_ids, self._awaited = count(1), {}

    def __str__(self):
        return self.welcome.name if self.welcome else self.visitor.name

    @property
    def code(self):
        return self.table.code if self.table else ""

    @property
    def is_in_class(self):
        return bool(self.teaching or self.attending)

    async def connect(self, worker):
        self.worker, self._link = worker, await worker.open_link(self)
        self.is_connected = True

    async def ask(self, request):
        """Returns the answer, or None if the connection ends first."""
        if not self.is_connected:
            return None
        number = next(self._request_ids)
        self._awaited[number] = answer = asyncio.get_running_loop().create_future()
        await self.worker.pass_on(self._link, replace(request, request_id=number))
        try:
            async with asyncio.timeout(PATIENCE):
                return await answer
        except TimeoutError:
            raise AssertionError(f"{self} gets no answer to {request}.") from None

    async def hang_up(self):
        self.lose_link()
        await self.worker.close_link(self._link)

    def lose_link(self):
        self.is_connected = False
        while self._awaited:
            _, answer = self._awaited.popitem()
            if not answer.cancelled():
                answer.set_result(None)

    def hear(self, event, as_sent):
        if not self.is_connected:
            return
        self._follow(event)
        if answer := self._awaited.pop(event.request_id, None):
            answer.set_result(event)
        self._on_event(self, event, as_sent)
        self.last_event = event

    def _follow(self, event):
        match event:
            case p.Moved():
                self.moves += event.moves
                self.prompt = self.open_prompt = None
            case p.Prompt():
                self.prompt = self.open_prompt = event
            case p.Changed():
                self.table = event.table
            case p.Seated():
                self._leave_table()
                self.table, self.mine, self.moves = event.table, event.mine, list(event.moves)
            case p.Left():
                self._leave_table()
            case p.Asked():
                self.asked = event
            case p.Answered():
                self.is_reading = event.seat in self.mine
            case p.Challenges():
                self.challenges = event.pending
            case p.Welcome():
                self.welcome = event
            case p.Teaching():
                self.teaching, self.attending, self.event = event, None, None
            case p.Attending():
                self.teaching, self.attending, self.event = None, event, None
            case p.Standings() if event.is_inside:
                self.event = event
            case p.LeftEvent():
                self.event = None
            case p.LeftClass():
                self.teaching = None

    def _leave_table(self):
        self.table = self.asked = None
        self.prompt = self.open_prompt = None  # The first is forgotten once it has been tried.
        self.mine, self.moves, self.is_reading = (), [], False
