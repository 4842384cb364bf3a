"""One series of Romanoff for any number, played perfectly for given pay-offs.

Besides the hand, a series remembers a *circle*: who rolled last and who has passed.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.game import seats_after
from alea.games.romanoff import RomanoffState
from alea_ai.games.hands import EMPTY, Floats, Hands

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
        passes = np.array([len(passed) for _, passed in circles])
        self.most_passes_first = [np.flatnonzero(passes == n) for n in reversed(range(seats - 1))]


@cache
def circles_for(seats: int) -> Circles:
    return Circles(seats)


class Series(NamedTuple):
    """Pay-offs by circle and node. The first of the last axis are the seats' own."""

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
        own = np.arange(len(self.rolling)), slice(None), self.circles.movers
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


def solve_series(hands: Hands, payoffs: Floats, rivals: Rolls | None = None) -> Series:
    """Solves a series, by backward induction over the hands and the circles.

    `payoffs[scorer, value]` has each seat's pay-off, and then anything else to be averaged.

    With `rivals`, each pay-off is that of its seat's best reply to others who choose so.
    """
    circles = circles_for(len(payoffs))
    count = len(circles.lasts)
    scored = payoffs[:, hands.values]
    rolling = (scored * hands.bust_odds[:, None])[circles.lasts]
    _, numbers, odds = hands.maxima
    rolling += (odds @ payoffs[:, numbers])[circles.movers]
    best = np.concatenate([rolling, scored])
    for layer, later, onward in hands.backwards:
        for group in circles.most_passes_first:
            roll, pass_ = rolling[group, later], best[circles.passed[group], later]
            own = np.arange(len(group)), slice(None), circles.movers[group]
            rolls = roll[own] >= pass_[own] if rivals is None else rivals[group, later]
            chosen = np.where(rolls[..., None], roll, pass_)
            chosen[own] = np.maximum(roll[own], pass_[own])
            best[group, later] = chosen
        rolling[:, layer] += (onward @ best[:count, later])[circles.rolled]
    return Series(hands, circles, rolling, best)
