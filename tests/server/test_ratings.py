"""The ratings, on games whose results are set by hand. Expected values are Elo worked on paper."""

import sqlite3
import time
from contextlib import closing
from itertools import count

import pytest

from alea.games import GAMES
from alea.ladder import LEVELS, rungs
from alea.protocol import DAY, REMOTE, Rank, Rated
from alea_server.store import accounts, games, ladder_games, ratings, schema, tallies
from alea_server.store.owner import Owner
from alea_server.table.saved_table import Progress, SavedSeat, SavedTable, TableConfig

GAME = "centurion"


class Club:
    def __init__(self, db, owner):
        self.db, self._owner, self._codes = db, owner, map(str, count())

    def seat(self, name, bot=""):
        if name in LEVELS:
            return SavedSeat("Livia", bot=name)
        self.db.commit()
        return SavedSeat(name, accounts.for_key(self.db, f"key-{name}", name).id, bot)

    def begin(self, *seats, **progress):
        seats = [self.seat(seat) if isinstance(seat, str) else seat for seat in seats]
        progress = Progress("playing", choices={0: 20, 1: 20}, **progress)
        saved = SavedTable(next(self._codes), TableConfig(GAME, {}, ("easy",)), seats, progress)
        games.create(self.db, saved, self._owner)
        return saved

    def end(self, saved, *winners):
        saved.progress.status, saved.progress.winners = "over", winners
        return games.save(self.db, saved, 0, ())

    def climb(self, name, *winners):
        return self.end(self.begin(name, "easy", ladder=True), *winners)

    def beat(self, winner, loser, **progress):
        return self.end(self.begin(winner, loser, rated=True, **progress), 0)

    def rating(self, name):
        return ratings.ratings_of(self.db, self.seat(name).account).get(GAME)

    def board(self, bots=False):
        return {rank.name: rank.rating for rank in ratings.leaders(self.db, GAME, bots)}


@pytest.fixture
def club(tmp_path):
    with closing(sqlite3.connect(":memory:")) as db, closing(Owner(tmp_path / "owners")) as owner:
        db.execute("PRAGMA foreign_keys = ON")
        schema.migrate(db)
        yield Club(db, owner)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_rungs_that_rise_from_1000(game):
    heights = [rungs(game)[level] for level in LEVELS]
    assert heights == sorted(set(heights))
    assert heights[0] == 1000


@pytest.mark.parametrize(("winners", "change"), [((0,), 50), ((1,), -50), ((0, 1), 0)])
def test_one_game_against_easy_gives_a_place_on_the_board(club, winners, change):
    assert club.climb("anna", *winners) == [Rated(0, 1000 + change, change)]
    assert club.board() == {"anna": 1000 + change}


def test_a_rating_moves_only_when_the_game_ends(club):
    club.climb("anna", 0)
    saved = club.begin("anna", "easy", ladder=True)
    games.save(club.db, saved, 0, ())
    assert club.board() == {"anna": 1050}
    # 50 points ahead she should win 57%, and the step is 88.
    assert club.end(saved, 0) == [Rated(0, 1088, 38)]
    assert club.rating("anna").games == 2


@pytest.mark.parametrize(("gone", "kept"), [("anna", "laptop"), ("laptop", "anna")])
def test_linking_keeps_the_rating_of_more_games_and_only_its_ladder_game(club, gone, kept):
    club.climb("anna", 0)
    club.climb("anna", 0)
    club.climb("laptop", 1)
    _, laptops = (club.begin(name, "easy", ladder=True).code for name in ("anna", "laptop"))
    ids = club.seat(gone).account, club.seat(kept).account
    assert ladder_games.settle_merge(club.db, *ids) == [laptops]
    accounts.merge(club.db, *ids)
    assert (club.rating(kept), club.board()) == ((1088, 2), {kept: 1088})
    assert club.end(games.find(club.db, laptops), 0) == []


def test_a_game_that_linking_takes_off_the_ladder_is_kept_for_a_week_from_then(club, monkeypatch):
    club.climb("anna", 0)
    code = club.begin("laptop", "easy", ladder=True).code
    linked = time.time() + 30 * DAY
    monkeypatch.setattr("alea_server.clock.now", lambda: linked)
    ladder_games.settle_merge(club.db, club.seat("laptop").account, club.seat("anna").account)
    assert games.expiry(club.db, games.find(club.db, code), days=7) == linked + 7 * DAY


