import numpy as np
import pytest

from alea import new_game
from alea.game import CHANCE
from alea_ai.games import brain_for
from alea_ai.games.dado_romano.race import GoalRace
from alea_ai.games.dado_romano.turn import IN, spot
from alea_ai.strategies import evaluator_for

TWO_ROUNDS = {"rounds": 2}


@pytest.mark.parametrize("round_", [1, 2])
@pytest.mark.parametrize("turn", [0, 1])
def test_a_spot_is_worth_the_share_that_the_next_turn_starts_with(round_, turn):
    game = new_game("dado-romano", 3, TWO_ROUNDS)
    race = GoalRace(game, brain_for(game).solve(lambda done: None))
    state = game.start()._replace(to_move=turn, turn=turn, round=round_, scores=(140, 100, 30))
    after = game.apply(game.apply(game.apply(state, "roll"), "1"), "3")  # It gains 5.
    worth = race.spots([state])[0][spot(IN, after.scores[turn])]
    assert worth == pytest.approx(race.shares([after])[0][turn], abs=0.002)


def test_a_lead_is_not_safe_from_the_last_turns_duel():
    """From 150 points below 0, only the pair 6-4 ties with 149, and only a swap beats it."""
    game = new_game("dado-romano", 2, TWO_ROUNDS)
    state = game.start()._replace(to_move=1, turn=1, round=2, scores=(149, -150))
    assert evaluator_for(game, wait=True).shares(state)[1] > 1 / 34 / 2 + 0.005


def test_a_duel_is_played_out_for_every_seat():
    """The last seat challenges the leader. A swap wins; any other duel hands seat 2 the game."""
    game = new_game("dado-romano", 3, TWO_ROUNDS)
    state = game.start()._replace(to_move=2, turn=2, round=2, scores=(149, 140, 0))
    for move in ("roll", "1", "4"):
        state = game.apply(state, move)
    shares = evaluator_for(game, wait=True).shares(state)
    assert np.array(shares) * 36 == pytest.approx([0, 21, 15])


def test_a_challenge_is_worth_the_mean_of_its_duels():
    """From 100, a lower die swaps for 130, a tie makes 120, and a higher die leaves 60."""
    game = new_game("dado-romano")
    state = game.start()._replace(scores=(100, 130))
    for move in ("roll", "1", "4"):
        state = game.apply(state, move)
    expected = {"challenge:2": -(15 * 20 + 6 * 30 + 15 * 90) / 36, "pass": -50}
    assert brain_for(game).expectations(state) == pytest.approx(expected)


@pytest.mark.parametrize(
    "moves",
    ["roll 1 4 challenge:3", "roll 4 5", "roll 2 5", "roll 3 2 roll 1 3 roll 1 3 call:6"],
    ids=["duel", "risky quiz", "free quiz", "call"],
)
def test_a_short_cut_gives_what_every_move_of_the_rules_would(moves):
    game = new_game("dado-romano", 3, TWO_ROUNDS)
    evaluator, state = evaluator_for(game, wait=True), game.start()._replace(scores=(90, 140, 120))
    for move in moves.split():
        state = game.apply(state, move)
    after = [evaluator.shares(game.apply(state, move)) for move in game.legal(state)]
    expected = np.mean(after, axis=0) if state.to_move == CHANCE else max(after)
    assert evaluator.shares(state) == pytest.approx(expected, abs=1e-12)
