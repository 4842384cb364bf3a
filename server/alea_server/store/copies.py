"""Copies of a database, with their time after the name: server.db.2026-03-14T190211Z."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

_TIME_SUFFIX = ".%Y-%m-%dT%H%M%SZ"
_DATED = re.compile(r"(.*)\.\d{4}-\d\d-\d\dT\d{6}Z")


def backups_of(database: Path) -> Path:
    """Returns the folder of a database's automatic backups."""
    return database.with_name("backups")


@contextmanager
def copy_into(draft: Path, db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """Fills an empty file with the database as it is at one moment, and gives the copy."""
    with closing(sqlite3.connect(draft)) as copy:
        # A draft needs no journal and no shared memory, whose files a full disk would leave behind.
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.backup(copy)
        yield copy


def dated(path: Path, when: float) -> Path:
    """Returns an unused name: this one, with the time after it."""
    while (name := Path(f"{path}{datetime.fromtimestamp(when, UTC):{_TIME_SUFFIX}}")).exists():
        when += 1
    return name


def dated_copies(path: Path) -> list[Path]:
    """Returns the files that `dated` has named after this one, the latest name first."""
    named = ((file, _DATED.fullmatch(file.name)) for file in path.parent.glob("*Z"))
    return sorted((file for file, match in named if match and match[1] == path.name), reverse=True)


def time_of(copy: Path) -> float:
    """Returns the time in a dated copy's name."""
    return datetime.fromisoformat(copy.suffix.removeprefix(".")).timestamp()
