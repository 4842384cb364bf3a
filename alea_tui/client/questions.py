"""Asking the hub, for a command that has a link to itself and no use for other news."""

from collections.abc import AsyncIterator
from typing import TypeVar

from alea.errors import AleaError
from alea.protocol import AskGames, Event, Games, Goodbye, Link, Refused, Request, SavedGame

E = TypeVar("E", bound=Event)


async def ask(link: Link, request: Request, answer: type[E]) -> E:
    link.send(request)
    while not isinstance(event := await unless_refused(link), answer):
        pass
    return event


async def unless_refused(link: Link) -> Event:
    """The next event, or else AleaError."""
    event = await link.receive()
    if isinstance(event, Refused | Goodbye):
        raise AleaError(event.reason or "the server closed the connection")
    return event


async def own_games(link: Link, finished: bool) -> AsyncIterator[SavedGame]:
    """All of them, the latest first."""
    skip, more = 0, True
    while more:
        page = await ask(link, AskGames(finished, skip), Games)
        skip, more = skip + len(page.games), page.more
        for saved in page.games:
            yield saved
