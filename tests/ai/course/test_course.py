import subprocess
import sys
from random import Random

import pytest

from alea.dice import Dice
from alea.games import GAMES, new_game
from alea.games.centurion import CenturionState
from alea.games.romanoff import RomanoffState
from alea.games.tributum import TributumState
from alea_ai.bots import make_bot
from alea_ai.course import (
    CLEARLY_BETTER,
    deciding_rule,
    examples,
    lesson_for,
    rules_of_thumb,
    worth_of,
)
from alea_ai.course.measurements import measurements_of
from alea_ai.play_out import play_out
from alea_ai.strategies import evaluator_for

RULES = [(name, rule) for name in GAMES for rule in rules_of_thumb(name)]
every_rule = pytest.mark.parametrize(("name", "rule"), RULES, ids=[rule.name for _, rule in RULES])
OTHER_OPTIONS = {
    "centurion": {"target": 10, "order": "off"},
    "romanoff": {"target": 10, "order": "off"},
    "tributum": {"turns": 1, "order": "off"},
    "lotto": {"pattern": "quincunx", "order": "off"},
    "alea-romana": {"rounds": 7, "order": "off"},
    "dado-romano": {"rounds": 12, "declare": "third-only"},
}


@every_rule
def test_a_rule_is_short_and_has_a_worth(name, rule):
    assert len(rule.title) < 36
    assert len(rule.says) < 220
    share, error = worth_of(name, rule.name)
    assert share + error > 0


@every_rule
def test_an_example_is_decided_by_its_rule_which_is_right(name, rule):
    """If an evaluator has changed, `python benchmarks/course.py` finds new examples."""
    records = examples(name, rule.name)
    assert len({record.state for record in records}) == len(records) >= 3
    for record in records:
        decider, move = deciding_rule(record.game, record.state)
        assert decider is rule
        others = dict(evaluator_for(record.game, wait=True).chances(record.state))
        assert others.pop(move) >= max(others.values()) + CLEARLY_BETTER


@pytest.mark.parametrize("name", ["centurion", "romanoff", "tributum"])
def test_the_examples_show_both_sides_of_a_rule(name):
    for rule in rules_of_thumb(name):
        moves = [rule.move(record.game, record.state) for record in examples(name, rule.name)]
        assert {move == "roll" for move in moves} == {True, False}, rule.name


@pytest.mark.parametrize("name", GAMES)
def test_only_the_rules_that_are_taught_are_measured(name):
    assert list(measurements_of(name)) == [rule.name for rule in rules_of_thumb(name)]
    assert worth_of(name, "forgotten") is None
    assert examples(name, "forgotten") == ()


@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize("name", GAMES)
def test_the_bot_plays_legally_by_the_deciding_rule(name, seats):
    for options in ({}, OTHER_OPTIONS[name]):
        game = new_game(name, seats, options)
        bots = [make_bot(spec, game, Random(1)).choose for spec in ("course", "random") * 3]
        moves, end, _ = play_out(game, bots, Dice(seats))
        assert game.winners(end)
        assert deciding_rule(game, end) is None
        for state, move, _ in game.steps(moves):
            if decided := deciding_rule(game, state):
                assert decided[1] in game.legal(state)
                assert decided[1] == move or state.to_move % 2


def decision(name, state, **options):
    rule, move = deciding_rule(new_game(name, len(state.scores), options), state)
    return f"{rule.name} {move}"


