"""Accounts, with their keys, names and settings. A guest's has a code in place of a key."""

import hashlib
import json
import secrets
from itertools import chain, count
from sqlite3 import Connection

from alea.protocol import Refusal
from alea.text import quoted
from alea_server import clock
from alea_server.errors import RefusalError
from alea_server.store import (
    challenges,
    dailies,
    decks,
    games,
    packs,
    programmes,
    ratings,
    tallies,
    uptime,
)
from alea_server.store.commits import lock_for_writing
from alea_server.store.games import OUTSIDE_CLASSES
from alea_server.table.member import Account, Membership
from alea_server.words import codes, names

_HOLDINGS = (
    "tallies.account",
    "seats.account",
    "ratings.account",
    "dailies.account",
    "puzzles.account",
    "finished_lessons.account",
    "packs.account",
    "challenges.sender",
    "events.host",
    "entrants.account",
)
IS_EMPTY = " AND ".join(
    f"NOT EXISTS (SELECT 1 FROM {column.partition('.')[0]} WHERE {column} = accounts.id)"
    for column in _HOLDINGS
)
_MAY_EXPIRE = f"membership != '{Membership.INVITED}'"  # An invitation is for good.
_RENAME_SEATS = f"UPDATE seats SET name = ? WHERE account = ? AND {OUTSIDE_CLASSES}"


def get(db: Connection, account: int) -> Account:
    found = _find(db, "id = ?", account)
    if found is None:
        raise RefusalError(Refusal.NO_PLAYER, "That account is gone.")
    return found


def named(db: Connection, name: str) -> Account:
    """Returns the account whose name looks like this one. Raises RefusalError if there is none."""
    found = _find(db, "skeleton = ?", names.skeleton(name[:100]))
    if found is None:
        raise RefusalError(Refusal.NO_PLAYER, f"Nobody here is called {quoted(name)}.")
    return found


def with_guest_code(db: Connection, code: str) -> Account | None:
    return _find(db, "guest_hash = ?", hash_of(code))


def returning_guest(db: Connection, code: str) -> Account:
    """Returns the account of a guest's code, and notes its visit. Raises RefusalError."""
    found = with_guest_code(db, code)
    if found is None:
        raise RefusalError(Refusal.NO_PLAYER, "That account is gone.")
    note_visit(db, found.id)
    return found


def with_key(db: Connection, fingerprint: str) -> Account | None:
    return _find(db, "id = (SELECT account FROM keys WHERE fingerprint = ?)", fingerprint)


def for_key(db: Connection, fingerprint: str, name: str) -> Account:
    """Returns the key's account, which is made now if this is its first visit."""
    if known := with_key(db, fingerprint):
        return known
    lock_for_writing(db)
    if known := with_key(db, fingerprint):  # Another process was quicker.
        return known
    account = _create(db, name, None)
    db.execute("INSERT INTO keys VALUES (?, ?)", (fingerprint, account.id))
    return account


def new_guest(db: Connection, code: str, name: str) -> Account:
    return _create(db, name, hash_of(code))


def _create(db: Connection, wanted: str, guest_hash: str | None) -> Account:
    """Makes an account with a free name like the one wanted. A key may take a lapsed name."""
    if guest_hash is None:
        _free_if_lapsed(db, names.tidied(wanted))
    name = _free_name_like(db, names.tidied(wanted))
    row = db.execute(
        "INSERT INTO accounts (name, skeleton, guest_hash, seen, created) VALUES (?, ?, ?, ?, ?)",
        (name, names.skeleton(name), guest_hash, clock.now(), clock.now()),
    )
    return get(db, row.lastrowid or 0)


def _free_name_like(db: Connection, wanted: str) -> str:
    """Returns the name wanted, with a number after it if it is taken or reserved."""
    # Random numbers after the first few, or the thousandth "root" would take a thousand tries.
    numbers = chain(range(1, 10), (10 + secrets.randbelow(10 * 2**n) for n in count(3)))
    candidates = (names.numbered(wanted, number) for number in numbers)
    return next(
        name for name in candidates if not names.is_reserved(name) and not _holder(db, name)
    )


def _free_if_lapsed(db: Connection, name: str) -> None:
    """Frees a name that has lapsed, by giving its holder that name with a number."""
    if holder := _find(db, "skeleton = ? AND lapsed", names.skeleton(name)):
        rename(db, holder.id, _free_name_like(db, holder.name))


