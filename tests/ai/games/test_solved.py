"""Centurion, Romanoff and Tributum for two, and playing them for points."""

import pytest

from alea import CHANCE, OVER, new_game
from alea.numerals import FACES, all_readings
from alea_ai.games import brain_for
from alea_ai.strategies import evaluator_for
from benchmarks.value_iteration import duel
from tests.ai.games.alike import example_of, merging


@pytest.mark.parametrize(
    ("name", "order", "chance"),
    [
        ("centurion", "on", 0.5204576772),
        ("centurion", "off", 0.5213330805),
        ("romanoff", "on", 0.4781484232),
        ("romanoff", "off", 0.4784137089),
        ("tributum", "on", 0.4448263661),
        ("tributum", "off", 0.4429799130),
    ],
)
def test_the_chance_at_the_start(name, order, chance):
    game = new_game(name, 2, {"order": order})
    evaluator = evaluator_for(game, wait=True)
    assert evaluator.exact
    assert evaluator.shares(game.start()) == pytest.approx((chance, 1 - chance), abs=1e-10)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("centurion", {"target": 10, "order": "off"}),
        ("romanoff", {"target": 12}),
        ("tributum", {"turns": 1}),
    ],
)
def test_every_state_is_worth_what_plain_value_iteration_says(name, options):
    game = new_game(name, 2, options)
    evaluator, values = evaluator_for(game, wait=True), duel(game, merging(game))
    # The plain iteration gives up on Tributum's largest leads, so those near them are off.
    states = [state for state in values if abs(state.scores[0]) < 60]
    assert len(states) > 10_000
    assert max(abs(evaluator.shares(state)[0] - values[state]) for state in states) < 1e-8
    for state in [state for state in states if state.to_move not in (CHANCE, OVER)][::50]:
        after = {m: evaluator.shares(game.apply(state, m))[state.turn] for m in game.legal(state)}
        assert evaluator.chances(state) == pytest.approx(after, abs=1e-12)


@pytest.mark.parametrize("order", [True, False])
def test_hands_that_are_merged_stay_alike(order):
    readings, example = all_readings(order), example_of(order)
    for hand in filter(lambda hand: len(hand) < 6, example):
        for face in FACES:
            assert readings[hand + face] == readings[example[hand] + face]


@pytest.mark.parametrize(
    ("name", "order", "points"),
    [
        ("centurion", "on", 19.8795),
        ("centurion", "off", 19.9518),
        ("tributum", "on", 3.4539),
        ("tributum", "off", 3.5776),
    ],
)
def test_ev_makes_the_best_expected_points_of_a_turn(name, order, points):
    game = new_game(name, 2, {"order": order})
    brain, start = brain_for(game), game.start()
    choose = brain.ev()

    def outcome(state):
        """The points that the turn makes from here, and its chance of earning another."""
        if state.turn or (state.scores[0] and not state.hand):
            return state.scores[0], state.turn == 0
        if state.to_move != CHANCE:
            return outcome(game.play(state, choose(state)))
        ends = [(odds, outcome(game.play(state, face))) for face, odds in game.odds(state)]
        return [sum(odds * end[part] for odds, end in ends) for part in (0, 1)]

    made, again = outcome(start)
    assert made / (1 - again) == pytest.approx(points, abs=5e-5)
    assert brain.expectations(start)["roll"] == pytest.approx(points, abs=5e-5)


@pytest.mark.parametrize("name", ["centurion", "tributum"])
@pytest.mark.parametrize("order", ["on", "off"])
def test_the_hands_that_the_chart_leaves_out_all_roll(name, order):
    game = new_game(name, 2, {"order": order})
    choose = brain_for(game).ev()
    safe = [
        hand
        for hand in example_of(game.order)
        if len(hand) < 6 and all(game.readings[hand + face] for face in FACES)
    ]
    assert {choose(game.start()._replace(hand=hand)) for hand in safe} == {"roll"}


@pytest.mark.parametrize("seats", [2, 3])
def test_romanoffs_ev_goes_by_the_difference_over_the_series(seats):
    game = new_game("romanoff", seats)

    def differences(state):
        if total := sum(state.scores):
            return [own - (total - own) / (seats - 1) for own in state.scores]
        after = [differences(game.apply(state, move)) for move in game.legal(state)]
        if state.to_move != CHANCE:
            return max(after, key=lambda each: each[state.turn])
        odds = [odds for _, odds in game.odds(state)]
        return [sum(p * d[s] for p, d in zip(odds, after, strict=True)) for s in range(seats)]

    state = game.replay(["roll", "I", "roll", "X"])
    expected = {m: differences(game.apply(state, m))[state.turn] for m in game.legal(state)}
    assert brain_for(game).expectations(state) == pytest.approx(expected)
