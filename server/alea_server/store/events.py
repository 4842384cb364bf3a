"""What events and classes share: a code, a host, entrants, a round's tables, and their expiry."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from alea.protocol import Refusal
from alea_server import clock
from alea_server.config import Limits
from alea_server.errors import RefusalError
from alea_server.store import games, uptime
from alea_server.store.owner import Owner
from alea_server.table.saved_table import SavedTable
from alea_server.words import codes


def create(db: Connection, host: int, address: str, limits: Limits, is_class: bool) -> str:
    """Stores a new event, whose programme is yet to be saved, and returns its code.

    Raises RefusalError at a limit. Classes and other events are counted apart.
    """
    query = "SELECT count(*), total(host = ?), total(address = ?) FROM events WHERE is_class = ?"
    in_all, own, from_there = db.execute(query, (host, address, is_class)).fetchone()
    kind = "classes" if is_class else "events"
    if own >= limits.classes_per_teacher:
        raise RefusalError(Refusal.LIMIT, f"You have {own:.0f} {kind}: delete one first.")
    if from_there >= limits.classes_per_address:
        raise RefusalError(Refusal.LIMIT, f"Too many {kind} are from your address: delete one.")
    if in_all >= limits.classes:
        raise RefusalError(Refusal.LIMIT, f"The server has all the {kind} it can hold.")
    code = codes.group_code()
    while exists(db, code):
        code = codes.group_code()
    db.execute(
        "INSERT INTO events (code, host, address, programme, updated, used, is_class)"
        " VALUES (?, ?, ?, '', ?, ?, ?)",
        (code, host, address, clock.now(), clock.now(), is_class),
    )
    return code


def exists(db: Connection, code: str) -> bool:
    return bool(db.execute("SELECT 1 FROM events WHERE code = ?", (code,)).fetchone())


def is_class(db: Connection, code: str) -> bool:
    return bool(db.execute("SELECT 1 FROM events WHERE code = ? AND is_class", (code,)).fetchone())


def has_place(db: Connection, code: str, account: int) -> bool:
    """Says whether the account is the event's host, or one of its entrants."""
    query = (
        "SELECT 1 FROM events WHERE code = :code AND host = :account"
        " UNION SELECT 1 FROM entrants WHERE event_code = :code AND account = :account"
    )
    return bool(db.execute(query, {"code": code, "account": account}).fetchone())


def hosted_by(db: Connection, host: int) -> list[str]:
    return [code for (code,) in db.execute("SELECT code FROM events WHERE host = ?", (host,))]


def save(db: Connection, code: str, programme: msgspec.Struct) -> None:
    row = (msgspec.json.encode(programme), clock.now(), code)
    db.execute("UPDATE events SET programme = ?, updated = ? WHERE code = ?", row)


def note_use(db: Connection, code: str) -> None:
    """Starts anew the time for which the event is kept."""
    db.execute("UPDATE events SET used = ? WHERE code = ?", (clock.now(), code))


def add_entrant(db: Connection, code: str, account: int, name: str) -> None:
    row = (code, account, name)
    db.execute("INSERT INTO entrants (event_code, account, name) VALUES (?, ?, ?)", row)
    db.execute("UPDATE events SET updated = ? WHERE code = ?", (clock.now(), code))


def add_table(db: Connection, table: SavedTable, owner: Owner) -> None:
    """Stores an event's new table, and places its entrants there."""
    while not games.create(db, table, owner):
        table.code = codes.table_code()
    code = table.config.group
    db.execute("UPDATE games SET group_code = ? WHERE code = ?", (code, table.code))
    db.executemany(
        "UPDATE entrants SET table_code = ?, round = 0 WHERE event_code = ? AND account = ?",
        [(table.code, code, seat.account) for seat in table.seats],
    )


def add_round(db: Connection, code: str, tables: Sequence[SavedTable], owner: Owner) -> None:
    """Stores a new round's tables, and counts the round."""
    db.execute("UPDATE events SET deals = deals + 1 WHERE code = ?", (code,))
    for table in tables:
        add_table(db, table, owner)


def unfinished_tables(db: Connection, code: str) -> list[SavedTable]:
    rows = db.execute("SELECT code FROM games WHERE group_code = ? AND NOT finished", (code,))
    return [saved for (table,) in rows.fetchall() if (saved := games.find(db, table))]


def delete(db: Connection, code: str) -> None:
    db.execute("DELETE FROM events WHERE code = ?", (code,))


class Cleared(NamedTuple):
    code: str
    is_class: bool
    host: str
    entrants: int


def clear_unused(db: Connection, seconds: float, in_use: frozenset[str]) -> list[Cleared]:
    """Deletes and returns the events that nobody has used for `seconds` of uptime."""
    rows = db.execute(
        "SELECT used, code, is_class, name, (SELECT count(*) FROM entrants WHERE event_code = code)"
        " FROM events JOIN accounts ON id = host WHERE used < ?",
        (clock.now() - seconds,),
    )
    unused = [
        Cleared(code, *rest)
        for used, code, *rest in rows.fetchall()
        if code not in in_use and uptime.since(db, used) > seconds
    ]
    for cleared in unused:
        delete(db, cleared.code)
    return unused
