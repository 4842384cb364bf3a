"""What an uploaded pack changes in its teacher's classes.

Every answer is marked by the pack as it is stored at that moment, and only by its own question's
key. So a pack that is sent again corrects the questions on show, and the answers in the reports.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from alea.protocol import Refusal
from alea.quiz import Item, Pack
from alea.text import listed, quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError
from alea_server.hub.events.classes.classes import Classrooms
from alea_server.hub.events.classes.classroom import Classroom, check_teacher
from alea_server.hub.events.classes.dealing import MOST_ROUNDS_ASKED, item_of_lesson
from alea_server.hub.tables.tables import Tables
from alea_server.store import answers, classes
from alea_server.store.classes import Lesson, SavedClass
from alea_server.store.packs import Upload
from alea_server.table.corrections import successors
from alea_server.table.machine import Table


class PackChange(NamedTuple):
    """A pack change holds all that a new pack changes in one class."""

    room: Classroom
    lesson: Lesson
    old_items: tuple[Item, ...]
    successors: dict[Item, Item]
    rounds_missed: dict[str, int]  # at each table, if the rounds have had no question until now

    def save(self, db: Connection, pack: Pack, stored_name: str) -> None:
        """Points the class at the new pack, and marks its answers again by that."""
        table = replace(self.lesson.table, quiz=stored_name)
        classes.save(db, self.room.code, replace(self.lesson, table=table, pack_name=pack.name))
        classes.excuse_rounds(db, self.rounds_missed)
        answers.mark_again(db, self.room.code, self.old_items, self.successors, pack)


class PackChanges:
    def __init__(self, config: HubConfig, tables: Tables, rooms: Classrooms) -> None:
        self._config = config
        self._tables = tables
        self._rooms = rooms

    @asynccontextmanager
    async def planning(
        self, upload: Upload, pack: Pack, chosen_code: str
    ) -> AsyncIterator[list[PackChange]]:
        """Yields a change for each class that will use the pack, while their marking waits.

        The class with `chosen_code`, if one is given, is to be asked the pack in each round.
        """
        if chosen_code:
            check_teacher(await self._rooms.load(chosen_code), upload.account)
        async with self._rooms.holding_all(upload.account) as rooms:
            changes = []
            for room in rooms.values():
                saved = await room.load()
                is_chosen = room.code == chosen_code
                if is_chosen or self._uses_upload(saved.lesson, upload.name):
                    changes.append(await self._plan(room, saved, pack, is_chosen))
            yield changes

    @asynccontextmanager
    async def keeping_unused(self, teacher: int, name: str) -> AsyncIterator[None]:
        """Keeps the teacher's classes from choosing a pack. Refuses if one uses it already."""
        async with self._rooms.holding_all(teacher) as rooms:
            taught = [await room.load() for room in rooms.values()]
            users = [f"class {one.code}" for one in taught if self._uses_upload(one.lesson, name)]
            if users:
                remedy = "give the class another pack, or delete the class"
                problem = f"{quoted(name)} is the pack of {listed(users)}: first {remedy}."
                raise RefusalError(Refusal.BUSY, problem)
            yield

    def _uses_upload(self, lesson: Lesson, name: str) -> bool:
        """Says whether a class has its teacher's pack of that name, or had one that is gone."""
        return lesson.pack_name == name and lesson.table.quiz not in self._config.packs

    async def _plan(
        self, room: Classroom, saved: SavedClass, pack: Pack, is_chosen: bool
    ) -> PackChange:
        """Works out what the pack changes in one class. Rounds already asked keep their items."""
        for table in self._tables.of_group(saved.code):  # An answer may still wait to be saved.
            await self._tables.run_at(table.saved.code, Table.resume)
        old = await room.quiz(saved)
        old_items = old.items if old else ()
        pairs = await asyncio.to_thread(successors, old_items, pack.items)
        rounds = {table.saved.code: table.round for table in self._tables.of_group(saved.code)}
        lesson = saved.lesson
        if old and lesson.asks_quiz_each_round and lesson.status == "playing":
            reached = max([1, *rounds.values(), *(pupil.round + 1 for pupil in saved.pupils)])
            rounds_asked = range(1, min(reached, MOST_ROUNDS_ASKED) + 1)
            asked = (item_of_lesson(lesson, old, round_) for round_ in rounds_asked)
            keys = tuple(pairs[item].key if item in pairs else "" for item in asked)
            lesson = replace(lesson, round_keys=keys)
        missed = {} if lesson.each_round else {code: n - 1 for code, n in rounds.items()}
        if is_chosen:
            lesson = replace(lesson, each_round=True, numerals=0)
        return PackChange(room, lesson, old_items, pairs, missed)
