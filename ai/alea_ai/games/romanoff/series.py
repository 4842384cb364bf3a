"""One series of Romanoff for any number, played perfectly for given pay-offs.

Besides the hand, a series remembers a *circle*: who rolled last and who has passed.
"""

from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.game import seats_after
from alea.games.romanoff import RomanoffState
from alea_ai.games.hands import EMPTY, Floats, Hands, Ints

Rolls = NDArray[np.bool_]  # whether the mover rolls, by circle and node


class Circles:
    """Every circle in which somebody is still to choose, the fewest passes first."""

    def __init__(self, seats: int) -> None:
        circles = [
            (last, frozenset(passed))
            for passes in range(seats - 1)
            for last in range(seats)
            for passed in combinations(seats_after(last, seats)[:-1], passes)
        ]
        self.index = {circle: index for index, circle in enumerate(circles)}
        movers = [
            next(seat for seat in seats_after(last, seats) if seat not in passed)
            for last, passed in circles
        ]
        moves = [(*circle, mover) for circle, mover in zip(circles, movers, strict=True)]
        self.lasts, self.movers = np.array([last for last, _ in circles]), np.array(movers)
        self.rolled = np.array([self.index[mover, passed] for _, passed, mover in moves])
        # The final pass leads to a place after the circles: one for each seat that may score.
        self.passed = np.array(
            [self.index.get((last, out | {who}), len(circles) + last) for last, out, who in moves]
        )
        starts = np.searchsorted([len(passed) for _, passed in circles], range(seats)).tolist()
        groups = [slice(*bounds) for bounds in pairwise(starts)]
        # Each group of circles, where its passes lead, and the index of its movers' own pay-offs.
        self.most_passes_first = [
            (group, self.passed[group], _own(self.movers[group])) for group in reversed(groups)
        ]


def _own(movers: Ints) -> tuple[Ints, slice, Ints]:
    return np.arange(len(movers)), slice(None), movers


@cache
def circles_for(seats: int) -> Circles:
    return Circles(seats)


class Series(NamedTuple):
    """Pay-offs by circle, node and seat."""

    hands: Hands
    circles: Circles
    rolling: Floats
    best: Floats

    def opening(self, seat: int) -> Floats:
        before = (seat - 1) % (self.circles.lasts.max() + 1)
        payoffs: Floats = self.rolling[self.circles.index[before, frozenset()], EMPTY]
        return payoffs

    @property
    def rolls(self) -> Rolls:
        own = _own(self.circles.movers)
        rolls: Rolls = self.rolling[own] >= self.best[self.circles.passed][own]
        return rolls

    def choices(self, state: RomanoffState) -> dict[str, Floats]:
        """Returns the pay-offs after each move of the player whose turn it is."""
        if not state.hand:
            return {"roll": self.opening(state.turn)}
        circle = self.circles.index[state.rollers[-1], state.passed]
        node = self.hands.node[state.hand]
        return {
            "roll": self.rolling[circle, node],
            "pass": self.best[self.circles.passed[circle], node],
        }


def solve_series(
    hands: Hands, payoffs: Floats, habits: Rolls | None = None, margin: float = 0.0
) -> Series:
    """Solves a series, by backward induction over the hands and the circles.

    `payoffs[scorer, value]` has each seat's pay-off. A further axis may hold many series.

    With `habits`, each pay-off is that of its seat's best reply to rivals who choose so, unless
    the other move gains them more than `margin`.
    """
    circles = circles_for(len(payoffs))
    count, shape = len(circles.lasts), payoffs.shape[2:]
    flat = payoffs.reshape(*payoffs.shape[:2], -1)
    scored = flat[:, hands.values]
    _, numbers, odds = hands.maxima
    rolling = (scored * hands.bust_odds[:, None])[circles.lasts]
    rolling += (odds @ flat[:, numbers])[circles.movers]
    best = np.concatenate([rolling, scored])
    # The same two arrays, with the seats on an axis of their own.
    series = Series(hands, circles, *(a.reshape(*a.shape[:2], *shape) for a in (rolling, best)))
    enough = np.zeros(rolling.shape[:2]) if habits is None else np.where(habits, -margin, margin)
    enough = enough.reshape(enough.shape + (1,) * (len(shape) - 1))
    for layer, later, onward in hands.backwards:
        for group, passed, own in circles.most_passes_first:
            roll, pass_ = series.rolling[group, later], series.best[passed, later]
            own_roll, own_pass = roll[own], pass_[own]
            rolls = own_roll - own_pass >= enough[group, later]
            chosen = np.where(rolls[:, :, None], roll, pass_)
            chosen[own] = np.maximum(own_roll, own_pass)
            series.best[group, later] = chosen
        rolling[:, layer] += (onward @ best[:count, later])[circles.rolled]
    return series
