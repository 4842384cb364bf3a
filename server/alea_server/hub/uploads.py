"""Keeps and removes uploaded packs, and corrects the questions that are being asked from them."""

from sqlite3 import Connection

from alea.quiz import Pack
from alea_server.config import Limits
from alea_server.hub.events.classes.pack_changes import PackChange, PackChanges
from alea_server.hub.tables.packs import upload_name, upload_number
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, packs
from alea_server.store.packs import Upload
from alea_server.table.machine import Table


class Uploads:
    def __init__(self, store: Store, limits: Limits, tables: Tables, changes: PackChanges) -> None:
        self._store = store
        self._limits = limits
        self._tables = tables
        self._changes = changes

    async def keep(self, upload: Upload, pack: Pack, group: str) -> None:
        """Stores the pack. The group with that code, if one is given, uses it from now on."""
        async with self._changes.planning(upload, pack, group) as changes:
            numbers = await self._store.run(self._save, upload, pack, changes)
            for change in changes:
                await change.room.take_pack(pack)
            for code, runner in list(self._tables.live.items()):
                config = runner.table.saved.config
                is_affected = upload_number(config.quiz) in numbers and not config.group
                if is_affected and code in self._tables.live:
                    await self._tables.run_at(code, Table.correct_question, pack)

    async def remove(self, account: int, name: str) -> None:
        """Deletes an account's pack. Raises RefusalError while a group uses it."""
        async with self._changes.keeping_unused(account, name):
            await self._store.run(packs.remove, account, name)
        await self._store.erase_deleted()

    def _save(
        self, db: Connection, upload: Upload, pack: Pack, changes: list[PackChange]
    ) -> list[int]:
        """Stores the pack and its changes in one transaction, and returns the pack's numbers."""
        numbers = packs.keep(db, upload, self._limits)
        for change in changes:
            change.save(db, pack, upload_name(numbers[-1]))
        return numbers
