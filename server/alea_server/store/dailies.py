"""Each account's answers to the daily five. A day is a date's ordinal."""

from sqlite3 import Connection

from alea.protocol import DAILY_PUZZLES, DailyRank
from alea_server import clock

BOARD = 10

# A guest can have a new first try with every visit, and so is on no board.
_RANKED = (
    "FROM dailies JOIN accounts ON id = account"
    f" WHERE day = ? AND length(marks) = {DAILY_PUZZLES} AND guest_hash IS NULL"
)


def marks_of(db: Connection, account: int, day: int) -> tuple[bool, ...]:
    query = "SELECT marks FROM dailies WHERE account = ? AND day = ?"
    (marks,) = db.execute(query, (account, day)).fetchone() or ("",)
    return tuple(mark == "1" for mark in marks)


def add(db: Connection, account: int, day: int, number: int, right: bool, lost: float) -> bool:
    """False unless that puzzle, counted from 0, is the next one to be answered."""
    db.execute(
        "INSERT OR IGNORE INTO dailies VALUES (?, ?, '', 0, 0, ?)", (account, day, clock.now())
    )
    changed = db.execute(
        "UPDATE dailies SET marks = marks || :right, score = score + :right, lost = lost + :lost"
        " WHERE account = :account AND day = :day AND length(marks) = :number",
        {"right": int(right), "lost": lost, "account": account, "day": day, "number": number},
    )
    return bool(changed.rowcount)


def streak(db: Connection, account: int, today: int) -> int:
    """It lasts until the end of the day after the last one that was finished."""
    days = db.execute(
        "SELECT day FROM dailies WHERE account = ? AND day <= ? AND length(marks) = ?"
        " ORDER BY day DESC",
        (account, today, DAILY_PUZZLES),
    )
    length, later = 0, today
    for (day,) in days:
        if later - day > 1:
            break
        length, later = length + 1, day
    return length


def board(db: Connection, account: int, day: int) -> tuple[tuple[DailyRank, ...], int, int]:
    """The best, how many are ranked, and the account's place among them or else 0."""
    query = f"SELECT account, name, score, lost {_RANKED} ORDER BY score DESC, lost, began"
    rows = db.execute(query, (day,)).fetchall()
    place = next((place for place, row in enumerate(rows, 1) if row[0] == account), 0)
    return tuple(DailyRank(*row[1:]) for row in rows[:BOARD]), len(rows), place


def merge(db: Connection, gone: int, kept: int) -> None:
    """Of two tries at one day, the first counts."""
    db.execute(
        "DELETE FROM dailies AS later WHERE account IN (:gone, :kept) AND began > (SELECT"
        " min(began) FROM dailies WHERE account IN (:gone, :kept) AND day = later.day)",
        {"gone": gone, "kept": kept},
    )
    db.execute("UPDATE OR IGNORE dailies SET account = ? WHERE account = ?", (kept, gone))
