"""Opens events, keeps their rounds going, and says what a client may ask for while in one."""

import asyncio
import logging
from contextlib import suppress

from msgspec import UNSET

from alea import protocol as p
from alea.errors import AleaError
from alea.games import new_game
from alea.protocol import Refusal
from alea_server.config import HubConfig
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.client import Client
from alea_server.hub.events.event_room import EventRoom, Order, check_host
from alea_server.hub.events.rooms import Rooms
from alea_server.hub.events.rounds import new_programme
from alea_server.hub.tables.bots import check_bot
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, events, games, programmes
from alea_server.table.machine import Table
from alea_server.words import codes

log = logging.getLogger("alea")

RETRY_SECONDS = 60

_OWN_MEANING = (p.Start, p.Say, p.Leave)
_ONLY_INSIDE = (
    p.EndRound,
    p.EndEvent,
    p.ReopenEvent,
    p.RemoveEntrant,
    p.DeleteEvent,
    p.LeaveEvent,
)
# These would lead to a table outside the event.
_ONLY_OUTSIDE = (
    p.OpenEvent,
    p.OpenClass,
    p.Open,
    p.QuickPlay,
    p.Rematch,
    p.Challenge,
    p.Stay,
    p.ChallengePlayer,
    p.AcceptChallenge,
)
_NOT_INSIDE = "That cannot be done in an event: leave it first."


