"""The fewest turns in which a player alone collects some numbers, solved for every subset."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea_ai.games.hands import WIDTH, Hands

_BATCH = 4096  # positions at a time, so that the arrays stay in the processor's cache
_SETTLED = 1e-5


class Goal(NamedTuple):
    """To collect all the numbers of any one line."""

    lines: Sequence[Sequence[int]]

    @property
    def numbers(self) -> list[int]:
        return sorted({number for line in self.lines for number in line})


def collect(hands: Hands, goal: Goal) -> NDArray[np.float32]:
    """Returns the mean and the variance of the turns still needed, as two rows.

    The column is a bit mask of the goal's numbers that are missing.
    """
    numbers = goal.numbers
    masks = np.arange(1 << len(numbers))
    moments = np.zeros((2, len(masks)), np.float32)
    sizes = np.bitwise_count(masks)
    for line in goal.lines:
        line_mask = sum(1 << numbers.index(number) for number in line)
        sizes[(masks & line_mask) == 0] = 0  # The goal is reached, so no turn is needed.
    for size in range(1, len(numbers) + 1):
        level = np.flatnonzero(sizes == size)
        for start in range(0, len(level), _BATCH):
            missing = level[start : start + _BATCH]
            moments[:, missing] = _best_turn(hands, numbers, missing, moments)
    return moments


def _best_turn(
    hands: Hands, numbers: Sequence[int], missing: NDArray[np.intp], moments: NDArray[np.float32]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Returns the mean and the variance of the turns needed from each `missing`, by best play.

    It uses policy iteration, since a turn that marks nothing comes back to the same position.
    """
    bits = 1 << np.arange(len(numbers))[:, None]
    is_open = (missing & bits) > 0
    means, variances = moments[:, missing & ~bits]
    worth = np.zeros((WIDTH, len(missing)), np.float32)
    mean = means.max(axis=0) + 1
    while True:
        worth[numbers, :] = (mean - means) * is_open
        stops = hands.aimed_stops(worth)[numbers, :]
        marking = stops.sum(axis=0)
        before, mean = mean, (1 + (stops * means).sum(axis=0)) / marking
        if np.allclose(mean, before, rtol=_SETTLED):
            break
    # The wait for a mark is geometric, and independent of which mark it is.
    after = mean - 1 / marking
    spread = (stops * (variances + (means - after) ** 2)).sum(axis=0) / marking
    return mean, (1 - marking) / marking**2 + spread
