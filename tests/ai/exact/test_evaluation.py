import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from alea import CHANCE, OVER, AleaError, new_game
from alea_ai import chances, evaluate
from alea_ai.bots import make_bot
from alea_ai.external.prompt import prompter
from alea_ai.games.hands import hands_for
from tests.ai.external.bots import EXAMPLES, program_bot, python_bot

PATIENT = {"move_time": 60, "start_time": 60}
SMALL = {"centurion": {"target": 10}, "romanoff": {"target": 12}, "tributum": {"turns": 1}}

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def quirky(prompt):
    """Minds its seat, both scores and the very order of the dice, and takes low readings too."""
    view = prompt.view
    mood = 2 * view["scores"][0] + view["scores"][1] + prompt.seat + view["hand"].find("I")
    return prompt.legal[mood % len(prompt.legal)]


def by_iteration(game, choosers):
    """Seat 0's share, and how often each choice is made: the rules' own states, move by move."""
    states, numbers, chosen = [game.start()], {game.start(): 0}, {}
    sources, targets, odds = np.zeros(0, int), np.zeros(0, int), np.zeros(0)
    mass, visits = np.ones(1), np.zeros(1)
    while mass.any():
        links = []
        for number in np.flatnonzero(mass * (visits == 0)).tolist():
            state = states[number]
            moves = game.odds(state) if state.to_move == CHANCE else []
            if state.to_move >= 0:
                chosen[number] = choosers[state.to_move](state)
                moves = [(chosen[number], 1)]
            for move, chance in moves:
                if (after := game.play(state, move)) not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                links.append((number, numbers[after], chance))
        if links:
            known = zip((sources, targets, odds), zip(*links, strict=True), strict=True)
            sources, targets, odds = map(np.concatenate, known)
        visits = np.pad(visits + mass, (0, len(states) - len(mass)))
        mass = np.bincount(targets, mass[sources] * odds, len(states))
        mass[mass < 1e-11] = 0
    ends = ((game.winners(s), v) for s, v in zip(states, visits, strict=True) if s.to_move == OVER)
    share = sum(often / len(winners) for winners, often in ends if 0 in winners)
    return share, {(states[number], move): visits[number] for number, move in chosen.items()}


@pytest.mark.parametrize(("order", "rival"), [("on", "table"), ("off", "threshold:9")])
@pytest.mark.parametrize("name", SMALL)
def test_it_agrees_with_plain_iteration_over_the_states(name, order, rival):
    options = SMALL[name] | {"order": order}
    game = new_game(name, options=options)
    prompt_for, other = prompter(game, 2), make_bot(rival, game, random.Random()).choose
    choosers = [lambda state: quirky(prompt_for(state)), other]
    first, second = by_iteration(game, choosers), by_iteration(game, choosers[::-1])
    nodes, alike = hands_for(order == "on").node, Counter()
    for seat, (_, made) in enumerate((first, second)):
        for (state, move), mass in made.items():
            if state.to_move == seat:
                wins = chances(game, state)
                position = state._replace(hand=nodes[state.hand]), move
                alike[position] += mass / 2 * (max(wins.values()) - wins[move])
    losses = list(alike.values())

    result = evaluate(name, quirky, rival, options=options)
    assert result.seats == pytest.approx([first[0], 1 - second[0]], abs=1e-6)
    assert result.share == pytest.approx(sum(result.seats) / 2)
    assert result.unresolved < 1e-6
    assert result.loss == pytest.approx(sum(losses), abs=1e-6)
    assert [p.loss for p in result.positions] == pytest.approx(sorted(losses)[:-11:-1], abs=1e-6)
    for position in result.positions:
        assert position.loss == pytest.approx(position.frequency * position.cost)
        assert position.move != position.best


def test_against_perfect_play_a_bot_wins_a_half_less_what_it_gives_away():
    result = evaluate("tributum", "ev", options={"turns": 3})
    assert result.share == pytest.approx(0.5 - result.loss, abs=1e-9)
    assert result.loss > 0.01
    perfect = evaluate("romanoff", "table", options=SMALL["romanoff"])
    assert (perfect.share, perfect.positions) == (pytest.approx(0.5), [])


def test_the_course_is_evaluated_as_it_plays():
    game = new_game("romanoff", options=SMALL["romanoff"])
    choosers = [make_bot(spec, game, random.Random()).choose for spec in ("course", "ev")]
    result = evaluate("romanoff", "course", "ev", options=SMALL["romanoff"])
    assert result.seats[0] == pytest.approx(by_iteration(game, choosers)[0], abs=1e-6)


