"""Each account's deck of its own mistakes, and what the coach found in its games."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from alea.protocol import Habit
from alea_server.store.games import OUTSIDE_CLASSES

DECK_SIZE = 200
LATEST_GAMES = 30  # so many are graded at a time, and so many of each kind make a trend


class StoredMistake(NamedTuple):
    position: str  # the same however play came to it
    record: str  # It ends at the position.
    played: str  # empty if an earlier release stored the mistake


class Question(NamedTuple):
    record: str
    solution: str  # JSON


class Card(NamedTuple):
    """A mistake in the deck, and the position in which it was last asked or is to be asked."""

    mistake: StoredMistake
    question: Question
    is_ready: bool  # The player has yet to see the answer to this question.
    memory: str  # the scheduler's JSON; empty until the first answer


class Grade(NamedTuple):
    lost: float
    choices: int
    mistakes: Sequence[Habit]
    occasions: Sequence[tuple[Habit, int]]  # how often each kind of mistake could be made


def add(db: Connection, account: int, mistake: StoredMistake, now: float) -> None:
    """Adds a card that is due at once. A mistake that is made again is learnt afresh."""
    db.execute(
        "INSERT INTO puzzles (account, position, mistake, played, record, solution, memory, due)"
        " VALUES (?, ?, ?, ?, ?, '', '', ?) ON CONFLICT (account, position)"
        " DO UPDATE SET played = excluded.played, memory = '', due = excluded.due",
        (account, *mistake, mistake.record, now),
    )
    _trim(db, account, now)


def _trim(db: Connection, account: int, now: float) -> None:
    """Cuts a deck to its size. The best known go first, then those that have waited longest."""
    db.execute(
        "DELETE FROM puzzles WHERE id IN (SELECT id FROM puzzles WHERE account = ?"
        " ORDER BY max(due, ?), due DESC LIMIT -1 OFFSET ?)",
        (account, now, DECK_SIZE),
    )


def due(db: Connection, account: int, now: float) -> list[int]:
    """Returns the numbers of the puzzles that are due, those that are ready first."""
    query = "SELECT id FROM puzzles WHERE account = ? AND due <= ? ORDER BY is_ready DESC, due, id"
    return [number for (number,) in db.execute(query, (account, now))]


def get(db: Connection, number: int) -> Card:
    position, mistake, played, record, solution, is_ready, memory = db.execute(
        "SELECT position, mistake, played, record, solution, is_ready, memory FROM puzzles"
        " WHERE id = ?",
        (number,),
    ).fetchone()
    question = Question(record, solution)
    return Card(StoredMistake(position, mistake, played), question, bool(is_ready), memory)


def prepare(db: Connection, number: int, question: Question) -> None:
    """Gives a card its next question, unless another window has done so.

    The card gets a new number too, so that a late answer to the last question counts for nothing.
    """
    db.execute(
        "REPLACE INTO puzzles"
        " (account, position, mistake, played, memory, due, record, solution, is_ready)"
        " SELECT account, position, mistake, played, memory, due, ?, ?, 1 FROM puzzles"
        " WHERE id = ? AND NOT is_ready",
        (*question, number),
    )


def put_off(db: Connection, number: int, memory: str, until: float) -> None:
    """Stores what the scheduler knows of an answered card, and when it is due again."""
    query = "UPDATE puzzles SET memory = ?, due = ?, is_ready = 0 WHERE id = ?"
    db.execute(query, (memory, until, number))


def counts(db: Connection, account: int, now: float) -> tuple[int, int, float | None]:
    """Returns how many puzzles there are, how many are due, and the seconds until one more is."""
    found: tuple[int, int, float | None] = db.execute(
        "SELECT count(*), count(*) FILTER (WHERE due <= :now),"
        " min(due - :now) FILTER (WHERE due > :now) FROM puzzles WHERE account = :account",
        {"now": now, "account": account},
    ).fetchone()
    return found


def ungraded(db: Connection, account: int) -> list[str]:
    """Returns the codes of the account's latest games that have no grade, the oldest first."""
    rows = db.execute(
        "SELECT code FROM (SELECT DISTINCT updated, code FROM seats WHERE account = :account"
        f"  AND finished = 1 AND bot = '' AND {OUTSIDE_CLASSES}"
        "  ORDER BY updated DESC LIMIT :most) AS latest"
        " WHERE NOT EXISTS (SELECT 1 FROM grades WHERE account = :account AND code = latest.code)"
        " ORDER BY updated",
        {"account": account, "most": LATEST_GAMES},
    )
    return [code for (code,) in rows]


def add_grade(db: Connection, account: int, code: str, grade: Grade) -> bool:
    """Stores a game's grade. Returns False if it has been graded or deleted meanwhile."""
    kinds = (msgspec.json.encode(each).decode() for each in (grade.mistakes, grade.occasions))
    added = db.execute(
        "INSERT OR IGNORE INTO grades SELECT ?, code, game, updated, ?, ?, ?, ? FROM games"
        " WHERE code = ?",
        (account, grade.lost, grade.choices, *kinds, code),
    )
    return bool(added.rowcount)


def latest_grades(db: Connection, account: int, game: str) -> list[Grade]:
    """Returns the grades of the account's latest games of one kind, the oldest first."""
    rows = db.execute(
        "SELECT lost, choices, habits, occasions FROM grades"
        " WHERE account = ? AND game = ? AND choices ORDER BY ended DESC LIMIT ?",
        (account, game, LATEST_GAMES),
    ).fetchall()
    return [
        Grade(
            lost,
            choices,
            msgspec.json.decode(mistakes, type=list[Habit]),
            msgspec.json.decode(occasions, type=list[tuple[Habit, int]]),
        )
        for lost, choices, mistakes, occasions in reversed(rows)
    ]


def merge(db: Connection, gone: int, kept: int, now: float) -> None:
    for table in ("puzzles", "grades"):
        db.execute(f"UPDATE OR IGNORE {table} SET account = ? WHERE account = ?", (kept, gone))
    _trim(db, kept, now)
