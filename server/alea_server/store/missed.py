"""The games at which something has happened that a player has yet to be told."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection
from typing import NamedTuple

from alea.protocol import Rated
from alea_server.table.saved_table import SavedTable

MOST_TOLD = 20  # at one time; the others wait for the next


class Untold(NamedTuple):
    code: str
    late: bool
    rating: int | None
    change: int
    first_line: int | None  # of the chat


def _update(db: Connection, saved: SavedTable, seat: int, change: str, *values: object) -> None:
    """Notes a change for the player in a seat. Bots and the tables of classes get no notes."""
    holder = saved.seats[seat]
    if holder.bot or saved.config.is_anonymous:
        return
    row = saved.code, holder.account
    db.execute(
        "INSERT OR IGNORE INTO missed (code, account) SELECT ?, id FROM accounts WHERE id = ?", row
    )
    db.execute(f"UPDATE missed SET {change} WHERE code = ? AND account = ?", (*values, *row))


def note_lateness(db: Connection, saved: SavedTable, seats: Iterable[int]) -> None:
    for seat in seats:
        _update(db, saved, seat, "late = 1")


def note_end(
    db: Connection, saved: SavedTable, seats: Iterable[int], rated: Collection[Rated]
) -> None:
    """Notes for these seats that the game has ended, with any new rating."""
    for seat in seats:
        own = next(((new.rating, new.change) for new in rated if new.seat == seat), (None, 0))
        _update(db, saved, seat, "rating = ?, change = ?", *own)


def note_line(db: Connection, saved: SavedTable, seats: Iterable[int], line: int) -> None:
    """Notes the first line of chat that each of these seats has missed."""
    for seat in seats:
        _update(db, saved, seat, "first_line = ifnull(first_line, ?)", line)


def forget(db: Connection, account: int, code: str) -> None:
    """Drops the news for a player who has come to the table, and sees it all there."""
    # A DELETE takes the write lock even if it finds no row, and would wait for any other writer.
    # Mostly there is no row, so this reads first.
    where = "WHERE account = ? AND code = ?"
    if db.execute(f"SELECT 1 FROM missed {where}", (account, code)).fetchone():
        db.execute(f"DELETE FROM missed {where}", (account, code))


def oldest(db: Connection, account: int) -> list[Untold]:
    """Returns the oldest news that an account has yet to be told, as much as goes at once."""
    rows = db.execute(
        "SELECT code, late, rating, change, first_line FROM missed WHERE account = ?"
        " ORDER BY rowid LIMIT ?",
        (account, MOST_TOLD),
    )
    return [Untold(code, bool(late), *rest) for code, late, *rest in rows]
