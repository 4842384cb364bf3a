"""Each account's try at each daily five. The columns `day` and `finished` hold dates' ordinals."""

from datetime import UTC, date, datetime, time
from sqlite3 import Connection

from alea.protocol import DAILY_PUZZLES, DailyRank
from alea.protocol.training import Unranked

BOARD = 10
# Two moments on one person's successive days can have a whole UTC date between them, but not two.
_LONGEST_STEP = 2

_ON_THE_BOARD = (
    "FROM dailies JOIN accounts ON id = account"
    f" WHERE day = ? AND length(marks) = {DAILY_PUZZLES} AND ranked AND guest_hash IS NULL"
)


def date_at(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def marks_of(db: Connection, account: int, day: date) -> tuple[bool, ...]:
    """Returns whether each answer that the account has given to a day's five was right."""
    query = "SELECT marks FROM dailies WHERE account = ? AND day = ?"
    (marks,) = db.execute(query, (account, day.toordinal())).fetchone() or ("",)
    return tuple(mark == "1" for mark in marks)


def begin(db: Connection, account: int, day: date, now: float, is_home: bool) -> None:
    """Starts a try, unless there is one, and settles for good whether it is ranked.

    On a server, a new account may be the second try of somebody who has seen the answers.
    """
    midnight = datetime.combine(day, time(), UTC).timestamp()
    db.execute(
        "INSERT OR IGNORE INTO dailies (account, day, marks, score, lost, began, ranked)"
        " SELECT id, ?, '', 0, 0, ?, ? OR created < ? FROM accounts WHERE id = ?",
        (day.toordinal(), now, is_home, midnight, account),
    )


def add(
    db: Connection, account: int, day: date, number: int, right: bool, lost: float, now: float
) -> bool:
    """Stores an answer. Returns False unless that puzzle, counted from 0, is the try's next."""
    finished = date_at(now).toordinal() if number == DAILY_PUZZLES - 1 else None
    changed = db.execute(
        "UPDATE dailies SET marks = marks || ?, score = score + ?, lost = lost + ?,"
        " finished = coalesce(finished, ?) WHERE account = ? AND day = ? AND length(marks) = ?",
        (int(right), int(right), lost, finished, account, day.toordinal(), number),
    )
    return bool(changed.rowcount)


def streak(db: Connection, account: int, until: date) -> int:
    """Counts the finished fives since two UTC dates in a row last passed without one."""
    length = 0
    later = until.toordinal()
    fives = db.execute(
        "SELECT day, finished FROM dailies WHERE account = ? AND day <= ? AND finished IS NOT NULL"
        " ORDER BY day DESC",
        (account, later),
    )
    for day, finished in fives:
        if later - finished > _LONGEST_STEP:
            break
        length = length + 1
        later = day
    return length


def board(db: Connection, account: int, day: date) -> tuple[tuple[DailyRank, ...], int, int]:
    """Returns the best, how many are ranked, and the account's place among them or else 0."""
    query = f"SELECT account, name, score, lost {_ON_THE_BOARD} ORDER BY score DESC, lost, began"
    rows = db.execute(query, (day.toordinal(),)).fetchall()
    place = next((place for place, row in enumerate(rows, 1) if row[0] == account), 0)
    return tuple(DailyRank(*row[1:]) for row in rows[:BOARD]), len(rows), place


def why_unranked(db: Connection, account: int, day: date) -> Unranked:
    """Returns "guest" or "new" if that keeps the account off the day's board, or else None."""
    found = db.execute(
        "SELECT CASE WHEN guest_hash IS NOT NULL THEN 'guest' WHEN NOT ranked THEN 'new' END"
        " FROM accounts LEFT JOIN dailies ON account = id AND day = ? WHERE id = ?",
        (day.toordinal(), account),
    ).fetchone()
    return found[0] if found else None


def merge(db: Connection, gone: int, kept: int) -> None:
    """Merges two accounts' tries.

    Of two on one day the first counts, and either keeps the streak.
    """
    both = {"gone": gone, "kept": kept}
    db.execute(
        "UPDATE dailies AS try SET finished = (SELECT max(finished) FROM dailies"
        " WHERE account IN (:gone, :kept) AND day = try.day) WHERE account IN (:gone, :kept)",
        both,
    )
    db.execute(
        "DELETE FROM dailies AS later WHERE account IN (:gone, :kept) AND account != (SELECT"
        " account FROM dailies WHERE account IN (:gone, :kept) AND day = later.day"
        " ORDER BY began, ranked DESC, account LIMIT 1)",
        both,
    )
    db.execute("UPDATE dailies SET account = :kept WHERE account = :gone", both)
