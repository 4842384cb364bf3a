"""Moves the weights of Alea Romana's net towards remembered lessons."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse  # type: ignore[import-untyped]

from ai.training.self_play import SEATS, Lesson
from alea_ai.games.alea_romana import inputs, net
from alea_ai.games.alea_romana.net import Weights
from alea_ai.games.hands import Floats, Ints

SEAT_UNITS, PAIR_UNITS, LAST_UNITS = 128, 64, 32
MUON_RATES = {"earlier": 4, "later": 4, "others": 1, "last": 3}  # times that of Adam
DECAY = 0.05  # It keeps features that are seldom seen from saying much.

_PARTS = [inputs.parts(order) for order in (False, True)]
_FEATURES_OF_PARTS = np.concatenate([parts.features for parts in _PARTS])
_AMOUNTS_OF_PARTS = np.concatenate([parts.amounts for parts in _PARTS])
_FEATURES = int(_FEATURES_OF_PARTS.max()) + 1


def _sparse_rows(columns: Ints, amounts: Floats, width: int) -> sparse.csr_array:
    starts = np.arange(len(columns) + 1) * columns.shape[1]
    return sparse.csr_array((amounts.ravel(), columns.ravel(), starts), (len(columns), width))


_PART_FEATURES = _sparse_rows(_FEATURES_OF_PARTS, _AMOUNTS_OF_PARTS, _FEATURES).copy()
_PART_FEATURES.eliminate_zeros()


class Batch(NamedTuple):
    """Lessons with the same number of seats, indexed by seat and then by lesson."""

    parts: Ints  # counted on through both values of `order`
    points: Floats
    shares: Floats


def batch_of(lessons: Sequence[Lesson]) -> Batch:
    parts = [seats.parts + order * len(_PARTS[0].features) for order, seats, _ in lessons]
    points = [lesson.seats.points for lesson in lessons]
    shares = np.array([lesson.shares for lesson in lessons], np.float32)
    return Batch(np.stack(parts, 1), np.stack(points, 1), shares.T)


class Memory:
    """The latest lessons for one number of seats."""

    def __init__(self) -> None:
        self._batches: list[Batch] = []

    def add(self, new: Batch, batches_kept: int) -> None:
        self._batches = [*self._batches, new][-batches_kept:]
        self._kept = Batch(*(np.concatenate(each, 1) for each in zip(*self._batches, strict=True)))

    def sample(self, size: int, rng: np.random.Generator) -> Batch:
        chosen = rng.integers(self._kept.shares.shape[1], size=size)
        return Batch(*(kept[:, chosen] for kept in self._kept))


def first_weights(rng: np.random.Generator) -> Weights:
    """Returns random weights that say little but that a lead, with its promise, is good."""

    def random(rows: int, columns: int, scale: float) -> Floats:
        return rng.normal(0, scale, (rows, columns)).astype(np.float32)

    seen = np.asarray((_PART_FEATURES != 0).sum(axis=0))
    is_common = seen > 150  # The rare features start silent.
    weights = Weights(
        features=random(_FEATURES, SEAT_UNITS, 0.2) * is_common[:, None],
        earlier=random(SEAT_UNITS, PAIR_UNITS, 0.08),
        later=random(SEAT_UNITS, PAIR_UNITS, 0.08),
        others=random(SEAT_UNITS, PAIR_UNITS, 0.01),
        leads=random(2, PAIR_UNITS, 0.4),
        seats=random(len(SEATS), PAIR_UNITS, 0),
        last=random(PAIR_UNITS, LAST_UNITS, 0.15),
        last_bias=random(1, LAST_UNITS, 0),
        verdict=random(LAST_UNITS, 2, 0.02),
    )
    weights.earlier[:, 0] = weights.later[:, 0] = weights.others[:, 0] = 0
    weights.leads[:, 0] = 0.3, 0.9
    return weights


def gradient(weights: Weights, batch: Batch) -> tuple[Weights, Floats]:
    """Returns the gradient of the summed cross-entropy, and the error of every chance."""
    seats, size = batch.shares.shape
    earlier, later = net.pairs_of(seats)
    parts = batch.parts.reshape(seats * size, -1)
    ones = np.ones(parts.shape, np.float32)
    features = _sparse_rows(parts, ones, len(_FEATURES_OF_PARTS)) @ _PART_FEATURES
    layer = net.rectified(features @ weights.features)
    pairs = net.pair_sums(weights, layer.reshape(seats, size, -1), batch.points)
    seen = net.compare(weights, pairs.reshape(-1, pairs.shape[-1]))
    log_odds = net.settled(seen.log_odds.reshape(-1, size), *batch.points[[earlier, later]])
    against = net.odds_against(log_odds, seats)
    errors = 1 / (1 + against.sum(axis=1)) - batch.shares

    # Each `by_` is the derivative of the loss by what it names, from the last back to the first.
    blame = errors[:, None] * against / against.sum(axis=1, keepdims=True)
    is_open = abs(log_odds) < net.CERTAIN
    by_log_odds = ((blame[earlier, later] - blame[later, earlier]) * is_open).ravel()
    by_verdict = np.stack([by_log_odds, by_log_odds * seen.slope * seen.margin], axis=1)
    by_last = by_verdict @ weights.verdict.T * (seen.last_layer > 0)
    by_pairs = by_last @ weights.last.T * (seen.pair_layer > 0)
    by_pairs[:, 0] += by_log_odds * seen.slope

    is_earlier, is_later = (np.eye(seats, dtype=np.float32)[:, each] for each in (earlier, later))
    by_earlier, by_later, by_others = (
        (has_role @ by_pairs.reshape(len(earlier), -1)).reshape(len(layer), -1)
        for has_role in (is_earlier, is_later, 1 - is_earlier - is_later)
    )
    by_layer = by_earlier @ weights.earlier.T + by_later @ weights.later.T
    by_layer += by_others @ weights.others.T
    leads = (batch.points[earlier, :, :2] - batch.points[later, :, :2]).reshape(-1, 2) * net.POINT
    by_seats = np.zeros_like(weights.seats)
    by_seats[seats - 2] = by_pairs.sum(axis=0)
    slopes = Weights(
        features=features.T @ (by_layer * (layer > 0)),
        earlier=layer.T @ by_earlier,
        later=layer.T @ by_later,
        others=layer.T @ by_others,
        leads=leads.T @ by_pairs,
        seats=by_seats,
        last=seen.pair_layer.T @ by_last,
        last_bias=by_last.sum(axis=0, keepdims=True),
        verdict=seen.last_layer.T @ by_verdict,
    )
    return slopes, errors


class Optimiser:
    """Keeps the weights, and a running average of them, which is the steadier player.

    The matrices between layers move by Muon, since Adam soon drives their units all on or all off.
    """

    def __init__(self, weights: Weights) -> None:
        self.weights, self.average = weights, Weights(*map(np.copy, weights))
        self._means = [np.zeros_like(each) for each in weights]
        self._squares = [np.ones_like(each) for each in weights]

    def step(self, gradients: Sequence[Weights], rate: float) -> None:
        state = Weights._fields, self.weights, self.average, self._means, self._squares
        for name, weights, average, mean, square, *slopes in zip(*state, *gradients, strict=True):
            # The tiny term keeps unused features from decaying into slow subnormal numbers.
            slope = sum(slopes, np.float32(1e-12))
            mean += 0.1 * (slope - mean)
            if name in MUON_RATES:
                change = MUON_RATES[name] * _orthogonalised(mean)
            else:
                square += 0.005 * (slope * slope - square)
                change = mean / (np.sqrt(square) + 0.01)
            weights -= rate * (change + DECAY * weights)
            average += 0.01 * (weights - average)


def _orthogonalised(matrix: Floats) -> Floats:
    """Returns the matrix with its singular values brought near 1, by Newton-Schulz iteration."""
    matrix = matrix / np.linalg.norm(matrix)
    for _ in range(4):
        square = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * square @ square - 4.775 * square)
    return matrix
