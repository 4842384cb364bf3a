"""The quiz packs that players have uploaded, each as JSON."""

from sqlite3 import Connection
from typing import NamedTuple

from alea.protocol import DAY, Refusal
from alea_server import clock
from alea_server.config import Limits
from alea_server.errors import RefusalError

_MEGABYTE = 1_000_000


class Upload(NamedTuple):
    account: int
    address: str
    name: str
    content: bytes


def names_of(db: Connection, account: int) -> tuple[str, ...]:
    query = "SELECT DISTINCT name FROM packs WHERE account = ? ORDER BY name"
    return tuple(name for (name,) in db.execute(query, (account,)))


def numbers_of(db: Connection, account: int, name: str) -> list[int]:
    """Returns the ids of an account's packs of one name. The newest, which counts, is last.

    There are several only after a merge of accounts.
    """
    query = "SELECT id FROM packs WHERE account = ? AND name = ? ORDER BY id"
    return [number for (number,) in db.execute(query, (account, name))]


def content(db: Connection, number: int) -> bytes | None:
    row = db.execute("SELECT content FROM packs WHERE id = ?", (number,)).fetchone()
    return row[0] if row else None


def keep(db: Connection, upload: Upload, limits: Limits) -> list[int]:
    """Puts the pack in the place of any of the same name, and returns the numbers that it has."""
    account, address, name, content = upload
    numbers = numbers_of(db, account, name)
    size = len(content) * max(1, len(numbers))
    if not numbers and len(names_of(db, account)) >= limits.packs_per_player:
        problem = f"You are at your limit of packs ({limits.packs_per_player}): remove one."
        raise RefusalError(Refusal.LIMIT, problem)
    in_all, own, from_there = db.execute(
        "SELECT total(length(content)), total(length(content)) FILTER (WHERE account = ?),"
        " total(length(content)) FILTER (WHERE address = ? AND uploaded > ?) FROM packs"
        " WHERE NOT (account = ? AND name = ?)",
        (account, address, clock.now() - DAY, account, name),
    ).fetchone()
    if own + size > limits.packs_mb_per_player * _MEGABYTE:
        problem = f"Your packs may take {limits.packs_mb_per_player} MB together: remove one."
        raise RefusalError(Refusal.LIMIT, problem)
    if from_there + size > limits.packs_mb_per_address * _MEGABYTE:  # Accounts are free.
        problem = "Your address has sent all the packs that it may in a day: try again tomorrow."
        raise RefusalError(Refusal.LIMIT, problem)
    if in_all + size > limits.packs_mb * _MEGABYTE:
        raise RefusalError(Refusal.LIMIT, "This server has no room for more packs: tell its host.")
    for number in numbers or (None,):
        row = (number, account, name, content, address, clock.now())
        db.execute("REPLACE INTO packs VALUES (?, ?, ?, ?, ?, ?)", row)
    return numbers_of(db, account, name)


def remove(db: Connection, account: int, name: str) -> None:
    db.execute("DELETE FROM packs WHERE account = ? AND name = ?", (account, name))


def owner_of(db: Connection, number: int) -> int | None:
    row = db.execute("SELECT account FROM packs WHERE id = ?", (number,)).fetchone()
    return row[0] if row else None
