"""Tributum for any number, estimated: each seat's final score is an independent distribution.

A seat that knew the score to beat would make the best try for it, boldly from behind and safely
from ahead. One that knew nothing would play for points. Each turn is taken to be a mix of the two,
by how much of the doubt that is left lies in the seat's own dice and how much in a rival's.
"""

import numpy as np

from alea_ai.games.hands import EMPTY, Floats, Ints
from alea_ai.games.races import products_of_others
from alea_ai.games.turns import Points

_LEAST, _MOST = -15, 160  # what a turn can gain, with its extra turns, but for a vanishing tail
_EXTRA_TURNS = 8
_CHOSEN_TURNS = 2  # Further extra turns in a row are taken to be played for points.
_NEGLIGIBLE = 1e-10
_WARINESS = 3  # Chosen by hand. With 1, a leader is given about 2 points too much.


class _Future:
    """What a seat gains in its remaining turns."""

    def __init__(self, least: int, reached: Floats) -> None:
        """Takes the chance of gaining at least `least`, at least one more, and so on."""
        first = np.count_nonzero(reached > 1 - _NEGLIGIBLE) - 1
        self.least = least + int(first)
        self.reached = reached[first : np.count_nonzero(reached > _NEGLIGIBLE)]
        at_least = np.concatenate([[1, 1], self.reached[1:], [0, 0]])
        # These two begin one below the least gain, and end one above the greatest.
        odds = (at_least[:-1] - at_least[1:]).clip(0)
        self._figures: Floats = np.array([odds, 1 - at_least[:-1] + odds / 2])
        self.beyond = self.least + len(self.reached)  # the least gain that is out of reach

    def between(self, low: int, high: int) -> Floats:
        """Returns two rows for a range of gains: the chance of each, and that of falling short.

        A tie counts as half short.
        """
        first = self.least - 1
        return self._figures.take(np.arange(low - first, high - first), 1, mode="clip")


class _Gains:
    """What some of a turn's endings gain."""

    def __init__(self, gains: Ints) -> None:
        self.least, self.most = int(gains.min()), int(gains.max())
        self.below_most = self.most - gains


class TributumEstimate:
    def __init__(self, points: Points, seats: int, turns: int) -> None:
        self._points, self._turns = points, turns
        self._for_points = _for_points(points)
        self._maxima = np.flatnonzero(points.hands.is_maximum)
        self._gains, self._gains_again = _Gains(points.gains), _Gains(points.gains[self._maxima])
        self._futures = []  # by seat and the number of turns that it has left
        for seat in range(seats):
            sits_later = (seats - 1 - seat) / (seats - 1)  # the chance that a rival does
            futures = [_Future(0, np.ones(1))]
            for left in range(1, turns + 1):
                rivals_turns = left - 1 + sits_later
                knowing = (left / (left + rivals_turns)) ** _WARINESS
                futures.append(self._a_turn_before(futures[-1], knowing))
            self._futures.append(futures)

    def _a_turn_before(self, later: _Future, knowing: float) -> _Future:
        """Adds a turn to a future. At least the part `knowing` of it is the best try for a need."""
        hands, gains = self._points.hands, self._points.gains
        span = _MOST - _LEAST
        ended = np.concatenate([np.ones(span), later.reached, np.zeros(span)])
        for_points = np.convolve(ended, self._for_points, "valid")
        # Its first need is the least of `later`, with the least that a turn can gain.
        still = np.arange(len(for_points)) + _LEAST - gains[:, None]
        worth = ended[still + span]
        declined, best_try = worth[self._maxima], for_points
        for _ in range(_CHOSEN_TURNS):
            again = best_try.take(still[self._maxima] - _LEAST, mode="clip")
            worth[self._maxima] = np.maximum(declined, again)
            best_try = hands.rolling(worth)[EMPTY]
        # Whoever needs something unlikely knows that they must gamble, whatever the rivals throw.
        tried = 1 - (1 - knowing) * for_points
        return _Future(later.least + _LEAST, for_points + tried * (best_try - for_points))

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        """Returns the chances of each seat (columns) after each ending (rows)."""
        left, maxima = self._turns - round_, self._maxima
        rivals = [
            (score, self._futures[seat][left + 1 if seat > turn else left])
            for seat, score in enumerate(scores)
            if seat != turn
        ]
        # The final scores that the best of the rivals may have.
        low = max(score + future.least for score, future in rivals)
        high = max(score + future.beyond for score, future in rivals)
        figures = np.array([future.between(low - score, high - score) for score, future in rivals])
        odds, beaten = figures[:, 0], figures[:, 1]
        tops = odds * products_of_others(beaten)  # that a rival is the best of them, on each score
        tops /= tops.sum()
        any_top = tops.sum(axis=0)

        def shares(future: _Future, gains: _Gains) -> Floats:
            """Returns the chances if the mover banks each gain, and then has this future."""
            own = scores[turn]
            short = future.between(low - own - gains.most, high - own - gains.least)[1]
            by_seat = [np.correlate(short, top) for top in tops]
            by_seat.insert(turn, np.correlate(1 - short, any_top))
            return np.array(by_seat).T.take(gains.below_most, 0)

        ending, going_on = self._futures[turn][left : left + 2]
        after, again = shares(ending, self._gains), shares(going_on, self._gains_again)
        is_taken = again[:, turn] > after[maxima, turn]
        after[maxima[is_taken]] = again[is_taken]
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
