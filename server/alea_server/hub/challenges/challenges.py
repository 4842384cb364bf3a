"""Challenges between people. One costs its receiver nothing, as only accepting makes a table."""

import asyncio
import logging
from contextlib import suppress
from sqlite3 import Connection

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from alea import protocol as p
from alea.protocol import DAY, DAY_CLOCKS, Refusal
from alea_server import clock
from alea_server.config import Policy
from alea_server.errors import RefusalError, StoreError
from alea_server.hub.allowances import MOVES_PER_TABLE
from alea_server.hub.challenges import crossings
from alea_server.hub.challenges.lists import ACCEPTED, ChallengeLists, Fates, table_for
from alea_server.hub.client import Client
from alea_server.hub.lobby import players
from alea_server.hub.lobby.lobby import LiveLobby
from alea_server.hub.tables.tables import Tables
from alea_server.limits import Buckets
from alea_server.store import Store, accounts, challenges, games
from alea_server.store.challenges import StoredChallenge
from alea_server.store.owner import Owner
from alea_server.table.effects import Effect
from alea_server.table.machine import Table
from alea_server.table.member import Account
from alea_server.table.opening import new_table
from alea_server.table.saved_table import SavedTable
from alea_server.words import codes

log = logging.getLogger("alea")

LIVE_SECONDS = 600
DAYS = 3
LONGEST_REST = 3600  # between two checks
RETRY_SECONDS = 60
_GONE = "That challenge is no longer open."

PlayerRequest = (
    p.AskPlayer | p.ChallengePlayer | p.AcceptChallenge | p.DeclineChallenge | p.WithdrawChallenge
)


