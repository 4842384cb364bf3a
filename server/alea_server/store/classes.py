"""Classes and their pupils. A pupil's name is the class's alone, and never an account's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

import msgspec

from alea.game import ANSWER
from alea.games import GAMES
from alea.protocol import DAY, ClassSummary
from alea.protocol.tables import Status
from alea_server import clock
from alea_server.config import Limits
from alea_server.store import events, games, results, uptime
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
    name: str = ""
    minutes: int = 0  # of play after each start; 0 is no limit
    played: float = 0  # the seconds of it that had passed when the lesson was saved
    running_since: float = 0  # when that was, or 0 if play had stopped

    @property
    def is_running(self) -> bool:
        return self.status == "playing" and not self.paused

    @property
    def hold_reason(self) -> str:
        """Returns what the tables show while the class holds them, or "" while they may play."""
        if self.status == "over":
            return "The games are over."
        return "The teacher has paused the class." if self.paused else ""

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
    results: list[results.StoredResult]
    played: float  # in seconds, since the latest start

    @property
    def tables_in_play(self) -> list[SavedTable]:
        """Returns the unfinished tables at which a pupil has a seat."""
        unfinished = (table for table in self.tables if table.progress.status != "over")
        return [table for table in unfinished if any(seat.account for seat in table.seats)]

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
    lesson = msgspec.json.decode(row[1], type=Lesson)
    earned = results.of_event(db, code)
    return SavedClass(code, row[0], lesson, pupils, tables, earned, _seconds_played(db, lesson))


def _seconds_played(db: Connection, lesson: Lesson) -> float:
    """Returns the time since the latest start, without pauses and the server's time off."""
    if not lesson.running_since:
        return lesson.played
    return lesson.played + uptime.until_now(db, lesson.running_since)


def save(db: Connection, code: str, lesson: Lesson) -> None:
    """Stores the lesson, and starts or stops its clock to suit."""
    lesson.played = _seconds_played(db, lesson)
    lesson.running_since = clock.now() if lesson.is_running else 0
    events.save(db, code, lesson)
    db.execute(
        "UPDATE accounts SET last_lesson = ?"
        " WHERE id IN (SELECT account FROM entrants WHERE event_code = ?)",
        (clock.now(), code),
    )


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
    found = []
    for code, programme, pupils, updated, used in rows.fetchall():
        lesson = msgspec.json.decode(programme, type=Lesson)
        expires = uptime.expiry(db, used, keep_days)
        found.append(ClassSummary(code, lesson.table.game, pupils, updated, expires, lesson.name))
    return tuple(found)


def attended_by(db: Connection, account: int) -> str:
    """Returns the code of the class whose lesson this account is in the middle of, or "".

    Somebody who has only ever been a pupil belongs to their class for a day, even once it is over.
    """
    rows = db.execute(
        "SELECT code, programme, updated FROM entrants JOIN events ON code = event_code"
        " WHERE account = ? AND is_class AND updated > ? ORDER BY id DESC",
        (account, clock.now() - DAY),
    ).fetchall()
    for code, programme, updated in rows:
        is_over = msgspec.json.decode(programme, type=Lesson).status == "over"
        if not is_over and updated > clock.now() - LESSON_SECONDS:
            return str(code)
    return str(rows[0][0]) if rows and _is_only_a_pupil(db, account) else ""


def _is_only_a_pupil(db: Connection, account: int) -> bool:
    """Says whether an account has no game outside a group, and is in no event but as a pupil."""
    query = (
        f"SELECT 1 FROM seats WHERE account = :account AND {games.OUTSIDE_CLASSES}"
        " UNION ALL SELECT 1 FROM events WHERE host = :account"
        " UNION ALL SELECT 1 FROM entrants JOIN events ON code = event_code"
        " WHERE account = :account AND NOT is_class"
    )
    return db.execute(query, {"account": account}).fetchone() is None


def add_pupil(db: Connection, code: str, account: int, name: str) -> None:
    """Stores a new pupil. Their account keeps the code, to know the class once that is deleted."""
    events.add_entrant(db, code, account, name)
    row = (code, clock.now(), account)
    db.execute("UPDATE accounts SET last_class = ?, last_lesson = ? WHERE id = ?", row)


def is_kept_from_lobby(db: Connection, account: int) -> bool:
    """Says whether an account has only ever been a pupil, and was in a class within a day."""
    query = "SELECT 1 FROM accounts WHERE id = ? AND last_lesson > ?"
    is_recent = db.execute(query, (account, clock.now() - DAY)).fetchone() is not None
    return is_recent and _is_only_a_pupil(db, account)


def was_deleted(db: Connection, code: str, account: int) -> bool:
    """Says whether this is the code of the account's latest class, which is no more."""
    query = "SELECT 1 FROM accounts WHERE id = ? AND last_class = ?"
    return bool(db.execute(query, (account, code)).fetchone()) and not events.exists(db, code)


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
    lesson.played = 0
    save(db, code, lesson)
