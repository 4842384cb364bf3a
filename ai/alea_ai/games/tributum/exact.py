"""Tributum for two, solved.

`leads[n, reach + d]` is the chance of a player who leads by `d` and is to start the first of the
game's last `n` turns. It is solved from the last turn back. A maximum returns to the same turn
with a greater lead, so each turn is iterated until it settles.

Extra turns can close any gap, but a lead beyond `reach` counts as `reach`: the chance of
overturning that is lost in the rounding of a float.
"""

import numpy as np

from alea_ai.brain import OnProgress
from alea_ai.games.hands import EMPTY, SETTLED, Floats, Ints
from alea_ai.games.turns import Points


def reach_for(turns: int) -> int:
    return 400 + 16 * turns


def solve_for_two(points: Points, turns: int, progress: OnProgress) -> Floats:
    """Returns the table `leads` that the module's docstring describes."""
    hands, gains, reach = points.hands, points.gains, reach_for(turns)
    columns = np.arange(2 * reach + 1)
    after = (columns + gains[:, None]).clip(0, 2 * reach)
    maxima = np.flatnonzero(hands.is_maximum)
    leads = np.empty((2 * turns + 1, len(columns)))
    leads[0] = (1 + np.sign(columns - reach)) / 2
    for left in range(1, len(leads)):
        chances = ended = 1 - leads[left - 1, ::-1]
        worth = ended[after]
        while True:
            worth[maxima] = np.maximum(chances, ended)[after[maxima]]
            before, chances = chances, hands.rolling(worth)[EMPTY]
            if abs(chances - before).max() <= SETTLED:
                break
        leads[left] = chances.clip(0, 1)
        progress(left / (2 * turns))
    return leads


def after_exact_turns(points: Points, leads: Floats, left: int, lead: Ints) -> Floats:
    """Returns the mover's chance after each ending (rows), from each lead."""
    after, reach = lead + points.gains[:, None], leads.shape[1] // 2
    ended = 1 - leads[left - 1].take(reach - after, mode="clip")
    again = leads[left].take(reach + after, mode="clip")
    worth: Floats = np.maximum(ended, again * points.hands.is_maximum[:, None])
    return worth
