"""A server's files in its data folder."""

import sqlite3
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from alea.errors import AleaError

DATABASE = "server.db"
HOST_KEY = "host_key"
ADMIN_ACCESS = "admin.json"
_LOCK = "server.lock"


def claim_folder(folder: Path) -> AbstractContextManager[object]:
    """Keeps other servers out, which would migrate and sweep this one's database."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if not _is_held_by_first_release(folder / _LOCK):
        with suppress(Timeout):
            return FileLock(folder / _LOCK).acquire(blocking=False)
    raise AleaError(f"a server is already running in {folder}: stop it, or set ALEA_HOME")


def _is_held_by_first_release(lock: Path) -> bool:
    """1.0.0 locks the file as SQLite does, and may still run while its successor is installed."""
    try:
        with closing(sqlite3.connect(lock, timeout=0)) as db:
            db.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
