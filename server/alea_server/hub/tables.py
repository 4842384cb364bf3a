"""The live tables, and the ways to and from them.

A table is in memory only while somebody is at it. Otherwise it waits in the store, which is
also all that a restart leaves of it: so there is no separate way to recover.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from alea.games import GAMES, find_game
from alea.protocol import Left, Open, Refusal
from alea.text import quoted
from alea_server import codes
from alea_server.config import HubConfig
from alea_server.connection import Connection
from alea_server.errors import RefusalError, StoreError
from alea_server.hub import new_table as terms
from alea_server.store import Store, games
from alea_server.store.saved_table import Sheet
from alea_server.table import Table

log = logging.getLogger("alea")


class Tables:
    def __init__(self, store: Store, config: HubConfig, on_change: Callable[[], None]) -> None:
        self._store, self._config, self._on_change = store, config, on_change
        self.live: dict[str, Table] = {}
        self._holds: Counter[str] = Counter()
        self._loading = asyncio.Lock()

    @property
    def in_use(self) -> frozenset[str]:
        return frozenset({*self.live, *self._holds})

    async def open(self, client: Connection, request: Open) -> None:
        await self._check_room(client)
        sheet = await terms.new_sheet(request, client, self._config)
        await self._create(sheet)
        log.info("table %s opened: %s by %s", sheet.code, sheet.terms.game, client.name)
        await self.join(client, sheet.code, start=request.start)

    async def quick_play(self, client: Connection, game: str) -> None:
        wanted = find_game(game).name if game else ""
        for table in self.live.values():
            info = table.info
            waiting = info.status == "open" and not info.private and table.seating.host
            if waiting and wanted in ("", info.game) and not all(seat.name for seat in info.seats):
                await self.join(client, info.code)
                return
        await self.open(client, Open(wanted or next(iter(GAMES)), start=True))

    async def join(self, client: Connection, code: str, *, start: bool = False) -> None:
        async with self._holding(code) as table:
            table.seating.seats_for(client)  # A refusal should leave the client where it is.
            async with self._moving(client, table):
                table.seating.sit(client)
                if start:
                    table.seating.start()

    async def watch(self, client: Connection, code: str) -> None:
        if code not in self.live:
            raise RefusalError(
                Refusal.NO_TABLE, f"Nobody is at a table with the code {quoted(code)}."
            )
        async with self._holding(code) as table:
            table.seating.check_room_to_watch()
            async with self._moving(client, table):
                table.seating.watch(client)

    @asynccontextmanager
    async def _moving(self, client: Connection, table: Table) -> AsyncIterator[None]:
        came_from = client.table
        if came_from is not table:
            await self.leave(client, on_purpose=True)
        try:
            async with table.changing():
                yield
        except RefusalError:
            if came_from and not client.table:
                client.deliver(Left())
            raise
        self._on_change()

    async def rematch(self, client: Connection, table: Table) -> None:
        if table.info.status != "over" or not table.seating.seats_of(client):
            raise RefusalError(Refusal.NOT_NOW, "A rematch is for the players of a finished game.")
        await self._check_room(client)
        async with table.changing():
            offered = self.live.get(table.rematch_code)
            if offered is None or offered.info.status != "open":
                sheet = terms.rematch_sheet(table)
                await self._create(sheet)
                table.rematch_code = sheet.code
            if len(table.seating.members) > 1:
                table.seating.announce(f"{client.name} wants a rematch: {table.rematch_code}.")
        await self.join(client, table.rematch_code)

    async def leave(self, client: Connection, *, on_purpose: bool) -> None:
        if client.table is None:
            return
        async with self._holding(client.table.sheet.code) as table, table.changing():
            table.seating.leave(client, on_purpose=on_purpose)
        self._on_change()

    async def reassign(self, old: int, account: int | None, name: str) -> None:
        for code in [code for code, table in self.live.items() if table.sheet.seats_of(old)]:
            if code in self.live:
                async with self._holding(code) as table, table.changing():
                    table.seating.reassign(old, account, name)

    # Between memory and the store

    async def _check_room(self, client: Connection) -> None:
        if self._config.local:
            return
        limits, address = self._config.limits, client.visitor.address
        if len(self.live) >= limits.tables:
            raise RefusalError(
                Refusal.LIMIT, "The server has all the tables it can hold. Join one."
            )
        hosts = (table.seating.host for table in self.live.values() if table is not client.table)
        if sum(1 for h in hosts if h and h.visitor.address == address) >= limits.tables_per_address:
            raise RefusalError(
                Refusal.LIMIT, "Too many tables are open from your address. Join one."
            )
        most = limits.tables_per_player
        if await self._store.run(games.codes_of, client.account.id, False, most - 1, 1):
            raise RefusalError(
                Refusal.LIMIT, f"You have {most} unfinished games: finish or discard one."
            )

    async def _create(self, sheet: Sheet) -> None:
        while not await self._store.run(games.create, sheet, self._store.owner):
            sheet.code = codes.table_code()

    @asynccontextmanager
    async def _holding(self, code: str) -> AsyncIterator[Table]:
        """A table, which stays in memory for the while and is put away if that leaves it empty."""
        self._holds[code] += 1
        try:
            yield self.live.get(code) or await self._load(code)
        finally:
            self._holds[code] -= 1
            if not self._holds[code]:
                del self._holds[code]
                if code in self.live and not self.live[code].seating.members:
                    await self._put_away(self.live.pop(code))

    async def _load(self, code: str) -> Table:
        async with self._loading:
            if code not in self.live:
                found = await self._store.run(games.claim, code, self._store.owner)
                if found is None:
                    raise RefusalError(Refusal.NO_TABLE, f"No table has the code {quoted(code)}.")
                self.live[code] = Table(*found, self._store, self._config, self._on_change)
            return self.live[code]

    async def _put_away(self, table: Table) -> None:
        sheet = table.sheet
        # A rematch keeps seats for people who may never have wanted it.
        is_wanted = any(chair.account for chair in sheet.chairs) and not sheet.terms.rematch
        deserted = sheet.course.status == "open" and not is_wanted
        async with self._loading:
            await table.close()
            with suppress(StoreError):
                await self._store.run(games.delete if deserted else games.release, sheet.code)

    async def close(self) -> None:
        while self.live:
            await self.live.popitem()[1].close()
