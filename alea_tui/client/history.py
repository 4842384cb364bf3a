"""A player's own games, as the hub has stored them."""

import asyncio
from collections.abc import AsyncIterator, Callable

from alea.errors import AleaError
from alea.games import find_game
from alea.protocol import AskGames, AskRecord, Games, Join, RecordText, SavedGame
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


async def unfinished_games(session: Session) -> list[SavedGame]:
    return [game async for game in OwnGames(session, finished=False)]


async def latest_saved(session: Session, game: str) -> Join:
    """The way back to the latest saved game that no other window has open. Raises AleaError."""
    games = OwnGames(session, finished=False)
    if saved := await games.find(lambda each: game in ("", each.table.game) and not each.busy):
        return Join(saved.table.code)
    if any(game in ("", each.table.game) for each in games.loaded):
        raise AleaError("that game is open in another window: leave it there first")
    which = f" of {find_game(game).title}" if game else ""
    raise AleaError(f"there is no saved game{which}: leave out --continue to start one")


async def record_text(session: Session, code: str) -> str:
    return (await session.ask(AskRecord(code), RecordText)).text


async def fetch_record(session: Session, code: str) -> Record:
    text = await record_text(session, code)
    return await asyncio.to_thread(lambda: next(read_records(text)))
