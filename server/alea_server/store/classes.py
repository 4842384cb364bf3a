"""Classes and their pupils. A pupil's name is the class's alone, and never an account's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

import msgspec

from alea.game import ANSWER
from alea.games import GAMES
from alea.protocol import ClassSummary
from alea.protocol.tables import Status
from alea_server import clock
from alea_server.config import Limits
from alea_server.store import events, games, uptime
from alea_server.store.owner import Owner
from alea_server.table.opening import new_bot_seat
from alea_server.table.saved_table import SavedTable, TableConfig
from alea_server.words import names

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
    code = events.create(db, teacher, address, limits, is_class=True)
    lesson.table = msgspec.structs.replace(lesson.table, group=code)
    save(db, code, lesson)
    return code


def find(db: Connection, code: str) -> SavedClass | None:
    """Returns a class with its pupils, their counts of answers and its tables, or None."""
    query = "SELECT host, programme FROM events WHERE code = ? AND is_class"
    row = db.execute(query, (code,)).fetchone()
    if row is None:
        return None
    rows = db.execute(
        "SELECT entrants.id, account, name, table_code, entrants.round, count(pupil),"
        " coalesce(sum(is_right), 0) FROM entrants LEFT JOIN answers ON pupil = entrants.id"
        " WHERE event_code = ? GROUP BY entrants.id ORDER BY entrants.id",
        (code,),
    )
    pupils = [SavedPupil(*pupil) for pupil in rows]
    rows = db.execute("SELECT code FROM games WHERE group_code = ? ORDER BY rowid", (code,))
    tables = [saved for (table,) in rows.fetchall() if (saved := games.find(db, table))]
    return SavedClass(code, row[0], msgspec.json.decode(row[1], type=Lesson), pupils, tables)


def save(db: Connection, code: str, lesson: Lesson) -> None:
    events.save(db, code, lesson)


def direct(db: Connection, code: str, lesson: Lesson) -> None:
    """Saves the lesson, with what its pause, its bell or its end means for each table."""
    save(db, code, lesson)
    for table in events.unfinished_tables(db, code):
        table.progress.hold_reason = lesson.hold_reason
        table.progress.last_round = lesson.last_round
        games.save_seats(db, table)


def taught_by(db: Connection, teacher: int) -> list[str]:
    rows = db.execute("SELECT code FROM events WHERE host = ? AND is_class", (teacher,))
    return [code for (code,) in rows]


def summaries(db: Connection, teacher: int, keep_days: float) -> tuple[ClassSummary, ...]:
    """Returns a teacher's classes, the latest changed first, each with when it expires."""
    rows = db.execute(
        "SELECT code, programme, (SELECT count(*) FROM entrants WHERE event_code = code),"
        " updated, used FROM events WHERE host = ? AND is_class ORDER BY updated DESC",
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
        "SELECT code, programme FROM entrants JOIN events ON code = event_code"
        " WHERE account = ? AND is_class AND updated > ? ORDER BY id DESC",
        (account, clock.now() - LESSON_SECONDS),
    )
    lessons = ((code, msgspec.json.decode(lesson, type=Lesson)) for code, lesson in rows.fetchall())
    return next((code for code, lesson in lessons if lesson.status != "over"), "")


def rename_pupil(db: Connection, pupil: SavedPupil, name: str) -> None:
    db.execute("UPDATE entrants SET name = ? WHERE id = ?", (name, pupil.id))
    row = (name, pupil.table, pupil.account)
    db.execute("UPDATE seats SET name = ? WHERE code = ? AND account = ?", row)


def remove_pupil(db: Connection, saved: SavedClass, pupil: SavedPupil) -> None:
    """Gives the pupil's seat to a bot, and closes the class, since a new account costs nothing."""
    lesson = msgspec.structs.replace(saved.lesson, closed=True)
    if pupil.account:
        for table in events.unfinished_tables(db, saved.code):
            for seat in table.seats_of(pupil.account):
                table.seats[seat] = new_bot_seat(table.seats, table.config)
                games.save_seats(db, table)
        lesson.removed += (pupil.account,)
    save(db, saved.code, lesson)
    rename_pupil(db, pupil, names.DELETED)
    row = (pupil.table, pupil.account)
    db.execute("UPDATE seats SET account = NULL WHERE code = ? AND account = ?", row)
    db.execute("DELETE FROM entrants WHERE id = ?", (pupil.id,))


def place_pupil(db: Connection, pupil: int, table: str, round_: int) -> None:
    """Stores a pupil's table, and the last round whose question they need not answer again."""
    db.execute("UPDATE entrants SET table_code = ?, round = ? WHERE id = ?", (table, round_, pupil))


def excuse_rounds(db: Connection, rounds: Mapping[str, int]) -> None:
    """Excuses the pupils at each of these tables from the questions of so many rounds."""
    rows = [(count, table) for table, count in rounds.items()]
    db.executemany("UPDATE entrants SET round = max(round, ?) WHERE table_code = ?", rows)


def start(
    db: Connection, code: str, lesson: Lesson, tables: Sequence[SavedTable], owner: Owner
) -> None:
    """Stores the lesson with new tables, in place of any earlier ones. The answers stay."""
    db.execute("DELETE FROM games WHERE group_code = ?", (code,))
    events.add_round(db, code, tables, owner)
    save(db, code, lesson)
