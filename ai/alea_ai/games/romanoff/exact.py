"""Romanoff for two, solved.

`race[a, b]` is the chance of a player on `a` who opens a series against one on `b`. Every series
raises a score, so one sweep from the highest total down solves it.
"""

import numpy as np

from alea_ai.brain import OnProgress
from alea_ai.games.hands import EMPTY, HIGHEST, Floats, Hands, Ints, Product


def solve_for_two(hands: Hands, target: int, progress: OnProgress) -> Floats:
    """Returns the table `race` that the module's docstring describes."""
    race = np.ones((target + HIGHEST, target))  # The rows from the target up are wins.
    totals = range(2 * target - 2, -1, -1)
    for done, total in enumerate(totals, 1):
        opener = np.arange(max(0, total - target + 1), min(total + 1, target))
        rolling, _ = series_for_two(hands, race, opener, total - opener)
        race[opener, total - opener] = rolling[EMPTY].clip(0, 1)
        progress(done / len(totals))
    return race


def series_for_two(
    hands: Hands, race: Floats, opener: Ints, other: Ints | int, product: Product = np.matmul
) -> tuple[Floats, Floats]:
    """Returns the mover's chance at each node (rows), if they roll and if they pass."""
    openers_go = hands.dice[:, None] % 2 == 0
    mover, waiting = np.where(openers_go, opener, other), np.where(openers_go, other, opener)
    passing = 1 - race[waiting + hands.values[:, None], mover]
    rolling = hands.bust_odds[:, None] * passing
    nodes, numbers, odds = hands.maxima
    rolling += product(odds, race[mover[nodes] + numbers[:, None], waiting[nodes]])
    for layer, later, onward in hands.backwards:
        rolling[layer] += product(onward, 1 - np.maximum(rolling[later], passing[later]))
    return rolling, passing
