"""How soon a card will be complete, put together from small goals that are solved exactly.

The whole card has 25 million positions. Every pair of lines has at most 1,024, and the quickest
pairs tell nearly as much. A pattern of one long line is cut into parts instead.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from alea.games.lotto import SQUARES, Lotto
from alea_ai.brain import OnProgress, Strategy
from alea_ai.games.hands import Floats, hands_for, reach
from alea_ai.games.lotto.solitaire import Goal, collect

# Fitted: the power of the norm that joins the turns of several ways to win. Against the exact
# solitaire of the default card, its choices lost the fewest turns and its mean was nearest.
POWER = -13.0

_DEVIATIONS = 8  # how far past its mean a game is followed
_TINY = 1e-6
_SQUARES = np.array(SQUARES)


class Cut(NamedTuple):
    """How a pattern is cut into goals."""

    lines: int  # in one goal
    squares: int  # of one line in one goal; each one more doubles the work

    def ways(self, game: Lotto) -> list[list[Goal]]:
        """Returns the ways to win, each as the goals that it needs all of."""
        # The hardest numbers stay together, since they decide the game.
        lines = [
            sorted(game.numbers(line), key=reach(game.order).__getitem__) for line in game.lines
        ]
        starts = range(0, len(lines[0]), self.squares)
        return [
            [Goal([line[start : start + self.squares] for line in together]) for start in starts]
            for together in combinations(lines, min(self.lines, len(lines)))
        ]


FINE = Cut(lines=2, squares=18)
ROUGH = Cut(lines=1, squares=5)  # takes a few hundredths of a second


def solve(game: Lotto, cut: Cut, progress: OnProgress = lambda done: None) -> Strategy:
    goals = [goal for way in cut.ways(game) for goal in way]
    solved = []
    for goal in goals:
        solved.append(collect(hands_for(game.order), goal))
        progress(len(solved) / len(goals))
    return {"moments": np.concatenate(solved, axis=1)}


class Pace:
    def __init__(self, game: Lotto, cut: Cut, strategy: Strategy) -> None:
        ways = cut.ways(game)
        goals = [goal.numbers for way in ways for goal in way]
        self._bits = np.zeros((len(SQUARES), len(goals)))  # floats, which multiply much sooner
        for column, numbers in enumerate(goals):
            self._bits[[game.card.index(n) for n in numbers], column] = 1 << np.arange(len(numbers))
        self._starts = np.cumsum([0, *(1 << len(numbers) for numbers in goals[:-1])])
        self._moments, self._ways = strategy["moments"], len(ways)
        self._lines = np.array(game.lines)
        mean, variance = self.turns([0])
        self._counts = np.arange(1, int(mean[0] + _DEVIATIONS * variance[0] ** 0.5))

    def turns(self, cards: Sequence[int]) -> tuple[Floats, Floats]:
        """Returns the mean and the variance of the turns that each set of marks still needs."""
        is_open = ~np.array(cards)[:, None] >> _SQUARES & 1
        places = self._starts + (is_open @ self._bits).astype(np.intp)
        moments = self._moments.take(places, 1).astype(float)
        # A way needs all its goals. There are too few of those for `sum` to be quick.
        by_goal = moments.reshape(2, len(cards), self._ways, -1).transpose(3, 0, 1, 2)
        means, variances = reduce(np.add, by_goal) + _TINY
        weights = means**POWER
        total = weights.sum(axis=1)
        mean = total ** (1 / POWER)
        return mean, (weights * variances / means**2).sum(axis=1) / total * mean**2

    def unfinished(self, cards: Sequence[int]) -> Floats:
        """Returns, for each set of marks, the chance of not having won after 0, 1, 2... turns.

        The turns beyond the fewest possible are taken to be negative binomial.
        """
        mean, variance = self.turns(cards)
        fewest = np.bitwise_count(self._lines & ~np.array(cards)[:, None]).min(axis=1)
        idle = np.maximum(mean - fewest, mean / 4)
        success = np.minimum(idle / variance, 0.9)[:, None]
        stages = idle[:, None] * success / (1 - success)
        ratios = (self._counts + stages - 1) / self._counts * (1 - success)
        steps = np.concatenate([success**stages, ratios], axis=1).cumprod(axis=1)
        longer = np.maximum(1 - steps.cumsum(axis=1), 0)  # than 0, 1, 2... idle turns
        unfinished: Floats = np.zeros_like(longer)
        for turns in set(fewest.tolist()) - {0}:
            rows = fewest == turns
            unfinished[rows, :turns] = 1
            unfinished[rows, turns:] = longer[rows, :-turns]
        return unfinished
