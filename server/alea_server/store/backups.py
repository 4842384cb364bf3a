"""The backups that nobody asks for: one before each migration, and one a day after a check."""

import asyncio
import errno
import logging
import shutil
import sqlite3
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import NamedTuple

from alea.files import DRAFT_SUFFIX, PRIVATE, replacing, write_whole
from alea.protocol import BACKUP_DAYS, DAY
from alea_server import clock
from alea_server.errors import StoreError
from alea_server.store.copies import backups_of, copy_into, dated, dated_copies, time_of
from alea_server.store.damage import connect, deep_damage, recovery_advice
from alea_server.store.failures import cause_of

log = logging.getLogger("alea")

ROUND_SECONDS = 60
_SECONDS_AFTER_FAILURE = 3600
_ROOM_FOR_PLAY = 20_000_000  # A daily backup leaves so many bytes free, or is not made.


class Check(NamedTuple):
    at: float
    damage: str  # empty if the database is whole


class Backups:
    def __init__(self, database: Path, companions: Sequence[Path]) -> None:
        """Each of the `companions` is copied beside every backup."""
        self._database = database
        self._companions = companions
        self.folder = backups_of(database)
        self.last_check: Check | None = None
        self.failure = ""  # why the last try made no backup

    @property
    def last_backup(self) -> float | None:
        copies = self._copies()
        return time_of(copies[0]) if copies else None

    def _copies(self) -> list[Path]:
        """Returns the automatic backups, the latest first."""
        return dated_copies(self.folder / self._database.name)

    def make_before_migration(self, db: sqlite3.Connection) -> None:
        """Makes a backup, unchecked: even a damaged one is the way back to the earlier release."""
        try:
            log.info("upgrading the database, after a backup to %s", self._copy(db))
        except (OSError, sqlite3.Error) as error:
            problem = f"it needs an upgrade, but no backup can be made in {self.folder} first"
            raise StoreError(f"{problem}: {cause_of(error)}") from None

    @asynccontextmanager
    async def daily(self, checks_at_once: bool) -> AsyncIterator[None]:
        """Makes the daily backups meanwhile, on a thread that no move waits for."""
        stop = threading.Event()
        thread = threading.Thread(target=self._work, args=(stop, checks_at_once), name="backups")
        thread.start()
        try:
            yield
        finally:
            stop.set()
            await asyncio.to_thread(thread.join)

    def _work(self, stop: threading.Event, checks_at_once: bool) -> None:
        """Checks and backs up whenever that is due, until `stop` is set. It notes any failure."""
        while True:
            must_check = bool(self.last_check.damage) if self.last_check else checks_at_once
            try:
                self.failure = self._do_what_is_due(stop, must_check)
            except (OSError, sqlite3.Error) as error:
                if stop.is_set():  # The check was interrupted.
                    return
                self.failure = cause_of(error)
                log.error("cannot back up %s: %s", self._database, self.failure)
            except Exception as error:
                self.failure = repr(error)
                log.exception("backing up %s failed", self._database)
            if stop.wait(_SECONDS_AFTER_FAILURE if self.failure else ROUND_SECONDS):
                return

    def _do_what_is_due(self, stop: threading.Event, must_check: bool) -> str:
        """Checks, backs up and prunes as is due. On damage it only returns what is wrong."""
        # A backup from the future was made by a wrong clock, and says nothing.
        ages = (clock.now() - time_of(c) for c in self._copies())
        is_due = not any(abs(age) < DAY for age in ages)
        if is_due or must_check:
            with closing(connect(self._database, "mode=ro")) as db:
                db.set_progress_handler(stop.is_set, 100_000)
                if damage := self._check(db):
                    return f"{self._database}: {damage}. {recovery_advice(self._database)}"
                if is_due:
                    self._make_room()
                    self._copy(db)
        self._remove_old()
        return ""

    def _check(self, db: sqlite3.Connection) -> str:
        """Checks the whole database, logs the finding, and returns the damage or ""."""
        path = self._database
        self.last_check = Check(clock.now(), damage := deep_damage(db))
        if damage:
            log.error("checked %s: %s. Stop Alea. %s.", path, damage, recovery_advice(path))
        else:
            log.debug("checked %s: it is whole", path)
        return damage

    def _make_room(self) -> None:
        """Gives up the oldest backups if that is enough, but never the latest."""
        needed = self._database.stat().st_size + _ROOM_FOR_PLAY
        lacking = needed - shutil.disk_usage(self._database.parent).free
        given_up = []
        earlier = self._copies()[1:]
        while lacking > 0:
            if not earlier:
                raise OSError(errno.ENOSPC, "no room")
            given_up.append(earlier.pop())
            lacking -= given_up[-1].stat().st_size
        for backup in given_up:
            log.warning("removing %s early: the disk is nearly full", backup)
            self._remove(backup)

    def _copy(self, db: sqlite3.Connection) -> Path:
        """Writes a dated backup with its companions, and returns its path."""
        self.folder.mkdir(0o700, exist_ok=True)
        backup = dated(self.folder / self._database.name, clock.now())
        with replacing(backup, PRIVATE) as draft, copy_into(draft, db):
            for file in self._companions:
                write_whole(self.folder / (file.name + backup.suffix), file.read_bytes(), PRIVATE)
        return backup

    def _remove(self, backup: Path) -> None:
        backup.unlink(missing_ok=True)
        for file in self._companions:
            (self.folder / (file.name + backup.suffix)).unlink(missing_ok=True)

    def _remove_old(self) -> None:
        """Removes old backups and drafts. The latest seven stay, so that a holiday costs none."""
        now = clock.now()
        for backup in self._copies()[BACKUP_DAYS:]:
            if time_of(backup) < now - BACKUP_DAYS * DAY:
                self._remove(backup)
        for draft in self.folder.glob(f"*{DRAFT_SUFFIX}"):  # left by a process that was killed
            if draft.stat().st_mtime < now - DAY:
                draft.unlink(missing_ok=True)
