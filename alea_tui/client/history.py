"""A player's own games, as the hub has stored them."""

import asyncio
from collections.abc import AsyncIterator, Callable

from alea.protocol import AskGames, AskRecord, Games, RecordText, SavedGame
from alea.records import Record, read_records
from alea_tui.client.session import Session


class OwnGames:
    """The latest first. They come a page at a time, and `async for` goes through them all."""

    def __init__(self, session: Session, finished: bool) -> None:
        self.loaded: list[SavedGame] = []
        self.has_more = True
        self._session, self._finished = session, finished

    async def load_more(self) -> list[SavedGame]:
        page = await self._session.ask(AskGames(self._finished, len(self.loaded)), Games)
        self.loaded[page.skip :], self.has_more = page.games, page.more
        return list(page.games)

    async def __aiter__(self) -> AsyncIterator[SavedGame]:
        for saved in tuple(self.loaded):
            yield saved
        while self.has_more:
            for saved in await self.load_more():
                yield saved

    async def find(self, is_wanted: Callable[[SavedGame], bool]) -> SavedGame | None:
        async for saved in self:
            if is_wanted(saved):
                return saved
        return None


async def fetch_record(session: Session, code: str) -> Record:
    text = (await session.ask(AskRecord(code), RecordText)).text
    return await asyncio.to_thread(lambda: next(read_records(text)))
