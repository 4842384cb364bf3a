"""Which process is playing a stored game, and whether it still lives."""

import secrets
import sqlite3
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from time import time


class Owner:
    """Locks a file named by its token, which the system frees however the process ends."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder, self._name = folder, secrets.token_hex(8)
        self._undo = ExitStack()

    @cached_property
    def token(self) -> str:
        """Takes the lock, only now: most of the hub's work needs none."""
        own = self._folder / self._name
        self._undo.callback(_remove, own)
        self._undo.callback(_lock(own).close)
        for file in self._folder.iterdir():
            with suppress(OSError):
                # A young file may be one whose process is just about to lock it.
                if time() - file.stat().st_mtime > 60 and not _is_locked(file):
                    file.unlink()
        return self._name

    def is_another(self, token: str | None) -> bool:
        """Whether a token belongs to another process that is still running."""
        return token is not None and token != self._name and _is_locked(self._folder / token)

    def close(self) -> None:
        self._undo.close()


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _lock(file: Path) -> sqlite3.Connection:
    """With SQLite, as importing filelock would add a thirtieth to the time to a first table."""
    db = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    try:
        db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        db.close()
        raise
    return db


def _is_locked(file: Path) -> bool:
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=0)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error:  # A lock that cannot be tried may be held too.
        return True
    return False
