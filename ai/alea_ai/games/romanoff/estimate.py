"""Romanoff for any number, estimated as if each series went to a seat at random.

That makes the seats' races independent, so the chance of being first follows from how many
points each still needs. Only the very next series goes by its true odds, since it matters a
good deal who opens.
"""

from math import lgamma

import numpy as np

from alea_ai.games.hands import HIGHEST, Floats
from alea_ai.games.races import products_of_others

_MOMENTS = 24


class RomanoffEstimate:
    def __init__(self, opening: Floats, target: int) -> None:
        """Takes `opening[n, value]`: the chance that the nth seat from the opener scores it."""
        self._target, self._seats = target, np.arange(len(opening))
        racing = _still_racing(opening.sum(axis=0), target)
        finishing = -np.diff(racing).clip(max=0)
        # By need: the odds of finishing at each moment, and of not having finished by its middle.
        self._curves = np.stack([finishing, racing[:, 1:] + finishing / 2])
        after = (np.arange(target + 1)[:, None] - np.arange(HIGHEST + 1)).clip(0)
        # The same for a seat that scores in the next series, by its place from the opener.
        self._scoring = opening @ self._curves[:, after]

    def after_series(self, scores: tuple[int, ...]) -> Floats:
        """Returns every seat's chance (the last axis) after each seat has scored each value."""
        seats = self._seats
        needs = self._target - np.array(scores)
        still = (needs[:, None] - np.arange(HIGHEST + 1)).clip(0)
        # Axes: curve, seat, scorer of this series, scorer of the next, moment.
        curves = np.tile(self._curves[:, needs, None, None], (1, 1, len(seats), len(seats), 1))
        seat, scorer = seats[:, None], seats
        curves[:, seat, scorer, seat] = self._scoring[:, needs[seat], (seat - scorer) % len(seats)]
        curves[:, seats, seats] = 1  # The scorer's own curves go by the value, and come in below.
        finishing, racing = curves
        first = finishing * products_of_others(racing)
        twice = first[:, seats, seats]
        once = first.sum(axis=2) - twice

        shares: Floats = np.zeros((len(seats), HIGHEST + 1, len(seats)))
        for own, others in (self._curves[:, still], once), (self._scoring[:, still, 0], twice):
            part = own[1] @ others.transpose(1, 2, 0)
            part[seats, :, seats] = (own[0] @ others[seats, seats, :, None])[..., 0]
            shares += part
        shares = np.where(still[..., None], shares, np.eye(len(seats))[:, None])
        shares /= shares.sum(axis=-1, keepdims=True)
        return shares


def _still_racing(values: Floats, target: int) -> Floats:
    """Returns, for each need and moment, the chance that a seat's series have not met it.

    `values` has the odds of each value that a series may score.
    """
    typical = target / (values @ np.arange(len(values)))
    counts = np.arange(int(2 * typical) + 16)
    short = np.zeros((len(counts), target + 1))  # that so many series leave a need unmet
    totals = np.eye(1, target)[0]
    for count in counts:
        short[count, 1:] = totals.cumsum()
        totals = np.convolve(totals, values)[:target]
    # A moment is the mean number of series that a seat has won by then.
    moments = np.linspace(0.001, typical**0.5 + 1, _MOMENTS)[:, None] ** 2
    poisson = np.exp(counts * np.log(moments) - moments - [lgamma(n + 1) for n in counts])
    racing = np.zeros((target + 1, _MOMENTS + 2))
    racing[:, 0], racing[:, 1:-1] = 1, (poisson @ short).T
    return racing