@pytest.mark.parametrize("both_have_one", [False, True])
def test_of_two_newcomers_ladder_games_one_stays(club, both_have_one):
    code = club.begin("laptop", "easy", ladder=True).code
    if both_have_one:
        club.begin("anna", "easy", ladder=True)
    off = ladder_games.settle_merge(club.db, club.seat("laptop").account, club.seat("anna").account)
    assert off == ([code] if both_have_one else [])


def test_the_migration_gives_every_open_stake_back_and_leaves_one_game_on_the_ladder():
    course = '{"status":"playing","ladder":true,"choices":{"0":1}}'
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(schema.STEPS[:8]) + "; PRAGMA user_version = 8")
        db.execute("INSERT INTO accounts (id, name, skeleton, seen) VALUES (1, 'anna', 'anna', 0)")
        db.execute("INSERT INTO ratings VALUES (1, 'centurion', 0, 961, 3, 1)")
        for updated, (code, loss) in enumerate({"A": 50, "B": 39}.items()):
            db.execute(
                "INSERT INTO games (code, game, terms, course, finished, updated)"
                " VALUES (?, 'centurion', '{}', ?, 0, ?)",
                (code, course, updated),
            )
            db.execute("INSERT INTO seats VALUES (?, 0, 1, 'anna', '', 0, 0, 0, 0, 0)", (code,))
            db.execute("INSERT INTO stakes VALUES (?, 1, ?, 88)", (code, loss))
        schema.migrate(db)
        assert ratings.ratings_of(db, 1) == {GAME: (1050, 1)}
        on_ladder = "SELECT code FROM games WHERE json_extract(progress, '$.ladder')"
        assert db.execute(on_ladder).fetchall() == [("B",)]


def test_a_forfeit_after_a_contest_raises_the_rival_and_lists_only_them(club):
    club.beat("anna", "ben", forfeits=(1,))
    assert (club.board(), club.rating("ben").points) == ({"anna": 1050}, 950)


def test_new_keys_that_play_their_games_out_are_worth_five_wins_only(club):
    for number in range(30):
        club.beat("anna", f"key{number}")
    assert club.rating("anna") == (1050 + 38 + 29 + 24 + 20, 5)


def test_five_games_a_day_count_between_the_same_two(club):
    assert [bool(club.beat("anna", "ben")) for _ in range(7)] == [True] * 5 + [False] * 2
    club.db.execute("UPDATE seats SET updated = updated - 86401")
    assert club.beat("anna", "ben")


def test_a_game_with_a_clients_bot_counts_for_that_bot_alone(club):
    club.end(club.begin("anna", club.seat("cato", REMOTE)), 1)
    club.end(club.begin("anna", club.seat("anna", REMOTE)), 1)
    assert (club.board(), club.board(bots=True)) == ({}, {"cato": 1050})


def test_a_game_that_was_opened_as_not_rated_counts_for_no_bot(club):
    saved = club.begin("anna", club.seat("cato", REMOTE))
    saved.config = TableConfig(GAME, {}, ("easy",), rated=False)
    assert club.end(saved, 1) == []


def test_a_game_that_ends_as_its_account_is_linked_counts_for_the_linked_one(club):
    saved, kept = club.begin("anna", "easy", ladder=True), club.seat("ben").account
    accounts.merge(club.db, saved.seats[0].account, kept)
    club.end(saved, 0)
    assert club.board() == {"ben": 1050}


def test_a_game_with_others_at_the_keyboard_is_in_nobodys_statistics(club):
    anna = club.seat("anna")
    club.end(club.begin(anna, SavedSeat("Ben", anna.account)), 0)
    club.climb("anna", 1)
    assert tallies.of(club.db, anna.account) == {GAME: (1, 0)}


def test_a_game_whose_end_is_taken_back_leaves_the_statistics(club):
    club.end(saved := club.begin("anna", "easy"), 0)
    assert tallies.of(club.db, saved.seats[0].account) == {GAME: (1, 1)}
    saved.progress.status, saved.progress.winners = "playing", ()
    games.save(club.db, saved, 0, ())
    assert tallies.of(club.db, saved.seats[0].account) == {GAME: (0, 0)}


