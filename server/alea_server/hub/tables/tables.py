"""The live tables, and the ways to and from them.

A table is in memory only while somebody is at it, a grace period runs, or its bots play by
correspondence. Otherwise it waits in the store, which is also all that a restart leaves of it: so
there is no separate way to recover.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from sqlite3 import Connection
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from alea.client.settings import Settings
from alea.games import GAMES, find_game, new_game
from alea.protocol import Left, Open, Refusal, TableInfo, TableNow
from alea.text import quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.allowances import MOVES_PER_TABLE, MoveAllowance
from alea_server.hub.client import Client
from alea_server.hub.tables import matches
from alea_server.hub.tables.bots import check_bot
from alea_server.hub.tables.chat import TableChat
from alea_server.hub.tables.index import TableIndex
from alea_server.hub.tables.packs import PackOfGroup, choose_pack, withhold_upload
from alea_server.hub.tables.runner import OnChange, TableRunner
from alea_server.store import Store, games, uptime
from alea_server.table.effects import Effect
from alea_server.table.machine import Table
from alea_server.table.opening import new_table, rematch_against, rematch_of
from alea_server.table.saved_table import SavedTable
from alea_server.table.seating import Seating
from alea_server.words import codes

log = logging.getLogger("alea")

P = ParamSpec("P")


class Tables:
    def __init__(
        self,
        store: Store,
        config: HubConfig,
        chat: TableChat,
        on_change: OnChange,
        pack_of_group: PackOfGroup,
    ) -> None:
        self._pack_of_group = pack_of_group
        self._chat = chat
        self._store = store
        self._config = config
        self._on_change = on_change
        self.live: dict[str, TableRunner] = {}
        self.index = TableIndex()  # as of each table's last change, arrival or departure
        self.allowance = MoveAllowance(config.policy.limits)
        self._holds: Counter[str] = Counter()
        self._loading = asyncio.Lock()

    @property
    def in_use(self) -> frozenset[str]:
        return frozenset({*self.live, *self._holds})

    def is_in_use(self, code: str) -> bool:
        return code in self.live or code in self._holds

    @property
    def infos(self) -> list[TableInfo]:
        return [runner.table.info for runner in self.live.values()]

    def of(self, client: Client) -> TableRunner:
        """Returns the runner of the client's table. Raises RefusalError if it is at none."""
        if client.table not in self.live:
            raise RefusalError(Refusal.NOT_SEATED, "You are not at a table.")
        return self.live[client.table]

    async def open(self, client: Client, request: Open) -> None:
        """Makes and stores the table that a client asks for, and seats the client there."""
        await self.check_room_to_open(client)
        policy = self._config.policy
        if request.quiz:
            stored = await choose_pack(request.quiz, client.account.id, self._store, self._config)
            request = replace(request, quiz=stored)
        saved = new_table(request, client, policy)
        if not all(seat.name for seat in saved.seats):
            await self._check_bots(saved)
        await self._create(client, saved, request.moves)
        log.info("table %s opened: %s by %s", saved.code, saved.config.game, client.name)
        await self.join(client, saved.code, start=request.start)

    async def _check_bots(self, saved: SavedTable) -> None:
        config = saved.config
        for name, options in config.games:
            for spec in dict.fromkeys(config.bots):
                game = new_game(name, len(saved.seats), options)
                await check_bot(spec, game, self._config.policy)

    async def quick_play(self, client: Client, game: str) -> None:
        """Joins a public table that has a free seat, or else starts a game against a bot."""
        wanted = find_game(game).name if game else ""
        for code in self.index.open_to_anybody():
            host = self.live[code].host
            info = self.live[code].table.info
            if host and wanted in ("", info.game) and not all(seat.name for seat in info.seats):
                await self.join(client, code)
                return
        settings = Settings.recalled(client.account.settings)
        name = wanted or next(iter(GAMES))
        level = settings.last.level if client.is_bot else settings.level_for(name)
        options = {} if client.is_bot else settings.last.ladder_options_for(GAMES[name])
        await self.open(client, Open(name, options, bots=(level,), start=True))

    async def join(self, client: Client, code: str, *, start: bool = False) -> None:
        async with self.holding(code) as runner:
            runner.table.seating.check_group(client)
            runner.table.seating.seats_for(client)  # A refusal should leave the client where it is.
            if runner.table.saved.config.keeps_seats and runner.table.info.status == "open":
                self.allowance.check(client)  # Nobody has paid for a match's next table yet.
                self.allowance.spend(client, MOVES_PER_TABLE)
            async with self._moving(client, code):
                await runner.run(Table.sit, client, start)

    async def describe(self, client: Client, code: str) -> TableNow:
        """Tells of a table without loading it, so that to look changes nothing."""
        seating = await self._seating_of(code)
        if not seating.is_among_games_of(client):  # A league's players are mostly outside it.
            seating.check_group(client)
        runner = self.live.get(code)
        info = runner.table.info if runner else seating.describe()
        return TableNow(info, tuple(seating.seats_kept_for(client)))

    async def _seating_of(self, code: str) -> Seating:
        """Returns a live or stored table's seating. Raises RefusalError if there is none."""
        if runner := self.live.get(code):
            seating = runner.table.seating
        elif saved := await self._store.run(games.find, code):
            seating = Seating(saved, self._config.policy)
        else:
            raise _no_table(code)
        return seating

    async def watch(self, client: Client, code: str) -> None:
        """Shows a client a table. The players of a finished game get their seats, for a rematch."""
        (await self._seating_of(code)).check_group(client)
        # A group's finished table stays in the store, since the group may have been dealt anew.
        async with self.holding(code, may_be_over=not client.group) as runner:
            table = runner.table
            has_played = table.info.status == "over" and table.seating.seats_kept_for(client)
            if not has_played:
                table.seating.check_room_to_watch()
            async with self._moving(client, code):
                await runner.run(Table.sit if has_played else Table.watch, client)

    @asynccontextmanager
    async def _moving(self, client: Client, code: str) -> AsyncIterator[None]:
        """Takes a client from its table, to go to another.

        If that refuses, it is told it has left.
        """
        came_from = client.table
        if came_from != code:
            await self.leave(client, on_purpose=True)
        try:
            yield
        except RefusalError:
            if came_from and not client.table:
                client.deliver(Left())
            raise

    def _finished_table_of(self, client: Client) -> TableRunner:
        runner = self.of(client)
        if runner.table.info.status != "over" or not runner.table.seating.seats_of(client):
            raise RefusalError(Refusal.NOT_NOW, "A rematch is for the players of a finished game.")
        return runner

    async def rematch_against(self, client: Client, bots: tuple[str, ...]) -> None:
        """Starts the client's finished game anew, against other bots."""
        old = self._finished_table_of(client).table.saved
        await self.check_room_to_open(client)
        saved = rematch_against(old, bots, self._config.policy)
        await self._check_bots(saved)
        await self._store.run(withhold_upload, saved)
        await self._create(client, saved)
        await self.join(client, saved.code, start=True)

    async def rematch(self, client: Client) -> None:
        """Takes a player to the rematch of their finished game, which the first to ask opens."""
        runner = self._finished_table_of(client)
        table = runner.table
        if table.saved.match_goes_on:
            await self._go_on_with_match(client, runner)
            return
        await self.check_room_to_open(client)
        async with runner.rematching:  # Two who ask at once must come to the same table.
            saved = await self._store.run(games.open_rematch_of, table.saved)
            if saved is None:
                saved = rematch_of(table.saved, table.seating.seats_for_rematch)
                await self._store.run(withhold_upload, saved)
                await self._create(client, saved)
            notice = f"{client.name} wants a rematch: {saved.code}."
            await runner.run(Table.offer_rematch, client, notice)
            await self.join(client, saved.code)

    async def _go_on_with_match(self, client: Client, runner: TableRunner) -> None:
        """Takes a player to their match's latest game, which is the last if it has been won."""
        latest = await self._store.run(matches.latest_game, runner.table.saved)
        if latest.progress.status == "over":
            await self.watch(client, latest.code)
            return
        await runner.run(Table.offer_rematch, client, f"{client.name} is ready for the next game.")
        await self.join(client, latest.code)

    async def check_result_may_change(self, client: Client) -> None:
        """Raises RefusalError if the client's game is over, and its match has gone on."""
        saved = self.of(client).table.saved
        if saved.config.match and saved.progress.status == "over":
            await self._store.run(matches.check_result_may_change, saved.code)

    async def leave(self, client: Client, *, on_purpose: bool) -> None:
        if client.table:
            await self.run_at(client.table, Table.leave, client, on_purpose)

    async def leave_and_tell(self, client: Client) -> None:
        """Takes a client from its table, if it is at one, and tells it so."""
        if client.table:
            await self.leave(client, on_purpose=True)
            client.deliver(Left())

    async def run_at(
        self,
        code: str,
        step: Callable[Concatenate[Table, float, P], list[Effect]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Calls a method of a table, whether that is live or stored."""
        async with self.holding(code) as runner:
            await runner.run(step, *args, **kwargs)

    async def reassign(self, old: int, account: int | None, name: str) -> None:
        """Updates the live seats of an account that was renamed, merged or deleted."""
        # At a table that is being held, the account may be sitting down this moment.
        for code in sorted({*self.index.with_seat_of(old), *self._holds}):
            saved = self.live[code].table.saved if code in self.live else None
            if saved and (seats := saved.seats_of(old)):
                # A class gives its members names of its own, which only a deletion takes away.
                keeps_name = account and saved.config.is_anonymous
                called = saved.seats[seats[0]].name if keeps_name else name
                await self.run_at(code, Table.reassign, old, account, called)

    async def withdraw(self, account: int) -> None:
        """Takes a deleted account from the live tables. Those that were its alone are gone."""
        for code in self.index.with_seat_of(account):
            if runner := self.live.get(code):
                if all(seat.account in (None, account) for seat in runner.table.saved.seats):
                    await self.run_at(code, Table.dismiss)
                else:
                    await self.run_at(code, Table.withdraw, account)

    async def drop(self, code: str, reason: str = "") -> None:
        """Sends everybody from a table whose game the store has deleted, and stops its bots."""
        if runner := self.live.get(code):
            await runner.run(Table.dismiss, reason)
            if self.live.pop(code, None):
                self._update_index(code)
                await runner.close()

    def of_group(self, group: str) -> Iterator[Table]:
        """Yields a group's live tables, each only if it is still live when its turn comes."""
        for code, runner in list(self.live.items()):
            if runner.table.saved.config.group == group and self.live.get(code) is runner:
                yield runner.table

    # Between memory and the store

    def check_room_for(self, count: int) -> None:
        if len(self.live) + count > self._config.policy.limits.tables:
            raise RefusalError(Refusal.LIMIT, "The server has no room for more tables just now.")

    async def check_room_to_open(self, client: Client) -> None:
        """Raises RefusalError if a limit keeps this client from opening another table."""
        limits = self._config.policy.limits
        address = client.visitor.address
        if len(self.live) >= limits.tables:
            raise RefusalError(
                Refusal.LIMIT, "The server has all the tables it can hold. Join one."
            )
        if len({*self.index.hosted_from(address)} - {client.table}) >= limits.tables_per_address:
            raise RefusalError(
                Refusal.LIMIT, "Too many tables are open from your address. Join one."
            )
        self.allowance.check(client)
        most = limits.tables_per_player
        if await self._store.run(
            games.codes_of, client.account.id, finished=False, skip=most - 1, most=1
        ):
            raise RefusalError(
                Refusal.LIMIT, f"You have {most} unfinished games: finish or discard one."
            )

    async def _create(self, client: Client, saved: SavedTable, moves: tuple[str, ...] = ()) -> None:
        """Stores a new table, under another code if its own is taken."""
        self.allowance.spend(client, MOVES_PER_TABLE + len(moves))
        while not await self._store.run(games.create, saved, self._store.owner, moves):
            saved.code = codes.table_code()

    @asynccontextmanager
    async def holding(self, code: str, *, may_be_over: bool = False) -> AsyncIterator[TableRunner]:
        """Yields a table's runner, loaded if need be. Afterwards an empty table is put away."""
        self._holds[code] += 1
        try:
            yield self.live.get(code) or await self._load(code, may_be_over)
        finally:
            self._update_index(code)
            self._holds[code] -= 1
            if not self._holds[code]:
                del self._holds[code]
                await self._put_away_if_idle(code)

    async def _put_away_if_idle(self, code: str) -> None:
        runner = self.live.get(code)
        if runner and not (code in self._holds or runner.clients or runner.table.goes_on_alone):
            del self.live[code]
            self._update_index(code)
            await self._put_away(runner)

    async def put_away_idle(self) -> None:
        """Puts away the tables whose bots or grace have finished since the last person went."""
        for code in self.index.unattended():
            await self._put_away_if_idle(code)

    async def wake(self, code: str) -> None:
        """Has a table do what is due. After a sleep, a live one has a later deadline to save."""
        runner = self.live.get(code)
        if not self.is_in_use(code) or (runner and not runner.table.goes_on_alone):
            await self.run_at(code, Table.resume)

    async def follow_outage(self) -> None:
        """Stops the live tables' clocks of days, once a note of the uptime has failed."""
        for code, runner in list(self.live.items()):
            if runner.has_clock_of_days and code in self.live:
                await self.run_at(code, Table.follow_outage, uptime.NOTE_SECONDS)

    async def _load(self, code: str, may_be_over: bool) -> TableRunner:
        """Claims a stored table for this process, and makes it live."""
        async with self._loading:
            if code not in self.live:
                found = await self._store.run(self._claim, code, may_be_over)
                if found is None:
                    raise _no_table(code)
                table = Table(*found, self._config.policy)
                self.live[code] = TableRunner(
                    table, self._store, self._config, self._chat, self._follow, self._pack_of_group
                )
                self._update_index(code)
            return self.live[code]

    def _claim(
        self, db: Connection, code: str, may_be_over: bool
    ) -> tuple[SavedTable, list[str]] | None:
        saved = games.find(db, code) if may_be_over else None
        if saved and saved.progress.status == "over":  # It never changes, and so needs no claim.
            return saved, games.moves_of(db, code)
        if games.has_deadline(db, code):
            uptime.note(db)  # The machine may have woken this moment.
        return games.claim(db, code, self._store.owner)

    def _follow(self, table: Table, before: TableInfo) -> None:
        self._update_index(table.saved.code)
        self._on_change(table, before)

    def _update_index(self, code: str) -> None:
        self.index.update(code, self.live.get(code))

    async def _put_away(self, runner: TableRunner) -> None:
        """Stops a table's runner and releases its stored game, or deletes one that nobody wants."""
        saved = runner.table.saved
        # A rematch keeps seats for people who may never have wanted it.
        holders = {seat.account for seat in saved.seats if seat.account}
        is_wanted = bool(holders if saved.config.keeps_seats else holders - saved.progress.invited)
        deserted = saved.progress.status == "open" and not is_wanted
        async with self._loading:
            await runner.close()
            with suppress(StoreError):
                await self._store.run(games.delete if deserted else games.release, saved.code)

    async def close(self) -> None:
        while self.live:
            await self.live.popitem()[1].close()


def _no_table(code: str) -> RefusalError:
    return RefusalError(Refusal.NO_TABLE, f"No table has the code {quoted(code)}.")
