"""What each entrant has earned in each game of an event or a class. It outlives the game."""

from fractions import Fraction
from sqlite3 import Connection
from typing import NamedTuple

from alea_server.table.saved_table import SavedTable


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
        return Fraction(1, self.winners) if self.won else Fraction()


def record(db: Connection, saved: SavedTable) -> None:
    """Stores the results of a group's game that has just ended. Nobody gets a bot's win."""
    winners = saved.progress.winners
    for seat, holder in enumerate(saved.seats):
        has_won = seat in winners and not saved.is_played_by_bots(seat)
        db.execute(
            "INSERT OR IGNORE INTO results (entrant, game_code, deal, seat, won, winners)"
            " SELECT id, ?, deals, ?, ?, ? FROM entrants JOIN events ON code = event_code"
            " WHERE code = ? AND account = ?",
            (saved.code, seat, has_won, len(winners), saved.config.group, holder.account),
        )


def of_event(db: Connection, code: str) -> list[StoredResult]:
    """Returns the results of an event or a class, in the order of its rounds."""
    rows = db.execute(
        "SELECT entrant, game_code, deal, seat, won, winners, grade FROM entrants"
        " JOIN results ON entrant = id WHERE event_code = ? ORDER BY deal, game_code, seat",
        (code,),
    )
    return [StoredResult(*row) for row in rows]