def test_the_first_releases_ratings_are_kept_and_its_tallies_mended(monkeypatch):
    with closing(sqlite3.connect(":memory:")) as db:
        with monkeypatch.context() as patch:
            patch.setattr(schema, "STEPS", schema.STEPS[:1])
            schema.migrate(db)
        db.executescript("""
            INSERT INTO accounts VALUES (1, 'anna', 'anna', NULL, '{}', 0);
            INSERT INTO ratings VALUES (1, 'lotto', 27.6, 8.1, 1138, 1);
            INSERT INTO tallies VALUES (1, 'lotto', 3, 2);
            INSERT INTO games VALUES ('A', 'lotto', '{}', '{}', 1, 0, NULL),
                ('B', 'lotto', '{}', '{}', 1, 0, NULL), ('C', 'lotto', '{}', '{}', 1, 0, NULL);
            INSERT INTO seats VALUES
                ('A', 0, 1, 'Ben', '', 0, 0, 1, 1, 0), ('A', 1, 1, 'Cleo', '', 0, 0, 0, 1, 0),
                ('B', 0, 1, 'Ben', '', 0, 0, 0, 1, 0), ('B', 1, 1, 'Cleo', '', 0, 0, 1, 1, 0),
                ('C', 0, 1, 'anna', '', 0, 0, 1, 1, 0), ('C', 1, NULL, 'Livia', 'ev', 0, 0, 0, 1, 0)
        """)
        schema.migrate(db)
        assert ratings.leaders(db, "lotto") == (Rank("anna", 1138, 1),)
        assert tallies.of(db, 1) == {"lotto": (1, 1)}
        accounts.lapse_names(db, 86_400, frozenset())
        db.commit()
        assert accounts.for_key(db, "another", "anna").name == "anna2"


def test_a_board_is_read_in_order_from_an_index(club):
    queries = []
    club.db.set_trace_callback(queries.append)
    club.board()
    plan = [row[-1] for row in club.db.execute(f"EXPLAIN QUERY PLAN {queries[0]}")]
    assert "INDEX leaders" in plan[0]
    assert all(step.startswith("SEARCH") for step in plan)


def run_for_ever(db):
    db.execute("INSERT INTO runs VALUES (0, ?)", (time.time(),))


def test_an_absent_key_holds_its_name_longer_for_each_game(club):
    run_for_ever(club.db)
    club.climb("anna", 0)
    ben, cleo, dora = (club.seat(name).account for name in ("ben", "cleo", "dora"))
    club.db.execute("UPDATE accounts SET seen = seen - 150")
    accounts.lapse_names(club.db, 100, online=frozenset([cleo]))
    accounts.note_visit(club.db, dora)

    def arrive(name):
        club.db.commit()
        return accounts.for_key(club.db, f"new-{name}", name).name

    assert list(map(arrive, ["anna", "ben", "cleo", "dora"])) == ["anna2", "ben", "cleo2", "dora2"]
    assert accounts.get(club.db, ben).name == "ben2"


def steps_to_lapse_names(db):
    steps = []
    db.set_progress_handler(lambda: steps.append(1), 1)
    accounts.lapse_names(db, 100, frozenset())
    db.set_progress_handler(None, 1)
    return len(steps)


def test_lapsing_names_reads_no_recent_visitor(club):
    club.seat("anna")
    steps_to_lapse_names(club.db)  # The first time also prepares the statements.
    alone = steps_to_lapse_names(club.db)
    for number in range(20):
        club.seat(f"visitor{number}")
    assert steps_to_lapse_names(club.db) == alone


def test_an_absent_players_games_are_counted_again_only_when_their_time_is_up(club):
    run_for_ever(club.db)
    for _ in range(30):
        club.climb("anna", 0)
    club.db.execute("UPDATE accounts SET seen = seen - 3050")
    first = steps_to_lapse_names(club.db)
    assert steps_to_lapse_names(club.db) < first / 5
    assert club.db.execute("SELECT lapsed FROM accounts").fetchall() == [(0,)]
    club.db.execute("UPDATE accounts SET seen = seen - 100")
    accounts.lapse_names(club.db, 100, frozenset())
    assert club.db.execute("SELECT lapsed FROM accounts").fetchall() == [(1,)]
