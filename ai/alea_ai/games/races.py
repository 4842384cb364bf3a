"""The arithmetic of several seats' chances, where their fates are taken to be independent."""

from collections.abc import Sequence

import numpy as np

from alea_ai.games.hands import Floats


def with_share(shares: Sequence[float], seat: int, chance: float) -> list[float]:
    """Gives one seat a chance, and the others what is left in the proportions that they had."""
    chance = min(max(chance, 0.0), 1.0)
    weights = [0.0 if other == seat else share + 1e-300 for other, share in enumerate(shares)]
    total = sum(weights)
    return [
        chance if other == seat else (1 - chance) * weight / total
        for other, weight in enumerate(weights)
    ]


def products_of_others(factors: Floats) -> Floats:
    """Returns, for each row, the product of all the others. It never divides, as one may be 0."""
    return products_around(factors, factors)


def others_as_turns_start(by_turns: Floats) -> Floats:
    """Returns the chance that something holds of all other seats as a seat starts each turn.

    Rows are seats in order of play; the last axis has each one's chance after 0, 1, 2... turns.
    """
    return products_around(by_turns[..., 1:], by_turns[..., :-1])


def products_around(earlier: Floats, later: Floats) -> Floats:
    """Returns, for each seat, the product of `earlier` above its row and `later` below it."""
    products = np.empty_like(later)
    products[0] = 1
    for seat in range(1, len(products)):
        np.multiply(products[seat - 1], earlier[seat - 1], out=products[seat])
        products[:seat] *= later[seat]
    return products
