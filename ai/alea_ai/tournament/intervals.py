"""95% intervals. Games that share dice are not independent, so each deal counts as one sample."""

from collections.abc import Iterable
from math import hypot, log, sqrt
from typing import NamedTuple

import msgspec

from alea_ai.tournament.results import Sums

ALPHA = 0.05
Z = 1.959964
_FEW = 10  # degrees of freedom
_MIXTURE = 0.25  # The sequential test is sharpest once the squared errors sum to about ten of this.


class Interval(msgspec.Struct, frozen=True):
    share: float
    low: float
    high: float


class Sample(NamedTuple):
    deals: int
    mean: float
    variance: float  # of one deal
    freedom: int


def sample_of(columns: Iterable[tuple[Sums, int]]) -> Sample:
    """Pools one column of each lineup.

    Lineups are played in turn, so the differences between them are no noise; but it takes several
    deals of each to tell them from noise.
    """
    parts = [(s.count, float(s.totals[i]), float(s.products[i, i])) for s, i in columns]
    if not parts:
        return Sample(0, 0, 0, 0)
    deals, total, squares = (sum(column) for column in zip(*parts, strict=True))
    if deals - len(parts) < _FEW:
        parts = [(deals, total, squares)]
    freedom = deals - len(parts)
    scatter = squares - sum(total**2 / count for count, total, _ in parts)
    return Sample(deals, total / deals, max(scatter, 0) / max(freedom, 1), freedom)


def wilson(sample: Sample) -> Interval:
    """Wilson's interval for a share, with the variance that the deals really have."""
    deals, mean, variance, _ = sample
    if not deals:
        return Interval(0, 0, 1)
    pull = Z**2 / deals
    centre = (mean + pull / 2) / (1 + pull)
    half = hypot(Z * sqrt(variance / deals), pull / 2) / (1 + pull)
    return _bounded(mean, centre - half, centre + half)


def student(sample: Sample) -> Interval:
    """Student's interval, with room for a blunder too rare to have happened yet."""
    deals, mean, variance, freedom = sample
    if not freedom:
        return _bounded(mean, 0, 1)
    half = hypot(_student_quantile(freedom) * sqrt(variance / deals), 0.5 / deals)
    return _bounded(mean, mean - half, mean + half)


def at_any_time(sample: Sample) -> Interval:
    """An interval that holds however often one looks, and whenever one stops.

    It inverts Robbins's sequential test with a normal mixture. Errors are measured from one half,
    the share under test, so a short run of equal results is not taken for certainty.
    """
    deals, mean, variance, freedom = sample
    if not deals:
        return Interval(0, 0, 1)
    spread = variance * freedom + deals * (mean - 0.5) ** 2 + _MIXTURE
    half = sqrt(spread * log(spread / (_MIXTURE * ALPHA**2))) / deals
    return _bounded(mean, mean - half, mean + half)


def _student_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t, within 0.01: its expansion about the normal one."""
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
