"""A table's chat: it is stored before it is heard, and given again to a player who comes back."""

from contextlib import suppress
from sqlite3 import Connection
from typing import cast

from alea.protocol import Said
from alea_server.errors import StoreError
from alea_server.hub.client import Client
from alea_server.hub.lobby.chat import Chat, SpokenLine
from alea_server.store import Store, chat, missed
from alea_server.store.chat import StoredLine
from alea_server.table.machine import Table
from alea_server.table.saved_table import SavedTable


class TableChat:
    """This stores and delivers a table's chat. Call it with the table's lock held."""

    def __init__(self, store: Store, all_chat: Chat) -> None:
        self._store = store
        self._all_chat = all_chat

    async def say(self, table: Table, client: Client, text: str) -> None:
        if line := self._all_chat.take_line(client, text):
            stored = StoredLine(line.account_id, line.said.name, line.said.text)
            await self._store.run(_add, table.saved, stored, table.seating.absent)
            for member in table.seating.members:
                self._all_chat.pass_on([line], cast(Client, member))

    async def catch_up(self, table: Table, client: Client) -> None:
        """Gives a player who has sat down the chat so far."""
        code = table.saved.code
        if table.info.status != "over":  # A finished table does not tell of the new rating.
            with suppress(StoreError):  # The table tells of a failing store.
                await self._store.run(missed.forget, client.account.id, code)
        with suppress(StoreError):
            stored = await self._store.run(chat.of_game, code)
            lines = (SpokenLine(account, None, Said(name, text)) for account, name, text in stored)
            self._all_chat.pass_on(lines, client)


def _add(db: Connection, saved: SavedTable, line: StoredLine, absent: list[int]) -> None:
    """Stores a line, and notes it as missed for the absent seats."""
    missed.note_line(db, saved, absent, chat.add(db, saved.code, line))