class Events:
    def __init__(self, store: Store, config: HubConfig, tables: Tables, rooms: Rooms) -> None:
        self._store = store
        self._config = config
        self._tables = tables
        self._rooms = rooms
        self._has_news = asyncio.Event()

    def is_inside(self, client: Client) -> bool:
        return isinstance(self._rooms.of(client), EventRoom)

    # Requests

    def is_for_event(self, client: Client, request: p.Request) -> bool:
        """Says whether `handle` is to take this request, in place of the hub."""
        if not self.is_inside(client):
            is_ours = isinstance(request, (p.OpenEvent, p.AskEvents, *_ONLY_INSIDE))
            return is_ours and not client.group
        return isinstance(request, (p.AskEvents, *_OWN_MEANING, *_ONLY_INSIDE, *_ONLY_OUTSIDE))

    async def handle(self, client: Client, request: p.Request) -> p.Event | None:
        """Carries out a request about an event, and returns the answer if it has one."""
        match request:
            case p.AskEvents():
                days = self._config.policy.limits.class_days
                found = await self._store.run(programmes.summaries, client.account.id, days)
                return p.Events(found)
            case p.OpenEvent() if not client.group:
                code = await self._create(client, request)
                await self._rooms.enter(client, code, looks_on=not request.plays)
                # The room has shown it already, which is answer enough unless one is to be matched.
                is_asked = request.request_id is not UNSET
                return await self.standings(client, code) if is_asked else None
            case _ if not client.group:
                raise RefusalError(Refusal.NOT_NOW, "You are not in an event.")
        async with self._rooms.holding_a(EventRoom, client.group) as room:
            match request:
                case _ if isinstance(request, Order):
                    await room.obey(client, request)
                case p.Say():
                    async with room.lock:
                        await room.chat.say(client, request.text, room.members)
                case p.DeleteEvent():
                    check_host(await room.load(), client.account.id)
                    await self._rooms.delete(room, client.account.id)
                case p.LeaveEvent():
                    await self._leave(room, client, request.for_good)
                case p.Leave() if table := client.table:
                    async with room.lock:
                        if client.table == table:  # Otherwise it has just been dealt anew.
                            await self._tables.leave_and_tell(client)
                case p.Leave():  # It may have meant a table, so it costs no place in a league.
                    client.deliver(p.Left())
                    await self._leave(room, client, for_good=False)
                case p.Rematch():
                    raise RefusalError(Refusal.FORBIDDEN, "In an event, you are dealt to a table.")
                case _:
                    raise RefusalError(Refusal.FORBIDDEN, _NOT_INSIDE)
        return None

    async def _create(self, client: Client, request: p.OpenEvent) -> str:
        """Stores a new event with this client as its host, and returns its code."""
        policy = self._config.policy
        self._rooms.check_may_host(client, "an event")
        self._tables.allowance.check(client)
        programme = new_programme(request, client, policy)
        for config in {config.game: config for config in programme.configs}.values():
            game = new_game(config.game, programme.seats, config.options)
            await check_bot(config.bots[0], game, policy)
        host = client.account.id
        address = client.visitor.address
        code = await self._store.run(programmes.create, host, address, programme, policy.limits)
        log.info("event %s opened by %s", code, client.name)
        return code

    async def _leave(self, room: EventRoom, client: Client, for_good: bool) -> None:
        if for_good:
            await room.withdraw(client)
        await self._rooms.exit(client)
        await room.send_to_lobby(client, p.LeftEvent())

    # Codes

    async def standings(self, client: Client, code: str) -> p.Standings:
        """Returns an event's standings, to anybody who has its code. A class's are its own."""
        async with self._rooms.holding(code) as room:
            is_class = not isinstance(room, EventRoom)
            if is_class and not await self._store.run(events.has_place, code, client.account.id):
                raise RefusalError(Refusal.FORBIDDEN, "A class's standings are for its members.")
            return await room.standings_for(client)

    async def follow_code(self, client: Client, request: p.Join | p.Watch, code: str) -> None:
        """Follows a public code that was typed in an event."""
        if len(code) == codes.GROUP_CODE:
            await self._rooms.enter(client, code, looks_on=isinstance(request, p.Watch))
        elif isinstance(request, p.Watch):
            # No round is dealt meanwhile.
            async with self._rooms.holding_a(EventRoom, client.group) as room, room.lock:
                await self._tables.watch(client, code)
        elif not await self.join_own_table(client, code):
            await self._go_to_own_game(client, code)

    async def _go_to_own_game(self, client: Client, table: str) -> None:
        """Takes a league's member to a game of theirs outside it. The league goes on dealing them.

        Anybody else is refused, since a live evening deals only those who are there.
        """
        game = await self._store.run(games.find, table)
        is_own = game and not game.config.group and game.seats_of(client.account.id)
        async with self._rooms.holding_a(EventRoom, client.group) as room:
            if not (is_own and (await room.load()).programme.is_league):
                raise RefusalError(Refusal.FORBIDDEN, _NOT_INSIDE)
            await self._leave(room, client, for_good=False)
        await self._tables.join(client, table)

    async def join_own_table(self, client: Client, table: str) -> bool:
        """Enters the event in which this is the client's table. Returns False if there is none."""
        if code := await self._store.run(programmes.of_seat, client.account.id, table):
            await self._rooms.enter(client, code)
        return bool(code)

    # With nobody there

    def follow(self, table: Table, before: p.TableInfo) -> None:
        """Takes the change of a league's table, whose end may be the end of its round."""
        if table.info.status == "over" and before.status != "over":
            self.check_again()

    def check_again(self) -> None:
        self._has_news.set()

    async def keep_advancing(self) -> None:
        """Deals each league's next round when one ends, whether or not anybody is in its room."""
        while True:
            self._has_news.clear()
            is_done = False
            with suppress(StoreError):
                is_done = await self._advance_all()
            with suppress(TimeoutError):
                async with asyncio.timeout(None if is_done else RETRY_SECONDS):
                    await self._has_news.wait()

    async def _advance_all(self) -> bool:
        """Advances the events whose round is done. Returns False if some league has to wait."""
        is_done = True
        for code in await self._store.run(programmes.with_round_done):
            try:
                async with self._rooms.holding_a(EventRoom, code) as room, room.changing() as saved:
                    programme = (await room.advance(saved)).programme
                if programme.is_to_deal_itself:
                    is_done = False
            except AleaError:  # It was deleted this moment, or the store is failing.
                is_done = False
            except Exception:  # One event's fault must not stop the others.
                log.exception("event %s could not be advanced", code)
        return is_done
