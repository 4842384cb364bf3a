"""`alea evaluate` with a class's folder."""

import json
from pathlib import Path

import pytest

from alea.errors import AleaError
from alea.games import new_game
from alea_ai import evaluate
from alea_ai.exact.evaluation import Match
from alea_ai.external.limits import BotLimits
from alea_ai.processes.confinement import can_confine
from tests.ai.external.test_hand_ins import as_folder, as_zip

COMMAND = ("evaluate", "romanoff", "-o", "target=10", "--start-time", 60, "--move-time", 60)
COMMAND += () if can_confine() else ("--unconfined",)
FIRST, LAST = (f"def choose(prompt): return prompt.legal[{place}]" for place in (0, -1))
CRASHING = "def choose(prompt): return 1 / 0"
UNLOADABLE = f"input()\n{FIRST}"

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def test_each_entry_gets_its_own_share_and_a_failure_spoils_no_other(alea):
    source = as_zip({"Ada.py": FIRST, "Bo.py": CRASHING, "Cy.py": LAST, "Di.pdf": ""})
    code, output, errors = alea(*COMMAND, source, "--json")
    marks = json.loads(output)
    alone = {
        "Ada": evaluate("romanoff", lambda prompt: prompt.legal[0], options={"target": 10}).share,
        "Cy": evaluate("romanoff", lambda prompt: prompt.legal[-1], options={"target": 10}).share,
    }
    best_first = sorted(alone.items(), key=lambda each: -each[1])
    assert [(each["bot"], each["share"]) for each in marks["evaluations"]] == best_first
    assert list(marks["failed"]) == ["Bo"]
    assert "ZeroDivisionError" in marks["failed"]["Bo"]
    assert list(marks["left_out"]) == ["class.zip/Di.pdf"]
    assert (code, "left out class.zip/Di.pdf" in errors) == (3, True)


def test_an_entry_that_cannot_load_stops_the_run_unless_it_is_skipped(alea):
    source = as_folder({"Ada.py": FIRST, "Bo.py": UNLOADABLE})
    code, output, errors = alea(*COMMAND, source)
    assert (code, output) == (1, "")
    assert "cannot load Bo: EOFError" in errors
    code, output, _ = alea(*COMMAND, source, "--skip-broken")
    assert code == 0
    assert "Wins lost\n  Ada " in output
    assert "cannot be loaded\n  Bo: EOFError" in output


def test_an_entry_has_only_so_long(alea):
    code, output, _ = alea(*COMMAND, as_folder({"Ada.py": FIRST}), "--entry-time", 1e-9)
    assert (code, "Ada was not done in 1e-09 s" in output) == (1, True)


def test_only_its_own_answers_use_up_an_entrys_time(monkeypatch):
    hours = []
    monkeypatch.setattr("alea_ai.exact.asking.monotonic", lambda: 3600 * len(hours))

    def quick(prompt):
        return prompt.legal[0]

    def slow(prompt):
        hours.append(1)
        return prompt.legal[0]

    game = new_game("romanoff", 2, {"target": 10})
    evaluation = Match(game, quick, slow, False, BotLimits(), seconds=5000).evaluate()
    assert evaluation.share == pytest.approx(0.5)
    with pytest.raises(AleaError, match="slow was not done in 5000 s"):
        Match(game, slow, quick, False, BotLimits(), seconds=5000).evaluate()


def test_the_rivals_failure_stops_the_run_and_is_not_held_against_an_entry(alea):
    Path("rival.py").write_text(CRASHING)
    code, output, errors = alea(
        *COMMAND, as_folder({"Ada.py": FIRST}), "--vs", "py:rival.py:choose"
    )
    assert (code, output) == (1, "")
    assert "the rival failed, by no fault of Ada's" in errors
    assert "ZeroDivisionError" in errors


def test_one_bot_is_not_given_a_time_that_would_be_ignored(alea):
    code, output, errors = alea(*COMMAND, "ev", "--entry-time", 5)
    assert (code, output, "--entry-time is for a folder" in errors) == (2, "", True)
