"""Keeps and removes uploaded packs, for all the classes and tables that ask them.

Every answer is marked by the pack as it is stored at that moment, and only by its own question's
key. So a pack that is sent again corrects the questions on show, and the answers in the reports.
"""

import asyncio
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from alea.protocol import Refusal
from alea.quiz import Item, Pack
from alea.text import listed, quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError
from alea_server.hub.classes.classes import Classrooms
from alea_server.hub.classes.classroom import Classroom, check_teacher
from alea_server.hub.tables.packs import upload_name, upload_number
from alea_server.hub.tables.tables import Tables
from alea_server.store import Store, answers, classes, packs
from alea_server.store.classes import Lesson, SavedClass
from alea_server.store.packs import Upload
from alea_server.table.corrections import successors
from alea_server.table.dealing import MOST_ROUNDS_ASKED
from alea_server.table.machine import Table


class _ClassChange(NamedTuple):
    """All that a new pack changes in one class."""

    code: str
    lesson: Lesson
    old_items: tuple[Item, ...]
    successors: dict[Item, Item]
    rounds_missed: dict[str, int]  # at each table, if the rounds have had no question until now


class Uploads:
    def __init__(self, store: Store, config: HubConfig, tables: Tables, rooms: Classrooms) -> None:
        self._store, self._config, self._tables, self._rooms = store, config, tables, rooms

    async def keep(self, upload: Upload, pack: Pack, class_code: str) -> None:
        """Keeps the pack. The class with that code, if one is given, is asked it in each round."""
        if class_code:
            check_teacher(await self._rooms.load(class_code), upload.account)
        async with self._rooms.holding_all(upload.account) as rooms:
            changes = []
            for room in rooms.values():
                saved, is_chosen = await room.load(), room.code == class_code
                if is_chosen or self._asks(saved.lesson, upload.name):
                    changes.append(await self._change_for(room, saved, pack, is_chosen))
            numbers = await self._store.run(self._save, upload, pack, changes)
            for change in changes:
                await rooms[change.code].take_pack(pack)
            for code, runner in list(self._tables.live.items()):
                config = runner.table.saved.config
                is_affected = upload_number(config.quiz) in numbers and not config.class_code
                if is_affected and code in self._tables.live:
                    await self._tables.run_at(code, Table.correct_question, pack)

    async def remove(self, account: int, name: str) -> None:
        async with self._rooms.holding_all(account) as rooms:
            taught = [await room.load() for room in rooms.values()]
            if users := [f"class {one.code}" for one in taught if self._asks(one.lesson, name)]:
                remedy = "give the class another pack, or delete the class"
                problem = f"{quoted(name)} is the pack of {listed(users)}: first {remedy}."
                raise RefusalError(Refusal.BUSY, problem)
            await self._store.run(packs.remove, account, name)
        await self._store.erase_deleted()

    def _asks(self, lesson: Lesson, name: str) -> bool:
        """Whether a class has its teacher's pack of that name, or had one that is gone."""
        return lesson.pack_name == name and lesson.table.quiz not in self._config.packs

    async def _change_for(
        self, room: Classroom, saved: SavedClass, pack: Pack, is_chosen: bool
    ) -> _ClassChange:
        for table in self._tables.of_class(saved.code):  # An answer may still wait to be saved.
            await self._tables.run_at(table.saved.code, Table.resume)
        old, lesson = await room.quiz(saved), saved.lesson
        old_items = old.items if old else ()
        pairs = await asyncio.to_thread(successors, old_items, pack.items)
        rounds = {table.saved.code: table.round for table in self._tables.of_class(saved.code)}
        if old and lesson.asks_quiz_each_round and lesson.status == "playing":
            reached = max([1, *rounds.values(), *(pupil.round + 1 for pupil in saved.pupils)])
            asked = (lesson.item_of(old, n + 1) for n in range(min(reached, MOST_ROUNDS_ASKED)))
            keys = tuple(pairs[item].key if item in pairs else "" for item in asked)
            lesson = replace(lesson, round_keys=keys)
        missed = {} if lesson.each_round else {code: n - 1 for code, n in rounds.items()}
        if is_chosen:
            lesson = replace(lesson, each_round=True, numerals=0)
        return _ClassChange(saved.code, lesson, old_items, pairs, missed)

    def _save(
        self, db: Connection, upload: Upload, pack: Pack, changes: list[_ClassChange]
    ) -> list[int]:
        numbers = packs.keep(db, upload, self._config.policy.limits)
        for change in changes:
            table = replace(change.lesson.table, quiz=upload_name(numbers[-1]))
            lesson = replace(change.lesson, table=table, pack_name=upload.name)
            classes.save(db, change.code, lesson)
            classes.excuse_rounds(db, change.rounds_missed)
            answers.mark_again(db, change.code, change.old_items, change.successors, pack)
        return numbers
