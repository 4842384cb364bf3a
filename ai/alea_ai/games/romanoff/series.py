"""One series of Romanoff for any number, played perfectly for given pay-offs.

Besides the hand, a series remembers a *circle*: who rolled last and who has passed. A circle with
a node is a *spot*. Each move adds a die or a pass, so the spots with the same number of both
together make a *wave*, which leads only to the next wave or to a score.
"""

from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.game import seats_after
from alea.games.romanoff import RomanoffState
from alea.numerals import FACE_ODDS, FACES
from alea_ai.games.hands import EMPTY, WIDTH, Floats, Hands, Ints

Rolls = NDArray[np.bool_]  # whether the mover rolls, by spot

_ODDS = np.array([dict(FACE_ODDS)[face] for face in FACES])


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
        self.passes = np.array([len(passed) for _, passed in circles])


class Spots:
    """Numbers the rows of a series' pay-offs: each scorer with each value, and then the spots."""

    def __init__(self, hands: Hands, seats: int) -> None:
        self.hands, self.seats = hands, seats
        self.circles = circles = Circles(seats)
        waves = circles.passes[:, None] + hands.dice
        order = np.argsort(-waves, axis=None, kind="stable")
        self.first = seats * WIDTH
        self.row = self.first + np.argsort(order).reshape(waves.shape)  # by circle and node
        scored = np.arange(seats)[:, None] * WIDTH + hands.values
        self.passed = np.concatenate([self.row, scored])[circles.passed]  # where a pass leads
        leads = np.array([*(self._after_die(face) for face in FACES), self.passed])
        self.leads = leads.reshape(len(leads), -1)[:, order]  # by each face or a pass, and by spot
        self.movers = circles.movers.repeat(len(hands.dice))[order]
        ends = np.bincount(waves.ravel())[::-1].cumsum().tolist()
        self.waves = [slice(*bounds) for bounds in pairwise([0, *ends])]  # of spots, the last first

    def _after_die(self, face: str) -> Ints:
        """Returns the row that a face leads to, by circle and node."""
        hands, circles = self.hands, self.circles
        rows = np.empty_like(self.row)
        for node, hand in enumerate(hands.examples):
            ending = hands.forced(hand + face)
            if ending is None:
                rows[:, node] = self.row[circles.rolled, hands.node[hand + face]]
            elif ending.kind == "bust":
                rows[:, node] = circles.lasts * WIDTH + hands.values[node]
            else:
                rows[:, node] = circles.movers * WIDTH + ending.number
        return rows


@cache
def spots_for(hands: Hands, seats: int) -> Spots:
    return Spots(hands, seats)


class Series(NamedTuple):
    """Pay-offs by row and seat: those of a roll, and those of the move that is chosen."""

    spots: Spots
    rolling: Floats
    best: Floats

    def opening(self, seat: int) -> Floats:
        circle = self.spots.circles.index[(seat - 1) % self.spots.seats, frozenset()]
        payoffs: Floats = self.rolling[self.spots.row[circle, EMPTY]]
        return payoffs

    @property
    def rolls(self) -> Rolls:
        spots = self.spots
        gains = self.rolling[spots.first :] - self.best[spots.leads[-1]]
        rolls: Rolls = gains[np.arange(len(gains)), spots.movers] >= 0
        return rolls

    def choices(self, state: RomanoffState) -> dict[str, Floats]:
        """Returns the pay-offs after each move of the player whose turn it is."""
        if not state.hand:
            return {"roll": self.opening(state.turn)}
        spots = self.spots
        spot = spots.circles.index[state.rollers[-1], state.passed], spots.hands.node[state.hand]
        return {"roll": self.rolling[spots.row[spot]], "pass": self.best[spots.passed[spot]]}


class _Wave(NamedTuple):
    rows: slice
    leads: Ints
    own: Ints  # for each of its pay-offs, the place of the mover's at the same spot
    enough: Floats  # for each of its pay-offs, the least gain for which the mover rolls


class SeriesSolver:
    """Solves a series by backward induction, a wave at a time.

    With `habits`, each pay-off is that of its seat's best reply to rivals who choose so, unless
    the other move gains them more than `margin`.
    """

    def __init__(
        self, hands: Hands, seats: int, habits: Rolls | None = None, margin: float = 0.0
    ) -> None:
        self._spots = spots = spots_for(hands, seats)
        is_rival = spots.movers[:, None] != np.arange(seats)
        enough = is_rival * (0.0 if habits is None else np.where(habits, -margin, margin)[:, None])
        self._waves = []
        for wave in spots.waves:
            movers = spots.movers[wave]
            own = (np.arange(len(movers)) * seats + movers).repeat(seats)
            rows = slice((spots.first + wave.start) * seats, (spots.first + wave.stop) * seats)
            leads = spots.leads[:, wave].copy()
            self._waves.append(_Wave(rows, leads, own, enough[wave].reshape(-1, 1)))

    def solve(self, payoffs: Floats) -> Series:
        """Takes each seat's pay-off by scorer and value. A further axis may hold many series."""
        spots, shape = self._spots, payoffs.shape[2:]
        rolling, best = np.empty((2, spots.first + len(spots.movers), *shape))
        rolling[: spots.first] = best[: spots.first] = payoffs.reshape(-1, *shape)
        # The same two arrays, with a row for each pay-off and a column for each series.
        flat_rolling = rolling.reshape(len(rolling) * spots.seats, -1)
        flat_best = best.reshape(flat_rolling.shape)
        for rows, leads, own, enough in self._waves:
            after = best.take(leads, 0).reshape(len(leads), -1)
            roll = flat_rolling[rows]
            np.dot(_ODDS, after[:-1], out=roll.ravel())
            pass_ = after[-1].reshape(roll.shape)
            flat_best[rows] = np.where((roll - pass_).take(own, 0) >= enough, roll, pass_)
        return Series(spots, rolling, best)
