"""The latest lines of each table's chat, which are kept with its game."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

KEPT_LINES = 50


class StoredLine(NamedTuple):
    account: int
    name: str
    text: str


def add(db: Connection, code: str, line: StoredLine) -> int:
    """Stores a line, drops those before the latest few, and returns the line's number."""
    added = db.execute(
        "INSERT INTO chat (code, account, name, text) VALUES (?,?,?,?)", (code, *line)
    )
    db.execute(
        "DELETE FROM chat WHERE id IN"
        " (SELECT id FROM chat WHERE code = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (code, KEPT_LINES),
    )
    return added.lastrowid or 0


def of_game(db: Connection, code: str, first: int = 0) -> list[StoredLine]:
    query = "SELECT account, name, text FROM chat WHERE code = ? AND id >= ? ORDER BY id"
    return [StoredLine(*row) for row in db.execute(query, (code, first))]


def retract(db: Connection, accounts: Iterable[int]) -> None:
    db.executemany("DELETE FROM chat WHERE account = ?", [(account,) for account in accounts])
