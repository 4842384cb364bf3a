"""Databases in the states that crashes and accidents leave them in."""

import shutil
import sqlite3
from contextlib import closing

from alea_server.store.schema import migrate

PAGE = 4096


def add_bans(db, *targets):
    rows = [(target, "why " * 500) for target in targets]
    db.executemany("INSERT INTO bans (target, reason, at) VALUES (?, ?, 0)", rows)
    db.commit()


def bans_in(path):
    with closing(sqlite3.connect(path)) as db:
        return {target for (target,) in db.execute("SELECT target FROM bans")}


def make_database(path, *targets):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        migrate(db)
        add_bans(db, *targets)


def crash_after(path, work):
    """Leaves the files as `kill -9` would: what `work` did is only in the write-ahead log."""
    twin = path.with_name("twin")
    shutil.copyfile(path, twin)
    with closing(sqlite3.connect(twin)) as db:
        work(db)
        shutil.copyfile(f"{twin}-wal", f"{path}-wal")
    twin.unlink()


def cut(path, count):
    path.write_bytes(path.read_bytes()[:-count])


def wipe_a_page(path):
    """Of a table that no start reads."""
    with closing(sqlite3.connect(path)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'tallies'")
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}
