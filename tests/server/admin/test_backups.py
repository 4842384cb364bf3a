"""`alea admin backup` and `alea admin restore`."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from alea import protocol as p
from tests.released.asking import HERE
from tests.server.gateway.ssh.harness import serving
from tests.server.harness import seat_together
from tests.server.store.harness import (
    add_bans,
    bans_in,
    contents,
    crash_after,
    cut,
    make_database,
    wipe_a_page,
)

RELEASE = HERE / "5f2953b"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


each_harm = pytest.mark.parametrize(
    ("name", "harm", "cause"),
    [
        ("server.db", lambda path: cut(path, 1000), "its end is cut off"),
        ("server.db", lambda path: path.write_bytes(b""), "it is empty"),
        ("server.db", wipe_a_page, "it is damaged"),
        ("server.db", lambda path: run_sql(path, "DROP TABLE games"), "not a database of Alea's"),
        ("host_key", lambda path: cut(path, 100), "no private key"),
        ("host_key", lambda path: path.unlink(), "host_key: No such file"),
    ],
)


@pytest.fixture
def admin(alea):
    def run(*words, code=0):
        exited, out, errors = alea("admin", *words)
        assert exited == code, errors
        return out + errors

    return run


@pytest.fixture
def copies(admin, home, tmp_path):
    """A folder with one backup of a stopped server, which has since banned "second" too."""
    make_database(home / "server.db", "first")
    shutil.copy(RELEASE / "host_key", home)
    admin("backup", tmp_path / "my copies #1?")
    make_database(home / "server.db", "second")
    return tmp_path / "my copies #1?"


@each_harm
def test_damage_never_replaces_a_backup(admin, home, copies, name, harm, cause):
    harm(home / name)
    before = contents(home), contents(copies)
    assert cause in admin("backup", copies, code=1)
    assert (contents(home), contents(copies)) == before


@each_harm
def test_a_damaged_backup_is_not_restored(admin, home, copies, name, harm, cause):
    harm(copies / name)
    before = contents(home)
    assert cause in admin("restore", copies, code=1)
    assert contents(home) | {"server.lock": b""} == before | {"server.lock": b""}


def test_a_backup_that_somebody_has_read_can_be_replaced_and_restored(admin, home, copies):
    with closing(sqlite3.connect(f"{(copies / 'server.db').as_uri()}?mode=ro", uri=True)) as db:
        db.execute("SELECT * FROM games").fetchall()
    admin("backup", copies)
    (home / "server.db").write_bytes(b"")
    admin("restore", copies)
    assert bans_in(home / "server.db") == {"first", "second"}


def test_a_folder_with_a_log_of_its_own_gets_no_backup(admin, copies):
    crash_after(copies / "server.db", lambda db: add_bans(db, "its own"))
    assert "choose another folder" in admin("backup", copies, code=1)
    assert bans_in(copies / "server.db") == {"first", "its own"}


def test_a_newer_releases_backup_is_not_restored(admin, home, copies):
    run_sql(copies / "server.db", "PRAGMA user_version = 999")
    assert "newer Alea" in admin("restore", copies, code=1)
    assert bans_in(home / "server.db") == {"first", "second"}


def test_the_latest_backups_are_kept_and_other_files_left_alone(admin, home, copies):
    (copies / "server.db.1").write_text("the operator's own")
    for ban in "abcd":
        make_database(home / "server.db", ban)
        admin("backup", copies, "--keep", "3")
    older = list(copies.glob("server.db.*Z"))
    assert len(bans_in(copies / "server.db")) == 6
    assert sorted(len(bans_in(copy)) for copy in older) == [4, 5]
    assert (copies / "server.db.1").exists()
    assert len(contents(copies)) == 3 * 2 + 1


def test_an_older_copy_is_offered_and_restored_with_its_own_key(admin, home, copies):
    (home / "host_key").write_bytes((RELEASE / "host_key").read_bytes() + b"\n")
    admin("backup", copies)
    cut(copies / "server.db", 1000)
    [older] = copies.glob("server.db.*")
    assert str(older) in admin("restore", copies, code=1)
    admin("restore", older)
    assert bans_in(home / "server.db") == {"first"}
    assert (home / "host_key").read_bytes() == (RELEASE / "host_key").read_bytes()


def test_what_is_replaced_is_kept_with_its_log_and_can_come_back(admin, home, copies):
    crash_after(home / "server.db", lambda db: add_bans(db, "third"))
    before, backup = contents(home), contents(copies)
    del before["cache"]
    said = admin("restore", copies)
    [kept] = home.glob("replaced*")
    assert str(kept) in said
    assert (contents(kept), contents(copies)) == (before, backup)
    assert bans_in(home / "server.db") == {"first"}
    admin("restore", kept)
    assert bans_in(home / "server.db") == {"first", "second", "third"}


def test_a_released_backup_is_restored_into_a_new_folder_as_it_is(admin, home):
    assert "replaced" not in admin("restore", RELEASE)
    with (
        closing(sqlite3.connect(home / "server.db")) as db,
        closing(
            sqlite3.connect(f"{(RELEASE / 'server.db').as_uri()}?immutable=1", uri=True)
        ) as old,
    ):
        assert list(db.iterdump()) == list(old.iterdump())
    assert {(home / name).stat().st_mode & 0o777 for name in ("server.db", "host_key")} == {0o600}


def test_what_is_no_backup_is_refused(admin, home, copies, tmp_path):
    assert "no backup" in admin("restore", tmp_path, code=1)
    assert "no backup" in admin("restore", copies / "host_key", code=1)
    assert "the server's own" in admin("restore", home, code=1)


async def test_a_game_comes_back_from_a_backup_once_the_server_is_stopped(admin, home, tmp_path):
    async with serving() as server:
        ann = await server.client("ann")
        await seat_together(ann, seats=2)
        await ann.move("roll")
        moves = list(ann.view.moves)
        await asyncio.to_thread(admin, "backup", tmp_path / "copy")
        refusal = await asyncio.to_thread(admin, "restore", tmp_path / "copy", code=1)
        assert "already running" in refusal
    (home / "server.db").write_bytes(b"")
    admin("restore", tmp_path / "copy")
    async with serving() as server:
        again = await server.client("ann")
        assert list((await again.ask(p.Join(ann.code), p.Seated)).moves)[: len(moves)] == moves
