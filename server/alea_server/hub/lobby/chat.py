"""Who may say what, who has heard it, and how a line is taken back from all who have it.

The lobby's own lines wait here for its next batch. A table's lines pass through here too.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from alea.client.chat import LOG_LINES
from alea.protocol import MAX_CHAT, Refusal, Retracted, Said
from alea.text import clean
from alea_server.config import Limits
from alea_server.errors import RefusalError
from alea_server.hub.client import Client
from alea_server.limits import Buckets
from alea_server.port import Visitor

RECENT_LINES = 20


@dataclass(eq=False)
class SpokenLine:
    account_id: int
    visitor: Visitor | None  # None for a line from the store
    said: Said


class Chat:
    def __init__(self, limits: Limits, clients: Collection[Client]) -> None:
        """`clients` is the lobby's own list of who is here, which the lobby keeps up to date."""
        self._clients = clients
        self._allowance = Buckets(limits.chat_per_minute)
        self._recent: deque[SpokenLine] = deque(maxlen=RECENT_LINES)
        self._unsent: list[SpokenLine] = []
        # The lines that each client may still be showing.
        self._heard = defaultdict[Client, deque[SpokenLine]](lambda: deque(maxlen=LOG_LINES))
        # Clients that are being sent away, whose waiting requests may hold more lines.
        self._silenced: set[Client] = set()

    def take_line(self, client: Client, text: str) -> SpokenLine | None:
        """Returns a line as others may hear it, or None if it is empty or its speaker silenced.

        Raises RefusalError if it is too long or comes too soon.
        """
        if len(text) > MAX_CHAT:
            raise RefusalError(Refusal.LIMIT, f"A line of chat has at most {MAX_CHAT} characters.")
        if not self._allowance[client.account.id].take():
            raise RefusalError(Refusal.TOO_FAST, "You are chatting too fast: wait a few seconds.")
        text = clean(text, MAX_CHAT)
        if client in self._silenced or not text:
            return None
        speaker = f"{client.name} (bot)" if client.is_bot else client.name
        return SpokenLine(client.account.id, client.visitor, Said(speaker, text))

    def pass_on(self, lines: Iterable[SpokenLine], client: Client) -> None:
        """Delivers the lines whose speakers the client has not muted, and notes who has them."""
        for line in lines:
            if line.account_id not in client.account.muted:
                client.deliver(line.said)
                self._heard[client].append(line)

    def forget(self, client: Client) -> None:
        """Drops what is noted of a client that has gone."""
        self._heard.pop(client, None)
        self._silenced.discard(client)

    # The lobby's lines

    def queue_for_lobby(self, client: Client, text: str) -> bool:
        """Adds a line to the lobby's next batch. Returns False if nobody is to hear it."""
        line = self.take_line(client, text)
        if line:
            self._unsent.append(line)
        return line is not None

    def take_batch(self) -> list[SpokenLine]:
        """Returns the lobby's unsent lines, which from now on count as sent."""
        lines = self._unsent
        self._unsent = []
        self._recent += lines
        return lines

    def catch_up(self, client: Client) -> None:
        """Gives a newcomer the lobby's latest lines."""
        self.pass_on(self._recent, client)

    # Taking lines back

    def follow_merge(self, gone: int, kept: int) -> None:
        """Gives an account's lines to the one that it has become, for muting and retracting."""
        for line in self._known_lines:
            if line.account_id == gone:
                line.account_id = kept

    def retract(self, account_id: int, name: str) -> None:
        """Takes out of the chat all that an account has said, and all that stands under its name.

        The caller is to close the account's clients, which can say no more.
        """
        self._silenced.update(one for one in self._clients if one.account.id == account_id)
        self._retract(lambda line: line.account_id == account_id or line.said.name == name)

    def accounts_behind(self, is_banned: Callable[[Visitor], bool]) -> set[int]:
        """Returns the accounts that are here, or have spoken, with a banned key or address."""
        lines = (line for line in self._known_lines if line.visitor and is_banned(line.visitor))
        here = (client.account.id for client in self._clients if is_banned(client.visitor))
        return {*here, *(line.account_id for line in lines)}

    def retract_visitors(self, is_banned: Callable[[Visitor], bool]) -> None:
        """Takes out of the chat what was said with a banned key, or from a banned address."""
        self._silenced.update(client for client in self._clients if is_banned(client.visitor))
        accounts = self.accounts_behind(is_banned)
        self._retract(
            lambda line: is_banned(line.visitor) if line.visitor else line.account_id in accounts
        )

    @property
    def _known_lines(self) -> set[SpokenLine]:
        return set(self._recent).union(self._unsent, *self._heard.values())

    def _retract(self, must_go: Callable[[SpokenLine], bool]) -> None:
        """Removes lines, and tells only their hearers, so that nobody else learns the name."""
        gone = set(filter(must_go, self._known_lines))
        self._recent = deque((line for line in self._recent if line not in gone), RECENT_LINES)
        self._unsent = [line for line in self._unsent if line not in gone]
        for client, heard in self._heard.items():
            for name in sorted({line.said.name for line in heard if line in gone}):
                client.deliver(Retracted(name))
            self._heard[client] = deque((line for line in heard if line not in gone), LOG_LINES)
