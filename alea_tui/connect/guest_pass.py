"""Where a bot with no SSH key keeps its way back to a seat."""

import sqlite3
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from alea.paths import data_dir

_MOST_GUESTS = 100  # at one time, of one bot at one server


class GuestPass:
    """A bot with no key is a guest. Its private code is kept here, to get the seat back with.

    SQLite serves as a lock that works everywhere and ends with the process: a second copy of the
    bot must not take the pass, and so the seat, of one that is still playing.
    """

    def __init__(self, whose: str) -> None:
        self._db = _first_free(sha256(whose.encode(errors="replace")).hexdigest()[:16])

    def read(self) -> str:
        return "".join(code for (code,) in self._db.execute("SELECT code FROM pass_v1"))

    def write(self, code: str) -> None:
        with suppress(sqlite3.Error), self._db:
            self._db.execute("REPLACE INTO pass_v1 (rowid, code) VALUES (1, ?)", (code,))

    def close(self) -> None:
        self._db.close()


def _first_free(name: str) -> sqlite3.Connection:
    folder = data_dir() / "passes"
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    for number in range(_MOST_GUESTS):
        with suppress(sqlite3.Error):
            return _locked(folder / f"{name}-{number}.db")
    return _locked(":memory:")  # The bot can still play, though not come back.


def _locked(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=0)
    try:
        db.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
            " CREATE TABLE IF NOT EXISTS pass_v1 (code TEXT NOT NULL); COMMIT"
        )
    except sqlite3.Error:
        db.close()
        raise
    return db
