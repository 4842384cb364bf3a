"""What each entrant has earned in each game of an event or a class. It outlives the game."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from alea_server.table.saved_table import SavedTable

NO_GRADE = b"[0,null,null]"  # for a class's game, or one that the coach could not grade


class StoredResult(NamedTuple):
    entrant: int
    game_code: str
    deal: int  # which of all the event's rounds, from 1
    seat: int
    won: bool
    winners: int  # how many shared the win
    grade: bytes | None  # the coach's, as JSON, once it has been made

    @property
    def share(self) -> Fraction:
        return _share(self.won, self.winners)


@cache
def _share(won: bool, winners: int) -> Fraction:
    """A season has thousands of results and few shares, and a fraction is slow to make."""
    return Fraction(1, winners) if won else Fraction()


def record(db: Connection, saved: SavedTable) -> None:
    """Stores the results of a group's game that has just ended. Nobody gets a bot's win."""
    winners = saved.progress.winners
    for seat, holder in enumerate(saved.seats):
        is_finished_by_bot = holder.covered and seat in saved.progress.bot_moves
        has_won = seat in winners and not (saved.is_played_by_bots(seat) or is_finished_by_bot)
        db.execute(
            "INSERT OR IGNORE INTO results (entrant, game_code, deal, seat, won, winners, grade)"
            " SELECT id, ?, deals, ?, ?, ?, CASE WHEN is_class THEN ? END"
            " FROM entrants JOIN events ON code = event_code WHERE code = ? AND account = ?",
            (saved.code, seat, has_won, len(winners), NO_GRADE, saved.config.group, holder.account),
        )


def of_event(db: Connection, code: str, from_deal: int = 0) -> list[StoredResult]:
    """Returns the results of an event or a class, in the order of its rounds."""
    rows = db.execute(
        "SELECT entrant, game_code, deal, seat, won, winners, grade FROM entrants"
        " JOIN results ON entrant = id WHERE event_code = ? AND deal >= ?"
        " ORDER BY deal, game_code, seat",
        (code, from_deal),
    )
    return [StoredResult(*row) for row in rows]


def ungraded(db: Connection) -> list[tuple[str, str]]:
    """Returns the code of each game that waits for the coach, and its event's.

    The events take turns, so that a large one does not hold up a small one. In each the leaders'
    games come first, since their ties decide a final and a podium.
    """
    query = (
        "SELECT game_code, event_code FROM ("
        "  SELECT game_code, event_code,"
        "   max((SELECT total(1.0 * won / winners) FROM results WHERE entrant = id)) AS points"
        "  FROM results JOIN entrants ON id = entrant"
        "  WHERE grade IS NULL GROUP BY game_code, event_code"
        ") ORDER BY row_number() OVER (PARTITION BY event_code ORDER BY points DESC)"
    )
    return db.execute(query).fetchall()


def awaiting_grades(db: Connection, code: str) -> set[int]:
    """Returns the event's entrants who have a game that waits for the coach."""
    query = (
        "SELECT entrant FROM results JOIN entrants ON id = entrant"
        " WHERE grade IS NULL AND event_code = ?"
    )
    return {entrant for (entrant,) in db.execute(query, (code,))}


def keep_grades(db: Connection, game_code: str, grades: Mapping[int, bytes]) -> None:
    """Stores a game's grades, which are given by seat. Any other seat gets NO_GRADE."""
    update = "UPDATE results SET grade = ? WHERE game_code = ? AND grade IS NULL"
    rows = [(grade, game_code, seat) for seat, grade in grades.items()]
    db.executemany(f"{update} AND seat = ?", rows)
    db.execute(update, (NO_GRADE, game_code))


class Counts(NamedTuple):
    """These change whenever an event's results do."""

    results: int
    ungraded: int


def count(db: Connection, code: str) -> Counts:
    query = (
        "SELECT count(*), count(*) - count(grade) FROM entrants"
        " JOIN results ON entrant = id WHERE event_code = ?"
    )
    return Counts(*db.execute(query, (code,)).fetchone())
