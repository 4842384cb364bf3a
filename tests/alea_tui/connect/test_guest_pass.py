import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from alea.paths import data_dir
from alea_tui.connect.guest_pass import GuestPass


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEA_HOME", str(tmp_path))


def test_a_pass_is_not_given_to_a_second_bot_until_the_first_has_closed_it():
    with closing(GuestPass("cato")) as first:
        first.write("CODE")
        with closing(GuestPass("cato")) as second:
            assert second.read() == ""
    with closing(GuestPass("cato")) as third:
        assert third.read() == "CODE"


def test_a_pass_that_a_release_stored_opens_once_that_release_lets_go_of_it():
    (folder := data_dir() / "passes").mkdir(parents=True)
    with closing(sqlite3.connect(folder / f"{sha256(b'cato').hexdigest()[:16]}-0.db")) as db:
        db.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; CREATE TABLE pass_v1 (code TEXT NOT NULL);"
            " INSERT INTO pass_v1 VALUES ('CODE')"
        )
        with closing(GuestPass("cato")) as beside:
            assert beside.read() == ""
    with closing(GuestPass("cato")) as after:
        assert after.read() == "CODE"
