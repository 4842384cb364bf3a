"""Who is here and which tables are open, as the lobby shows it in batches."""

import asyncio
from collections.abc import Callable, Iterable

from alea.protocol import Lobby, Person, Resident, TableInfo
from alea_server.config import Policy
from alea_server.hub.client import Client
from alea_server.hub.lobby.chat import Chat

BATCH_SECONDS = 0.5  # Every update costs a repaint for everybody in the lobby.
_SECONDS_PER_READER = 0.01  # So a crowd gets fewer batches.
MAX_LISTED = 100


class LiveLobby:
    def __init__(self, policy: Policy, tables: Callable[[], Iterable[TableInfo]]) -> None:
        self._policy = policy
        self._tables = tables
        self.clients: list[Client] = []
        self.chat = Chat(policy.limits, self.clients)
        self.on_show: Callable[[Client], None] = lambda client: None  # of each who comes in
        self._latest: Lobby | None = None  # of the last batch
        self._has_shown_another = False  # to somebody who has come in since
        self._timer: asyncio.TimerHandle | None = None

    def enter(self, client: Client) -> None:
        self.clients.append(client)
        if client.is_public:
            # A crowd is slow to describe, and a newcomer to it needs no fresher news than the rest.
            is_crowded = self._latest and self._latest.online > MAX_LISTED
            self.show(client, self._latest if is_crowded else None)
            self.chat.catch_up(client)

    def exit(self, client: Client) -> None:
        self.chat.forget(client)
        if client in self.clients:
            self.clients.remove(client)
            self.touch()

    def of_account(self, account: int) -> list[Client]:
        return [client for client in self.clients if client.account.id == account]

    @property
    def residents(self) -> list[Client]:
        """Returns the connected bots that wait for challenges."""
        return [client for client in self.clients if client.stays_for and not client.closed]

    def show(self, client: Client, lobby: Lobby | None = None) -> None:
        """Sends the lobby at once to somebody who has just come in."""
        if self._policy.has_lobby and client.is_public:
            lobby = lobby or self._describe()
            client.deliver(lobby)
            if lobby != self._latest:  # What this client saw may be undone before the next batch.
                self._has_shown_another = True
            self.on_show(client)
            self.touch()

    def say(self, client: Client, text: str) -> None:
        """Takes a line for the lobby's chat, which goes out with the next batch."""
        if self.chat.queue_for_lobby(client, text):
            self.touch()

    def touch(self) -> None:
        """Notes that something has changed, which goes out with the next batch."""
        if self._timer is None and self._policy.has_lobby:
            readers = sum(not client.table for client in self.clients)
            seconds = max(BATCH_SECONDS, readers * _SECONDS_PER_READER)
            self._timer = asyncio.get_running_loop().call_later(seconds, self._flush)

    def _flush(self) -> None:
        """Sends the batch: the lobby if it has changed, and the new lines of chat."""
        lobby = self._describe()
        lines = self.chat.take_batch()
        has_changed = self._has_shown_another or lobby != self._latest
        for client in self.clients:
            if client.is_public and not client.table:
                if has_changed:
                    client.deliver(lobby)
                self.chat.pass_on(lines, client)
        self._timer = None
        self._latest = lobby
        self._has_shown_another = False

    def _describe(self) -> Lobby:
        """Returns the lobby as clients see it, with each person once and free seats first."""
        people: dict[int, Client] = {}
        for client in self.clients:
            if client.is_public and not client.is_bot:
                first = people.setdefault(client.account.id, client)
                if client.table and not first.table:
                    people[client.account.id] = client
        listed = sorted(people.values(), key=lambda one: (bool(one.table), one.name.lower()))
        tables = [info for info in self._tables() if info.status != "over"]
        public = sorted(
            (info for info in tables if not info.private),
            key=lambda info: all(seat.name for seat in info.seats),
        )
        running = sum(info.status == "playing" for info in tables)
        in_use = {info.code for info in tables}
        residents = [Resident(c.name, c.stays_for, c.table in in_use) for c in self.residents]
        return Lobby(
            tuple(Person(c.name, c.account.guest, bool(c.table)) for c in listed[:MAX_LISTED]),
            tuple(public[:MAX_LISTED]),
            len(people),
            running,
            tuple(residents[:MAX_LISTED]),
        )

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