@pytest.mark.parametrize(
    ("scores", "hand", "expected"),
    [
        ((0, 0), "XXIII", "bank-big roll"),
        ((0, 0), "XXX", "bank-big stop:30"),
        ((0, 0), "XXXII", "bank-big roll"),
        ((0, 0), "XXXIV", "bank-big stop:34"),
        ((79, 0), "X", "bank-big roll"),
        ((80, 0), "X", "creep-up stop:10"),
        ((97, 0), "II", "creep-up stop:2"),
        ((97, 0), "I", "creep-up roll"),
        ((90, 0), "X", "finish-high roll"),
        ((99, 0), "XXX", "finish-high roll"),
        ((95, 0), "XXXV", "finish-high stop:35"),
        ((95, 130, 0), "XXXV", "finish-high roll"),
        ((0, 110, 0), "V", "bank-big roll"),
        ((0, 110), "V", "chase-safely stop:5"),
        ((0, 110), "XX", "chase-safely roll"),
        ((97, 110), "I", "chase-safely stop:1"),
        ((90, 110), "XX", "win-by-one roll"),
        ((91, 110), "XX", "win-by-one stop:20"),
    ],
)
def test_centurion_does_as_its_lessons_say(scores, hand, expected):
    assert decision("centurion", CenturionState(0, 0, scores, hand)) == expected


@pytest.mark.parametrize(
    ("seat", "scores", "round_", "hand", "expected"),
    [
        (0, (0, 0), 1, "XXI", "roll-while-safe roll"),
        (0, (0, 0), 1, "III", "roll-while-safe roll"),
        (0, (0, 0), 1, "XIII", "roll-while-safe stop:13"),
        (0, (0, 0), 1, "", "roll-while-safe roll"),
        (0, (0, 0), 1, "XIV", "fours-and-sevens roll"),
        (0, (0, 0), 1, "XVI", "fours-and-sevens stop:16"),
        (0, (17, 0), 1, "XIV", "fours-and-sevens roll"),  # 14 less 12 leaves a lead of 19.
        (0, (18, 0), 1, "XIV", "mind-the-gap stop:14"),
        (0, (0, 0, 24), 1, "XVI", "mind-the-gap roll"),
        (0, (0, 18), 10, "XXX", "last-turn roll"),
        (0, (0, 0), 10, "XX", "roll-while-safe roll"),
        (1, (0, 0), 10, "XX", "last-turn stop:20"),
        (1, (0, 1), 10, "", "last-turn pass"),
    ],
)
def test_tributum_does_as_its_lessons_say(seat, scores, round_, hand, expected):
    state = TributumState(seat, seat, scores, round_, hand, extra=not hand)
    assert decision("tributum", state) == expected


@pytest.mark.parametrize(
    ("scores", "hand", "expected"),
    [
        ((0, 0), "VIII", "fear-no-bust roll"),
        ((0, 0), "II", "fear-no-bust pass"),
        ((0, 98), "II", "fear-no-bust roll"),
        ((0, 0, 0), "II", "fear-no-bust roll"),
        ((0, 0), "IX", "small-change pass"),
        ((0, 91), "IX", "small-change roll"),
        ((69, 70), "XI", "small-change roll"),
        ((70, 70), "XI", "home-straight pass"),
        ((70, 77), "XXII", "home-straight pass"),
        ((70, 78), "XXII", "home-straight roll"),
        ((70, 70), "XII", "home-straight roll"),
    ],
)
def test_romanoff_does_as_its_lessons_say(scores, hand, expected):
    assert decision("romanoff", RomanoffState(0, 0, scores, hand, (1,))) == expected


def test_a_mistake_leads_to_a_lesson_only_if_that_would_have_spared_it():
    game, state = new_game("centurion", 2, {}), CenturionState(0, 0, (90, 0), "X")
    assert lesson_for(game, state, "stop:10", {"roll": 0.6, "stop:10": 0.1}).name == "finish-high"
    assert lesson_for(game, state, "stop:10", {"roll": 0.6, "stop:10": 0.595}) is None
    assert lesson_for(game, state, "roll", {"roll": 0.1, "stop:10": 0.6}) is None
    assert lesson_for(game, game.start(), "roll", {"roll": 0.5}) is None


def test_the_course_needs_no_numpy():
    code = (
        "import sys, alea.games, alea_ai.course as course\n"
        "for name in alea.games.GAMES: course.rules_of_thumb(name), course.examples(name, '')\n"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
