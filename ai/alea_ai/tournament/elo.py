"""Elo ratings by maximum likelihood: each seat wins in proportion to 10 ** (its Elo / 400)."""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from alea_ai.tournament.intervals import Z
from alea_ai.tournament.plan import Lineup
from alea_ai.tournament.results import Sums, members

_ELO = 400 / log(10)


def ratings(
    bots: int, lineups: Sequence[Lineup], won: Mapping[Lineup, Sums]
) -> list[tuple[float, float]]:
    """Returns each bot's Elo, the field's mean being 0, and half the width of its 95% interval."""
    count, total = np.zeros(len(lineups)), np.zeros((len(lineups), bots))
    products = np.zeros((bots, bots))
    seats = np.array([np.bincount(lineup, minlength=bots) for lineup in lineups])
    for row, lineup in enumerate(lineups):
        if sums := won.get(lineup):
            present = members(lineup)
            count[row], total[row, present] = sums.count, sums.totals
            products[np.ix_(present, present)] += sums.products
    # One imagined deal, which each seat is as likely to sweep, keeps a perfect score finite.
    imagined = seats / seats.sum()
    count, total = count + imagined.sum(1), total + imagined
    products += np.diag(imagined.sum(0))

    strength = np.zeros(bots)
    for _ in range(200):
        weights = seats * np.exp(strength)
        chances = weights / weights.sum(1, keepdims=True)
        expected = count[:, None] * chances
        curvature = np.diag(expected.sum(0)) - expected.T @ chances
        # Only differences count. Adding a constant pins the mean, and makes the matrix regular.
        inverse = np.linalg.inv(curvature + 1 / bots) - 1 / bots
        step = inverse @ (total - expected).sum(0)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    # The sandwich estimate: errors follow the real scatter of the deals, not the model's.
    scatter = products - total.T @ chances - chances.T @ total + expected.T @ chances
    errors = np.sqrt(np.abs(np.diag(inverse @ scatter @ inverse)))
    return list(zip((strength * _ELO).tolist(), (errors * Z * _ELO).tolist(), strict=True))
