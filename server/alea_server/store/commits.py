"""Runs the queries that are waiting in one transaction, so that one sync of the disk serves all."""

import logging
import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple

from alea_server.errors import StoreError
from alea_server.store.failures import cause_of

log = logging.getLogger("alea")

PATIENCE_MS = 2000  # with another program's lock
_PATIENCE_IN_TROUBLE_MS = 20
_STORE_FAILURES = (sqlite3.Error, OSError)  # The owner's lock is a file.


Job = Callable[[], Any]


class Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


class Commits:
    """This runs jobs in shared transactions. Call its methods only on the store's thread."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.trouble = ""  # why the last write failed, until one succeeds
        self._set_lock_timeout()

    def run_together(self, jobs: list[Job]) -> list[Outcome]:
        """Runs jobs in one transaction, each whole or not at all, and commits it."""
        changes = self._db.total_changes
        try:
            with self._db:
                outcomes = [self._attempt(job) for job in jobs]
        except _STORE_FAILURES as error:
            if len(jobs) == 1:
                return [Outcome(error=self._note_failure(error))]
            # All were undone. Some may do well alone, such as a read on a full disk.
            return [outcome for job in jobs for outcome in self.run_together([job])]
        is_success = any(outcome.error is None for outcome in outcomes)
        if self.trouble and is_success and self._db.total_changes > changes:
            log.info("the store works again")
            self.trouble = ""
            self._set_lock_timeout()
        return outcomes

    def _attempt(self, job: Job) -> Outcome:
        """Returns the job's result, or else its exception, with its own changes undone."""
        follows_a_write = self._db.in_transaction  # Mere reads take no lock for writing.
        if follows_a_write:
            self._db.execute("SAVEPOINT job")
        try:
            return Outcome(job())
        except _STORE_FAILURES:
            raise
        except Exception as error:
            if follows_a_write:
                self._db.execute("ROLLBACK TO job")
            else:
                self._db.rollback()
            return Outcome(error=error)

    def _note_failure(self, error: Exception) -> StoreError:
        """Notes the trouble, and returns the error to give the job that met it."""
        if not self.trouble:
            log.error("the store is failing: %s", cause_of(error))
        self.trouble = cause_of(error)
        self._set_lock_timeout()
        failure = StoreError(self.trouble)
        failure.__cause__ = error
        return failure

    def _set_lock_timeout(self) -> None:
        """Sets how long to wait for a lock: briefly during trouble, as all queue behind us."""
        self._db.execute(
            f"PRAGMA busy_timeout = {_PATIENCE_IN_TROUBLE_MS if self.trouble else PATIENCE_MS}"
        )

    def empty_log(self) -> bool:
        """Empties the write-ahead log. Returns False if a reader or a full disk prevents that."""
        self._db.execute("PRAGMA busy_timeout = 0")
        try:
            is_busy, *_ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.OperationalError:
            return False
        finally:
            self._set_lock_timeout()
        return not is_busy


def lock_for_writing(db: sqlite3.Connection) -> None:
    """Keeps other processes from writing between what a query reads and what it writes."""
    if not db.in_transaction:
        db.execute("BEGIN IMMEDIATE")
