"""Where a typed code leads: to a table, an event or an account. Wrong guesses are limited."""

from alea import protocol as p
from alea.protocol import Refusal
from alea_server.config import Limits
from alea_server.errors import RefusalError
from alea_server.hub.accounts.account_codes import AccountCodes
from alea_server.hub.client import Client
from alea_server.hub.events.classes.classes import Classrooms
from alea_server.hub.events.events import Events
from alea_server.hub.events.rooms import Rooms
from alea_server.hub.tables.tables import Tables
from alea_server.limits import Buckets
from alea_server.store import Store, events, games
from alea_server.words import codes


class TypedCodes:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        tables: Tables,
        rooms: Rooms,
        classes: Classrooms,
        all_events: Events,
        account_codes: AccountCodes,
    ) -> None:
        self._store = store
        self._tables = tables
        self._rooms = rooms
        self._classes = classes
        self._events = all_events
        self._account_codes = account_codes
        self._wrong_by_player = Buckets(limits.wrong_codes_per_player)
        self._wrong_by_address = Buckets(limits.wrong_codes_per_minute)

    def may_try(self, client: Client, code: str) -> bool:
        """Says whether the client may try a code, after the wrong ones from it and its address.

        A neighbour's wrong codes keep nobody from a class that has a member at the same address.
        """
        address = client.visitor.address
        if self._wrong_by_player[client.account.id].tokens < 1:
            return False
        has_tries = self._wrong_by_address[address].tokens >= 1
        return has_tries or self._rooms.has_member_at(code, address)

    async def follow(
        self, client: Client, request: p.Join | p.Watch | p.AskTable | p.AskStandings
    ) -> p.Event | None:
        """Takes a client to where a code leads, which its length tells. A wrong code is counted."""
        code = codes.normal(request.code)
        if not self.may_try(client, code) and not await self._has_seat(client, code):
            raise RefusalError(Refusal.TOO_FAST, "Too many wrong codes: wait a minute.")
        if not isinstance(request, p.Join) and len(code) == codes.PRIVATE_CODE:
            problem = "That is a private code, not a table's: use it with join, and keep it secret."
            raise RefusalError(Refusal.BAD_CODE, problem)
        try:
            if isinstance(request, p.AskTable):
                return await self._tables.describe(client, code)
            if isinstance(request, p.AskStandings):
                return await self._events.standings(client, code)
            if client.group and len(code) == codes.PRIVATE_CODE and not client.table:
                await self._account_codes.redeem(client, code)
                await self._rooms.enter_again(client)
            elif self._events.is_inside(client):
                await self._events.follow_code(client, request, code)
            elif client.group:
                await self._classes.follow_code(client, request, code)
            elif len(code) == codes.GROUP_CODE:
                await self._rooms.enter(client, code, looks_on=isinstance(request, p.Watch))
            elif isinstance(request, p.Watch):
                await self._tables.watch(client, code)
            elif len(code) != codes.PRIVATE_CODE:
                await self._join_table(client, code)
            else:
                await self._account_codes.redeem(client, code)
                await self._rooms.enter_if_any(client)
                await self._rejoin_latest_game(client)
        except RefusalError as error:
            if error.code in (Refusal.NO_TABLE, Refusal.BAD_CODE):
                self._wrong_by_player[client.account.id].take()
                self._wrong_by_address[client.visitor.address].take()
            raise
        return None

    async def _rejoin_latest_game(self, client: Client) -> None:
        """Seats a client at its latest unfinished game, unless it has a place to be already."""
        account = client.account.id
        latest = await self._store.run(games.codes_of, account, finished=False, skip=0, most=1)
        if latest and not client.group and (client.account.guest or not client.table):
            await self._join_table(client, latest[0])

    async def _join_table(self, client: Client, code: str) -> None:
        """Seats a client at a table. The way to its own table in an event leads into the event."""
        if not await self._events.join_own_table(client, code):
            await self._tables.join(client, code)

    async def _has_seat(self, client: Client, code: str) -> bool:
        """Says whether the code is the client's own game or class, which no limit keeps it from."""
        if await self._store.run(events.has_place, code, client.account.id):
            return True
        saved = await self._store.run(games.find, code)
        return bool(saved and saved.seats_of(client.account.id))
