"""95% intervals. Games that share dice are not independent, so each deal counts as one sample."""

from collections.abc import Iterable
from math import exp, hypot, log, sqrt
from typing import NamedTuple

import msgspec

from alea_ai.tournament.results import Sums

ALPHA = 0.05
Z = 1.959964
FEW = 10  # degrees of freedom
_STAKES = (0.9, *(2.0**-halvings for halvings in range(1, 12)))  # parts of a bettor's wealth


class Interval(msgspec.Struct, frozen=True):
    share: float
    low: float
    high: float


class Sample(NamedTuple):
    deals: int
    mean: float
    variance: float  # of one deal
    freedom: int


def sample_of(columns: Iterable[tuple[Sums, int]], same_dice: bool = False) -> Sample:
    """Pools one column of each lineup.

    Lineups are played in turn, so the differences between them are no noise; but it takes several
    deals of each to tell them from noise. Lineups with the `same_dice` may rise and fall
    together, so all of them count as one.
    """
    parts = [(s.count, float(s.totals[i]), float(s.products[i, i])) for s, i in columns]
    if not parts:
        return Sample(0, 0, 0, 0)
    deals, total, squares = (sum(column) for column in zip(*parts, strict=True))
    samples = deals // len(parts) if same_dice else deals
    if deals - len(parts) < FEW:
        parts = [(deals, total, squares)]
    freedom = deals - len(parts)
    scatter = squares - sum(total**2 / count for count, total, _ in parts)
    return Sample(samples, total / deals, max(scatter, 0) / max(freedom, 1), freedom)


def wilson(sample: Sample) -> Interval:
    """Returns Wilson's interval for a share, with the variance that the deals really have."""
    deals, mean, variance, _ = sample
    if not deals:
        return Interval(0, 0, 1)
    pull = Z**2 / deals
    centre = (mean + pull / 2) / (1 + pull)
    half = hypot(Z * sqrt(variance / deals), pull / 2) / (1 + pull)
    return _bounded(mean, centre - half, centre + half)


def student(sample: Sample) -> Interval:
    """Returns Student's interval, with room for a blunder too rare to have happened yet."""
    deals, mean, variance, freedom = sample
    if not freedom:
        return _bounded(mean, 0, 1)
    half = hypot(student_quantile(freedom) * sqrt(variance / deals), 0.5 / deals)
    return _bounded(mean, mean - half, mean + half)


def at_any_time(sample: Sample, beyond: float = 0) -> Interval:
    """Returns an interval that holds for any distribution, whenever and however often one looks.

    A deal's result may lie as far as `beyond` outside 0 to 1. The ends are those of a betting
    confidence sequence (Waudby-Smith and Ramdas, 2024).
    """
    if not sample.deals:
        return Interval(0, 0, 1)
    mirrored = sample._replace(mean=1 - sample.mean)
    return _bounded(sample.mean, _at_least(sample, beyond), 1 - _at_least(mirrored, beyond))


def _at_least(sample: Sample, beyond: float) -> float:
    """Returns the highest share that the sample refutes as too low, found by bisection."""
    refuted, possible = 0.0, min(sample.mean, 1.0)
    while possible - refuted > 1e-6:
        share = (refuted + possible) / 2
        if _is_refuted(share, sample, beyond):
            refuted = share
        else:
            possible = share
    return refuted


def _is_refuted(share: float, sample: Sample, beyond: float) -> bool:
    """Returns whether betting on every deal to beat this share has paid more than luck explains.

    A bettor splits one coin among the stakes. If the share is the true one, the bets are fair, and
    by Ville's inequality the coin ever grows to N with a chance of at most 1/N. Sums and squares
    are enough to bound the wealth, since log(1 + sy) >= sy + (s + log(1 - s))y² for y >= -1.
    """
    deals, mean, variance, freedom = sample
    worst_loss = share + beyond
    gains = deals * (mean - share) / worst_loss
    squares = (variance * freedom + deals * (mean - share) ** 2) / worst_loss**2
    logs = [stake * gains + (stake + log(1 - stake)) * squares for stake in _STAKES]
    enough = len(_STAKES) * 2 / ALPHA
    return max(logs) >= log(enough) or sum(map(exp, logs)) >= enough


def student_quantile(freedom: int) -> float:
    """Returns the 97.5% point of Student's t within 0.01, by its expansion about the normal."""
    if freedom <= 3:
        return (12.706, 4.303, 3.182)[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def _bounded(mean: float, low: float, high: float) -> Interval:
    values = (mean, min(low, mean), max(high, mean))
    return Interval(*(min(1.0, max(0.0, round(value, 12))) for value in values))
