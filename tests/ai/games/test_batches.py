from random import Random

import numpy as np
import pytest

from alea import new_game
from alea.dice import Dice
from alea.game import CHANCE
from alea_ai.bots import make_bot
from alea_ai.games.batches import Batches
from alea_ai.luck import luck_of, throws_in
from alea_ai.play_out import play_out
from alea_ai.strategies import evaluator_for


def test_each_kind_is_worked_out_once_without_its_repeats():
    calls = []

    def times(kind, items):
        calls.append((kind, items))
        return [kind * item for item in items]

    assert Batches(times, 0)([(2, 5), (3, 5), (2, 7), (2, 5)]) == [10, 15, 14, 10]
    assert calls == [(2, [5, 7]), (3, [5])]


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(
    ("name", "options"),
    [("dado-romano", {"rounds": 2}), ("lotto", {"pattern": "diagonal"})],
)
def test_throws_have_the_same_luck_together_as_alone(name, options, seats):
    game = new_game(name, seats, options)
    evaluator, bot = evaluator_for(game, wait=True), make_bot("random", game, Random(1))
    games = [play_out(game, [bot.choose] * seats, Dice(seed))[0] for seed in range(8)]
    steps = [step for moves in games for step in game.steps(moves) if step[0].to_move == CHANCE]
    states, faces, _ = zip(*steps[:100], strict=True)
    throws = throws_in(game, evaluator, states)
    together = [throw.luck(face) for throw, face in zip(throws, faces, strict=True)]
    alone = [luck_of(game, evaluator.shares, *throw) for throw in zip(states, faces, strict=True)]
    assert np.array(together) == pytest.approx(np.array(alone), abs=1e-12)
    assert np.std(alone) > 0.001
