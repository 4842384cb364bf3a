"""When the server has run. Only that time counts towards an expiry, or a clock of days.

So the first start after a holiday or a restore takes nothing from those who could not come.
"""

from math import inf
from sqlite3 import Connection

from alea.protocol import DAY
from alea_server import clock

NOTE_SECONDS = 60
LONGEST_GAP = 150  # between two notes, past which the server was asleep or could not save


def note(db: Connection, is_start: bool = False) -> None:
    """Extends the latest run up to now. After a gap, it begins one and moves the deadlines on."""
    now = clock.now()
    # The clock may have been set back.
    db.execute("UPDATE runs SET began = min(began, ?), ended = ? WHERE ended > ?", (now, now, now))
    query = "SELECT rowid, ended FROM runs ORDER BY ended DESC, rowid DESC LIMIT 1"
    run, ended = db.execute(query).fetchone() or (None, now)
    if run and not is_start and now - ended <= LONGEST_GAP:
        db.execute("UPDATE runs SET ended = ? WHERE rowid = ?", (now, run))
    else:
        db.execute("INSERT INTO runs VALUES (?, ?)", (now, now))
        _postpone_deadlines(db, now - ended)


def _postpone_deadlines(db: Connection, seconds: float) -> None:
    """Moves every running clock of days on by the seconds that the server was down."""
    db.execute(
        "UPDATE games SET due = due + :seconds,"
        " progress = json_set(progress, '$.due', due + :seconds)"
        " WHERE due IS NOT NULL AND json_extract(progress, '$.turn') IS NOT NULL",
        {"seconds": seconds},
    )


def since(db: Connection, moment: float) -> float:
    """Returns the seconds that the server has run between a moment and the latest `note`."""
    query = "SELECT total(ended - max(began, :moment)) FROM runs WHERE ended > :moment"
    return float(db.execute(query, {"moment": moment}).fetchone()[0])


def until_now(db: Connection, moment: float) -> float:
    """Returns the seconds that the server has run since a moment, also after the latest `note`."""
    unnoted = clock.now() - max(moment, _latest_note(db))
    return since(db, moment) + min(max(0, unnoted), LONGEST_GAP)


def _latest_note(db: Connection) -> float:
    return float(db.execute("SELECT ifnull(max(ended), 0) FROM runs").fetchone()[0])


def expiry(db: Connection, used: float, days: float) -> float:
    """Returns when a thing goes if the server runs on and nobody uses it again, or 0 for never."""
    if days == inf:
        return 0
    return max(used, _latest_note(db)) + days * DAY - since(db, used)
