"""SQLite's and the system's errors, in a user's words."""

import errno
import sqlite3

_FULL = "the disk is full"
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_BUSY: "the database is locked by another program",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_NOTADB: "the file is no database",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
}


def code_of(error: BaseException) -> int:
    """Returns SQLite's primary result code, or 0 for another kind of error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _FULL
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return _CAUSES.get(code_of(error)) or str(error)
