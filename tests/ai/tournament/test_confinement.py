"""What a competition's entry can reach, and that no entry spoils another's marks."""

import json
import re
import shlex
import shutil
import socket
import sys
import tempfile
from pathlib import Path

import landlockpy
import pytest

from alea import AleaError, read_records
from alea_ai.processes.confinement import can_confine
from alea_ai.tournament import run_tournament
from tests.ai.external.bots import EXAMPLES, python_bot
from tests.ai.external.test_hand_ins import BOT, as_folder, as_zip, notebook, zipped

QUICK = {"options": {"target": 30}, "seed": 1, "jobs": 1, "move_time": 60, "start_time": 60}
FLAGS = ("-o", "target=30", "--seed", 1, "--jobs", 1, "--move-time", 60, "--start-time", 60)
BANKER = """
def choose(prompt):
    return prompt.legal[-1 if max(prompt.view["readings"], default=0) >= {limit} else 0]
"""

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
confined = pytest.mark.skipif(not can_confine(), reason="needs Landlock")


def run(source, **settings):
    usual = QUICK | {"games": 2, "adjust": False, "unconfined": not can_confine()}
    return run_tournament("centurion", [source, "ev"], **usual | settings)


def failures(contents, **settings):
    """Returns why each of these entries could not be loaded, or forfeited."""
    report = run(as_folder(contents | {"Sound.py": BOT}), skip_broken=True, **settings)
    forfeits = {each.bot: each.forfeits[0].reason for each in report.standings if each.faults}
    return (report.skipped or {}) | forfeits


def games(contents, **settings):
    run(as_zip(contents), games=18, records="games.alea", **settings)
    return [(game.players, game.moves) for game in read_records(Path("games.alea").read_text())]


@pytest.mark.parametrize("jobs", [1, 2])
def test_two_entries_that_write_one_file_play_as_they_would_without_it(jobs):
    tuned = "import json\njson.dump({}, open('params.json', 'w'))"
    tuned += BANKER.format(limit="json.load(open('params.json'))")
    limits = {"Ada.py": 15, "Bo.py": 1}
    plain = games({name: BANKER.format(limit=limit) for name, limit in limits.items()})
    assert games({name: tuned.format(limit) for name, limit in limits.items()}, jobs=jobs) == plain


def test_every_process_starts_from_what_was_handed_in_and_no_copy_is_left(monkeypatch):
    Path("temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("temp").absolute()))
    contents = {"Ada/bot.py": f"import os\nos.remove('once.txt')\n{BOT}", "Ada/once.txt": ""}
    assert failures(contents, jobs=2, games=24) == {}
    assert (Path("class/Ada/once.txt").exists(), list(Path("temp").iterdir())) == (True, [])


@pytest.mark.parametrize("unconfined", [pytest.param(False, marks=confined), True])
def test_an_entry_writes_its_own_marks_csv(unconfined):
    Path("marks.csv").write_text("the lecturer's")
    assert failures({"Ada.py": f"open('marks.csv', 'w')\n{BOT}"}, unconfined=unconfined) == {}
    assert Path("marks.csv").read_text() == "the lecturer's"
    assert not Path("class/marks.csv").exists()


def test_data_and_helpers_are_found_and_a_numbers_py_breaks_nobody():
    contents = {
        "Ada.py": f"from numbers import LIMIT\nopen('ada.txt')\n{BOT}",
        "ada.txt": "",
        "numbers.py": "LIMIT = 20",
        "Bo.py": f"import numpy, tempfile\nnumpy.ones(3).sum()\ntempfile.mkstemp()\n{BOT}",
        "Cy.zip": zipped({"w/src/a.py": f"open('w.json')\n{BOT}", "w/src/w.json": ""}),
        "Di.ipynb": notebook("%matplotlib inline\nimport ssl, sqlite3", BOT),
    }
    assert failures(contents) == {}


def test_an_entry_has_the_rules_and_the_solved_coach():
    source = """import alea_ai, alea_ai.games.centurion.brain as brain
brain.CenturionBrain.solve = None
def choose(prompt): return next(iter(alea_ai.chances(prompt.rules, prompt.state)))
"""
    assert failures({"Ada.py": source}, adjust=True) == {}


@confined
def test_an_entry_reaches_no_other_files_and_no_server():
    here = Path.cwd()
    Path("marks.csv").write_text("the lecturer's")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "reads": f"open('{here}/marks.csv')",
            "copies": f"open('{here}/class/' + 'Sound.py')",
            "lists": f"os.listdir('{here}/class')",
            "writes": f"open('{here}/marks.csv', 'w')",
            "empties": f"os.truncate('{here}/marks.csv', 0)",
            "removes": f"os.remove('{here}/marks.csv')",
            "creates": f"open('{here}/new.txt', 'w')",
        }
        contents = {f"{name}.py": f"import os\n{line}\n{BOT}" for name, line in attempts.items()}
        if landlockpy.abi_version() >= 4:
            connect = f"socket.create_connection({server.getsockname()})"
            contents["connects.py"] = f"import socket\n{connect}\n{BOT}"
        reasons = failures(contents)
    errors = {f"{name}.py": why.partition(":")[0] for name, why in reasons.items()}
    assert errors == dict.fromkeys(contents, "PermissionError")
    assert Path("marks.csv").read_text() == "the lecturer's"


