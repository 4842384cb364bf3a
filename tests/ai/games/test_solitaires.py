"""The parts of Lotto and Dado Romano that are solved, held to the engine."""

import numpy as np
import pytest

from alea import CHANCE, new_game
from alea_ai.games.dado_romano.turn import IN, OUT, SCORES, SKIPPING, SPOTS, PairTurn, spot
from alea_ai.games.hands import hands_for
from alea_ai.games.lotto.solitaire import Goal, collect
from alea_ai.strategies import evaluator_for
from benchmarks.value_iteration import Step, branches_of, iterate, lotto_alone
from tests.ai.games.alike import merging


@pytest.mark.parametrize("order", ["on", "off"])
def test_lottos_turns_alone(order):
    game = new_game("lotto", 2, {"pattern": "x..../..x../...../...x./.x...", "order": order})
    goal, values = Goal([[10, 17, 11, 12]]), lotto_alone(game, merging(game))
    means = collect(hands_for(game.order), goal)[0]
    starts = [state for state in values if state.to_move == 0 and not state.hand]
    assert len(starts) == 15
    for state in starts:
        is_open = (not state.marks[0] & game.square_of[number] for number in goal.numbers)
        missing = sum(bit << place for place, bit in enumerate(is_open))
        assert means[missing] == pytest.approx(-values[state], abs=1e-3)


def test_lottos_wait_for_either_of_two_numbers_is_geometric():
    mean, variance = collect(hands_for(True), Goal([[10], [5]]))[:, -1]
    chance = 1 / 3 + 1 / 6  # Only the first die can make X or V.
    assert (mean, variance) == pytest.approx((1 / chance, (1 - chance) / chance**2))


@pytest.mark.parametrize(
    ("score", "move"), [(0, "roll"), (170, "roll"), (120, "declare:6-4"), (163, "declare:1-5")]
)
def test_dado_romanos_turn_alone(score, move):
    game = new_game("dado-romano", 2, {"knowledge": 0.6, "miss": 20})
    worth, is_reversed = np.random.default_rng(1).random(SPOTS), score > 150
    start = game.start()._replace(scores=(score, 0), reversed=frozenset([0] * is_reversed))

    def step_from(state):
        if state.phase == "challenge":  # Alone, duels are declined and a debt is paid at once.
            return Step(0, [(1, game.apply(state, "pass"))])
        if state.phase != "start":
            ways = branches_of(game, state, lambda after: after._replace(changes=()))
            return Step(0, ways, sum if state.to_move == CHANCE else max)
        status = OUT if state.out else SKIPPING if state.skipping else IN
        owed = state.debts[0] * (-1 if is_reversed else 1)
        scores = [state.scores[0] - owed * (a + b) for a in range(1, 7) for b in range(1, 7)]
        return Step(sum(worth[spot(status, paid)] for paid in scores) / 36)

    thrown = game.apply(start, move)
    expected, turn = iterate(thrown, step_from, 1e-12)[thrown], PairTurn(0.6, 20)
    means = turn.transitions(worth, declares=move != "roll") @ worth
    if move == "roll":
        assert means[score - SCORES[0]] == pytest.approx(expected)
    else:
        declared = turn.declarations(worth, np.array(score), np.array(is_reversed))
        assert declared[game.legal(start._replace(round=3)).index(move)] == pytest.approx(expected)
        assert means[score - SCORES[0]] == pytest.approx(declared.max())


def test_a_winning_mark_in_a_crowded_lotto_is_certain():
    game = new_game("lotto", 6, {"pattern": "x..../...../...../...../....."})
    evaluator, state = evaluator_for(game, wait=True), game.replay(["roll", "X"])
    assert evaluator.chances(state)["stop:10"] == pytest.approx(1)
    assert sum(evaluator.shares(game.start())) == pytest.approx(1)
