"""Clears away the games, classes and accounts that nobody has come back for, and logs each."""

import asyncio
import logging
from contextlib import suppress
from sqlite3 import Connection

from alea.protocol import DAY
from alea.text import listed
from alea_server.config import Limits
from alea_server.errors import StoreError
from alea_server.hub.accounts.bans import Bans
from alea_server.hub.events.rooms import Rooms
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, accounts, events, games, invitations, uptime

log = logging.getLogger("alea")

SWEEP_SECONDS = 3600


class Sweeper:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        lobby: LiveLobby,
        tables: Tables,
        rooms: Rooms,
        bans: Bans,
    ) -> None:
        self._store = store
        self._limits = limits
        self._lobby = lobby
        self._tables = tables
        self._rooms = rooms
        self._bans = bans

    async def keep_sweeping(self) -> None:
        while True:
            await self.sweep()
            await asyncio.sleep(SWEEP_SECONDS)

    async def keep_noting_uptime(self) -> None:
        """Notes each minute that the server runs. If that fails, the clocks of days stop."""
        while True:
            await asyncio.sleep(uptime.NOTE_SECONDS)
            try:
                await self._store.run(uptime.note)
            except StoreError:
                await self._tables.follow_outage()

    async def sweep(self) -> None:
        """Runs each step of the clearing once."""
        for step in (
            self.note_presence,
            self._clear_games,
            self._rooms.clear_unused,
            self._clear_accounts,
            self._bans.sweep,
            self._store.erase_deleted,
        ):
            try:
                with suppress(StoreError):  # The store logs its own trouble.
                    await step()
            except Exception:  # One step's fault must stop neither the others nor the next sweep.
                log.exception("sweeping failed")

    async def note_presence(self) -> None:
        """Stores that the server is running and who is on it, which a crash would leave untold."""
        await self._store.run(_note_presence, self._online, self._rooms.in_use)

    @property
    def _online(self) -> frozenset[int]:
        return frozenset(client.account.id for client in self._lobby.clients)

    async def _clear_games(self) -> None:
        seconds = self._limits.keep_days * DAY
        for saved in await self._store.run(games.clear_abandoned, seconds, self._tables.in_use):
            fate = "ended by forfeit" if saved.progress.status == "over" else "deleted"
            players = listed(seat.label for seat in saved.info().seats if seat.name)
            log.info("expired game %s, %s: %s of %s", saved.code, fate, saved.config.game, players)

    async def _clear_accounts(self) -> None:
        seconds = self._limits.keep_days * DAY
        for account in await self._store.run(accounts.clear_absent, seconds, self._online):
            log.info("expired %s %s", "guest" if account.guest else "empty account", account.name)
        await self._store.run(accounts.lapse_names, seconds, self._online)
        await self._store.run(invitations.clear_lapsed)


def _note_presence(db: Connection, online: frozenset[int], rooms: frozenset[str]) -> None:
    for account in online:
        accounts.note_visit(db, account)
    for code in rooms:
        events.note_use(db, code)
    uptime.note(db)
