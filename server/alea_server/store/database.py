"""SQLite on a thread of its own."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from alea_server.errors import StoreError
from alea_server.store.backups import Backups
from alea_server.store.commits import Commits, Job, Outcome
from alea_server.store.damage import owners_of, quick_damage, recovery_advice
from alea_server.store.failures import cause_of, code_of
from alea_server.store.owner import Owner
from alea_server.store.schema import STEPS, migrate, version_of

P = ParamSpec("P")
T = TypeVar("T")

ERASE_AGAIN_SECONDS = 1
_DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


class _Query(NamedTuple):
    job: Job
    answer: asyncio.Future[Any]


class Store:
    owner: Owner

    def __init__(
        self, path: Path, survive_power_cuts: bool = True, backed_up_with: Sequence[Path] = ()
    ) -> None:
        self.path = path
        self._survive_power_cuts = survive_power_cuts
        self.backups = Backups(path, backed_up_with)
        self._being_made = path.with_suffix(".new")  # While this is there, empty is not damaged.
        self._thread = ThreadPoolExecutor(1, "store")
        self._opened = ExitStack()
        self._waiting: deque[_Query] = deque()
        self._is_thread_called = False  # to the queries that are waiting
        self._is_closed = False
        self._erasing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Opens or makes the database, and migrates it. Raises StoreError, with any remedy."""
        try:
            await self._on_thread(self._open)
            await self.run(migrate)
            self._being_made.unlink(missing_ok=True)
        except (OSError, sqlite3.Error, StoreError) as error:
            await self.close()
            is_damage = code_of(error.__cause__ or error) in _DAMAGE
            advice = f". {recovery_advice(self.path)}" if is_damage else ""
            raise StoreError(f"cannot open {self.path}: {cause_of(error)}{advice}") from None

    def _refuse_damage(self) -> None:
        """Raises StoreError if the file is damaged, and not merely still being made."""
        if not quick_damage(self.path) or self._being_made.exists():
            return
        # Another copy of the app may have finished making it since the first look.
        if damage := quick_damage(self.path):
            raise StoreError(f"{damage}. {recovery_advice(self.path)}")

    def _open(self) -> None:
        """Connects on the store's thread, and makes a backup if a migration is to follow."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._refuse_damage()
        if not self.path.exists():
            self._being_made.touch()
            self.path.touch(mode=0o600)
        self._db = sqlite3.connect(self.path, isolation_level="IMMEDIATE")
        self._opened.callback(self._db.close)
        self._commits = Commits(self._db)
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
        self._db.execute("PRAGMA temp_store = MEMORY")  # Savepoints would spill into a file.
        self.owner = Owner(owners_of(self.path))
        self._opened.callback(self.owner.close)
        version = version_of(self._db)
        is_new = version == 0
        if not is_new and version < len(STEPS):
            self.backups.make_before_migration(self._db)

    @property
    def trouble(self) -> str:
        """Returns why the last write failed, or "" once one has succeeded."""
        return self._commits.trouble

    async def run(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Runs a function whole or not at all, after all those asked for before it.

        If a commit that it shares with others fails, it is undone and called once more.
        """
        if self._is_closed:
            raise RuntimeError("the store is closed")
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = loop.create_future()
        self._waiting.append(_Query(lambda: query(self._db, *args, **kwargs), answer))
        if not self._is_thread_called:
            self._is_thread_called = True
            # All that this turn of the loop asks for goes together.
            loop.call_soon(self._thread.submit, self._run_waiting, loop)
        return await answer

    def _run_waiting(self, loop: asyncio.AbstractEventLoop) -> None:
        """Runs all the waiting queries that have not been cancelled, and answers them at once."""
        self._is_thread_called = False
        waiting = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if wanted := [query for query in waiting if not query.answer.cancelled()]:
            outcomes = self._commits.run_together([query.job for query in wanted])
            loop.call_soon_threadsafe(_answer, wanted, outcomes)

    async def _on_thread(self, work: Callable[[], T]) -> T:
        """Does work on the store's thread, after the queries that are waiting."""
        self._thread.submit(self._run_waiting, asyncio.get_running_loop())
        return await asyncio.wrap_future(self._thread.submit(work))

    async def erase_deleted(self) -> None:
        """Takes what was deleted out of the write-ahead log: now, or once no reader is open."""
        if not await self._on_thread(self._commits.empty_log):
            if self._erasing:
                self._erasing.cancel()
            self._erasing = asyncio.create_task(self._erase_later())

    async def _erase_later(self) -> None:
        while True:
            await asyncio.sleep(ERASE_AGAIN_SECONDS)
            if await self._on_thread(self._commits.empty_log):
                return

    async def close(self) -> None:
        self._is_closed = True
        if self._erasing:
            self._erasing.cancel()
        await self._on_thread(self._opened.close)
        self._thread.shutdown()


def _answer(queries: list[_Query], outcomes: list[Outcome]) -> None:
    for query, outcome in zip(queries, outcomes, strict=True):
        if query.answer.cancelled():
            continue
        if outcome.error:
            query.answer.set_exception(outcome.error)
        else:
            query.answer.set_result(outcome.result)


def _use_wal(db: sqlite3.Connection) -> None:
    """Turns on the write-ahead log, with retries: SQLite waits for no other process's lock here."""
    for tries_left in reversed(range(40)):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.05)
