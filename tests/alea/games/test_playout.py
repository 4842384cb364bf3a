import random
from random import Random

import numpy as np
import pytest

from alea import CHANCE, OVER, AleaError, Dice, IllegalMoveError, new_game
from alea.games import GAMES


def last(state, legal):
    return legal[-1]


@pytest.mark.parametrize("name", GAMES)
def test_a_playout_is_the_game_that_its_policy_and_dice_give(name):
    game, dice = new_game(name, 3), Dice(5)
    state = game.start()
    for _ in range(300):
        if state.to_move != OVER:
            is_chance = state.to_move == CHANCE
            move = dice.throw(game.odds(state)) if is_chance else game.legal(state)[-1]
            state = game.play(state, move)
    assert game.playout(game.start(), last, rng=Random(5), limit=300) == state


@pytest.mark.parametrize("name", GAMES)
def test_a_random_playout_ends_and_is_fixed_by_its_seed(name):
    game = new_game(name)
    end = game.playout(game.start(), rng=Random(1))
    assert game.winners(end)
    assert game.playout(end) == end
    random.seed(1)
    assert game.playout(game.start()) == end
    assert game.winners(game.playout(game.start(), rng=np.random.default_rng(1)))


def test_random_moves_are_equally_likely():
    game, rng = new_game("centurion", options={"order": "off"}), Random(1)
    state = game.replay(["roll", "I", "roll", "X"])
    scores = [game.playout(state, rng=rng, limit=1).scores[0] for _ in range(900)]
    assert [scores.count(score) for score in (0, 9, 11)] == pytest.approx([300] * 3, abs=45)


def test_a_game_that_nobody_tries_to_win_is_cut_short():
    game = new_game("lotto")
    end = game.playout(game.start(), lambda state, legal: "roll", rng=Random(1))
    assert end.to_move != OVER


@pytest.mark.parametrize("move", ["stop:38", None, ["roll"]])
def test_a_policys_wrong_move_is_refused(move):
    game = new_game("centurion")
    with pytest.raises(IllegalMoveError, match=r"the policy returned .*, and not roll or stop:10"):
        game.playout(game.replay(["roll", "X"]), lambda state, legal: move)


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({"state": {"scores": [0, 0]}}, "a state of Lotto"),
        ({"state": new_game("centurion").start()}, "a state of Lotto"),
        ({"state": new_game("lotto", 3).start()}, "a state of Lotto for 2"),
        ({"policy": "ev"}, "a function of"),
        ({"rng": 1}, "a generator"),
        ({"limit": -1}, "a whole number"),
        ({"limit": 2.5}, "a whole number"),
    ],
)
def test_a_wrong_argument_is_named(given, wanted):
    game = new_game("lotto")
    with pytest.raises(AleaError, match=f"playout needs {wanted}"):
        game.playout(**{"state": game.start()} | given)
