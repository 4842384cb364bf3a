"""The luck of a throw, for the review and for tournaments."""

from collections.abc import Callable, Sequence
from operator import mul, sub
from typing import Any

from alea.game import AnyGame

Shares = Callable[[Any], Sequence[float]]  # every seat's chance of winning in a state


def luck_of(game: AnyGame, shares: Shares, before: Any, outcome: str) -> list[float]:
    """Returns, for each seat, how much better than average an outcome of chance was.

    The outcome is measured against the others that could have come, and not against the chances
    before it. So luck averages exactly zero, however wrong `shares` may be.
    """
    return luck_by_outcome(game, shares, before)[outcome]


def luck_by_outcome(game: AnyGame, shares: Shares, before: Any) -> dict[str, list[float]]:
    """Returns the luck of each outcome that can come, for each seat."""
    odds = dict(game.odds(before))
    after = {outcome: shares(game.apply(before, outcome)) for outcome in odds}
    mean = [sum(map(mul, odds.values(), own)) for own in zip(*after.values(), strict=True)]
    return {outcome: list(map(sub, got, mean)) for outcome, got in after.items()}
