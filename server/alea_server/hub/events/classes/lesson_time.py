"""What a class's limit of minutes calls for, and when."""

from math import ceil, inf

from alea_server.store.classes import SavedClass

OVERTIME_SECONDS = 300  # for the last round, since a table that everybody has left never ends


def minutes_left(saved: SavedClass) -> int | None:
    """Returns the minutes of play to come, rounded up, or None if there is no limit."""
    if not saved.lesson.minutes or saved.lesson.status == "over":
        return None
    return max(0, ceil(_seconds_left(saved) / 60))


def must_call_last_round(saved: SavedClass) -> bool:
    return _seconds_left(saved) <= 0 and saved.lesson.is_running and not saved.lesson.last_round


def must_end(saved: SavedClass) -> bool:
    """Says whether the pupils' unfinished games have all had their last round, or its time."""
    if not saved.lesson.is_running:
        return False
    have_stopped = all(table.progress.is_time_up for table in saved.tables_in_play)
    return have_stopped or _seconds_left(saved) <= -OVERTIME_SECONDS


def next_look(saved: SavedClass) -> float:
    """Returns the seconds until something is due, or the minutes left change. Infinity is never."""
    if not (saved.lesson.minutes and saved.lesson.is_running):
        return inf
    if must_call_last_round(saved) or must_end(saved):
        return 0
    return _seconds_left(saved) % 60


def _seconds_left(saved: SavedClass) -> float:
    return 60 * saved.lesson.minutes - saved.played if saved.lesson.minutes else inf