@pytest.mark.timeout(600)  # It asks in every position of the full game.
@pytest.mark.parametrize(("rival", "share"), [("ev", 0.666055), ("table", 0.197552)])
def test_the_example_wins_the_share_that_a_separate_program_found(alea, rival, share):
    bot = f"py:{EXAMPLES / 'chaser.py'}:choose"
    _, output, _ = alea("evaluate", "centurion", bot, "--vs", rival, "--json", "--move-time", 60)
    result = json.loads(output)
    assert (round(result["share"], 6), result["unresolved"]) == (share, 0)


def test_a_file_a_program_and_a_function_get_the_same_answer():
    source = "def choose(prompt): return prompt.rules.legal(prompt.state)[-1]"
    bots = python_bot(source), program_bot(), lambda prompt: prompt.legal[-1], "threshold:1"
    seats = [evaluate("romanoff", b, "ev", options={"target": 10}, **PATIENT).seats for b in bots]
    assert seats[1:] == seats[:-1]


def test_an_authors_file_may_have_the_name_of_a_library():
    Path("numbers.py").write_text("raise SystemExit")
    bots = python_bot("def choose(prompt): return prompt.legal[-1]"), "threshold:1"
    own, ours = (evaluate("romanoff", b, "ev", options={"target": 10}, **PATIENT) for b in bots)
    assert own.seats == ours.seats


def test_what_is_cut_off_is_reported_and_bounds_the_error(monkeypatch):
    whole = evaluate("tributum", quirky, options={"turns": 1})
    monkeypatch.setattr("alea_ai.exact.evaluation._CUTOFF_FOR_PAIRS", 1e-3)
    rough = evaluate("tributum", quirky, options={"turns": 1})
    assert 0 < abs(rough.share - whole.share) <= rough.unresolved / 2 < 0.05


def test_a_bot_that_minds_the_lead_alone_may_be_evaluated_by_it():
    def leader(prompt):
        lead = prompt.view["scores"][prompt.seat] - prompt.view["scores"][1 - prompt.seat]
        return prompt.legal[-1] if lead + max(prompt.view["readings"], default=0) > 14 else "roll"

    quick, full = (evaluate("tributum", leader, options={"turns": 1}, by_lead=b) for b in (1, 0))
    assert quick.seats == pytest.approx(full.seats, abs=2 * full.unresolved)
    with pytest.raises(AleaError, match="twice with the same lead"):
        evaluate("tributum", quirky, options={"turns": 1}, by_lead=True)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import random\ndef choose(p): return random.choice(p.legal)", "differently when asked"),
        (
            "seen = set()\ndef choose(p):\n"
            "  known = p.state in seen; seen.add(p.state); return p.legal[-known]",
            "differently when asked",
        ),
        ("def choose(p): return 'pass' if p.view['hand'] == 'V' else 'roll'", "illegal.*show V\\."),
        ("def choose(p): return p.legal[1 // (p.view['hand'] != 'XI') - 1]", "line 1.*show X I\\."),
        ("import os\ndef choose(p): os._exit(3)", "exit code 3.*No die"),
        ("def choose(p)", "cannot load"),
    ],
)
def test_a_bot_that_is_fickle_or_fails_is_told_where(source, words):
    with pytest.raises(AleaError, match=words):
        evaluate("centurion", python_bot(source), options=SMALL["centurion"], **PATIENT)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["lotto", "ev"], "Lotto is not solved"),
        (["centurion", "easy"], "differently when asked twice"),
        (["centurion", "ev", "--vs", "random"], "differently when asked twice"),
        (["centurion", "tabel"], "table"),
        (["centurion", "ev", "--by-lead"], "both scores count"),
        (["centurion", "ev", "-o", "turns=3"], "turns"),
    ],
)
def test_a_wrong_request_is_refused_with_its_cause(alea, arguments, words):
    code, output, errors = alea("evaluate", *arguments)
    assert (code, output, words in errors) == (1, "", True)


def test_a_script_that_evaluates_keeps_its_random_numbers():
    Path("script.py").write_text(
        "import random, alea_ai\n"
        "random.seed(1)\n"
        "result = alea_ai.evaluate('romanoff', lambda p: 'roll', options={'target': 12})\n"
        "assert result.share < 0.5 and random.random() == random.Random(1).random()"
    )
    assert subprocess.run([sys.executable, "script.py"]).returncode == 0
