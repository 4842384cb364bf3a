"""The ranking, in which bots that cannot be told apart share a place.

All start in one place. While a place holds two bots that can be told apart, it is cut in two at the
widest gap between its scores, which is where equal bots are least likely to be parted.
"""

from math import comb
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from alea_ai.games.hands import Floats
from alea_ai.tournament.scores import Scores

RISK = 0.01  # of telling any two equal bots apart, in the whole field
_NO_VARIANCE = 1e-24
_EXACT = 1e9  # degrees of freedom


def places_of(scores: Scores) -> dict[str, int]:
    """Returns each bot's place, the best first. After two in first place comes the third."""
    order = np.argsort(-scores.values, kind="stable").tolist()
    ranked = [bot for bot in order if not scores.is_withdrawn[bot]]
    withdrawn = [bot for bot in order if scores.is_withdrawn[bot]]
    is_better = _is_better(scores, pairs=max(comb(len(ranked), 2), 1))
    places: dict[str, int] = {}
    for group in [*_groups(ranked, scores.values, is_better), withdrawn]:
        places |= dict.fromkeys((scores.bots[bot] for bot in group), len(places) + 1)
    return places


def _is_better(scores: Scores, pairs: int) -> NDArray[np.bool_]:
    """Tests whether the row beats the column: Student's test, with Bonferroni's correction."""
    leads = np.subtract.outer(scores.values, scores.values)
    own = np.diag(scores.covariance)
    variances = np.maximum(np.add.outer(own, own) - 2 * scores.covariance, _NO_VARIANCE)
    freedom = np.minimum.outer(scores.freedom, scores.freedom).clip(max=_EXACT)
    needed = NormalDist().inv_cdf(1 - RISK / pairs / 2)
    is_significant = _as_normal(leads**2 / variances, freedom) > needed
    return is_significant & (leads > scores.least_lead)


def _as_normal(t_squared: Floats, freedom: Floats) -> Floats:
    """Returns the normal deviate that is as rare as Student's t, by Wallace's formula (1959)."""
    deviate: Floats = np.sqrt(freedom * np.log1p(t_squared / np.maximum(freedom, 1)))
    return deviate * (8 * freedom + 1) / (8 * freedom + 3)


def _groups(bots: list[int], values: Floats, is_better: NDArray[np.bool_]) -> list[list[int]]:
    """Cuts ranked bots at the widest gaps, until no group has two that can be told apart."""
    if not bots or not is_better[np.ix_(bots, bots)].any():
        return [bots]
    cut = 1 + int(np.argmax(-np.diff(values[bots])))
    return _groups(bots[:cut], values, is_better) + _groups(bots[cut:], values, is_better)
