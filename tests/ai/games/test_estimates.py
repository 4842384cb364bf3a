"""The estimates for three or more. benchmarks/calibration.py measures how true they come."""

import numpy as np
import pytest

from alea import AleaError, new_game
from alea_ai.games import brain_for
from alea_ai.games.romanoff.estimate import GREATEST_NEED, net_for
from alea_ai.games.romanoff.evaluator import solver_for
from alea_ai.strategies import evaluator_for


def after(game, moves):
    return game.replay(moves.split())


@pytest.mark.parametrize("seats", [3, 6])
def test_centurion_shows_for_a_stop_what_it_computed_for_that_stop(seats):
    game = new_game("centurion", seats)
    evaluator = evaluator_for(game, wait=True)
    for dice in "I", "X", "XX", "XXV", "XXXI", "XXXV":
        state = game.replay([step for die in dice for step in ("roll", die)])
        rolling, _ = evaluator.turn_values(state)
        assert evaluator.chances(state)["roll"] == rolling[evaluator.hands.node[dice]]


def test_speed_counts_in_centurion_before_anybody_has_finished():
    game = new_game("centurion", 3)
    shares = evaluator_for(game, wait=True).shares
    slow, fast = (
        shares(after(game, moves))[0] for moves in ("roll I stop:1", "roll X roll X roll X stop:30")
    )
    assert fast > slow + 0.02


def test_centurions_last_seat_shares_a_tie_with_the_leaders_and_leaves_them_a_bust():
    game = new_game("centurion", 4)
    evaluator = evaluator_for(game, wait=True)
    after_turn = evaluator.after_turn(1, (105, 95, 101, 105), 0).tolist()
    shares = {end[:2]: row for end, row in zip(evaluator.hands.endings, after_turn, strict=True)}
    assert shares["stop", 11] == [0, 1, 0, 0]
    assert shares["stop", 10] == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])
    assert shares["stop", 9] == shares["bust", 0] == [1 / 2, 0, 0, 1 / 2]


def test_tributums_last_seat_knows_what_it_needs():
    # Against 5 and -4, a lone X ties, and a maximum's extra turn may be declined. So it is the
    # game for two against 5.
    two, three = (new_game("tributum", seats, {"turns": 1}) for seats in (2, 3))
    exact = evaluator_for(two, wait=True).shares(after(two, "roll X stop:10"))
    estimate = evaluator_for(three, wait=True).shares(after(three, "roll I stop:1 roll X stop:10"))
    assert estimate == pytest.approx([0, *exact], abs=1e-6)


@pytest.mark.parametrize("target", [30, 100])
def test_romanoffs_net_is_near_the_solution_for_two(target):
    game = new_game("romanoff", 2, {"target": target})
    exact, rough = evaluator_for(game, wait=True), brain_for(game).evaluator(None)
    for scores in (0, 0), (20, 0), (0, 20), (target - 5, target - 25):
        state = game.start()._replace(scores=scores)
        assert rough.shares(state) == pytest.approx(exact.shares(state), abs=0.02)


def test_romanoffs_net_knows_the_greatest_target():
    game = new_game("romanoff", 6, {"target": GREATEST_NEED})
    shares = evaluator_for(game, wait=True).shares(game.start())
    assert shares == pytest.approx([1 / 6] * 6, abs=0.03)
    with pytest.raises(AleaError):
        new_game("romanoff", 6, {"target": GREATEST_NEED + 1})


def test_series_solved_together_are_solved_as_alone():
    solver = solver_for(True, 4)
    payoffs = net_for(4).after_series(np.array([[10, 40, 25, 90], [70, 30, 50, 5]]))
    together = solver.solve(np.moveaxis(payoffs, 0, -1))
    for game, own in enumerate(payoffs):
        assert together.best[..., game] == pytest.approx(solver.solve(own).best)
