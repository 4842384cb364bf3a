"""What an event and a class share, while anybody is in one. All that lasts is in the store."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Generic, TypeVar

from alea import protocol as p
from alea.errors import AleaError
from alea.protocol import Refusal
from alea.text import quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.client import Client
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store
from alea_server.table.machine import Table
from alea_server.table.saved_table import SavedTable

BATCH_SECONDS = 0.3
RETRY_SECONDS = 2  # after the store has failed
_MEMBERS_PER_BATCH = 50  # A larger room gets fewer batches, since each costs more.

Saved = TypeVar("Saved")


class Room(ABC, Generic[Saved]):
    """A room has the members of one event or class, and the lock under which that changes."""

    def __init__(
        self, code: str, store: Store, config: HubConfig, lobby: LiveLobby, tables: Tables
    ) -> None:
        self.code = code
        self._store = store
        self._config = config
        self._lobby = lobby
        self._tables = tables
        self._limits = config.policy.limits
        self.members: dict[Client, p.Event | None] = {}  # with what each was last shown
        self.onlookers: set[Client] = set()  # the members that are not to be seated
        self.lock = asyncio.Lock()
        self._batch: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None

    @abstractmethod
    async def _find(self) -> Saved | None:
        """Returns all that is stored about it, or None if it is gone."""

    @abstractmethod
    async def show(self, *clients: Client) -> None:
        """Sends each of these members their view, if it has changed. The lock must be held."""

    @abstractmethod
    async def standings_for(self, client: Client) -> p.Standings:
        """Returns as much of the standings as this client may see. It need not be a member."""

    @abstractmethod
    async def seat(self, saved: Saved, client: Client) -> None:
        """Takes a member who has just come in to their table, if any, and shows them their view."""

    @abstractmethod
    async def send_away(self, client: Client, host: int) -> None:
        """Parts from a former member, once the store has deleted what the room was for."""

    @abstractmethod
    def check_entry(self, saved: Saved, client: Client, looks_on: bool) -> None:
        """Raises RefusalError if the client may not come in."""

    async def admit(self, saved: Saved, client: Client, looks_on: bool) -> Saved:
        """Stores whatever it means that a client comes in, and returns all as it then is."""
        return saved

    def forget(self, client: Client) -> None:
        self.members.pop(client, None)
        self.onlookers.discard(client)

    @property
    def _players(self) -> list[Client]:
        return [member for member in self.members if member not in self.onlookers]

    async def load(self) -> Saved:
        if saved := await self._find():
            return saved
        raise no_such_code(self.code)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Saved]:
        """Yields what is stored, under the lock, for one change. Members hear in the next batch.

        A change goes to the store first and in one piece, so that a refusal leaves all as it was.
        """
        async with self.lock:
            try:
                yield await self.load()
            finally:
                self.touch()

    # Showing

    def touch(self) -> None:
        """Has all members shown the latest state soon, in one batch for many changes."""
        self._batch = self._batch or asyncio.create_task(self._show_soon())

    async def _show_soon(self) -> None:
        await asyncio.sleep(BATCH_SECONDS * max(1, len(self.members) / _MEMBERS_PER_BATCH))
        async with self.lock:
            self._batch = None
            if self.members:  # An empty room may be closed at any moment.
                with suppress(AleaError):  # It has just been deleted.
                    await self._show_or_retry()

    async def _show_or_retry(self) -> None:
        """Shows all members their view. A round that is done must end once the store works."""
        try:
            await self.show(*self.members)
        except StoreError:  # The tables tell of that.
            self._touch_later()

    def _touch_later(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self.touch)

    def _deliver_if_new(self, client: Client, view: p.Event) -> None:
        if view != self.members[client]:
            self.members[client] = view
            client.deliver(view)

    def close(self) -> None:
        if self._batch:
            self._batch.cancel()
        if self._retry:
            self._retry.cancel()

    # The tables

    async def _seat_round(self, tables: Iterable[SavedTable], others_watch: bool = False) -> None:
        """Takes the members from the last round's tables to these, which have just been stored."""
        await self.clear_tables()
        client_of = {client.account.id: client for client in self._players}
        for table in tables:
            accounts = (seat.account for seat in table.seats)
            players = [client_of[account] for account in accounts if account in client_of]
            others = [one for one in self.members if one not in players] if others_watch else []
            await self._tables.run_at(table.code, Table.seat_all, players, others)

    def _is_playing(self, client: Client, code: str) -> bool:
        runner = self._tables.live.get(code)
        return bool(runner and client in runner.table.seating.active.values())

    async def clear_tables(self) -> None:
        """Sends everybody away from the room's live tables."""
        for table in self._tables.of_group(self.code):
            await self._tables.run_at(table.saved.code, Table.dismiss)

    async def send_to_lobby(self, client: Client, farewell: p.Event) -> None:
        """Takes a client that is no longer a member from its table, and shows it the lobby."""
        await self._tables.leave_and_tell(client)
        client.group = ""
        client.deliver(farewell)
        self._lobby.show(client)


def no_such_code(code: str) -> RefusalError:
    return RefusalError(Refusal.NO_TABLE, f"No table, event or class has the code {quoted(code)}.")
