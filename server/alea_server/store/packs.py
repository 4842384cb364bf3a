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


def number_of(db: Connection, account: int, name: str) -> int | None:
    """Accounts that were merged may have a name twice: the newer counts."""
    query = "SELECT max(id) FROM packs WHERE account = ? AND name = ?"
    number: int | None = db.execute(query, (account, name)).fetchone()[0]
    return number


def content(db: Connection, number: int) -> bytes | None:
    row = db.execute("SELECT content FROM packs WHERE id = ?", (number,)).fetchone()
    return row[0] if row else None


def keep(db: Connection, upload: Upload, limits: Limits) -> int:
    """Returns its number. It takes the place of one of the same name, also in games under way."""
    account, address, name, content = upload
    number = number_of(db, account, name)
    if number is None and len(names_of(db, account)) >= limits.packs_per_player:
        problem = f"You are at your limit of packs ({limits.packs_per_player}): remove one."
        raise RefusalError(Refusal.LIMIT, problem)
    in_all, own, from_there = db.execute(
        "SELECT total(length(content)), total(length(content) * (account = ?)),"
        " total(length(content) * (address = ? AND uploaded > ?)) FROM packs WHERE id IS NOT ?",
        (account, address, clock.now() - DAY, number),
    ).fetchone()
    if own + len(content) > limits.packs_mb_per_player * _MEGABYTE:
        problem = f"Your packs may take {limits.packs_mb_per_player} MB together: remove one."
        raise RefusalError(Refusal.LIMIT, problem)
    if from_there + len(content) > limits.packs_mb_per_address * _MEGABYTE:  # Accounts are free.
        problem = "Your address has sent all the packs that it may in a day: try again tomorrow."
        raise RefusalError(Refusal.LIMIT, problem)
    if in_all + len(content) > limits.packs_mb * _MEGABYTE:
        raise RefusalError(Refusal.LIMIT, "This server has no room for more packs: tell its host.")
    row = (number, account, name, content, address, clock.now())
    return db.execute("REPLACE INTO packs VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid or 0


def remove(db: Connection, account: int, name: str) -> None:
    db.execute("DELETE FROM packs WHERE account = ? AND name = ?", (account, name))


def owner_of(db: Connection, number: int) -> int | None:
    row = db.execute("SELECT account FROM packs WHERE id = ?", (number,)).fetchone()
    return row[0] if row else None
