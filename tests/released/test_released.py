"""What a release stored opens whole, and what it answered is still the answer. See make.py."""

import json
import re
import shutil
import sys
import tomllib

import asyncssh
import pytest

from alea import read_records
from tests.released import asking
from tests.released.asking import SHORT_GAMES, signed_in

RELEASE = asking.HERE / "5f2953b"
ANSWERS = json.loads((RELEASE / "answers.json").read_text(encoding="utf-8"))
# A guest's code takes the seat back at once, which counts as a change and dates the game anew.
del ANSWERS["accounts"]["guest"]["games"][0]["games"][0]["updated"]
DATE = re.compile(r"date: \d{4}-\d\d-\d\d")

each_game = pytest.mark.parametrize("game", SHORT_GAMES)
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a POSIX shell")


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(RELEASE, home, dirs_exist_ok=True)


def without_additions(now, then):
    """`now` with only the keys that `then` has, since a later release may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


async def test_a_server_has_its_accounts_games_ratings_bans_and_host_key(home):
    async with asking.serving(home) as port:
        accounts = await asking.accounts(port, ANSWERS["guest_code"])
        [now], [then] = (each["guest"]["records"] for each in (accounts, ANSWERS["accounts"]))
        now["text"] = DATE.sub(DATE.findall(then["text"])[0], now["text"])
        assert without_additions(accounts, ANSWERS["accounts"]) == ANSWERS["accounts"]

        shown = await asyncssh.get_server_host_key("127.0.0.1", port, config=None)
        assert shown.public_data == asyncssh.read_private_key(RELEASE / "host_key").public_data

        assert "Et tu?" in asking.run(home, "admin", "bans").stdout
        async with asking.connect(port, "brutus", "brutus") as banned:
            told = await banned.run("games")
        assert "Et tu?" in told.stdout + told.stderr


async def test_a_servers_unfinished_games_go_on_and_its_mute_holds(home):
    then = ANSWERS["accounts"]["anna"]
    records = {record["code"]: record["text"] for record in then["records"]}
    async with (
        asking.serving(home) as port,
        signed_in(port, "anna", "anna") as anna,
        signed_in(port, "somebody") as guest,
    ):
        await guest.ask("welcome", "join", code=ANSWERS["guest_code"])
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
async def test_a_bots_pass_takes_its_seat_back(home):
    (home / "passes").mkdir()
    (home / "pass.db").rename(asking.pass_file(home))
    async with asking.serving(home) as port:
        bot = "def choose(turn):\n    return turn.legal[-1]\n"
        played = asking.connect_bot(home, port, bot, "--move-time=60", "--start-time=60")
    assert "target: 31" in played.stdout, played.stderr


def test_local_history_and_results_are_whole(home):
    assert asking.local_history(home) == ANSWERS["local_history"]


@each_game
def test_a_local_game_continues_from_where_it_was(home, game):
    [now] = read_records(asking.continued(home, game))
    [then] = read_records(ANSWERS["continued"][game])
    assert (now.players, now.moves) == (then.players, then.moves)


def test_a_change_of_one_setting_keeps_the_others(home):
    then = tomllib.loads((home / "settings.toml").read_text(encoding="utf-8"))
    played = asking.run(home, "--plain", typed="set tutor on\n")
    assert "Bjørn" in played.stdout
    assert not played.stderr
    now = tomllib.loads((home / "settings.toml").read_text(encoding="utf-8"))
    assert without_additions(now, then) == then | {"tutor": True}


@each_game
def test_a_seeded_tournament_plays_the_same_games(game, tmp_path):
    assert asking.seeded_tournament(game, tmp_path) == ANSWERS["tournaments"][game]


@each_game
def test_a_bot_on_a_pipe_gets_the_same_events(game, tmp_path):
    then = ANSWERS["transcripts"][game]
    assert without_additions(asking.pipe_transcript(game, tmp_path), then) == then


@pytest.mark.parametrize(("name", "then"), ANSWERS["signatures"].items())
def test_a_public_name_takes_the_same_arguments(name, then):
    now = asking.signatures()[name]
    if isinstance(then, list):
        added = [parameter for parameter in now if parameter not in then]
        assert all("=" in parameter for parameter in added)
        now = now[: len(then)]
    assert now == then
