"""Where it is a player's turn, in games by correspondence."""

from collections.abc import Iterable
from math import ceil

from alea.client.phrases import rivals, title
from alea.protocol import DAY, SavedGame, TableInfo
from alea.protocol.tables import CLOCKS
from alea.text import counted


def your_turns(games: Iterable[SavedGame]) -> list[SavedGame]:
    """The most urgent first."""
    waiting = (game for game in games if game.table.turn in game.mine)
    return sorted(waiting, key=lambda game: game.table.due)


def time_left(seconds: float) -> str:
    """Rounded down, so that nobody counts on more than there is."""
    for unit, length, least in (("day", DAY, 2), ("hour", 3600, 2), ("minute", 60, 1)):
        if seconds >= least * length:
            return f"{counted(int(seconds // length), unit)} left"
    return "under a minute left"


def clock_reading(seconds: float, short: bool = False) -> str:
    """Reads a running clock. It counts single seconds only where a live table's clock could."""
    if seconds > CLOCKS[-1]:
        return time_left(seconds)
    return f"{ceil(seconds)} s left" if short else f"{counted(ceil(seconds), 'second')} left"


def your_turn_at(table: TableInfo) -> str:
    against = rivals(table, [table.turn])
    return f"It is your turn against {against} at {title(table)}, table {table.code}"


def whose_turn(saved: SavedGame, now: float) -> str:
    """Empty unless a clock is running. `now` is in seconds since 1970."""
    table = saved.table
    if table.turn is None:
        return ""
    left = time_left(table.due - now)
    if table.turn in saved.mine:
        return f"your turn against {rivals(table, saved.mine)}, {left}"
    return f"{table.seats[table.turn].name}'s turn, {left}"
