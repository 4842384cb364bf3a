"""`alea advise`, `review`, `odds`, `solve` and `bots`."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from alea.games import GAMES, new_game
from alea_ai.bots import make_bot
from alea_ai.games import brain_for
from alea_ai.strategies import disk_cache

MANUAL = (Path(__file__).parents[3] / "docs" / "coach.md").read_text("utf-8")
HEAD = "game: tributum\nplayers: [b]Livia, Märcus\nturns: 1\n"
# Livia has 5. X X leaves Märcus on 11 for a certain win; X I leaves him on 2.
AHEAD = f"{HEAD}roll X stop\nroll X roll X\n"
THROWN_AWAY = f"{HEAD}roll X stop\nroll X roll I stop\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name, text in {"ahead": AHEAD, "over": THROWN_AWAY, "both": AHEAD * 2}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "in-the-air").write_text(f"{AHEAD}{HEAD}roll", encoding="utf-8")


def words(out):
    return [" ".join(line.split()) for line in out.splitlines()]


def test_advice_is_one_object_for_each_record(alea):
    code, out, err = alea("advise", "both", "--json")
    first, second = map(json.loads, out.splitlines())
    assert (code, err, first) == (0, "", second)
    assert (first["best"], first["exact"]) == ("stop:20", True)
    assert first["moves"][0] == {"move": "stop:20", "win": 1.0}
    assert [ranked["move"] for ranked in first["moves"]] == ["stop:20", "roll"]


def test_advice_for_a_person(alea):
    lines = words(alea("advise", "ahead")[1])
    assert lines[0] == "Tributum, 1 turn: Märcus is to move."
    assert "[b]Livia: 5." in lines
    assert "stop:20 Stop at 20 for +11 100.0%" in lines
    assert lines[-2:] == ["Best: stop:20. It wins the game.", "The chances are exact."]


def test_the_manual_shows_real_advice(alea):
    record, shown = re.search(r"(?s)printf '(.*?)' > game.alea\n.*?\n(.*?)```", MANUAL).groups()
    Path("game.alea").write_text(record.replace("\\n", "\n"), encoding="utf-8")
    assert alea("advise", "game.alea")[1] == shown

    rows = re.findall(r"(?m)^\| ([IVX ]+) \| (\w+) \| (.*) \|$", MANUAL)
    assert len(rows) == 2
    for hand, best, why in rows:
        moves = " ".join(f"roll {die}" for die in hand.split())
        Path("game.alea").write_text(f"game: centurion\nplayers: A, B\n{moves}\n", encoding="utf-8")
        advice = json.loads(alea("advise", "game.alea", "--json")[1])
        assert (advice["best"].partition(":")[0], advice["why"]) == (best, why)


def test_outcomes_as_json(alea):
    outcomes = json.loads(alea("advise", "ahead", "--json")[1])["outcomes"]
    assert outcomes["stop:20"] == []
    assert outcomes["roll"][-1] == {"label": "X", "odds": 1 / 3, "makes": "XXX = 30", "win": 1}
    last = json.loads(alea("review", "over", "--json")[1])["mistakes"][-1]
    made = [each["makes"] for each in last["outcomes"]["roll"]]
    assert made == ["XII = 12", "XIV = 14", "XIX = 19"]


def test_a_review_names_the_mistake_and_the_better_move(alea):
    found = json.loads(alea("review", "over", "--json")[1])
    last = found["mistakes"][-1]
    assert (last["index"], last["seat"], last["move"], last["better"]) == (7, 2, "stop:11", "roll")
    assert (len(found["chances"]), found["chances"][-1]) == (9, [1, 0])

    lines = words(alea("review", "over", "--steps")[1])
    assert lines[0] == "Tributum, 1 turn: [b]Livia and Märcus. [b]Livia wins."
    assert "100% 0% Märcus rolls X I: 11 less 9 tax is +2." in lines
    at = lines.index("Move 8, Märcus: Stop at 11 for +2.")
    assert lines[at + 1].startswith("Blunder: it gave away")
    assert lines[at + 3].startswith("Better: Roll, paying 3.")


def test_a_review_keeps_to_ascii_where_the_terminal_does(alea, monkeypatch):
    assert "█" in alea("review", "over")[1]
    monkeypatch.setenv("LC_ALL", "C")
    out = alea("review", "over")[1]
    assert out.isascii() and "Marcus" in out and "#" in out


@pytest.mark.parametrize("game", GAMES)
def test_odds_fit_a_terminal(alea, game):
    code, out, _ = alea("odds", game)
    assert code == 0 and 0 < max(map(len, out.splitlines())) <= 80


def test_the_odds_that_a_hand_is_still_valid(alea):
    rows = [line.split()[:2] for line in alea("odds", "lotto")[1].splitlines()[2:8]]
    valid = ["1", "35/36", "25/27", "257/324", "193/324", "35/108"]
    assert rows == [[str(dice), chance] for dice, chance in enumerate(valid, 1)]


@pytest.mark.parametrize(
    ("args", "line"),
    [
        (["centurion"], "XIX 19 3 11.1%"),  # X I X or I X X: 2 in 18
        (["centurion", "-o", "order=off"], "XIX 19 3 16.7%"),
        (["tributum"], "XXX 30 3 12 +18"),
        (["Dado", "Romano"], "6-4 Adrianus go to 149"),
        (["dado-romano", "-o", "miss=20"], "neither 25 in 36 -20"),
    ],
)
def test_odds_follow_the_options(alea, args, line):
    assert line in words(alea("odds", *args)[1])


def test_solve_builds_once(alea, monkeypatch, tmp_path):
    monkeypatch.setenv("ALEA_HOME", str(tmp_path / "new"))
    first, second = (alea("solve", "romanoff", "-o", "target=17")[1] for _ in range(2))
    (file,) = (tmp_path / "new" / "cache").iterdir()
    assert "Romanoff for 2, to 17: built in" in first and str(file) in first
    assert "already built" in second and "exact chance" in second
    three = alea("solve", "romanoff", "--seats", 3)[1]
    assert "nothing to build" in three and "estimated chance" in three


def test_solve_says_when_it_cannot_keep_the_strategy(alea, monkeypatch):
    monkeypatch.setenv("ALEA_HOME", "ahead")  # a file
    code, _, err = alea("solve", "romanoff", "-o", "target=18")
    assert code == 1 and "cannot write the strategy" in err


def test_solve_says_when_it_cannot_replace_a_damaged_strategy(alea, monkeypatch, tmp_path):
    monkeypatch.setenv("ALEA_HOME", str(tmp_path / "new"))
    # What a read-only folder does, even to the superuser: the old file stays.
    monkeypatch.setattr(disk_cache, "save", lambda brain, data, room: None)
    damaged = disk_cache.path_of(brain_for(new_game("romanoff", 2, {"target": 19})))
    damaged.parent.mkdir(parents=True)
    damaged.write_bytes(b"damaged")
    code, _, err = alea("solve", "romanoff", "-o", "target=19")
    assert code == 1 and "cannot write the strategy" in err


def test_every_bot_on_the_list_can_be_made(alea):
    names = [line.split()[0] for line in alea("bots")[1].splitlines()[1:11]]
    assert names[-2:] == ["py:FILE:NAME", "exec:COMMAND"]
    game = new_game("tributum", 2, {"turns": 1})
    for name in names[:-2]:
        assert make_bot(name.replace("N", "20"), game, Random(1)).choose(game.start()) == "roll"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["advise", "over"], "record 1: the game is over"),
        (["advise", "in-the-air"], "record 2: chance moves next"),
        (["review", "gone"], "cannot read gone"),
        (["odds"], "Missing argument 'GAME'"),
        (["odds", "loto"], "did you mean lotto?"),
        (["solve", "lotto", "--seats", "7"], "2 to 6 players"),
        (["solve", "centurion", "-o", "target=5"], "10 to 500"),
    ],
)
def test_a_mistake_gets_one_line(alea, args, cause):
    code, _, err = alea(*args)
    assert (bool(code), err.count("\n")) == (True, 1)
    assert cause in err
