"""Tributum for any number, estimated: each seat's final score is an independent distribution.

A seat is taken to play for points until its last turn. By then it has seen the seats before it,
so the later it sits, the more that turn is taken to be the best try for whatever it then needs.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from alea_ai.games.hands import EMPTY, Floats
from alea_ai.games.races import products_of_others
from alea_ai.games.turns import Points

_LEAST, _MOST = -15, 160  # what a turn can gain, with its extra turns, but for a vanishing tail
_EXTRA_TURNS = 8


class TributumEstimate:
    def __init__(self, points: Points, seats: int, turns: int) -> None:
        self._hands, self._gains = points.hands, points.gains
        self._seats, self._turns = seats, turns
        for_points, chasing = _for_points(points), _chasing(points)
        self._lasts = [
            part * chasing + (1 - part) * for_points for part in np.linspace(0, 1, seats)
        ]
        self._for_points = for_points
        self._to_come = cache(self._gain_to_come)

    def _gain_to_come(self, seat: int, turns: int) -> tuple[int, Floats]:
        """Returns the least that a seat may gain in its last turns, and the odds from there up."""
        if not turns:
            return 0, np.ones(1)
        least, odds = self._to_come(seat, turns - 1)
        odds = np.convolve(odds, self._for_points if turns > 1 else self._lasts[seat])
        first, last = np.flatnonzero(odds > 1e-12)[[0, -1]]
        return least + _LEAST + first, odds[first : last + 1]

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        """Returns the chances of each seat (columns) after each ending (rows)."""
        left = self._turns - round_
        futures = [
            self._to_come(seat, left + 1 if seat > turn else left) for seat in range(self._seats)
        ]
        starts = [score + least for score, (least, _) in zip(scores, futures, strict=True)]
        # Nobody can win with less than another is sure of, so the scale starts at the highest
        # such score. The mover is left out of that, since the turn is still to be added.
        low = max(start for seat, start in enumerate(starts) if seat != turn)
        gains = np.arange(_LEAST, _MOST + 1)
        high = max(start + len(odds) for start, (_, odds) in zip(starts, futures, strict=True))
        scale = np.arange(low - _MOST, high + _MOST - _LEAST)
        odds, beaten = np.zeros((2, self._seats, len(scale)))
        for seat, (start, (_, future)) in enumerate(zip(starts, futures, strict=True)):
            odds[seat] = np.pad(future, 1).take(scale - start + 1, mode="clip")
            beaten[seat] = np.pad(future.cumsum(), (1, 0)).take(scale - start + 1, mode="clip")
        beaten -= odds / 2
        width = len(scale) - len(gains) + 1
        own_odds, own_beaten = (
            sliding_window_view(row, width)[::-1] for row in (odds[turn], beaten[turn])
        )
        others = beaten[:, _MOST : _MOST + width].copy()
        others[turn] = 1
        tops = products_of_others(others)
        by_gain = own_beaten @ (odds[:, _MOST : _MOST + width] * tops).T
        by_gain[:, turn] = own_odds @ tops[turn]
        by_gain /= by_gain.sum(axis=1, keepdims=True)
        return self._with_extra_turns(by_gain, turn)

    def _with_extra_turns(self, by_gain: Floats, turn: int) -> Floats:
        """Returns the chances after each ending, from those after each gain of a whole turn."""
        after: Floats = by_gain[self._gains - _LEAST]
        for maximum in np.flatnonzero(self._hands.is_maximum):
            rows = np.arange(len(self._for_points)) + self._gains[maximum]
            again = self._for_points @ by_gain.take(rows, 0, mode="clip")
            if again[turn] > after[maximum, turn]:
                after[maximum] = again
        return after


def _for_points(points: Points) -> Floats:
    """Returns the odds of each gain, from the least, of a turn played for points."""
    endings, is_maximum = points.hands.ending_odds(points.worth), points.hands.is_maximum
    gains, size = points.gains, _MOST - _LEAST + 1
    last = np.bincount(gains - _LEAST, endings * ~is_maximum, size)
    maxima = np.bincount(gains[is_maximum], endings[is_maximum])
    odds: Floats = last.astype(float)
    for _ in range(_EXTRA_TURNS):
        odds = last + np.convolve(odds, maxima)[:size]
    odds /= odds.sum()
    return odds


def _chasing(points: Points) -> Floats:
    """Returns odds of each gain such that each is reached as often as by the best try for it."""
    hands = points.hands
    needs = np.arange(_LEAST, _MOST + 1)
    still = needs - points.gains[:, None]
    reached = np.zeros(len(needs))
    for _ in range(_EXTRA_TURNS):
        again = hands.is_maximum[:, None] * reached.take(still - _LEAST, mode="clip")
        reached = hands.rolling(np.where(still <= 0, 1, again))[EMPTY]
    odds: Floats = -np.diff(reached, append=0).clip(max=0)
    return odds
