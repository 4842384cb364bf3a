"""A server's files in its data folder, and copies of them."""

import sqlite3
from contextlib import AbstractContextManager, closing
from pathlib import Path

from filelock import FileLock, Timeout

from alea.errors import AleaError
from alea.files import PRIVATE, replacing, write_whole

DATABASE = "server.db"
HOST_KEY = "host_key"
ADMIN_ACCESS = "admin.json"
_LOCK = "server.lock"


def claim_folder(folder: Path) -> AbstractContextManager[object]:
    """Keeps other servers out, which would migrate and sweep this one's database."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    try:
        return FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise AleaError(
            f"a server is already running in {folder}: stop it, or set ALEA_HOME"
        ) from None


def back_up(folder: Path, target: Path) -> None:
    """Fills `target` so that a server can start from it. One that runs meanwhile is not held up."""
    if not (folder / DATABASE).exists():
        raise AleaError(f"no server has kept its files in {folder}: set ALEA_HOME as it has")
    # A log beside the copy would be read as part of it.
    if target.resolve() == folder.resolve() or (target / f"{DATABASE}-wal").exists():
        raise AleaError(f"a server has its own files in {target}: choose another folder")
    target.mkdir(0o700, parents=True, exist_ok=True)
    try:
        with (
            replacing(target / DATABASE, PRIVATE) as draft,
            closing(sqlite3.connect(folder / DATABASE)) as db,
            closing(sqlite3.connect(draft)) as to,
        ):
            db.backup(to)
    except sqlite3.Error as error:
        raise AleaError(f"cannot back up {folder / DATABASE} to {target}: {error}") from None
    write_whole(target / HOST_KEY, (folder / HOST_KEY).read_bytes(), PRIVATE)
