"""Where a bot with no SSH key keeps its way back to a seat."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from alea.paths import data_dir

_MOST_GUESTS = 100  # at one time, of one bot at one server


class GuestPass:
    """Keeps the private code with which a bot with no key, a guest, gets its seat back.

    The pass is locked while it is open: a second copy of the bot must not take the pass, and so
    the seat, of one that is still playing.
    """

    def __init__(self, whose: str) -> None:
        name = sha256(whose.encode(errors="replace")).hexdigest()[:16]
        self._db, self._held = _first_free(name)

    def read(self) -> str:
        return "".join(code for (code,) in self._db.execute("SELECT code FROM pass_v1"))

    def write(self, code: str) -> None:
        with suppress(sqlite3.Error), self._db:
            self._db.execute("REPLACE INTO pass_v1 (rowid, code) VALUES (1, ?)", (code,))

    def close(self) -> None:
        self._held.close()


def _first_free(name: str) -> tuple[sqlite3.Connection, ExitStack]:
    """Returns the first pass of this name that nobody holds, and what closes and unlocks it."""
    folder = data_dir() / "passes"
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    for number in range(_MOST_GUESTS):
        with suppress(OSError, sqlite3.Error), ExitStack() as held:
            held.enter_context(FileLock(folder / f"{name}-{number}.lock", timeout=0))
            return _open(folder / f"{name}-{number}.db", held), held.pop_all()
    held = ExitStack()
    return _open(":memory:", held), held  # The bot can still play, though not come back.


def _open(path: Path | str, held: ExitStack) -> sqlite3.Connection:
    db = held.enter_context(closing(sqlite3.connect(path, timeout=0)))
    db.execute("CREATE TABLE IF NOT EXISTS pass_v1 (code TEXT NOT NULL)")
    return db
