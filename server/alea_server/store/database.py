"""SQLite on a thread of its own."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from alea_server.errors import StoreError
from alea_server.store.owner import Owner
from alea_server.store.schema import migrate

log = logging.getLogger("alea")

P = ParamSpec("P")
T = TypeVar("T")

_PATIENCE_MS = 2000
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: "the database is locked by another program",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_NOTADB: "the file is no database: move it away, or restore a backup",
    sqlite3.SQLITE_CORRUPT: "the database is damaged: move it away, or restore a backup",
}


class Store:
    owner: Owner

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = ThreadPoolExecutor(1, "store")

    async def open(self) -> None:
        try:
            await asyncio.wrap_future(self._thread.submit(self._open))
            await self.run(migrate)
        except (OSError, sqlite3.Error, StoreError) as error:
            self._thread.shutdown(wait=False)
            raise StoreError(f"cannot open {self.path}: {_cause(error)}") from None

    def _open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Not touch(): closing any handle on the file would drop this process's locks on it.
        if not self.path.exists():
            self.path.touch(mode=0o600)
        self._db = sqlite3.connect(self.path, _PATIENCE_MS / 1000, isolation_level="IMMEDIATE")
        _use_wal(self._db)
        # With WAL, a commit then survives any crash of the process. A power cut may lose the
        # last few, but corrupts nothing.
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA foreign_keys = ON")
        self.owner = Owner(self.path.with_suffix(".owners"))
        self._failing = False

    async def run(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Runs a function as one transaction, after all those asked for before it."""
        work = self._thread.submit(self._transact, lambda: query(self._db, *args, **kwargs))
        return await asyncio.wrap_future(work)

    def _transact(self, work: Callable[[], T]) -> T:
        changes = self._db.total_changes
        try:
            with self._db:
                result = work()
        except (sqlite3.Error, OSError) as error:  # The owner's lock is a file.
            # Everybody queues for this thread, so only the first to meet a lock waits for it.
            self._db.execute("PRAGMA busy_timeout = 20")
            if not self._failing:
                log.error("the store is failing: %s", _cause(error))
            self._failing = True
            raise StoreError(_cause(error)) from error
        if self._failing and self._db.total_changes > changes:
            self._db.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
            log.info("the store works again")
            self._failing = False
        return result

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._close))
        self._thread.shutdown()

    def _close(self) -> None:
        self._db.close()
        self.owner.close()


def _use_wal(db: sqlite3.Connection) -> None:
    """SQLite does not wait for a lock here, and two copies of the app may start together."""
    for tries_left in reversed(range(40)):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.05)


def _cause(error: Exception) -> str:
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF) or str(error)
