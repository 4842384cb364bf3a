"""The table's clocks in a few words, for its own heading and for that of any page over it."""

from time import monotonic

from alea.client.table_view import TableView
from alea.client.turns import clock_reading
from alea.protocol.tables import CLOCKS
from alea_tui.kit.grid import Span, fit
from alea_tui.kit.theme import Ink
from alea_tui.places.table_words import seconds_to_bell

_HURRY_UP = 10  # seconds
_LONGEST_NAME = 12


def turn_clock(view: TableView, is_narrow: bool, hides_turn: bool) -> Span:
    """Says whose clock runs. With `hides_turn`, nothing else tells the viewer of their turn."""
    seconds = view.seconds_left(monotonic())
    own_ink = Ink.CHOSEN if hides_turn else Ink.GOLD
    if view.clock is None or seconds is None:
        return "Your turn" if hides_turn and view.prompt else "", own_ink
    time = clock_reading(seconds, short=True)
    if is_narrow:
        time = time.removesuffix(" left")
    if view.clock.seat not in view.mine:
        return f"{fit(view.names[view.clock.seat], _LONGEST_NAME)}: {time}", Ink.TEXT
    if seconds <= _HURRY_UP:
        return f"Your turn: only {time}!", Ink.BAD
    return f"Your turn: {time}", own_ink


def next_tick(view: TableView) -> float | None:
    """Returns the seconds until a clock reads differently, or None if none is running."""
    if seconds := view.seconds_left(monotonic()):
        step = 60 if seconds > CLOCKS[-1] else 1
        return seconds % step or step
    if (seconds := seconds_to_bell(view)) and not view.table.paused:
        return seconds % 60 or 60
    return None
