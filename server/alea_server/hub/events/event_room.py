"""One event that is not a class: its players, its rounds, its standings and its chat."""

import asyncio
from contextlib import suppress

from alea import protocol as p
from alea.protocol import Refusal
from alea.protocol.events import MAX_ENTRANTS
from alea_server.config import HubConfig
from alea_server.errors import RefusalError
from alea_server.hub.client import Client
from alea_server.hub.events.desertion import Desertion
from alea_server.hub.events.event_chat import EventChat
from alea_server.hub.events.event_views import EventView
from alea_server.hub.events.rankings import Rankings
from alea_server.hub.events.room import Room
from alea_server.hub.events.rounds import deal_tables
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, programmes, results
from alea_server.store.programmes import Deal, SavedEvent, SavedPlayer

MAX_EVENINGS = 50
MAX_REMOVED = 500
_REMOVED = "The host has taken you out of the event."

Order = p.Start | p.EndRound | p.EndEvent | p.ReopenEvent | p.RemoveEntrant


class EventRoom(Room[SavedEvent]):
    def __init__(
        self,
        code: str,
        store: Store,
        config: HubConfig,
        lobby: LiveLobby,
        tables: Tables,
        rankings: Rankings,
    ) -> None:
        super().__init__(code, store, config, lobby, tables)
        self.chat = EventChat(code, store, lobby.chat)
        self._desertion = Desertion(self._limits.grace_seconds)
        self._timer: asyncio.TimerHandle | None = None
        self._rankings = rankings
        # The ids of the players who were here when the host started a final that has to wait.
        self._called: set[int] = set()

    async def _find(self) -> SavedEvent | None:
        return await self._store.run(programmes.find, self.code)

    def close(self) -> None:
        super().close()
        if self._timer:
            self._timer.cancel()

    # Showing

    async def show(self, *clients: Client) -> None:
        """Sends each of these members the standings, after ending a round that is done."""
        await self._show(await self.advance(await self.load()), *clients)

    async def _show(self, saved: SavedEvent, *clients: Client) -> None:
        view = await self._view(saved)
        for client in filter(self.members.__contains__, clients):
            looks_on = client in self.onlookers
            seen = view.seen_by(client.account.id, is_inside=True, looks_on=looks_on)
            if not self._can_wait(client, seen):
                self._deliver_if_new(client, seen)
        await self.chat.catch_up(clients)

    def _can_wait(self, client: Client, news: p.Standings) -> bool:
        """Says whether this only tells a player in the middle of a game how the others fare."""
        shown = self.members[client]
        return (
            isinstance(shown, p.Standings)
            and (shown.own_table, len(shown.rows)) == (news.own_table, len(news.rows))
            and self._is_playing(client, news.own_table)
        )

    async def standings_for(self, client: Client) -> p.Standings:
        async with self.lock:
            view = await self._view(await self.advance(await self.load()))
            is_inside = client in self.members
            looks_on = client in self.onlookers
            return view.seen_by(client.account.id, is_inside=is_inside, looks_on=looks_on)

    async def _view(self, saved: SavedEvent) -> EventView:
        here = {player.id for player in self._to_be_dealt(saved)}
        final_waits = self._is_to_deal(saved) and await self._final_needs_grades(saved)
        ranking = await self._rankings.of(saved)
        return EventView(saved, ranking, here, self._limits.class_days, final_waits)

    def _to_be_dealt(self, saved: SavedEvent) -> list[SavedPlayer]:
        """Returns the players who have not left.

        They must be here, except in a league. A drop while a final waits costs nobody their seat.
        """
        present = {client.account.id for client in self._players if not client.closed}
        return [
            player
            for account, player in saved.players.items()
            if player.presence == "entered"
            and (saved.programme.is_league or account in present or player.id in self._called)
        ]

    # A member

    def check_entry(self, saved: SavedEvent, client: Client, looks_on: bool) -> None:
        player = saved.players.get(client.account.id)
        if player and player.presence == "removed":
            raise RefusalError(Refusal.FORBIDDEN, _REMOVED)
        if not (player or looks_on) and len(saved.listed) >= MAX_ENTRANTS:
            full = f"The event is full, with {MAX_ENTRANTS} players. You can watch it."
            raise RefusalError(Refusal.FULL, full)

    async def admit(self, saved: SavedEvent, client: Client, looks_on: bool) -> SavedEvent:
        """Enters a member as a player. A newcomer to an event that is over waits for its next."""
        player = saved.players.get(client.account.id)
        is_wanted = player.presence == "left" if player else saved.programme.status != "over"
        if looks_on or not is_wanted:
            return saved
        await self._store.run(programmes.enter, self.code, [client.account.id])
        return await self.load()

    async def seat(self, saved: SavedEvent, client: Client) -> None:
        await self._show(saved, client)  # A client should know that it is in an event first.
        for table in saved.unfinished:
            is_own = client not in self.onlookers and table.seats_of(client.account.id)
            if is_own and not self._is_playing(client, table.code):
                with suppress(RefusalError):  # The game may have ended this moment.
                    await self._tables.join(client, table.code)

    def forget(self, client: Client) -> None:
        super().forget(client)
        self.chat.forget(client)

    async def withdraw(self, client: Client) -> None:
        """Notes that a player has left, and is not to be dealt until they return.

        Only a live evening goes on dealing somebody who is still there in another window.
        """
        async with self.changing() as saved:
            player = saved.players.get(client.account.id)
            others = (one for one in self._players if one is not client)
            is_still_here = any(one.account.id == client.account.id for one in others)
            stays = is_still_here and not saved.programme.is_league
            if player and player.presence == "entered" and client in self._players and not stays:
                await self._store.run(programmes.note_presence, player.id, "left")

    async def send_away(self, client: Client, host: int) -> None:
        await self.send_to_lobby(client, p.LeftEvent("The event is deleted."))

    # The host

    async def obey(self, client: Client, order: Order) -> None:
        """Carries out an order of the host's, and shows everybody the result."""
        async with self.changing() as saved:
            check_host(saved, client.account.id)
            saved = await self.advance(saved)
            status = saved.programme.status
            match order:
                case p.RemoveEntrant():
                    await self._remove(saved, order.id)
                case p.ReopenEvent():
                    await self._reopen(saved)
                case _ if status == "over":
                    raise RefusalError(Refusal.NOT_NOW, "The event is over.")
                case p.Start() if status == "playing":
                    raise RefusalError(Refusal.STARTED, "The round has begun already.")
                case p.Start() if await self._final_needs_grades(saved):
                    self._called = {player.id for player in self._to_be_dealt(saved)}
                case p.Start():
                    await self._deal(saved)
                case p.EndRound() if status != "playing":
                    raise RefusalError(Refusal.NOT_NOW, "No round is under way.")
                case _:
                    await self._end_round(saved, ends_evening=isinstance(order, p.EndEvent))
            await self.show(*self.members)

    async def _remove(self, saved: SavedEvent, number: int) -> None:
        player = next((each for each in saved.listed if each.id == number), None)
        if player is None:
            raise RefusalError(Refusal.NO_PLAYER, "That player is not in the event.")
        if player.account == saved.host:
            raise RefusalError(Refusal.INVALID, "You cannot remove yourself: leave instead.")
        if sum(each.presence == "removed" for each in saved.players.values()) >= MAX_REMOVED:
            raise RefusalError(Refusal.LIMIT, f"{MAX_REMOVED} are removed: open a new event.")
        await self._store.run(programmes.note_presence, player.id, "removed")
        for client in [each for each in self.members if each.account.id == player.account]:
            self.forget(client)
            await self.send_to_lobby(client, p.LeftEvent(_REMOVED))

    async def _reopen(self, saved: SavedEvent) -> None:
        programme = saved.programme
        if programme.status != "over":
            raise RefusalError(Refusal.NOT_NOW, "The event is not over yet.")
        if programme.evening >= MAX_EVENINGS:
            problem = f"An event has {MAX_EVENINGS} evenings at most: open a new one."
            raise RefusalError(Refusal.LIMIT, problem)
        programme.status = "open"
        programme.evening += 1
        programme.round = 0
        programme.tables = ()
        waiting = dict.fromkeys(client.account.id for client in self._players)
        newcomers = [account for account in waiting if account not in saved.players]
        places = MAX_ENTRANTS - len(saved.listed)
        await self._store.run(programmes.reopen, self.code, programme, newcomers[:places])
        await self.clear_tables()

    # The rounds

    async def advance(self, saved: SavedEvent) -> SavedEvent:
        """Ends a round that is done, deals any that is due, and returns the event as it then is."""
        if saved.programme.status == "playing" and self._is_round_done(saved):
            await self._end_round(saved, ends_evening=False)
            saved = await self.load()
        if self._is_to_deal(saved) and not await self._final_needs_grades(saved):
            with suppress(RefusalError):  # It waits for a player, or for room on the server.
                await self._deal(saved)
                saved = await self.load()
        return saved

    def _is_to_deal(self, saved: SavedEvent) -> bool:
        """Says whether the next round needs no further order of the host's."""
        return saved.programme.is_to_deal_itself or bool(self._called)

    def _is_round_done(self, saved: SavedEvent) -> bool:
        """Says whether each game has ended or been deserted. If that is soon, it sets a timer."""
        codes = [table.code for table in saved.unfinished]
        if saved.programme.is_league:  # Its clocks run with nobody there.
            return not codes
        for code in codes:
            runner = self._tables.live.get(code)
            self._desertion.follow(code, is_attended=bool(runner and runner.table.seating.active))
        seconds = self._desertion.seconds_left(codes)
        if self._timer:
            self._timer.cancel()
        if seconds:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.touch)
        return seconds == 0

    async def _end_round(self, saved: SavedEvent, ends_evening: bool) -> None:
        """Stops the unfinished games, which earn nobody a point."""
        programme = saved.programme
        programme.status = "over" if ends_evening or programme.is_last_round else "open"
        stopped = await self._store.run(programmes.end_round, self.code, programme)
        self._called.clear()
        for code in stopped:
            await self._tables.drop(code, "The round is over, and this game counts for nobody.")

    async def _deal(self, saved: SavedEvent) -> None:
        """Stores the next round and seats its players. The others are taken to watch a final."""
        programme = saved.programme
        is_final = programme.round == programme.rounds
        players = [player for player, _ in await self._in_order(saved)]
        self._called.clear()  # If it is refused, the host starts it again.
        if not players:
            raise RefusalError(Refusal.NOT_NOW, "No player is here yet.")
        stored = await self._store.run(results.of_event, self.code)
        tables = await asyncio.to_thread(deal_tables, saved, players, stored)
        self._tables.check_room_for(len(tables))
        programme.status = "playing"
        programme.round += 1
        programme.deals += (Deal(programme.evening, is_final),)
        await self._store.run(
            programmes.start_round, self.code, programme, tables, self._store.owner
        )
        self._desertion.begin_round(programme.tables)
        await self._show(await self.load(), *self.members)
        await self._seat_round(tables, others_watch=is_final)

    async def _in_order(self, saved: SavedEvent) -> list[tuple[SavedPlayer, float]]:
        """Returns those who are to be dealt, each with their points, the best first."""
        by_id = {player.id: player for player in self._to_be_dealt(saved)}
        rows = (await self._rankings.of(saved)).rows
        return [(by_id[row.id], row.points) for row in rows if row.id in by_id]

    async def _final_needs_grades(self, saved: SavedEvent) -> bool:
        """Says whether the final is next, and its last seat depends on grades yet to come."""
        if saved.programme.round != saved.programme.rounds or not saved.counts.ungraded:
            return False
        in_order, seats = await self._in_order(saved), saved.programme.seats
        points = [points for _, points in in_order]
        if len(points) <= seats or points[seats - 1] != points[seats]:
            return False
        tied = {player.id for player, own in in_order if own == points[seats]}
        ungraded = await self._store.run(results.awaiting_grades, self.code)
        # A grade that has come since `saved` was loaded is not yet in its ranking.
        is_stale = await self._store.run(results.count, self.code) != saved.counts
        return is_stale or not tied.isdisjoint(ungraded)


def check_host(saved: SavedEvent, account: int) -> None:
    if account != saved.host:
        raise RefusalError(Refusal.FORBIDDEN, "Only the event's host can do that.")
