"""When the server has run. Only that time counts towards anything's expiry.

So nothing goes at the first start after a holiday or a restore, before its owner could come back.
"""

from math import inf
from sqlite3 import Connection

from alea.protocol import DAY
from alea_server import clock


def note(db: Connection, run: int | None, longest_gap: float) -> int:
    """Extends a run up to now, or begins one after a gap such as a sleep. Returns its number."""
    now = clock.now()
    # The clock may have been set back.
    db.execute("UPDATE runs SET began = min(began, ?), ended = ? WHERE ended > ?", (now, now, now))
    extend = "UPDATE runs SET ended = ? WHERE rowid = ? AND ended >= ?"
    if run and db.execute(extend, (now, run, now - longest_gap)).rowcount:
        return run
    return db.execute("INSERT INTO runs VALUES (?, ?)", (now, now)).lastrowid or 0


def since(db: Connection, moment: float) -> float:
    """Returns the seconds that the server has run between a moment and the latest `note`."""
    query = "SELECT total(ended - max(began, :moment)) FROM runs WHERE ended > :moment"
    return float(db.execute(query, {"moment": moment}).fetchone()[0])


def expiry(db: Connection, used: float, days: float) -> float:
    """Returns when a thing goes if the server runs on and nobody uses it again, or 0 for never."""
    if days == inf:
        return 0
    noted: float = db.execute("SELECT ifnull(max(ended), 0) FROM runs").fetchone()[0]
    return max(used, noted) + days * DAY - since(db, used)
