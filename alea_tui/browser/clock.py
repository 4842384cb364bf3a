"""The table's turn clock, for its own page and for any that lies over it."""

from time import monotonic
from typing import NamedTuple

from alea.client.table_view import TableView
from alea.client.turns import clock_reading
from alea.protocol.tables import CLOCKS


class TurnClock(NamedTuple):
    whose: str
    is_own: bool
    reading: str = ""
    seconds: float | None = None  # for the script to count down; a clock of days has none
    ends: float = 0  # tells one clock from the next, which may start from the same reading


def turn_clock(view: TableView | None) -> TurnClock | None:
    """Says whose clock runs, or only that it is the player's turn if none does."""
    if view is None:
        return None
    seconds = view.seconds_left(monotonic())
    if view.clock is None or seconds is None:
        return TurnClock("Your turn", is_own=True) if view.prompt else None
    is_own = view.clock.seat in view.mine
    return TurnClock(
        "Your turn" if is_own else view.names[view.clock.seat],
        is_own,
        clock_reading(seconds, short=True),
        round(seconds, 1) if seconds <= CLOCKS[-1] else None,
        view.clock.ends,
    )
