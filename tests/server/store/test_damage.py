import asyncio
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from alea_server.errors import StoreError
from alea_server.store import Store, damage
from tests.server.gateway.ssh.harness import serving
from tests.server.store.harness import (
    PAGE,
    add_bans,
    bans_in,
    contents,
    crash_after,
    cut,
    make_database,
    wipe_a_page,
)

BANS = set("abcdefgh")


async def start(path):
    store = Store(path)
    await store.open()
    await store.close()


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "data" / "server.db"
    await start(path)
    make_database(path, *BANS)
    return path


@pytest.mark.parametrize("crashed", [False, True])
@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: cut(path, 1), "its end is cut off"),
        (lambda path: cut(path, 1000), "its end is cut off"),
        (lambda path: cut(path, PAGE), "its end is cut off"),
        (lambda path: cut(path, path.stat().st_size - 20), "its end is cut off"),
        (lambda path: path.write_bytes(b""), "it is empty"),
        (lambda path: path.write_bytes(b"text" * 100), "it is no database"),
        (lambda path: path.unlink(), "it is missing"),
    ],
)
async def test_damage_stops_the_start_and_is_left_alone(path, harm, cause, crashed):
    if crashed:
        crash_after(path, lambda db: db.execute("PRAGMA application_id = 1"))
    harm(path)
    before = contents(path.parent)
    for _ in range(2):
        with pytest.raises(StoreError, match=f"server.db: {cause}.*alea admin restore"):
            await start(path)
    assert contents(path.parent) == before


async def test_the_way_to_start_afresh_is_as_the_message_says(path):
    crash_after(path, lambda db: add_bans(db, "late"))
    path.unlink()
    with pytest.raises(StoreError, match=r"move server\.db-wal and server\.owners away"):
        await start(path)
    path.with_name("server.db-wal").unlink()
    shutil.rmtree(path.with_name("server.owners"))
    await start(path)
    assert bans_in(path) == set()


async def test_a_young_database_without_its_log_is_not_taken_for_a_new_one(tmp_path):
    store = Store(tmp_path / "live" / "games.db")
    await store.open()
    shutil.copy(store.path, tmp_path)
    await store.close()
    with pytest.raises(StoreError, match=r"games\.db: it is empty"):
        await start(tmp_path / "games.db")


async def test_a_young_database_that_is_closed_during_the_check_is_no_damage(tmp_path, monkeypatch):
    store = Store(tmp_path / "live" / "games.db")
    await store.open()
    for name in ("games.db", "games.db-wal"):
        shutil.copy(tmp_path / "live" / name, tmp_path)
    await store.close()
    layout = damage._HEADER

    def unpack_as_it_closes(header):
        bans_in(tmp_path / "games.db")  # moves the log in, and deletes it
        return layout.unpack(header)

    closing_header = SimpleNamespace(size=layout.size, unpack=unpack_as_it_closes)
    monkeypatch.setattr(damage, "_HEADER", closing_header)
    assert damage.quick_damage(tmp_path / "games.db") == ""
    assert not (tmp_path / "games.db-wal").exists()


@pytest.mark.parametrize("moved", [0, PAGE, -PAGE, -1000])
async def test_a_crash_is_no_damage_even_while_the_log_is_moved_into_the_file(path, moved):
    late = {f"late {number}" for number in range(20)}
    before = path.read_bytes()
    crash_after(path, lambda db: add_bans(db, *late))
    log = path.with_name("server.db-wal").read_bytes()
    bans_in(path)  # moves all of it
    begun = path.read_bytes()[:moved]
    path.write_bytes(begun + before[len(begun) :])
    path.with_name("server.db-wal").write_bytes(log)
    await start(path)
    assert bans_in(path) == BANS | late


KILLED_START = """
import asyncio, os, pathlib, signal, sys
from alea_server.store import database

setattr(database, sys.argv[2], lambda *_: os.kill(os.getpid(), signal.SIGKILL))
asyncio.run(database.Store(pathlib.Path(sys.argv[1])).open())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("step", ["_use_wal", "Owner", "migrate"])
async def test_a_first_start_that_was_killed_is_no_damage(tmp_path, step):
    path = tmp_path / "server.db"
    command = [sys.executable, "-c", KILLED_START, path, step]
    assert (await asyncio.to_thread(subprocess.run, command)).returncode == -signal.SIGKILL
    await start(path)
    path.write_bytes(b"")
    with pytest.raises(StoreError, match="it is empty"):
        await start(path)


async def test_first_starts_at_the_same_time_are_no_damage(tmp_path):
    for attempt in range(5):
        path = tmp_path / f"{attempt}.db"
        await asyncio.gather(*(start(path) for _ in range(4)))
        assert bans_in(path) == set()


@pytest.mark.parametrize("harmed", [False, True])
async def test_a_server_looks_deeper_once_it_runs_and_logs_what_it_finds(home, caplog, harmed):
    caplog.set_level("DEBUG", "alea")
    make_database(home / "server.db")
    if harmed:
        wipe_a_page(home / "server.db")
    async with serving(), asyncio.timeout(30):
        while not (found := [line for line in caplog.messages if "server.db" in line]):
            await asyncio.sleep(0.01)
    assert ("is damaged" in found[0] and "alea admin restore" in found[0]) == harmed
    assert not (home / "server.db-wal").exists()


@pytest.mark.parametrize(("settings", "synchronous"), [({"survive_power_cuts": False}, 1), ({}, 2)])
async def test_each_commit_waits_for_the_disk_unless_the_operator_says_no(settings, synchronous):
    async with serving(settings) as server:
        store = server.hub.store
        asked = await store.run(lambda db: db.execute("PRAGMA synchronous").fetchone())
    assert asked == (synchronous,)  # SQLite's NORMAL and FULL
