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
from alea_server.store.damage import owners_of, quick_damage, way_out
from alea_server.store.owner import Owner
from alea_server.store.schema import migrate

log = logging.getLogger("alea")

P = ParamSpec("P")
T = TypeVar("T")

_PATIENCE_MS = 2000
_DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: "the database is locked by another program",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_NOTADB: "the file is no database",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
}


class Store:
    owner: Owner

    def __init__(self, path: Path, survive_power_cuts: bool = False) -> None:
        self.path, self._survive_power_cuts = path, survive_power_cuts
        self._being_made = path.with_suffix(".new")  # While this is there, empty is not damaged.
        self._thread = ThreadPoolExecutor(1, "store")
        self.trouble = ""  # why the last write failed, until one succeeds

    async def open(self) -> None:
        try:
            await asyncio.wrap_future(self._thread.submit(self._open))
            await self.run(migrate)
            self._being_made.unlink(missing_ok=True)
        except (OSError, sqlite3.Error, StoreError) as error:
            self._thread.shutdown(wait=False)
            is_damage = _code(error.__cause__ or error) in _DAMAGE
            advice = f". {way_out(self.path)}" if is_damage else ""
            raise StoreError(f"cannot open {self.path}: {_cause(error)}{advice}") from None

    def _refuse_damage(self) -> None:
        if not quick_damage(self.path) or self._being_made.exists():
            return
        # Another copy of the app may have finished making it since the first look.
        if damage := quick_damage(self.path):
            raise StoreError(f"{damage}. {way_out(self.path)}")

    def _open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._refuse_damage()
        if not self.path.exists():
            self._being_made.touch()
            self.path.touch(mode=0o600)
        self._db = sqlite3.connect(
            self.path, timeout=_PATIENCE_MS / 1000, isolation_level="IMMEDIATE"
        )
        _use_wal(self._db)
        # With WAL, a commit survives any crash of the process, and a power cut corrupts nothing.
        # But it may lose the last few, unless each waits for the disk.
        if self._survive_power_cuts:
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the drive's cache.
        else:
            self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA secure_delete = ON")  # A deleted name must not stay in the file.
        self.owner = Owner(owners_of(self.path))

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
            if not self.trouble:
                log.error("the store is failing: %s", _cause(error))
            self.trouble = _cause(error)
            raise StoreError(_cause(error)) from error
        if self.trouble and self._db.total_changes > changes:
            self._db.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
            log.info("the store works again")
            self.trouble = ""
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
            if _code(error) != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.05)


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: Exception) -> str:
    return _CAUSES.get(_code(error)) or str(error)
