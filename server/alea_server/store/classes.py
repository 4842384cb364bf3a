"""Classes and their pupils. A pupil's name is the class's alone, and never an account's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from alea.game import ANSWER
from alea.games import GAMES
from alea.protocol import ClassSummary, Refusal
from alea.protocol.tables import Status
from alea_server import clock
from alea_server.config import Limits
from alea_server.errors import RefusalError
from alea_server.store import games, uptime
from alea_server.store.owner import Owner
from alea_server.table.opening import new_bot_seat
from alea_server.table.saved_table import SavedTable, TableConfig
from alea_server.words import codes, names

LESSON_SECONDS = 2 * 3600  # For so long after a class's last use, a pupil arrives in it unasked.


class Lesson(msgspec.Struct):
    """A lesson says what a class plays, and how far it is. Its fields are keys of stored JSON."""

    table: TableConfig
    seats: int
    each_round: bool
    numerals: int
    seed: int  # of the rounds' questions
    pack_name: str = ""
    status: Status = "open"
    paused: bool = False
    last_round: bool = False
    games: int = 0  # how often it has been started
    removed: tuple[int, ...] = ()  # accounts, which cannot join again
    closed: bool = False  # to newcomers
    round_keys: tuple[str, ...] = ()  # of the items that this game had asked at a correction

    @property
    def hold_reason(self) -> str:
        """Returns what the tables show while the class holds them, or "" while they may play."""
        return "The teacher has paused the class." if self.paused or self.status == "over" else ""

    @property
    def asks_quiz_each_round(self) -> bool:
        return self.each_round and not self.numerals

    @property
    def needs_quiz(self) -> bool:
        return self.asks_quiz_each_round or ANSWER in GAMES[self.table.game].verbs


@dataclass(frozen=True)
class SavedPupil:
    id: int
    account: int | None
    name: str
    table: str | None
    round: int  # the last whose question is answered, or was missed
    asked: int
    right: int


@dataclass(frozen=True)
class SavedClass:
    code: str
    teacher: int
    lesson: Lesson
    pupils: list[SavedPupil]
    tables: list[SavedTable]

    def pupil_with(self, account: int | None) -> SavedPupil | None:
        return next((p for p in self.pupils if account and p.account == account), None)


def create(db: Connection, teacher: int, address: str, lesson: Lesson, limits: Limits) -> str:
    """Stores a new class and returns its code. Raises RefusalError at a limit on classes."""
    query = "SELECT count(*), total(teacher = ?), total(address = ?) FROM classes"
    in_all, own, from_there = db.execute(query, (teacher, address)).fetchone()
    if own >= limits.classes_per_teacher:
        raise RefusalError(Refusal.LIMIT, f"You have {own:.0f} classes: delete one first.")
    if from_there >= limits.classes_per_address:
        raise RefusalError(Refusal.LIMIT, "Too many classes are from your address: delete one.")
    if in_all >= limits.classes:
        raise RefusalError(Refusal.LIMIT, "The server has all the classes it can hold.")
    code = codes.group_code()
    while exists(db, code):
        code = codes.group_code()
    lesson.table = msgspec.structs.replace(lesson.table, group=code)
    row = (code, teacher, address, msgspec.json.encode(lesson), clock.now(), clock.now())
    db.execute("INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?)", row)
    return code


def exists(db: Connection, code: str) -> bool:
    return bool(db.execute("SELECT 1 FROM classes WHERE code = ?", (code,)).fetchone())


def find(db: Connection, code: str) -> SavedClass | None:
    """Returns a class with its pupils, their counts of answers and its tables, or None."""
    row = db.execute("SELECT teacher, lesson FROM classes WHERE code = ?", (code,)).fetchone()
    if row is None:
        return None
    rows = db.execute(
        "SELECT pupils.id, account, name, table_code, pupils.round, count(pupil),"
        " coalesce(sum(is_right), 0) FROM pupils LEFT JOIN answers ON pupil = pupils.id"
        " WHERE class_code = ? GROUP BY pupils.id ORDER BY pupils.id",
        (code,),
    )
    pupils = [SavedPupil(*pupil) for pupil in rows]
    rows = db.execute("SELECT code FROM games WHERE group_code = ? ORDER BY rowid", (code,))
    tables = [saved for (table,) in rows.fetchall() if (saved := games.find(db, table))]
    return SavedClass(code, row[0], msgspec.json.decode(row[1], type=Lesson), pupils, tables)


def save(db: Connection, code: str, lesson: Lesson) -> None:
    row = (msgspec.json.encode(lesson), clock.now(), code)
    db.execute("UPDATE classes SET lesson = ?, updated = ? WHERE code = ?", row)


def note_use(db: Connection, code: str) -> None:
    """Starts anew the time for which the class is kept."""
    db.execute("UPDATE classes SET used = ? WHERE code = ?", (clock.now(), code))


def direct(db: Connection, code: str, lesson: Lesson) -> None:
    """Saves the lesson, with what its pause, its bell or its end means for each table."""
    save(db, code, lesson)
    for table in _unfinished_tables(db, code):
        table.progress.hold_reason = lesson.hold_reason
        table.progress.last_round = lesson.last_round
        games.save_seats(db, table)


def _unfinished_tables(db: Connection, code: str) -> list[SavedTable]:
    rows = db.execute("SELECT code FROM games WHERE group_code = ? AND NOT finished", (code,))
    return [saved for (table,) in rows.fetchall() if (saved := games.find(db, table))]


def taught_by(db: Connection, teacher: int) -> list[str]:
    rows = db.execute("SELECT code FROM classes WHERE teacher = ?", (teacher,))
    return [code for (code,) in rows]


def summaries(db: Connection, teacher: int, keep_days: float) -> tuple[ClassSummary, ...]:
    """Returns a teacher's classes, the latest changed first, each with when it expires."""
    rows = db.execute(
        "SELECT code, lesson, (SELECT count(*) FROM pupils WHERE class_code = code), updated, used"
        " FROM classes WHERE teacher = ? ORDER BY updated DESC",
        (teacher,),
    )
    return tuple(
        ClassSummary(
            code,
            msgspec.json.decode(lesson, type=Lesson).table.game,
            pupils,
            updated,
            uptime.expiry(db, used, keep_days),
        )
        for code, lesson, pupils, updated, used in rows.fetchall()
    )