def lapse_names(db: Connection, seconds: float, online: frozenset[int]) -> None:
    """Marks the names of long-absent keys as lapsed, so that others may take them.

    A key holds its name for `seconds`, and as long again for each finished game or daily.
    """
    # `spans` keeps the last count, so the games of the absent are not counted again each hour.
    # Left to itself, SQLite would go through every key's account, by the index of guest_hash.
    now = clock.now()
    rows = db.execute(
        "SELECT id, seen, 1"
        " + (SELECT count(*) FROM seats WHERE account = id AND finished = 1 AND NOT covered)"
        " + (SELECT count(*) FROM dailies WHERE account = id)"
        " FROM accounts INDEXED BY names_held WHERE guest_hash IS NULL AND NOT lapsed"
        " AND seen < :now - :span AND seen < :now - :span * spans",
        {"now": now, "span": seconds},
    )
    absent = [
        (spans, uptime.since(db, seen) > seconds * spans, account)
        for account, seen, spans in rows
        if account not in online
    ]
    db.executemany("UPDATE accounts SET spans = ?, lapsed = ? WHERE id = ?", absent)


def note_visit(db: Connection, account: int) -> None:
    """Starts anew the time for which the account and its name are kept."""
    db.execute("UPDATE accounts SET lapsed = 0, seen = ? WHERE id = ?", (clock.now(), account))


def note_visit_of_key(db: Connection, fingerprint: str) -> None:
    if account := with_key(db, fingerprint):
        note_visit(db, account.id)


def rename(db: Connection, account: int, name: str) -> Account:
    """Renames an account and its seats. Raises RefusalError if the name is unfit or taken."""
    name = names.checked(name)
    if _holder(db, name) != account:
        _free_if_lapsed(db, name)
    if _holder(db, name) not in (None, account):
        raise RefusalError(
            Refusal.NAME_TAKEN, f"Somebody has the name {name}, or one that looks like it."
        )
    db.execute(
        "UPDATE accounts SET name = ?, skeleton = ? WHERE id = ?",
        (name, names.skeleton(name), account),
    )
    db.execute(_RENAME_SEATS, (name, account))
    return get(db, account)


def remember(db: Connection, account: int, settings: str) -> Account:
    db.execute("UPDATE accounts SET settings = ? WHERE id = ?", (settings, account))
    return get(db, account)


def mute(db: Connection, account: int, muted: int, on: bool) -> Account:
    add = "INSERT OR IGNORE INTO mutes VALUES (?, ?)"
    remove = "DELETE FROM mutes WHERE account = ? AND muted = ?"
    db.execute(add if on else remove, (account, muted))
    challenges.hide_muted(db, account)
    return get(db, account)


def keys_of(db: Connection, account: int) -> list[str]:
    return [
        key for (key,) in db.execute("SELECT fingerprint FROM keys WHERE account = ?", (account,))
    ]


def replace_key(db: Connection, old: str, new: str) -> None:
    db.execute("UPDATE keys SET fingerprint = ? WHERE fingerprint = ?", (new, old))


def use_up_key(db: Connection, fingerprint: str) -> bool:
    """Deletes a key. Returns False if no account has it."""
    return bool(db.execute("DELETE FROM keys WHERE fingerprint = ?", (fingerprint,)).rowcount)


def has_unfinished_game(db: Connection, fingerprint: str | None, guest_code: str) -> bool:
    query = (
        "SELECT 1 FROM seats WHERE finished = 0 AND account IN"
        " (SELECT account FROM keys WHERE fingerprint = ?"
        "  UNION SELECT id FROM accounts WHERE guest_hash = ?)"
    )
    return bool(db.execute(query, (fingerprint, hash_of(guest_code))).fetchone())


