"""The latest lines of each table's and each event's chat, which are kept as long as that is."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

KEPT_LINES = 50
AT_TABLES = "chat"
AT_EVENTS = "event_chat"


class StoredLine(NamedTuple):
    account: int
    name: str
    text: str


def add(db: Connection, code: str, line: StoredLine, where: str = AT_TABLES) -> int:
    """Stores a line, drops those before the latest few, and returns the line's number."""
    added = db.execute(
        f"INSERT INTO {where} (code, account, name, text) VALUES (?,?,?,?)", (code, *line)
    )
    db.execute(
        f"DELETE FROM {where} WHERE id IN"
        f" (SELECT id FROM {where} WHERE code = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (code, KEPT_LINES),
    )
    return added.lastrowid or 0


def of_event(db: Connection, code: str) -> list[StoredLine]:
    query = "SELECT account, name, text FROM event_chat WHERE code = ? ORDER BY id"
    return [StoredLine(*row) for row in db.execute(query, (code,))]


def of_game(db: Connection, code: str, first: int = 0) -> list[StoredLine]:
    query = "SELECT account, name, text FROM chat WHERE code = ? AND id >= ? ORDER BY id"
    return [StoredLine(*row) for row in db.execute(query, (code, first))]


def retract(db: Connection, accounts: Iterable[int]) -> None:
    rows = [(account,) for account in accounts]
    for where in (AT_TABLES, AT_EVENTS):
        db.executemany(f"DELETE FROM {where} WHERE account = ?", rows)
