"""Each account's deck of its own mistakes, and what the coach found in its games."""

from collections import Counter
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from alea.protocol import Habit, Trend
from alea_server.store.games import OUTSIDE_CLASSES

DECK_SIZE = 200
LATEST_GAMES = 30  # so many are graded at a time, and so many of each kind make a trend


class StoredPuzzle(NamedTuple):
    position: str  # the same however play came to it
    record: str
    solution: str  # JSON
    memory: str = ""  # the scheduler's JSON; empty until the first answer


def add(db: Connection, account: int, puzzle: StoredPuzzle, now: float) -> None:
    """Adds a puzzle that is due at once. A mistake that is made again is learnt afresh."""
    db.execute(
        "INSERT INTO puzzles (account, position, record, solution, memory, due)"
        " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (account, position)"
        " DO UPDATE SET memory = '', due = excluded.due",
        (account, *puzzle, now),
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
    """Returns the numbers of the puzzles that are due, the longest due first."""
    query = "SELECT id FROM puzzles WHERE account = ? AND due <= ? ORDER BY due, id"
    return [number for (number,) in db.execute(query, (account, now))]


def get(db: Connection, number: int) -> StoredPuzzle:
    query = "SELECT position, record, solution, memory FROM puzzles WHERE id = ?"
    return StoredPuzzle(*db.execute(query, (number,)).fetchone())


def put_off(db: Connection, number: int, memory: str, until: float) -> None:
    """Stores what the scheduler knows of a puzzle, and when it is due again."""
    db.execute("UPDATE puzzles SET memory = ?, due = ? WHERE id = ?", (memory, until, number))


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


def add_grade(
    db: Connection, account: int, code: str, costs: Sequence[float], habits: Sequence[Habit]
) -> bool:
    """Stores a game's grade. Returns False if it has been graded or deleted meanwhile."""
    added = db.execute(
        "INSERT OR IGNORE INTO grades SELECT ?, code, game, updated, ?, ?, ? FROM games"
        " WHERE code = ?",
        (account, sum(costs), len(costs), msgspec.json.encode(habits).decode(), code),
    )
    return bool(added.rowcount)


def trend(db: Connection, account: int, game: str) -> Trend | None:
    """Returns what the latest graded games lost and their commonest habit, if there are any."""
    rows = db.execute(
        "SELECT lost, choices, habits FROM grades WHERE account = ? AND game = ? AND choices"
        " ORDER BY ended DESC LIMIT ?",
        (account, game, LATEST_GAMES),
    ).fetchall()
    if not rows:
        return None
    lost, choices, texts = zip(*rows, strict=True)
    habits = Counter(h for text in texts for h in msgspec.json.decode(text, type=list[Habit]))
    return Trend(game, lost[::-1], choices[::-1], max(habits, key=habits.__getitem__, default=None))


def merge(db: Connection, gone: int, kept: int, now: float) -> None:
    for table in ("puzzles", "grades"):
        db.execute(f"UPDATE OR IGNORE {table} SET account = ? WHERE account = ?", (kept, gone))
    _trim(db, kept, now)
