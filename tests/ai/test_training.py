"""The training of Alea Romana's net, on a few games."""

from random import Random

import numpy as np
import pytest

from ai.training.self_play import SelfPlay
from alea_ai.games.alea_romana.net import Weights, shipped_net

fitting = pytest.importorskip("ai.training.fitting", reason="It needs the extra `train`.")
script = pytest.importorskip("ai.training.alea_romana")


@pytest.fixture(scope="module")
def lessons():
    play = SelfPlay(Random(1))
    return [lesson for _ in range(10) for lesson in play.step(shipped_net(True).weights, 12, 0.5)]


def test_a_lessons_shares_sum_to_one(lessons):
    assert [sum(lesson.shares) for lesson in lessons] == pytest.approx([1] * len(lessons))


@pytest.mark.parametrize("choose_seats", [min, max])
def test_the_gradient_is_the_slope_of_the_loss(lessons, choose_seats):
    seats = choose_seats(len(lesson.shares) for lesson in lessons)
    batch = fitting.batch_of([lesson for lesson in lessons if len(lesson.shares) == seats])
    weights = Weights(*(each.astype(float) for each in shipped_net(True).weights))

    def loss(weights):
        chances = fitting.gradient(weights, batch)[1] + batch.shares
        return -np.sum(batch.shares * np.log(chances) + (1 - batch.shares) * np.log(1 - chances))

    for name, slopes in fitting.gradient(weights, batch)[0]._asdict().items():
        nudge = np.random.default_rng(1).normal(0, 1e-8, slopes.shape)
        nudged = weights._replace(**{name: getattr(weights, name) + nudge})
        assert loss(nudged) - loss(weights) == pytest.approx((slopes * nudge).sum(), rel=0.01)


def test_the_script_writes_weights_like_those_shipped(tmp_path):
    script.train(steps=10, seed=1, path=tmp_path / "weights.npz", first_games=1)
    with np.load(tmp_path / "weights.npz") as stored:
        for name, shipped in shipped_net(True).weights._asdict().items():
            assert stored[name].shape == shipped.shape and np.isfinite(stored[name]).all()
