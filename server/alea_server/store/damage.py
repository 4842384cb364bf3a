"""Noticing that a database is not whole, without changing it.

SQLite takes a missing or empty file for a new database, and reads zeros where an end is cut off.
The layouts read here are fixed by https://sqlite.org/fileformat.html.
"""

import shlex
import sqlite3
import struct
from contextlib import suppress
from pathlib import Path

from alea.text import listed
from alea_server.store.copies import backups_of, dated_copies

_MAGIC = b"SQLite format 3\0"
_HEADER = struct.Struct(">16xH10xI28xI36x")  # page size, pages, user_version
_WAL_HEADER = struct.Struct(">16x8s8x")  # salt
_FRAME_HEADER = struct.Struct(">I4x8s8x")  # page, salt
_LOCK_BYTE = 2**30  # Its page is never written.


def wal_of(path: Path) -> Path:
    """Returns the path of the write-ahead log, which holds an open database's latest commits."""
    return Path(f"{path.resolve()}-wal")


def owners_of(path: Path) -> Path:
    """Returns the folder of the lock files of the processes that use a database."""
    return path.with_suffix(".owners")


def recovery_advice(path: Path) -> str:
    """Returns what a user can do about a damaged database: restore it, or start anew."""
    backups = dated_copies(backups_of(path) / path.name)
    if path.name == "server.db":
        source = shlex.quote(str(backups[0])) if backups else "FOLDER"
        restore = f"Restore a backup with `alea admin restore {source}`"
    else:
        source = str(backups[0]) if backups else "a backup"
        restore = f"Put a copy of {source} in its place, with no {wal_of(path).name} beside it"
    return f"{restore}, or move {listed(_files_of(path))} away to start with nothing"


def _files_of(path: Path) -> list[str]:
    return [file.name for file in (path, wal_of(path), owners_of(path)) if file.exists()]


def quick_damage(path: Path) -> str:
    """Returns what is wrong with the file's size or header, or "". It is quick at any size.

    Call it before connecting: to close any handle on the file drops this process's locks on it.
    """
    if not path.exists():
        return "it is missing, although Alea has run here before" if _files_of(path) else ""
    had_wal = wal_of(path).exists()  # Asked first: another process may move it in and delete it.
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if not header:
        return "it is empty"
    if not _MAGIC.startswith(header[: len(_MAGIC)]):
        return "it is no database"
    if len(header) < _HEADER.size:
        return "its end is cut off"
    page_size, pages, version = _HEADER.unpack(header)
    page_size = 65_536 if page_size == 1 else page_size
    if page_size < 512:
        return "its header is damaged"
    if not version and not had_wal:
        return "it is empty"
    return "its end is cut off" if _lacks_pages(path, page_size, pages) else ""


def _lacks_pages(path: Path, page_size: int, pages: int) -> bool:
    """Says whether any page that the header counts is in neither the file nor its log."""
    if path.stat().st_size >= pages * page_size:
        return False
    # A crash may have come while pages were being moved in from the log. Or another process is
    # moving them now, so the size is taken again after the log is read.
    excused = _pages_in_wal(path, page_size) | {_LOCK_BYTE // page_size + 1}
    return not excused.issuperset(range(path.stat().st_size // page_size + 1, pages + 1))


def _pages_in_wal(path: Path, page_size: int) -> set[int]:
    """Returns the numbers of the pages that the write-ahead log holds now."""
    pages = set()
    with suppress(FileNotFoundError, struct.error), wal_of(path).open("rb") as wal:
        (salt,) = _WAL_HEADER.unpack(wal.read(_WAL_HEADER.size))
        while frame := wal.read(_FRAME_HEADER.size + page_size):
            page, frame_salt = _FRAME_HEADER.unpack_from(frame)
            if frame_salt == salt:  # The others are left over from an earlier round.
                pages.add(page)
    return pages


def deep_damage(db: sqlite3.Connection) -> str:
    """Reads every page and index, and returns what is wrong, or "".

    Raises sqlite3.OperationalError if it cannot tell.
    """
    try:
        [(finding,)] = db.execute("PRAGMA integrity_check(1)")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        finding = str(error)
    return "" if finding == "ok" else f"it is damaged ({finding.splitlines()[-1]})"


def connect(path: Path, how: str) -> sqlite3.Connection:
    """Opens a database. `how` is a parameter of SQLite's URIs, such as mode=ro."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)