class Challenges:
    def __init__(self, store: Store, policy: Policy, lobby: LiveLobby, tables: Tables) -> None:
        self._store = store
        self._policy = policy
        self._lobby = lobby
        self._tables = tables
        self._lists = ChallengeLists(policy)
        self._player_rates = Buckets(policy.limits.challenges_per_minute)
        self._address_rates = Buckets(policy.limits.challenges_per_minute_per_address)
        self._gone_since: dict[int, float] = {}  # the absent senders of live challenges
        self._changing = asyncio.Lock()  # so that the lists are the store's while one is judged
        self._has_news = asyncio.Event()

    async def handle(self, client: Client, request: PlayerRequest) -> p.Event | None:
        """Carries out a request, and returns the answer if it has one."""
        if not self._policy.has_lobby:
            raise RefusalError(Refusal.FORBIDDEN, "Only a server has other players.")
        if isinstance(request, p.AskPlayer):
            player = await self._store.run(accounts.named, request.name)
            is_here = bool(self._people_of(player.id))
            return await self._store.run(players.describe, client.account, player, is_here)
        if client.is_bot:
            raise RefusalError(Refusal.FORBIDDEN, "These challenges are between people.")
        async with self._changing:
            match request:
                case p.ChallengePlayer():
                    await self._send(client, request)
                case p.AcceptChallenge():
                    await self._accept(client, self._find(client, request.id, is_own=False))
                case p.DeclineChallenge():
                    self._find(client, request.id, is_own=False)
                    await self._store.run(challenges.decline, request.id)
                    await self._tell_changes({})
                case p.WithdrawChallenge():
                    self._find(client, request.id, is_own=True)
                    await self._store.run(challenges.delete, [request.id])
                    await self._tell_changes({request.id: "is withdrawn"})
        return None

    def _find(self, client: Client, number: int, is_own: bool) -> StoredChallenge:
        """Returns a challenge that the client has sent, or else received. Raises RefusalError."""
        for challenge in self._lists.of(client.account.id):
            is_wanted = challenge.id == number and (challenge.sender == client.account.id) == is_own
            if is_wanted and challenge.expires > clock.now():
                return challenge
        self.check_again()
        raise RefusalError(Refusal.NOT_NOW, _GONE)

    def _people_of(self, account: int) -> list[Client]:
        """Returns an account's clients that are neither bots nor in a group, the latest last."""
        clients = self._lobby.of_account(account)
        return [one for one in clients if one.is_public and not (one.is_bot or one.closed)]

    # Sending

    async def _send(self, client: Client, request: p.ChallengePlayer) -> None:
        opening = self._checked(client, request.table)
        invited = await self._store.run(accounts.named, request.name)
        await self._tables.check_room_to_open(client)
        self._check_limits(client, invited)
        is_live = opening.clock not in DAY_CLOCKS
        expires = clock.now() + (LIVE_SECONDS if is_live else DAYS * DAY)
        stored = msgspec.json.encode(opening)
        await self._store.run(
            challenges.add, client.account.id, invited.id, stored, is_live, expires
        )
        self.check_again()
        await self._tell_changes({})

    def _checked(self, client: Client, wanted: p.Open) -> p.Open:
        """Returns a challenge's table as it is stored. Raises AleaError if it cannot be opened."""
        if wanted.seats != 2 or wanted.bots or wanted.start or wanted.moves or wanted.quiz:
            problem = "A challenge is for two, and takes no bots, start, moves or quiz."
            raise RefusalError(Refusal.INVALID, problem)
        config = new_table(wanted, client, self._policy).config
        return replace(
            wanted, game=config.game, options=config.options, private=True, request_id=UNSET
        )

    def _check_limits(self, client: Client, invited: Account) -> None:
        """Raises RefusalError if the client may not challenge that player now, muted or not."""
        limits, sender = self._policy.limits, client.account.id
        if invited.id == sender:
            raise RefusalError(Refusal.INVALID, "You cannot challenge yourself.")
        if any(challenge.sender == invited.id for challenge in self._lists.of(sender)):
            problem = f"{invited.name} has challenged you already: accept or decline that first."
            raise RefusalError(Refusal.BUSY, problem)
        others = [c for c in self._lists.all if (c.sender, c.invited) != (sender, invited.id)]
        most = limits.challenges_per_player
        if sum(c.sender == sender and not c.is_declined for c in others) >= most:
            raise RefusalError(Refusal.LIMIT, "You have too many challenges open: withdraw one.")
        if sum(c.invited == invited.id and c.awaits_answer for c in others) >= most:
            raise RefusalError(Refusal.LIMIT, f"{invited.name} has too many challenges to answer.")
        if len(others) >= limits.challenges:
            raise RefusalError(Refusal.LIMIT, "The server has no room for more challenges now.")
        rates = self._player_rates[sender], self._address_rates[client.visitor.address]
        if not all(rate.take() for rate in rates):
            raise RefusalError(Refusal.TOO_FAST, "You are challenging too fast: wait a minute.")

    # Accepting

    async def _accept(self, client: Client, challenge: StoredChallenge) -> None:
        """Turns a challenge into a game. It takes nobody from a seat that is in use."""
        if self._is_occupied(client):
            raise RefusalError(Refusal.BUSY, "Finish or leave your game first.")
        await self._tables.check_room_to_open(client)
        called = [self._free_sender(challenge)] if challenge.is_live else []
        saved = table_for(challenge, self._policy)
        with crossings.calling(called):
            await self._store.run(_turn_into_game, challenge.id, saved, self._store.owner)
            self._tables.allowance.spend(client, MOVES_PER_TABLE)
            log.info("table %s opened: %s by a challenge", saved.code, saved.config.game)
            try:
                await self._seat([client, *called], saved.code)
            finally:
                await self._tell_changes({challenge.id: ACCEPTED})

    def _is_occupied(self, client: Client) -> bool:
        """Says whether the client has a seat at a live table whose game is not over."""
        if not client.table:
            return False
        table = self._tables.of(client).table
        needs_players = table.info.status != "over" and not table.info.is_correspondence
        return needs_players and bool(table.seating.seats_of(client))

    def _free_sender(self, challenge: StoredChallenge) -> Client:
        """Returns the client that is to play a live challenge. Raises RefusalError if none can."""
        people = self._people_of(challenge.sender)
        if not people or any(one.is_on_its_way or self._is_occupied(one) for one in people):
            where = "at another table" if people else "not here"
            raise RefusalError(Refusal.BUSY, f"{challenge.sender_name} is {where} just now.")
        return people[-1]

    async def _seat(self, people: list[Client], code: str) -> None:
        async with self._tables.holding(code) as runner:
            for client in people:
                if not self._is_occupied(client):
                    await self._tables.leave_and_tell(client)
            await runner.run(_begin, people)

    # Keeping the lists up to date

    def show(self, client: Client) -> None:
        """Tells somebody who has come to the lobby of the challenges that wait there."""
        self._gone_since.pop(client.account.id, None)
        self._lists.tell(client, {})

    def follow_departure(self, client: Client) -> None:
        self._lists.forget(client)
        if self._lists.of(client.account.id):
            self.check_again()

    def check_again(self) -> None:
        """Has the next check made at once, as after any change to an account."""
        self._has_news.set()

    async def keep_checking(self) -> None:
        while True:
            self._has_news.clear()
            rest: float = RETRY_SECONDS
            with suppress(StoreError):
                async with self._changing:
                    rest = await self._clear_lapsed()
            with suppress(TimeoutError):
                async with asyncio.timeout(rest):
                    await self._has_news.wait()

    async def _clear_lapsed(self) -> float:
        """Deletes the challenges that have lapsed, and returns the seconds until the next does."""
        await self._tell_changes({})
        now = clock.now()
        here = {client.account.id for client in self._lobby.clients if not client.is_bot}
        senders = {challenge.sender for challenge in self._lists.all if challenge.is_live}
        self._gone_since = {gone: self._gone_since.get(gone, now) for gone in senders - here}
        ends = {challenge.id: self._end_of(challenge) for challenge in self._lists.all}
        if lapsed := [number for number, end in ends.items() if end <= now]:
            await self._store.run(challenges.delete, lapsed)
            await self._tell_changes(dict.fromkeys(lapsed, "has lapsed"))
        return min([LONGEST_REST, *(max(1, end - now) for end in ends.values() if end > now)])

    def _end_of(self, challenge: StoredChallenge) -> float:
        """Returns when a challenge lapses. The sender of a live one has time to reload a page."""
        if challenge.is_live and challenge.sender in self._gone_since:
            grace = self._policy.limits.grace_seconds
            return min(challenge.expires, self._gone_since[challenge.sender] + grace)
        return challenge.expires

    async def _tell_changes(self, fates: Fates) -> None:
        self._lists.take(await self._store.run(challenges.read_all))
        for client in self._lobby.clients:
            self._lists.tell(client, fates)


def _turn_into_game(db: Connection, challenge: int, saved: SavedTable, owner: Owner) -> None:
    """Stores a game in place of its challenge, unless an account has gone or changed meanwhile."""
    players = [(seat.account, seat.name) for seat in saved.seats]
    if not any(
        c.id == challenge and players == [(c.invited, c.invited_name), (c.sender, c.sender_name)]
        for c in challenges.read_all(db)
    ):
        raise RefusalError(Refusal.NOT_NOW, _GONE)
    challenges.delete(db, [challenge])
    while not games.create(db, saved, owner):
        saved.code = codes.table_code()


def _begin(table: Table, now: float, people: list[Client]) -> list[Effect]:
    """Seats those who have not gone elsewhere meanwhile, and starts, as one step of the table."""
    for client in people:
        is_free = client.is_public and not (client.table or client.closed)
        if is_free and table.seating.seats_kept_for(client):
            table.seating.sit(client, quietly=True)
    if table.saved.progress.status == "open":
        table.seating.start()
    return table.resume(now)
