"""Looks after the tables with a day or more for a turn, which mostly wait in the store."""

import asyncio
import logging
from contextlib import suppress

from alea.protocol import TableInfo, YourTurn
from alea_server import clock
from alea_server.errors import StoreError
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, games
from alea_server.table.machine import Table

log = logging.getLogger("alea")

ROUND_SECONDS = 60
MAX_WOKEN = 20  # at a time, so that a start after days of rest does not swamp the bots
MAX_INVITATIONS = 20  # in the lobby


class Correspondence:
    def __init__(self, store: Store, tables: Tables, lobby: LiveLobby) -> None:
        self._store = store
        self._tables = tables
        self._lobby = lobby
        self._invitations: list[TableInfo] = []
        self._has_news = asyncio.Event()

    @property
    def invitations(self) -> list[TableInfo]:
        """Returns the public tables that wait for players, and that nobody is at."""
        return [info for info in self._invitations if info.code not in self._tables.live]

    def follow(self, table: Table, before: TableInfo) -> None:
        """Takes a table's change, and tells a player who is elsewhere that their turn has come."""
        info = table.info
        if not info.is_correspondence:
            return
        self.check_again()
        if info.turn is not None and (info.turn, info.due) != (before.turn, before.due):
            account = table.saved.seats[info.turn].account
            for client in self._lobby.of_account(account or 0):
                if client.table != info.code:
                    client.deliver(YourTurn(info))

    def check_again(self) -> None:
        """Has the next check made at once."""
        self._has_news.set()

    async def keep_checking(self) -> None:
        """Checks the stored tables each minute, and whenever one has changed."""
        while True:
            self._has_news.clear()
            with suppress(StoreError):
                await self._check()
            with suppress(TimeoutError):
                async with asyncio.timeout(ROUND_SECONDS):
                    await self._has_news.wait()

    async def _check(self) -> None:
        """Wakes the tables at which something is due, and refreshes the lobby's invitations."""
        await self._tables.put_away_idle()
        unattended = len(self._tables.index.unattended())
        for code in await self._store.run(games.due, clock.now(), max(0, MAX_WOKEN - unattended)):
            try:
                await self._tables.wake(code)
            except StoreError:  # The store logs its own trouble, and the next round tries again.
                continue
            except Exception:  # One table's fault must not stop the clocks of the others.
                log.exception("table %s could not be woken", code)
        invitations = await self._store.run(games.invitations, MAX_INVITATIONS)
        if invitations != self._invitations:
            self._invitations = invitations
            self._lobby.touch()
