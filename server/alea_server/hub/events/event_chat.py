"""An event's chat. All its members hear it, at whichever table they are."""

from collections.abc import Iterable
from contextlib import suppress

from alea.protocol import Said
from alea_server.errors import StoreError
from alea_server.hub.client import Client
from alea_server.hub.lobby.chat import Chat, SpokenLine
from alea_server.store import Store, chat
from alea_server.store.chat import StoredLine


class EventChat:
    """This stores and delivers an event's chat. Call it with the room's lock held."""

    def __init__(self, code: str, store: Store, all_chat: Chat) -> None:
        self._code = code
        self._store = store
        self._all_chat = all_chat
        self._up_to_date: set[Client] = set()

    async def say(self, client: Client, text: str, members: Iterable[Client]) -> None:
        if line := self._all_chat.take_line(client, text):
            stored = StoredLine(line.account_id, line.said.name, line.said.text)
            await self._store.run(chat.add, self._code, stored, chat.AT_EVENTS)
            for member in members:
                self._all_chat.pass_on([line], member)

    async def catch_up(self, members: Iterable[Client]) -> None:
        """Gives the chat so far to those who have just come in."""
        if newcomers := [member for member in members if member not in self._up_to_date]:
            with suppress(StoreError):  # The next batch tries again.
                stored = await self._store.run(chat.of_event, self._code)
                lines = [SpokenLine(who, None, Said(name, text)) for who, name, text in stored]
                for member in newcomers:
                    self._all_chat.pass_on(lines, member)
                self._up_to_date.update(newcomers)

    def forget(self, client: Client) -> None:
        self._up_to_date.discard(client)
