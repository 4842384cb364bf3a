"""What a release stored opens whole, and what it answered is still the answer. See make.py."""

import csv
import io
import json
import re
import shutil
import sqlite3
import sys
import tomllib
from contextlib import closing
from copy import deepcopy

import asyncssh
import pytest

from alea import read_records
from alea.ladder import rungs
from alea.protocol import Rated
from alea_server.store import classes, games, ratings, schema
from tests.released import asking, calling
from tests.released.asking import PUPILS, SHORT_GAMES, signed_in

RELEASES = ("5f2953b", "2792347")  # the oldest first
DATE = re.compile(r"date: \d{4}-\d\d-\d\d")

each_game = pytest.mark.parametrize("game", SHORT_GAMES)
each_release = pytest.mark.parametrize("release", RELEASES)
since_2792347 = pytest.mark.parametrize("release", RELEASES[1:])
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a POSIX shell")


def answers_of(release):
    return json.loads((asking.HERE / release / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture
def answers(release, home):
    """Puts a copy of the release's files in `home`, and gives what it answered."""
    shutil.copytree(asking.HERE / release, home, dirs_exist_ok=True)
    return answers_of(release)


def first_columns(sheet, like):
    """Reads as many columns of a CSV text as another has, since a later release may add some."""
    width = len(next(csv.reader(io.StringIO(like))))
    return [row[:width] for row in csv.reader(io.StringIO(sheet))]


def without_additions(now, then):
    """`now` with only the keys that `then` has, since a later release may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


@each_release
async def test_a_server_has_its_accounts_games_ratings_bans_and_host_key(home, release, answers):
    # A guest's code takes the seat back at once, which counts as a change and dates the game anew.
    del answers["accounts"]["guest"]["games"][0]["games"][0]["updated"]
    for account in answers["accounts"].values():
        account.get("top", {}).pop("rungs", None)  # The bots' own ratings are measured anew.
    async with asking.serving(home) as ports:
        accounts = await asking.accounts(ports.ssh, answers["guest_code"])
        [now], [then] = (each["guest"]["records"] for each in (accounts, answers["accounts"]))
        now["text"] = DATE.sub(DATE.findall(then["text"])[0], now["text"])
        assert without_additions(accounts, answers["accounts"]) == answers["accounts"]

        shown = await asyncssh.get_server_host_key("127.0.0.1", ports.ssh, config=None)
        stored = asyncssh.read_private_key(asking.HERE / release / "host_key")
        assert shown.public_data == stored.public_data

        assert "Et tu?" in asking.run(home, "admin", "bans").stdout
        async with asking.connect(ports.ssh, "brutus", "brutus") as banned:
            told = await banned.run("games")
        assert "Et tu?" in told.stdout + told.stderr


@each_release
async def test_a_servers_unfinished_games_go_on_and_its_mute_holds(home, answers):
    then = answers["accounts"]["anna"]
    records = {record["code"]: record["text"] for record in then["records"]}
    async with (
        asking.serving(home) as ports,
        signed_in(ports.ssh, "anna", "anna") as anna,
        signed_in(ports.ssh, "somebody") as guest,
    ):
        await guest.ask("welcome", "join", code=answers["guest_code"])
        await guest.ask("said", "say", text="muted")
        assert (await anna.ask("said", "say", text="heard"))["text"] == "heard"

        for saved in then["games"][0]["games"]:
            code = saved["table"]["code"]
            seated = await anna.ask("seated", "join", code=code)
            [record] = read_records(records[code])
            assert tuple(seated["moves"]) == tuple(record.moves)
            assert (await anna.play())["type"] == "ended"
            await anna.ask("left", "leave")


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")
@pytest.mark.parametrize("release", RELEASES[:1])  # The others write the same kind of pass.
async def test_a_bots_pass_takes_its_seat_back(home, answers):
    (home / "passes").mkdir()
    (home / "pass.db").rename(asking.pass_file(home))
    async with asking.serving(home) as ports:
        bot = "def choose(turn):\n    return turn.legal[-1]\n"
        played = asking.connect_bot(home, ports.ssh, bot, "--move-time=60", "--start-time=60")
    assert "target: 31" in played.stdout, played.stderr


@each_release
def test_local_history_and_results_are_whole(home, answers):
    assert asking.local_history(home) == answers["local_history"]


@each_game
@each_release
def test_a_local_game_continues_from_where_it_was(home, answers, game):
    [now] = read_records(asking.continued(home, game))
    [then] = read_records(answers["continued"][game])
    assert (now.players, now.moves) == (then.players, then.moves)


@each_release
def test_a_change_of_one_setting_keeps_the_others(home, answers):
    then = tomllib.loads((home / "settings.toml").read_text(encoding="utf-8"))
    played = asking.run(home, "--plain", typed="set tutor on\n")
    assert "Bjørn" in played.stdout
    assert not played.stderr
    now = tomllib.loads((home / "settings.toml").read_text(encoding="utf-8"))
    assert without_additions(now, then) == then | {"tutor": True}


@since_2792347
async def test_a_browser_has_its_account_and_a_class_its_pack_and_marks(home, answers):
    then = answers["school"]
    code = then["teaching"]["code"]
    async with asking.serving(home) as ports:
        assert await asking.browsers_account(ports) == answers["browser"]
        now = await asking.school(ports)
        for sheet, text in then["sheets"].items():
            assert first_columns(now["sheets"][sheet], like=text) == first_columns(text, like=text)
        assert without_additions(now | {"sheets": then["sheets"]}, then) == then

        async with signed_in(ports.ssh, "somebody", PUPILS[0]) as pupil:
            pupil.send("join", code=code)
            question = (await pupil.question())["question"]
            await pupil.ask("marked", "answer_round", round=question["round"], answer="aqua")
        async with signed_in(ports.ssh, "somebody", "livia") as livia:
            report = await livia.ask("report", "ask_report", code=code)
    assert len(report["answers"]) == 2 * len(PUPILS) + 1
    assert report["answers"][-1]["given"] == "aqua"


@each_release
@pytest.mark.parametrize("file", ["server.db", "games.db"])
def test_terms_and_course_become_config_and_progress(home, answers, file):
    with closing(sqlite3.connect(home / file)) as db:
        then = db.execute("SELECT code, terms, course FROM games").fetchall()
        schema.migrate(db)
        assert then
        for code, terms, course in then:
            query = "SELECT config, progress FROM games WHERE code = ?"
            config, progress = map(json.loads, db.execute(query, (code,)).fetchone())
            assert config["options"] == json.loads(terms)["options"]
            assert progress["scores"] == json.loads(course)["scores"]


@since_2792347
@pytest.mark.parametrize("is_paused", [False, True])
def test_a_classs_tables_get_its_rules_and_its_pause_as_values(home, answers, is_paused):
    code = answers["school"]["teaching"]["code"]
    with closing(sqlite3.connect(home / "server.db")) as db:
        db.execute(
            "UPDATE games SET course = json_set(course, '$.held', json(?)) WHERE class_code = ?",
            (json.dumps(is_paused), code),
        )
        [(lesson,)] = db.execute("SELECT lesson FROM classes WHERE code = ?", (code,))
        schema.migrate(db)
        saved = classes.find(db, code)
        rows = db.execute("SELECT code FROM games WHERE group_code IS NULL").fetchall()
        others = [games.find(db, other) for (other,) in rows]

    def rules(config):
        return config.group, config.allows_claims, config.keeps_answers

    assert saved.lesson.seed == json.loads(lesson)["seed"]
    assert rules(saved.lesson.table) == (code, False, True)
    assert {rules(table.config) for table in saved.tables} == {(code, False, True)}
    assert {rules(table.config) for table in others} == {("", True, False)}
    configs = (saved.lesson.table, *(table.config for table in saved.tables))
    assert {config.gentle_seconds for config in configs} == {45}
    assert {table.config.gentle_seconds for table in others} == {0}
    reason = "The teacher has paused the class." if is_paused else ""
    assert {table.progress.hold_reason for table in saved.tables} == {reason}


@since_2792347
async def test_the_daily_the_deck_and_games_by_correspondence_go_on(home, answers):
    today = asking.an_hour_after(answers["stopped"], home)
    async with asking.serving(home) as ports:
        then = deepcopy(answers["training"])
        then["deck"]["trends"][0]["habit"] = None  # That release named one after only two games.
        assert without_additions(await asking.training(ports.ssh, today), then) == then
        then = deepcopy(answers["correspondence"])
        then["under_way"]["due"] += 1  # That release counted the hour in which it was stopped.
        assert without_additions(await asking.correspondence(ports.ssh), then) == then

        async with signed_in(ports.ssh, "somebody", "julia") as julia:
            await julia.ask("seated", "join", code=then["under_way"]["code"])
            prompt = await julia.expect("prompt")
            moved = await julia.ask("moved", "act", prompt=prompt["id"], move="roll")
            [record] = read_records(then["record"])
            assert moved["first"] == len(record.moves)

        async with signed_in(ports.ssh, "somebody", "titus") as titus:
            await titus.ask("seated", "join", code=then["invitation"]["code"])
        async with signed_in(ports.ssh, "somebody", "julia") as julia:
            await julia.ask("seated", "join", code=then["invitation"]["code"])
            assert (await julia.expect("prompt"))["legal"] == ["roll"]


@since_2792347
async def test_an_open_ladder_game_gets_its_stake_back_and_still_counts(home, answers):
    """No other test sees a rating that has a stake in it."""
    before = answers["ladder"]["before_the_stake"]
    async with asking.serving(home) as ports:
        now = {
            "home": asking.local_ladder_rank(home),
            "server": await asking.ladder_rank(ports.ssh),
        }
        assert without_additions(now, before) == before

        async with signed_in(ports.ssh, "somebody", "marcus") as marcus:
            [saved] = (await marcus.ask("games", "ask_games", finished=False))["games"]
            await marcus.ask("seated", "join", code=saved["table"]["code"])
            await marcus.play()
            rated = await marcus.expect("rated")
    assert rated["rating"] == before["server"]["rating"] + rated["change"]


@since_2792347
@pytest.mark.parametrize("file", ["server.db", "games.db"])
@pytest.mark.parametrize("level", ["medium", "hard"])
def test_an_open_ladder_game_counts_against_a_level_that_is_no_longer_offered(
    home, answers, file, level
):
    with closing(sqlite3.connect(home / file)) as db:
        [(code, account)] = db.execute("SELECT code, account FROM stakes")
        db.execute("UPDATE ratings SET game = 'dado-romano' WHERE game = 'romanoff'")
        db.execute("UPDATE seats SET bot = ? WHERE code = ? AND seat = 1", (level, code))
        db.execute(
            "UPDATE games SET game = 'dado-romano', terms ="
            " json_set(terms, '$.game', 'dado-romano', '$.options', json('{}')) WHERE code = ?",
            (code,),
        )
        schema.migrate(db)
        assert ratings.ratings_of(db, account)["dado-romano"] == (950, 1)
        saved = games.find(db, code)
        saved.progress.status, saved.progress.winners = "over", (0,)
        rated = games.save(db, saved, 0, ())
    gain = round(88 / (1 + 10 ** ((950 - rungs("dado-romano")[level]) / 400)))
    assert rated == [Rated(0, 950 + gain, gain)]


# What needs no stored file is asked once, and held against the answer of every release.


def all_answers(question):
    """From each release that was asked it."""
    found = [each[question] for each in map(answers_of, RELEASES) if question in each]
    assert found
    return found


@each_game
def test_a_seeded_tournament_plays_the_same_games(game, tmp_path):
    now = calling.seeded_tournament(game, tmp_path)
    for then in all_answers("tournaments"):
        assert now == then[game]


@each_game
def test_a_bot_on_a_pipe_gets_the_same_events(game, tmp_path):
    now = calling.pipe_transcript(game, tmp_path)
    for then in all_answers("transcripts"):
        assert without_additions(now, then[game]) == then[game]


def test_chances_and_an_evaluation_are_the_same():
    now = calling.coaching()
    for then in all_answers("coaching"):
        assert without_additions(now, then) == then


@each_game
def test_an_environment_keeps_the_order_of_its_actions_and_features(game):
    pytest.importorskip("pettingzoo", reason="needs the extra `rl`")
    now = calling.environment(game)
    for then in all_answers("environments"):
        assert now == then[game]


def test_the_public_names_take_the_same_arguments():
    signatures = calling.signatures()
    for released in all_answers("signatures"):
        for name, then in released.items():
            now = signatures[name]
            if isinstance(then, list):
                added = [parameter for parameter in now if parameter not in then]
                assert all("=" in parameter for parameter in added), name
                now = now[: len(then)]
            assert without_additions(now, then) == then, name