def test_an_entry_has_a_clean_environment_and_is_told_no_seed_of_the_dice(monkeypatch, capsys):
    monkeypatch.setenv("LECTURERS_TOKEN", "t0ken")
    source = as_folder({"Ada.py": f"import os, sys\nprint(dict(os.environ), sys.orig_argv)\n{BOT}"})
    run(source, seed=987654321, trace=True, records="games.alea")
    heard = capsys.readouterr().err
    seeds = [game.notes["seed"] for game in read_records(Path("games.alea").read_text())]
    assert ("PYTHONHASHSEED" in heard, heard.count('"type":"seated"')) == (True, 2)
    assert [secret for secret in ("t0ken", "987654321", *seeds) if secret in heard] == []


def test_no_entry_is_given_the_progress_file_which_has_the_seed():
    source = as_folder({"Ada.py": f"import os\nassert not os.path.exists('kept')\n{BOT}"})
    run(source, resume="class/kept")
    assert run(source, resume="class/kept").left_out == {"class/kept": "this tournament writes it"}


def test_a_changed_data_file_is_another_tournament():
    source = as_folder({"Ada/bot.py": BOT, "Ada/w.json": "1"})
    run(source, resume="kept")
    Path("class/Ada/w.json").write_text("2")
    with pytest.raises(AleaError, match="the files of Ada changed"):
        run(source, resume="kept")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
def test_memory_is_capped():
    contents = {f"{size}.py": f"kept = bytearray({size} * 10**6)\n{BOT}" for size in (20, 120)}
    assert failures(contents, memory=100) == {"120": "MemoryError: (120.py, line 1)"}


@pytest.mark.parametrize("pause", [0.03, 50])
def test_a_game_has_a_budget_of_time(pause):
    slow = f"import time\ndef choose(prompt):\n    time.sleep({pause})\n    return 'roll'"
    report = run(as_folder({"Ada.py": slow}), game_time=0.1, options={"target": 500})
    ada = report.standings[-1]
    assert ada.fault_kinds == {"timeout": 2}
    assert [forfeit.reason for forfeit in ada.forfeits] == ["used up its 0.1 s for a game"]


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_an_entry_may_be_a_program():
    contents = {
        "Ada/bot.js": (EXAMPLES / "bot.js").read_text(),
        "Ada/command.txt": "node bot.js\r\n",
        "Bo/run": "#!/bin/sh\nexec node bot.js",
        "Bo/bot.js": (EXAMPLES / "bot.js").read_text(),
        "Bo/command.txt": "./run",
        "Cy/command.txt": "nodde bot.js",
    }
    assert failures(contents) == {"Cy": "no program 'nodde': check its name and your PATH"}


def test_the_users_own_bot_keeps_its_folder_and_environment_beside_a_class(monkeypatch):
    monkeypatch.setenv("MINE", "yes")
    own = python_bot(f"import os\nopen(os.environ['MINE'], 'w')\n{BOT}")
    bots = [as_folder({"Ada.py": BOT}), own]
    run_tournament("centurion", bots, games=2, adjust=False, unconfined=not can_confine(), **QUICK)
    assert Path("yes").exists()


def test_without_landlock_a_competition_needs_unconfined_and_so_does_its_replay(alea, monkeypatch):
    monkeypatch.setattr("landlockpy.abi_version", lambda: 0)
    source = as_zip({"Ada.py": "def choose(prompt): raise ValueError(__file__)", "Bo.py": BOT})
    args = ("tournament", "centurion", source, "ev", "--games", 2, "--skip-broken", *FLAGS)
    code, output, errors = alea(*args)
    assert (code, output, errors.count("\n"), "--unconfined" in errors) == (1, "", 1, True)
    code, output, _ = alea(*args, "--unconfined")
    assert (code, "ValueError: Ada.py (Ada.py, line 1)" in output) == (0, True)
    again = shlex.split(re.search("To see it again: alea (.*)", output)[1])
    assert "result: Ada forfeits" in alea(*again)[1]
    again.remove("--unconfined")
    assert alea(*again) == (1, "", errors)


@confined
def test_what_is_left_out_is_said_and_is_in_the_json(alea):
    source = as_zip({"Ada.py": BOT, "Bo.pdf": "", "Cy.rar": ""})
    why = "it is no bot, and no bot imports or names it"
    for game in ("centurion", "centurion,lotto"):
        _, output, errors = alea("tournament", game, source, "ev", "--games", 2, "--json", *FLAGS)
        assert errors == f"alea: left out class.zip/Bo.pdf, class.zip/Cy.rar: {why}\n"
        assert json.loads(output)["left_out"] == {"class.zip/Bo.pdf": why, "class.zip/Cy.rar": why}
    errors = alea("tournament", "lotto", as_zip({"Bo.pdf": ""}), "ev")[2]
    assert errors == f"alea: 'class.zip' has 0 bots, and needs 1 to 200\n  Bo.pdf: {why}\n"


@confined
def test_it_is_said_who_gets_a_loose_file(alea):
    reader = f"open('marks.csv')\n{BOT}"
    source = as_folder({"Ada.py": reader, "Bo.py": BOT, "Cy.py": reader, "marks.csv": ""})
    errors = alea("tournament", "centurion", source, "--games", 2, *FLAGS)[2]
    assert errors.startswith("alea: a copy of marks.csv goes to Ada and Cy\n")


def test_one_entry_can_be_evaluated_as_its_file_would_be(alea):
    as_folder({"Ada.py": BOT, "Bo.py": BOT})
    args = ("evaluate", "centurion", "-o", "target=10", "--json", "--start-time", 60)
    args += ("--move-time", 60, *([] if can_confine() else ["--unconfined"]))
    entry, own = (alea(*args, bot)[1] for bot in ("entry:class:Ada", "py:class/Ada.py:choose"))
    assert json.loads(entry)["share"] == json.loads(own)["share"]
