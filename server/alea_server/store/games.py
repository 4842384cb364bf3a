"""Games: a sheet and a list of moves each."""

from collections.abc import Sequence
from sqlite3 import Connection
from time import time

import msgspec

from alea.protocol import Refusal
from alea_server.errors import RefusalError
from alea_server.store import ratings, tallies
from alea_server.store.owner import Owner
from alea_server.store.saved_table import Chair, Course, Sheet, Terms


def create(db: Connection, sheet: Sheet, owner: Owner) -> bool:
    """False if the code is taken."""
    row = (sheet.code, sheet.terms.game, _json(sheet.terms), owner.token)
    if not db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, '', 0, 0, ?)", row).rowcount:
        return False
    save(db, sheet, 0, ())
    return True


def save(db: Connection, sheet: Sheet, first: int, moves: Sequence[str]) -> None:
    """Stores the sheet, and the moves from number `first` on in place of any that were there."""
    code, course, now = sheet.code, sheet.course, time()
    finished = course.status == "over"
    if first == 0:  # The referee may be taking back the last move of a finished game.
        tallies.count(db, code, -1)
    db.execute(
        "UPDATE games SET course = ?, finished = ?, updated = ? WHERE code = ?",
        (_json(course), finished, now, code),
    )
    for seat, chair in enumerate(sheet.chairs):
        share = 1 / len(course.winners) if seat in course.winners else 0
        db.execute(
            # The account may have been deleted since the player sat down.
            "REPLACE INTO seats VALUES"
            " (?, ?, (SELECT id FROM accounts WHERE id = ?), ?, ?, ?, ?, ?, ?, ?)",
            (
                *(code, seat, chair.account, chair.name, chair.bot),
                *(chair.covered, chair.left_at, share, finished, now),
            ),
        )
    db.execute("DELETE FROM moves WHERE code = ? AND first >= ?", (code, first))
    if moves:
        db.execute("INSERT INTO moves VALUES (?, ?, ?)", (code, first, " ".join(moves)))
    if finished:
        tallies.count(db, code, +1)
    if finished and course.rated:
        ratings.rate(db, sheet)


def sheet_of(db: Connection, code: str) -> Sheet | None:
    row = db.execute("SELECT terms, course, updated FROM games WHERE code = ?", (code,)).fetchone()
    if row is None:
        return None
    seats = db.execute(
        "SELECT name, account, bot, covered, left_at FROM seats WHERE code = ? ORDER BY seat",
        (code,),
    )
    chairs = [Chair(name, who, bot, bool(covered), left) for name, who, bot, covered, left in seats]
    terms = msgspec.json.decode(row[0], type=Terms)
    return Sheet(code, terms, chairs, msgspec.json.decode(row[1], type=Course), row[2])


def moves_of(db: Connection, code: str) -> list[str]:
    rows = db.execute("SELECT moves FROM moves WHERE code = ? ORDER BY first", (code,))
    return [move for (moves,) in rows for move in moves.split()]


def claim(db: Connection, code: str, owner: Owner) -> tuple[Sheet, list[str]] | None:
    """An unfinished game, which from now on only this process plays."""
    db.execute("BEGIN IMMEDIATE")
    sheet = sheet_of(db, code)
    if sheet is None:
        return None
    if sheet.course.status == "over":
        raise RefusalError(Refusal.NOT_NOW, "That game is over.")
    if is_busy(db, code, owner):
        raise RefusalError(
            Refusal.BUSY, "That game is open in another window. Close it there first."
        )
    db.execute("UPDATE games SET owner = ? WHERE code = ?", (owner.token, code))
    return sheet, moves_of(db, code)


def release(db: Connection, code: str) -> None:
    db.execute("UPDATE games SET owner = NULL WHERE code = ?", (code,))


def is_busy(db: Connection, code: str, owner: Owner) -> bool:
    row = db.execute("SELECT owner FROM games WHERE code = ?", (code,)).fetchone()
    return row is not None and owner.is_another(row[0])


def delete(db: Connection, code: str) -> None:
    db.execute("DELETE FROM games WHERE code = ?", (code,))


def codes_of(db: Connection, account: int, finished: bool, skip: int, most: int) -> list[str]:
    """An account's games, the latest first."""
    rows = db.execute(
        "SELECT DISTINCT updated, code FROM seats WHERE account = ? AND finished = ?"
        " ORDER BY updated DESC, code DESC LIMIT ? OFFSET ?",
        (account, finished, most, skip),
    )
    return [code for _, code in rows]


def clear_abandoned(db: Connection, before: float, live: frozenset[str]) -> int:
    """Deletes games that nobody came back to. In a rated one, the first to walk out loses."""
    rows = db.execute("SELECT code FROM games WHERE NOT finished AND updated < ?", (before,))
    abandoned = {code for (code,) in rows} - live
    for code in abandoned:
        if (sheet := sheet_of(db, code)) and sheet.course.rated:
            ratings.rate(db, sheet)
        delete(db, code)
    return len(abandoned)


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()
