"""Who is kept out, and why."""

from sqlite3 import Connection
from time import time


def reasons(db: Connection) -> dict[str, str]:
    return dict(db.execute("SELECT target, reason FROM bans"))


def add(db: Connection, target: str, reason: str) -> None:
    db.execute("REPLACE INTO bans (target, reason, at) VALUES (?, ?, ?)", (target, reason, time()))


def remove(db: Connection, target: str) -> None:
    db.execute("DELETE FROM bans WHERE target = ?", (target,))
