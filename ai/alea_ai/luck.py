"""The luck of a throw, for the review and for tournaments."""

from collections.abc import Callable, Collection, Iterator, Sequence
from operator import mul, sub
from typing import Any, NamedTuple, Protocol, runtime_checkable

from alea.game import AnyGame

Shares = Sequence[float]  # every seat's chance of winning
_BATCH = 1024  # throws that are valued at once, which bounds the memory that a long game takes


class Valuer(Protocol):
    """The part of an evaluator that luck needs."""

    def shares(self, state: Any) -> Shares: ...


@runtime_checkable
class BatchValuer(Protocol):
    """An evaluator that is much quicker when it is given many throws at once."""

    def shares_after(self, throws: Sequence[Any]) -> Sequence[Sequence[Shares]]:
        """Returns `shares` after each outcome of each throw, in the order of the game's `odds`."""


class Throw(NamedTuple):
    """What chance could have done in one state."""

    after: dict[str, Shares]  # each outcome
    mean: Shares

    def luck(self, outcome: str) -> list[float]:
        """Returns, for each seat, how much better than average an outcome was.

        The outcome is measured against the others that could have come, and not against the
        chances before it. So luck averages exactly zero, however wrong the chances may be.
        """
        return list(map(sub, self.after[outcome], self.mean))


def throws_in(game: AnyGame, evaluator: Valuer, states: Sequence[Any]) -> Iterator[Throw]:
    """Yields the throw in each of the states, in all of which chance is to move."""
    for first in range(0, len(states), _BATCH):
        batch = states[first : first + _BATCH]
        if isinstance(evaluator, BatchValuer):
            valued = evaluator.shares_after(batch)
        else:
            valued = [_one_by_one(game, evaluator.shares, state) for state in batch]
        for state, after in zip(batch, valued, strict=True):
            yield _throw(game, state, after)


def luck_of(
    game: AnyGame, shares: Callable[[Any], Shares], before: Any, outcome: str
) -> list[float]:
    """Returns each seat's luck in a single throw."""
    return _throw(game, before, _one_by_one(game, shares, before)).luck(outcome)


def _one_by_one(game: AnyGame, shares: Callable[[Any], Shares], before: Any) -> list[Shares]:
    return [shares(game.apply(before, outcome)) for outcome, _ in game.odds(before)]


def _throw(game: AnyGame, before: Any, after: Sequence[Shares]) -> Throw:
    odds = dict(game.odds(before))
    return Throw(dict(zip(odds, after, strict=True)), mean_of(odds.values(), after))


def mean_of(odds: Collection[float], after: Sequence[Shares]) -> Shares:
    """Returns each seat's mean chance over some outcomes."""
    return [sum(map(mul, odds, own)) for own in zip(*after, strict=True)]
