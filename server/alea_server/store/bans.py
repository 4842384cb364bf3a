"""Who is kept out, why, and until when."""

from sqlite3 import Connection
from typing import NamedTuple


class Ban(NamedTuple):
    target: str  # a key's fingerprint, an address or a network
    name: str  # the player's at the time; empty if the ban was on nobody in particular
    reason: str
    at: float
    ends: float | None


def read_all(db: Connection) -> list[Ban]:
    return [Ban(*row) for row in db.execute("SELECT target, name, reason, at, ends FROM bans")]


def add(db: Connection, bans: list[Ban]) -> None:
    query = "REPLACE INTO bans (target, name, reason, at, ends) VALUES (?, ?, ?, ?, ?)"
    db.executemany(query, bans)


def remove(db: Connection, bans: list[Ban]) -> None:
    """Deletes these bans. A later ban on the same target stays."""
    query = "DELETE FROM bans WHERE target = ? AND at = ?"
    db.executemany(query, [(ban.target, ban.at) for ban in bans])
