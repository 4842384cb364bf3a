"""The figure that ranks each bot, and how far luck may have moved it against each other's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea_ai.games.hands import Floats
from alea_ai.tournament.intervals import FEW, Interval
from alea_ai.tournament.plan import Lineup
from alea_ai.tournament.results import DICE_GROUPS, Sums, members

_ROUNDING = 1e-9


class Scores(NamedTuple):
    """Each field has an entry for each bot, or for each pair, in the order of `bots`."""

    bots: tuple[str, ...]
    values: Floats
    covariance: Floats
    freedom: Floats  # of each variance; infinite for a value that is exact
    least_lead: Floats  # that the row needs over the column, however steady their results
    is_withdrawn: NDArray[np.bool_]


class Noise(NamedTuple):
    """What luck does to the bots' mean shares."""

    covariance: Floats
    freedom: Floats
    deals: Floats


def noise_of_deals(bots: int, shares: Mapping[Lineup, Sums]) -> Noise:
    """Returns the noise where each deal has its own dice, and so is one sample.

    As in `sample_of`, the differences between a bot's lineups are no noise, once it has enough
    deals to tell them from noise.
    """
    deals, means = _deals_and_means(bots, shares)
    met = Counter(bot for lineup in shares for bot in members(lineup))
    lineups = np.array([met[bot] for bot in range(bots)])
    is_by_lineup = deals - lineups >= FEW
    freedom = np.maximum(deals - np.where(is_by_lineup, lineups, 1), 0)
    scatter = np.zeros((bots, bots))
    for lineup, sums in shares.items():
        present, own_means = members(lineup), sums.totals / sums.count
        offsets = np.where(is_by_lineup[present], 0, own_means - means[present])
        within = sums.products - np.outer(sums.totals, own_means)
        scatter[np.ix_(present, present)] += within + sums.count * np.outer(offsets, offsets)
    scale = np.sqrt(np.maximum(deals * freedom, 1))
    effective = np.where(is_by_lineup, np.minimum(freedom, _welch_freedom(bots, shares)), freedom)
    return Noise(scatter / np.outer(scale, scale), effective, deals)


def noise_of_same_dice(bots: int, by_dice: Mapping[Lineup, Floats]) -> Noise:
    """Returns the noise where each group of dice is one sample, so that shared luck cancels."""
    counts, totals = np.zeros((2, DICE_GROUPS, bots))
    for lineup, groups in by_dice.items():
        counts[:, members(lineup)] += groups[:, :1]
        totals[:, members(lineup)] += groups[:, 1:]
    deals, samples = counts.sum(0), np.count_nonzero(counts, axis=0)
    freedom = np.maximum(samples - 1.0, 0)
    divisors = np.maximum(deals, 1)
    residuals = (totals - counts * totals.sum(0) / divisors) / divisors
    residuals *= np.sqrt(samples / np.maximum(freedom, 1))
    return Noise(residuals.T @ residuals, freedom, deals)


def gaps_to_clear(intervals: Sequence[Interval]) -> Floats:
    """Returns the lead at which the row's interval lies wholly above the column's."""
    below = [interval.share - interval.low for interval in intervals]
    above = [interval.high - interval.share for interval in intervals]
    gaps: Floats = np.add.outer(below, above)
    return gaps


def mean_over_games(games: Sequence[Scores]) -> Scores:
    """Returns the mean of several games' scores. Each has its own dice, so covariances add."""
    return Scores(
        games[0].bots,
        np.mean([game.values for game in games], axis=0),
        np.sum([game.covariance for game in games], axis=0) / len(games) ** 2,
        np.min([game.freedom for game in games], axis=0),
        np.mean([game.least_lead for game in games], axis=0),
        np.all([game.is_withdrawn for game in games], axis=0),
    )


def _welch_freedom(bots: int, shares: Mapping[Lineup, Sums]) -> Floats:
    """Returns each bot's degrees of freedom by Welch's formula.

    A variance that comes from a few of a bot's lineups is only as well known as theirs are.
    """
    totals, squares = np.zeros((2, bots))
    for lineup, sums in shares.items():
        scatter = np.diag(sums.products) - sums.totals**2 / sums.count
        totals[members(lineup)] += scatter
        squares[members(lineup)] += scatter**2 / (sums.count + 1)
    ratios: Floats = np.divide(
        totals**2, squares, out=np.full(bots, np.inf), where=totals > _ROUNDING
    )
    return ratios - 2


def _deals_and_means(bots: int, shares: Mapping[Lineup, Sums]) -> tuple[Floats, Floats]:
    deals, totals = np.zeros((2, bots))
    for lineup, sums in shares.items():
        deals[members(lineup)] += sums.count
        totals[members(lineup)] += sums.totals
    return deals, totals / np.maximum(deals, 1)
