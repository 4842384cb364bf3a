"""Centurion for two, solved.

`race[a, b]` is the chance of a player on `a`, whose turn it would be, against one on `b`.
Scores only rise, so positions are solved from the highest total down. A bust swaps the two
places and keeps the total, so the positions of one total are iterated together until they settle.
"""

import numpy as np

from alea_ai.brain import OnProgress
from alea_ai.games.hands import EMPTY, HIGHEST, SETTLED, Floats, Hands, Ints


def solve_for_two(hands: Hands, target: int, progress: OnProgress) -> Floats:
    """Returns the table `race` that the module's docstring describes."""
    size = target + HIGHEST
    scores = np.arange(size)
    race: Floats = (1 + np.sign(scores[:, None] - scores)) / 2  # right where both have finished
    totals = range(target + size - 2, -1, -1)
    busts = np.flatnonzero(hands.is_bust)
    for done, total in enumerate(totals, 1):
        own = np.arange(max(0, total - size + 1), min(total + 1, target))
        other = total - own
        chasers = np.count_nonzero(other >= target)  # They come first.
        banked = own + hands.numbers[:, None]
        worth = np.where(hands.is_maximum[:, None], race[banked, other], 1 - race[other, banked])
        worth[busts, :chasers] = 0
        chances = race[own + 1, other]  # a near guess
        while True:
            worth[busts, chasers:] = 1 - chances[chasers:][::-1]
            before, chances = chances, hands.rolling(worth)[EMPTY]
            if abs(chances - before).max() <= SETTLED:
                break
        chances = chances.clip(0, 1)
        race[own, other] = chances
        race[other[:chasers], own[:chasers]] = 1 - chances[:chasers]
        progress(done / len(totals))
    return race


def after_exact_turns(hands: Hands, race: Floats, other: int, own: Ints) -> Floats:
    """Returns the mover's chance after each ending (rows), from each score of their own."""
    banked = own + hands.numbers[:, None]
    again, ended = race[:, other].take(banked, mode="clip"), race[other].take(banked, mode="clip")
    worth: Floats = np.where(hands.is_maximum[:, None], again, 1 - ended)
    if other >= len(race) - HIGHEST:
        worth[hands.is_bust] = 0
    return worth
