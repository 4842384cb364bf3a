"""Which process is playing a stored game, and whether it still lives."""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from time import time


class Owner:
    """Holds a lock on a file named by its token, which the system frees however the process ends.

    The file is an empty SQLite database, since SQLite's locks work on every platform.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder = folder
        self.token = secrets.token_hex(8)
        self._lock = lock(folder / self.token)
        for file in folder.iterdir():
            with suppress(OSError):
                # A young file may be one whose process is just about to lock it.
                if time() - file.stat().st_mtime > 60 and not self._is_held(file.name):
                    file.unlink()

    def is_another(self, token: str | None) -> bool:
        """Whether a token belongs to another process that is still running."""
        return token is not None and token != self.token and self._is_held(token)

    def _is_held(self, token: str) -> bool:
        if not (self._folder / token).exists():
            return False
        try:
            with closing(sqlite3.connect(self._folder / token, timeout=0)) as probe:
                probe.execute("PRAGMA schema_version")
        except sqlite3.OperationalError:
            return True
        return False

    def close(self) -> None:
        self._lock.close()
        with suppress(OSError):
            (self._folder / self.token).unlink()


def lock(file: Path, patience: float = 5) -> sqlite3.Connection:
    """Holds a file until the result is closed. Raises sqlite3.Error if somebody else does."""
    db = sqlite3.connect(file, patience, isolation_level=None)
    try:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        db.close()
        raise
    return db
