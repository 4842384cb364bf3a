"""Streaks, for a player in any time zone."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from hypothesis import example, given
from hypothesis import strategies as st

from alea_server.store import accounts, dailies, schema

DAY = 86_400
ZONES = st.sampled_from(sorted(available_timezones()))
DATES = st.dates(date(2026, 1, 1), date(2028, 12, 31))
# Each visit has a time of day, and says whether it is to finish a five begun before midnight UTC.
VISITS = st.lists(st.tuples(st.times(), st.booleans()), min_size=1, max_size=8)


@contextmanager
def one_account():
    with closing(sqlite3.connect(":memory:")) as db:
        schema.migrate(db)
        yield db, accounts.for_key(db, "key", "Livia").id


def finish(db, account, day, now):
    dailies.begin(db, account, day, now, is_home=False)
    for number in range(5):
        dailies.add(db, account, day, number, True, 0, now)


@given(ZONES, DATES, VISITS)
@example("America/Los_Angeles", date(2026, 12, 28), [(time(15), False), (time(20), False)])
# The clocks go back between these two, and their fives are three dates apart.
@example("Atlantic/Azores", date(2026, 10, 24), [(time(0, 30), True), (time(23, 30), False)])
def test_playing_on_each_of_ones_own_days_keeps_a_streak_and_a_gap_ends_it(zone, first, visits):
    with one_account() as (db, account):
        fives = set()
        for days, (hour, is_late) in enumerate(visits):
            now = datetime.combine(first + timedelta(days), hour, ZoneInfo(zone)).timestamp()
            day = dailies.date_at(now - 3600 if is_late else now)
            assert dailies.streak(db, account, day) == len(fives)
            finish(db, account, day, now)
            fives.add(day)
            assert dailies.streak(db, account, day) == len(fives)

        after_two_missed_days = now + 3 * DAY
        day = dailies.date_at(after_two_missed_days)
        assert dailies.streak(db, account, day) == 0
        finish(db, account, day, after_two_missed_days)
        assert dailies.streak(db, account, day) == 1


def test_the_streak_and_the_place_of_an_earlier_release_are_kept(monkeypatch):
    today = date(2026, 12, 25)
    with closing(sqlite3.connect(":memory:")) as db:
        with monkeypatch.context() as earlier:
            earlier.setattr(schema, "STEPS", schema.STEPS[:9])
            schema.migrate(db)
        db.execute("INSERT INTO accounts (id, name, skeleton, seen) VALUES (1, 'Cato', 'cato', 0)")
        for ago, marks in enumerate(["11011", "00000", "11111", "1111"]):
            row = today.toordinal() - ago, marks, marks.count("1")
            db.execute("INSERT INTO dailies VALUES (1, ?, ?, ?, 0, 0)", row)
        db.commit()
        schema.migrate(db)
        assert dailies.streak(db, 1, today) == 3
        assert dailies.board(db, 1, today)[1:] == (1, 1)
