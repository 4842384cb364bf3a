"""Runs the queries that are waiting in one transaction, so that one sync of the disk serves all."""

import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from alea_server.errors import StoreError
from alea_server.store.failures import cause_of

log = logging.getLogger("alea")

PATIENCE_MS = 2000  # with another program's lock
_PATIENCE_IN_TROUBLE_MS = 20
_STORE_FAILURES = (sqlite3.Error, OSError)  # The owner's lock is a file.


class Job(NamedTuple):
    work: Callable[[], Any]
    outcome: Future[Any]


class Commits:
    """This runs jobs in shared transactions. Call its methods only on the store's thread."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.trouble = ""  # why the last write failed, until one succeeds
        self._set_lock_timeout()

    def run_together(self, jobs: list[Job]) -> None:
        """Runs jobs in one transaction.

        Each is whole or undone, and is answered after the commit.
        """
        changes = self._db.total_changes
        try:
            with self._db:
                attempts = [self._attempt(job.work) for job in jobs]
        except _STORE_FAILURES as error:
            if len(jobs) == 1:
                self._fail(jobs[0], error)
            else:  # All were undone. Some may do well alone, such as a read on a full disk.
                for job in jobs:
                    self.run_together([job])
            return
        is_success = any(refusal is None for _, refusal in attempts)
        if self.trouble and is_success and self._db.total_changes > changes:
            log.info("the store works again")
            self.trouble = ""
            self._set_lock_timeout()
        for job, (result, refusal) in zip(jobs, attempts, strict=True):
            if refusal:
                job.outcome.set_exception(refusal)
            else:
                job.outcome.set_result(result)

    def _attempt(self, work: Callable[[], Any]) -> tuple[Any, Exception | None]:
        """Returns the work's result, or else its exception, with its own changes undone."""
        follows_a_write = self._db.in_transaction  # Mere reads take no lock for writing.
        if follows_a_write:
            self._db.execute("SAVEPOINT job")
        try:
            return work(), None
        except _STORE_FAILURES:
            raise
        except Exception as error:
            if follows_a_write:
                self._db.execute("ROLLBACK TO job")
            else:
                self._db.rollback()
            return None, error

    def _fail(self, job: Job, error: Exception) -> None:
        """Fails a job with a StoreError, and notes the trouble."""
        if not self.trouble:
            log.error("the store is failing: %s", cause_of(error))
        self.trouble = cause_of(error)
        self._set_lock_timeout()
        failure = StoreError(self.trouble)
        failure.__cause__ = error
        job.outcome.set_exception(failure)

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
