"""The luck of a throw, for the review and for tournaments."""

from collections.abc import Callable, Sequence
from typing import Any

from alea.game import AnyGame

Shares = Callable[[Any], Sequence[float]]  # every seat's chance of winning in a state


def luck_of(game: AnyGame, shares: Shares, before: Any, outcome: str) -> list[float]:
    """Returns, for each seat, how much better than average an outcome of chance was.

    The outcome is measured against the others that could have come, and not against the chances
    before it. So luck averages exactly zero, however wrong `shares` may be.
    """
    got = shares(game.apply(before, outcome))
    luck = [0.0] * game.seats
    for other, odds in game.odds(before):
        if other != outcome:
            for seat, missed in enumerate(shares(game.apply(before, other))):
                luck[seat] += odds * (got[seat] - missed)
    return luck
