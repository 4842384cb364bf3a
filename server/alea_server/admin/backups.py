"""Checked copies of a server's database and host key, and the way back from one.

A folder's latest backup has the server's own file names. An older one has its time after them.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncssh

from alea.errors import AleaError
from alea.files import PRIVATE, replacing, write_whole
from alea_server import clock
from alea_server.admin.data_folder import ADMIN_ACCESS, DATABASE, HOST_KEY, claim_folder
from alea_server.store.copies import backups_of, copy_into, dated, dated_copies
from alea_server.store.damage import connect, deep_damage, quick_damage, wal_of
from alea_server.store.failures import cause_of
from alea_server.store.schema import STEPS, version_of


class _UnfitError(Exception):
    """A database is not fit to be copied, for the reason given."""


def back_up(folder: Path, target: Path, keep: int) -> None:
    """Copies a server's database and host key into `target`, and keeps `keep` backups there.

    A server that runs meanwhile is not held up.
    """
    source = folder / DATABASE
    latest = target / DATABASE
    if not source.exists():
        raise AleaError(f"there is no {DATABASE} in {folder}: set ALEA_HOME as the server has")
    if target.resolve() == folder.resolve() or _has_server_files(target):
        raise AleaError(f"a server has its own files in {target}: choose another folder")
    if target.resolve() == backups_of(source).resolve():
        raise AleaError(f"{target} is for the automatic backups: choose another folder")
    target.mkdir(0o700, parents=True, exist_ok=True)
    try:
        key = _checked_key(source)
        with replacing(latest, PRIVATE) as draft:
            _copy_checked(source, draft, "mode=rw")
            if latest.exists():
                _keep_as_older(latest)
            write_whole(_key_of(latest), key, PRIVATE)
    except (_UnfitError, sqlite3.Error, OSError) as error:
        problem = f"cannot back up {source}: {cause_of(error)}"
        raise AleaError(f"{problem}. {target} is as it was") from None
    for older in _older_in(target)[keep - 1 :]:
        older.unlink(missing_ok=True)
        _key_of(older).unlink(missing_ok=True)


def restore(backup: Path, folder: Path) -> Path | None:
    """Puts a backup in place of a server's files, and returns where those were moved, if any.

    `backup` is a folder, or a database in one.
    """
    source = latest_in(backup) if backup.is_dir() else backup
    database = (folder / DATABASE).resolve()
    if not (source.is_file() and source.name.startswith(DATABASE)):
        raise AleaError(f"{backup} is no backup: name a folder with a {DATABASE}, or such a file")
    if source.resolve() == database:
        raise AleaError(f"{source} is the server's own database: name a backup")
    try:
        key = _checked_key(source)
        with claim_folder(folder), replacing(database, PRIVATE) as draft:
            if _copy_checked(source, draft, "immutable=1") > len(STEPS):
                raise _UnfitError("it was written by a newer Alea")
            replaced = _set_aside(database, folder)
            write_whole(folder / HOST_KEY, key, PRIVATE)
    except (_UnfitError, sqlite3.Error) as error:
        age = source.stat().st_mtime_ns
        older = [c for c in _older_in(source.parent) if c != source and c.stat().st_mtime_ns <= age]
        advice = f". The copy before it is {older[0]}" if older else ""
        raise AleaError(f"cannot restore {source}: {error}. Nothing was changed{advice}") from None
    return replaced


def latest_in(folder: Path) -> Path:
    """Returns a folder's latest backup: the one with the plain name, or else the latest dated."""
    plain = folder / DATABASE
    copies = dated_copies(folder / DATABASE)
    return copies[0] if copies and not plain.exists() else plain


def _has_server_files(folder: Path) -> bool:
    """Says whether a server has left a write-ahead log in this folder.

    That log would be read as part of a copy put beside it. A mere reader leaves an empty one.
    """
    wal = wal_of(folder / DATABASE)
    return wal.exists() and (wal.stat().st_size > 0 or (folder / ADMIN_ACCESS).exists())


def _copy_checked(source: Path, draft: Path, how_if_closed: str) -> int:
    """Copies a database, checks the copy, and returns its version.

    It leaves no log beside `source`, and moves none into it. `how_if_closed` is the URI parameter
    with which to open a source that has no log.
    """
    if damage := quick_damage(source):
        raise _UnfitError(damage)
    with (
        closing(connect(source, "mode=ro" if wal_of(source).exists() else how_if_closed)) as db,
        copy_into(draft, db) as copy,
    ):
        if damage := deep_damage(copy):
            raise _UnfitError(damage)
        if not copy.execute("PRAGMA table_info(games)").fetchall():
            raise _UnfitError("it is not a database of Alea's")
        return version_of(copy)


def _key_of(database: Path) -> Path:
    """Returns the path of the host key that belongs to a database or a dated copy of one."""
    return database.with_name(HOST_KEY + database.name.removeprefix(DATABASE))


def _checked_key(database: Path) -> bytes:
    """Returns the host key beside a database. Raises _UnfitError if it is no key."""
    key = _key_of(database).read_bytes()
    try:
        asyncssh.import_private_key(key)
    except (asyncssh.KeyImportError, asyncssh.KeyEncryptionError):
        raise _UnfitError(f"{_key_of(database).name} beside it is no private key") from None
    return key


def _keep_as_older(latest: Path) -> None:
    """Gives the latest backup a dated copy. A rename would leave the folder without one."""
    made = latest.stat()
    older = dated(latest, made.st_mtime)
    if _key_of(latest).exists():
        write_whole(_key_of(older), _key_of(latest).read_bytes(), PRIVATE)
    with replacing(older, PRIVATE) as draft:
        shutil.copyfile(latest, draft)
        os.utime(draft, ns=(made.st_atime_ns, made.st_mtime_ns))


def _older_in(folder: Path) -> list[Path]:
    """Returns a folder's dated backups, the newest first."""
    copies = dated_copies(folder / DATABASE)
    return sorted(copies, key=lambda file: (file.stat().st_mtime_ns, file.name), reverse=True)


def _set_aside(database: Path, folder: Path) -> Path | None:
    """Moves a server's files into a new dated folder and returns that, if there are any.

    The database goes first: without it no server starts, whereas without its log one would.
    """
    places = {Path(f"{database}{end}"): DATABASE + end for end in ("", "-wal", "-shm", "-journal")}
    places[folder / HOST_KEY] = HOST_KEY
    if not (present := [file for file in places if file.exists()]):
        return None
    aside = dated(folder / "replaced", clock.now())
    aside.mkdir(0o700)
    for file in present:
        shutil.move(file, aside / places[file])
    return aside
