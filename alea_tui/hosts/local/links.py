"""What the command line does on a link, before and beside its client."""

from collections import deque
from contextlib import closing

from alea.client.table_view import TableView
from alea.errors import AleaError
from alea.games import find_game
from alea.protocol import (
    VERSION,
    Event,
    Goodbye,
    Hello,
    Join,
    Link,
    Refused,
    Request,
    Seated,
)
from alea.records import Record
from alea_tui.client.history import OwnGames
from alea_tui.client.session import Session


class Relay:
    def __init__(self, link: Link) -> None:
        self.link = link

    def send(self, request: Request) -> None:
        self.link.send(request)

    async def receive(self) -> Event:
        return await self.link.receive()

    def close(self) -> None:
        self.link.close()


class Recorder(Relay):
    """Keeps the record of every game that is played over a link."""

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._sittings: dict[str, TableView] = {}
        self._latest: TableView | None = None

    async def receive(self) -> Event:
        event = await self.link.receive()
        if isinstance(event, Seated):
            self._latest = self._sittings[event.table.code] = TableView(event)
        elif self._latest:
            self._latest.follow(event)
        return event

    @property
    def records(self) -> list[Record]:
        return [sitting.record for sitting in self._sittings.values()]


class HeadStart(Relay):
    """Sends a client's first requests for it, so that a refusal comes before any screen opens."""

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._sent: list[Request] = []
        self._answers: deque[Event] = deque()

    async def sit(self, request: Request) -> None:
        self._sent = [Hello(VERSION), request]
        for each in self._sent:
            self.link.send(each)
        while not (self._answers and isinstance(self._answers[-1], Seated)):
            self._answers.append(event := await self.link.receive())
            if isinstance(event, Refused | Goodbye):
                raise AleaError(event.reason)

    def send(self, request: Request) -> None:
        if request in self._sent:
            self._sent.remove(request)
        else:
            self.link.send(request)

    async def receive(self) -> Event:
        return self._answers.popleft() if self._answers else await self.link.receive()


async def latest_saved(link: Link, game: str) -> Join:
    """The way back to the latest saved game that no other window has open."""
    busy = False
    with closing(link):
        async with Session(link) as session:
            async for saved in OwnGames(session, finished=False):
                if game in ("", saved.table.game):
                    if not saved.busy:
                        return Join(saved.table.code)
                    busy = True
    if busy:
        raise AleaError("that game is open in another window: leave it there first")
    which = f" of {find_game(game).title}" if game else ""
    raise AleaError(f"there is no saved game{which}: leave out --continue to start one")
