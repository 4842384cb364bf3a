"""Who is here, and what they say."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from alea.client.chat import LOG_LINES
from alea.protocol import MAX_CHAT, Lobby, Person, Refusal, Resident, Retracted, Said, TableInfo
from alea.text import clean
from alea_server.config import Policy
from alea_server.errors import RefusalError
from alea_server.hub.client import Client
from alea_server.limits.rate import Buckets
from alea_server.port import Visitor

BATCH_SECONDS = 0.5  # Every update costs a repaint for everybody in the lobby.
_SECONDS_A_READER = 0.01  # So a crowd gets fewer batches.
MAX_LISTED = 100
RECENT_LINES = 20


@dataclass(eq=False)
class SpokenLine:
    account_id: int
    visitor: Visitor | None  # None for a line from the store
    said: Said


class LiveLobby:
    def __init__(self, policy: Policy, tables: Callable[[], Iterable[TableInfo]]) -> None:
        self._policy, self._tables = policy, tables
        self.clients: list[Client] = []
        self._chat_allowance = Buckets(policy.limits.chat_per_minute)
        self._recent: deque[SpokenLine] = deque(maxlen=RECENT_LINES)
        self._unsent: list[SpokenLine] = []
        # The lines that each client may still be showing.
        self._heard = defaultdict[Client, deque[SpokenLine]](lambda: deque(maxlen=LOG_LINES))
        # Clients that are being sent away, whose waiting requests may hold more lines.
        self._silenced: set[Client] = set()
        self._shown: Lobby | None = None
        self._timer: asyncio.TimerHandle | None = None

    def enter(self, client: Client) -> None:
        self.clients.append(client)
        if client.is_public:
            self.show(client)
            self.pass_on(self._recent, client)

    def exit(self, client: Client) -> None:
        self._heard.pop(client, None)
        self._silenced.discard(client)
        if client in self.clients:
            self.clients.remove(client)
            self.touch()

    def of_account(self, account: int) -> list[Client]:
        return [client for client in self.clients if client.account.id == account]

    @property
    def residents(self) -> list[Client]:
        return [client for client in self.clients if client.stays_for and not client.closed]

    def show(self, client: Client) -> None:
        """The lobby at once, for somebody who has just come in."""
        if self._policy.has_lobby and client.is_public:
            client.deliver(lobby := self._describe())
            if lobby != self._shown:
                self._shown = None  # What this client saw may be undone before the next batch.
            self.touch()

    def say(self, client: Client, text: str) -> None:
        if line := self.take_line(client, text):
            self._unsent.append(line)
            self.touch()

    def take_line(self, client: Client, text: str) -> SpokenLine | None:
        """Returns a line of any chat as the others may hear it. Raises RefusalError."""
        if len(text) > MAX_CHAT:
            raise RefusalError(Refusal.LIMIT, f"A line of chat has at most {MAX_CHAT} characters.")
        if not self._chat_allowance[client.account.id].take():
            raise RefusalError(Refusal.TOO_FAST, "You are chatting too fast: wait a few seconds.")
        if client in self._silenced or not (text := clean(text, MAX_CHAT)):
            return None
        speaker = f"{client.name} (bot)" if client.is_bot else client.name
        return SpokenLine(client.account.id, client.visitor, Said(speaker, text))

    def pass_on(self, lines: Iterable[SpokenLine], client: Client) -> None:
        for line in lines:
            if line.account_id not in client.account.muted:
                client.deliver(line.said)
                self._heard[client].append(line)

    def follow_merge(self, gone: int, kept: int) -> None:
        """Gives an account's lines to the one that it has become, for muting and retracting."""
        for line in self._known_lines:
            if line.account_id == gone:
                line.account_id = kept

    def retract(self, account_id: int, name: str) -> None:
        """Takes out of the chat all that an account has said, and all that stands under its name.

        The caller is to close the account's connections, which can say no more.
        """
        self._silenced.update(self.of_account(account_id))
        self._retract(lambda line: line.account_id == account_id or line.said.name == name)

    def accounts_behind(self, is_banned: Callable[[Visitor], bool]) -> set[int]:
        """Returns the accounts that are here, or have spoken, with certain keys or addresses."""
        lines = (line for line in self._known_lines if line.visitor and is_banned(line.visitor))
        here = (client.account.id for client in self.clients if is_banned(client.visitor))
        return {*here, *(line.account_id for line in lines)}

    def retract_visitors(self, is_banned: Callable[[Visitor], bool]) -> None:
        """Takes out of the chat what was said with certain keys, or from certain addresses."""
        self._silenced.update(client for client in self.clients if is_banned(client.visitor))
        accounts = self.accounts_behind(is_banned)
        self._retract(
            lambda line: is_banned(line.visitor) if line.visitor else line.account_id in accounts
        )

    @property
    def _known_lines(self) -> set[SpokenLine]:
        return set(self._recent).union(self._unsent, *self._heard.values())

    def _retract(self, must_go: Callable[[SpokenLine], bool]) -> None:
        """Only those who have a line are told, so that nobody else learns the speaker's name."""
        gone = set(filter(must_go, self._known_lines))
        self._recent = deque((line for line in self._recent if line not in gone), RECENT_LINES)
        self._unsent = [line for line in self._unsent if line not in gone]
        for client, heard in self._heard.items():
            for name in sorted({line.said.name for line in heard if line in gone}):
                client.deliver(Retracted(name))
            self._heard[client] = deque((line for line in heard if line not in gone), LOG_LINES)

    def touch(self) -> None:
        """Something has changed, and goes out with the next batch."""
        if self._timer is None and self._policy.has_lobby:
            readers = sum(not client.table for client in self.clients)
            seconds = max(BATCH_SECONDS, readers * _SECONDS_A_READER)
            self._timer = asyncio.get_running_loop().call_later(seconds, self._flush)

    def _flush(self) -> None:
        lobby, lines = self._describe(), self._unsent
        has_changed = lobby != self._shown
        for client in self.clients:
            if client.is_public and not client.table:
                if has_changed:
                    client.deliver(lobby)
                self.pass_on(lines, client)
        self._recent += lines
        self._timer, self._shown, self._unsent = None, lobby, []

    def _describe(self) -> Lobby:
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