def attended_by(db: Connection, account: int) -> str:
    """Returns the code of the class whose lesson this account is in the middle of, or ""."""
    rows = db.execute(
        "SELECT code, lesson FROM pupils JOIN classes ON code = class_code"
        " WHERE account = ? AND updated > ? ORDER BY id DESC",
        (account, clock.now() - LESSON_SECONDS),
    )
    lessons = ((code, msgspec.json.decode(lesson, type=Lesson)) for code, lesson in rows.fetchall())
    return next((code for code, lesson in lessons if lesson.status != "over"), "")


def add_pupil(db: Connection, code: str, account: int, name: str) -> None:
    row = (code, account, name)
    db.execute("INSERT INTO pupils (class_code, account, name) VALUES (?, ?, ?)", row)
    db.execute("UPDATE classes SET updated = ? WHERE code = ?", (clock.now(), code))


def rename_pupil(db: Connection, pupil: SavedPupil, name: str) -> None:
    db.execute("UPDATE pupils SET name = ? WHERE id = ?", (name, pupil.id))
    row = (name, pupil.table, pupil.account)
    db.execute("UPDATE seats SET name = ? WHERE code = ? AND account = ?", row)


def remove_pupil(db: Connection, saved: SavedClass, pupil: SavedPupil) -> None:
    """Gives the pupil's seat to a bot, and closes the class, since a new account costs nothing."""
    lesson = msgspec.structs.replace(saved.lesson, closed=True)
    if pupil.account:
        for table in _unfinished_tables(db, saved.code):
            for seat in table.seats_of(pupil.account):
                table.seats[seat] = new_bot_seat(table.seats, table.config)
                games.save_seats(db, table)
        lesson.removed += (pupil.account,)
    save(db, saved.code, lesson)
    rename_pupil(db, pupil, names.DELETED)
    row = (pupil.table, pupil.account)
    db.execute("UPDATE seats SET account = NULL WHERE code = ? AND account = ?", row)
    db.execute("DELETE FROM pupils WHERE id = ?", (pupil.id,))


def place_pupil(db: Connection, pupil: int, table: str, round_: int) -> None:
    """Stores a pupil's table, and the last round whose question they need not answer again."""
    db.execute("UPDATE pupils SET table_code = ?, round = ? WHERE id = ?", (table, round_, pupil))


def excuse_rounds(db: Connection, rounds: Mapping[str, int]) -> None:
    """Excuses the pupils at each of these tables from the questions of so many rounds."""
    rows = [(count, table) for table, count in rounds.items()]
    db.executemany("UPDATE pupils SET round = max(round, ?) WHERE table_code = ?", rows)


def add_table(db: Connection, table: SavedTable, owner: Owner) -> None:
    """Stores a class's new table, and places its pupils there."""
    while not games.create(db, table, owner):
        table.code = codes.table_code()
    code = table.config.group
    db.execute("UPDATE games SET group_code = ? WHERE code = ?", (code, table.code))
    db.executemany(
        "UPDATE pupils SET table_code = ?, round = 0 WHERE class_code = ? AND account = ?",
        [(table.code, code, seat.account) for seat in table.seats],
    )


def start(
    db: Connection, code: str, lesson: Lesson, tables: Sequence[SavedTable], owner: Owner
) -> None:
    """Stores the lesson with new tables, in place of any earlier ones. The answers stay."""
    db.execute("DELETE FROM games WHERE group_code = ?", (code,))
    for table in tables:
        add_table(db, table, owner)
    save(db, code, lesson)


def delete(db: Connection, code: str) -> None:
    db.execute("DELETE FROM classes WHERE code = ?", (code,))


class Cleared(NamedTuple):
    code: str
    teacher: str
    pupils: int


def clear_unused(db: Connection, seconds: float, in_use: frozenset[str]) -> list[Cleared]:
    """Deletes and returns the classes that nobody has used for `seconds` of uptime."""
    rows = db.execute(
        "SELECT used, code, name, (SELECT count(*) FROM pupils WHERE class_code = code)"
        " FROM classes JOIN accounts ON id = teacher WHERE used < ?",
        (clock.now() - seconds,),
    )
    unused = [
        Cleared(code, teacher, pupils)
        for used, code, teacher, pupils in rows.fetchall()
        if code not in in_use and uptime.since(db, used) > seconds
    ]
    for cleared in unused:
        delete(db, cleared.code)
    return unused
