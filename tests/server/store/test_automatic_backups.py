"""The backups that nobody asks for."""

import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from alea.protocol import DAY
from alea_server.errors import StoreError
from alea_server.store.schema import version_of
from tests.released.asking import ALEA, HERE, run
from tests.server.gateway.ssh.harness import serving
from tests.server.harness import local_hub, server_hub
from tests.server.store.harness import bans_in, contents, make_database, wipe_a_page
from tests.terminal import until

FIRST = HERE / "5f2953b"
NEW_YEAR = datetime(2030, 1, 1, tzinfo=UTC).timestamp()


@pytest.fixture
def set_day(monkeypatch):
    """Sets the clock to a day of January 2030, counted from 1."""
    return lambda day: monkeypatch.setattr(
        "alea_server.clock.now", lambda: NEW_YEAR + (day - 1) * DAY
    )


def days_backed_up(folder):
    return sorted(int(file.suffix[9:11]) for file in (folder / "backups").glob("*.db.*"))


def dump(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        return version_of(db), list(db.iterdump())


@pytest.mark.parametrize(("name", "hub"), [("games.db", local_hub), ("server.db", server_hub)])
async def test_the_earlier_releases_database_is_copied_before_its_migration(tmp_path, name, hub):
    shutil.copy(FIRST / name, tmp_path)
    async with hub(tmp_path):
        pass
    (backup,) = (tmp_path / "backups").iterdir()
    assert dump(backup) == dump(FIRST / name) != dump(tmp_path / name)
    assert backup.stat().st_mode & 0o777 == 0o600


async def test_with_no_backup_there_is_no_migration(tmp_path):
    shutil.copy(FIRST / "games.db", tmp_path)
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(StoreError, match="needs an upgrade, but no backup can be made"):
        async with local_hub(tmp_path):
            pass
    assert dump(tmp_path / "games.db") == dump(FIRST / "games.db")


async def test_one_is_made_when_the_last_is_a_day_old_and_a_week_is_kept(tmp_path, set_day):
    for day in (1, 1.9, 2, 3, 3.5, 4, 5, 6, 7, 8, 9):
        set_day(day)
        async with local_hub(tmp_path):
            pass
    assert days_backed_up(tmp_path) == [2, 3, 4, 5, 6, 7, 8, 9]
    set_day(30)  # A holiday costs no week of backups.
    async with local_hub(tmp_path):
        pass
    assert days_backed_up(tmp_path) == [4, 5, 6, 7, 8, 9, 30]


async def test_on_a_small_disk_the_oldest_make_room(tmp_path, set_day, monkeypatch):
    def disk_with_room_for_three(path):
        room = (3 - len(days_backed_up(tmp_path))) * (tmp_path / "games.db").stat().st_size
        return SimpleNamespace(free=20_000_000 + room)

    make_database(tmp_path / "games.db")
    monkeypatch.setattr(shutil, "disk_usage", disk_with_room_for_three)
    for day in range(1, 6):
        set_day(day)
        async with local_hub(tmp_path):
            pass
    assert days_backed_up(tmp_path) == [3, 4, 5]


async def test_damage_found_at_the_start_is_looked_at_again(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("alea_server.store.backups._SECONDS_AFTER_FAILURE", 0.01)
    async with server_hub(tmp_path):
        pass
    wipe_a_page(tmp_path / "server.db")
    async with server_hub(tmp_path):
        await until(lambda: caplog.text.count("Stop Alea") > 1)


async def test_a_running_server_makes_them_and_one_can_be_restored(
    home, set_day, monkeypatch, alea
):
    monkeypatch.setattr("alea_server.store.backups.ROUND_SECONDS", 0.01)
    set_day(1)
    async with serving() as server:
        await until(lambda: days_backed_up(home) == [1])
        await server.hub.store.run(
            lambda db: db.execute("INSERT INTO bans (target, reason, at) VALUES ('a', '', 0)")
        )
        set_day(2)
        await until(lambda: days_backed_up(home) == [1, 2])
    key = (home / "host_key").read_bytes()
    (home / "host_key").unlink()
    (home / "server.db").write_bytes(b"")
    assert alea("admin", "restore", home / "backups")[0] == 0
    assert (bans_in(home / "server.db"), (home / "host_key").read_bytes()) == ({"a"}, key)


async def test_damage_is_not_copied_and_costs_no_earlier_backup(tmp_path, set_day, caplog):
    set_day(1)
    async with local_hub(tmp_path):
        pass
    wipe_a_page(tmp_path / "games.db")
    set_day(20)
    async with local_hub(tmp_path) as hub:
        await until(lambda: hub.backups.failure)
    assert days_backed_up(tmp_path) == [1]
    assert "games.db.2030-01-01T000000Z" in caplog.text


def test_a_backup_that_runs_out_of_room_leaves_nothing_behind(home, tmp_path):
    make_database(home / "server.db", *map(str, range(2000)))
    shutil.copy(FIRST / "host_key", home)
    failed = subprocess.run(
        [*ALEA, "admin", "backup", tmp_path / "copies"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        text=True,
    )
    assert "the disk is full" in failed.stderr
    assert contents(tmp_path / "copies") == {}


def test_a_player_at_home_is_told_when_no_backup_could_be_made(home):
    (home / "backups").write_text("in the way")
    assert "your games have no backup of today" in run(home, "--plain", typed="games\n").stderr