def merge(db: Connection, gone: int, kept: int) -> Account:
    """Gives one account's keys and games to another, which keeps its own name."""
    opposed = db.execute(
        "SELECT code FROM seats a JOIN seats b USING (code)"
        " WHERE a.account = ? AND b.account = ? AND a.finished = 0 AND a.bot = b.bot",
        (gone, kept),
    ).fetchone()
    if opposed:
        raise RefusalError(
            Refusal.BUSY, f"Both accounts have a seat at table {opposed[0]}: finish there."
        )
    name = get(db, kept).name
    db.execute(_RENAME_SEATS, (name, gone))
    ratings.merge(db, gone, kept)
    programmes.merge(db, gone, kept)
    for table in (
        "keys",
        "seats",
        "met",
        "mutes",
        "packs",
        "entrants",
        "chat",
        "event_chat",
        "missed",
        "finished_lessons",
    ):
        db.execute(f"UPDATE OR IGNORE {table} SET account = ? WHERE account = ?", (kept, gone))
    db.execute("UPDATE events SET host = ? WHERE host = ?", (kept, gone))
    db.execute("UPDATE OR IGNORE mutes SET muted = ? WHERE muted = ?", (kept, gone))
    db.execute("DELETE FROM mutes WHERE account = ? AND muted = ?", (kept, kept))
    challenges.merge(db, gone, kept)
    tallies.merge(db, gone, kept)
    dailies.merge(db, gone, kept)
    decks.merge(db, gone, kept, clock.now())
    oldest = "SELECT min(created) FROM accounts WHERE id IN (?, ?)"
    db.execute(f"UPDATE accounts SET created = ({oldest}) WHERE id = ?", (gone, kept, kept))
    _merge_membership(db, gone, kept)
    db.execute("DELETE FROM accounts WHERE id = ?", (gone,))
    note_visit(db, kept)
    if keys_of(db, kept):
        db.execute("UPDATE accounts SET guest_hash = NULL WHERE id = ?", (kept,))
    return get(db, kept)


def _merge_membership(db: Connection, gone: int, kept: int) -> None:
    """Gives the kept account the other's admission, unless its own is as good."""
    other = get(db, gone)
    if other.is_admitted and get(db, kept).membership != Membership.INVITED:
        db.execute(
            "UPDATE accounts SET (membership, invitation) ="
            " (SELECT membership, invitation FROM accounts WHERE id = ?) WHERE id = ?",
            (gone, kept),
        )


def delete(db: Connection, account: int) -> None:
    """Deletes an account and its games. A game that is somebody else's too only loses the name."""
    for code in games.awaited_by(db, account):
        if saved := games.find(db, code):
            saved.withdraw(account)
            if any(holder.account for holder in saved.seats):
                games.save_seats(db, saved)
    db.execute(
        "DELETE FROM games WHERE code IN (SELECT code FROM seats mine WHERE account = :id"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE code = mine.code AND account != :id))",
        {"id": account},
    )
    db.execute("UPDATE seats SET name = ? WHERE account = ?", (names.DELETED, account))
    db.execute("DELETE FROM accounts WHERE id = ?", (account,))


def note_departure(db: Connection, account: int) -> None:
    """Notes a visit's end. A guest who has nothing is deleted, which frees the name at once."""
    note_visit(db, account)
    query = f"DELETE FROM accounts WHERE id = ? AND guest_hash IS NOT NULL AND {IS_EMPTY}"
    db.execute(f"{query} AND {_MAY_EXPIRE}", (account,))


def clear_absent(db: Connection, seconds: float, online: frozenset[int]) -> list[Account]:
    """Deletes and returns the absent who are empty, or are guests in no game and no class.

    A guest's ladder game goes with the rating that it is for.
    """
    rows = db.execute(
        f"SELECT id, seen FROM accounts WHERE seen < ? AND {_MAY_EXPIRE}"
        f" AND ({IS_EMPTY} OR guest_hash IS NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM seats JOIN games USING (code)"
        f"  WHERE account = accounts.id AND seats.finished = 0 AND NOT {games.IS_STAKED})"
        " AND NOT EXISTS (SELECT 1 FROM entrants WHERE account = accounts.id))",
        (clock.now() - seconds,),
    )
    absent = [
        get(db, account)
        for account, seen in rows.fetchall()
        if account not in online and uptime.since(db, seen) > seconds
    ]
    for account in absent:
        delete(db, account.id)
    return absent


def _find(db: Connection, where: str, value: object) -> Account | None:
    """Returns the account that meets an SQL condition with one parameter, or None."""
    columns = f"id, name, guest_hash IS NOT NULL, settings, {IS_EMPTY}, membership"
    query = f"SELECT {columns} FROM accounts WHERE {where}"
    if (row := db.execute(query, (value,)).fetchone()) is None:
        return None
    account, name, guest, settings, is_empty, membership = row
    mutes = db.execute("SELECT muted FROM mutes WHERE account = ?", (account,))
    muted = frozenset(other for (other,) in mutes)
    uploads = packs.names_of(db, account)
    return Account(
        account,
        name,
        bool(guest),
        json.loads(settings),
        muted,
        uploads,
        bool(is_empty),
        Membership(membership),
    )


def _holder(db: Connection, name: str) -> int | None:
    """Returns the id of the account whose name looks like this one, if any."""
    found = _find(db, "skeleton = ?", names.skeleton(name))
    return found.id if found else None


def hash_of(code: str) -> str:
    return hashlib.sha256(codes.normal(code).encode()).hexdigest()
