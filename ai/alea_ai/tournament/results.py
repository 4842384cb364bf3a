"""What is kept of the games played. Its size does not grow with their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from alea_ai.tournament.plan import Lineup, Plan

KEPT_MISTAKES = 5  # for each bot
KEPT_FORFEITS = 3  # for each bot
# A bot is withdrawn once these are so many, and such a part of its games. Timeouts cost seconds.
TOO_MANY_FORFEITS = 10, 0.9
TOO_MANY_TIMEOUTS = 5, 0.1
DICE_GROUPS = 50  # Where all lineups meet the same dice, those are kept apart in so many groups.

K = TypeVar("K")


class Position(NamedTuple):
    seating: Lineup
    seed: int
    moves: list[str]


class KeptMistake(NamedTuple):
    cost: float
    move: str
    best: str
    position: Position


class KeptForfeit(NamedTuple):
    kind: str
    reason: str
    errors: str
    position: Position


@dataclass(frozen=True)
class Sums:
    """The count, sums and sums of products of some columns, with one row for each deal."""

    count: int
    totals: NDArray[np.float64]
    products: NDArray[np.float64]

    @classmethod
    def of(cls, rows: Sequence[Sequence[float]] | NDArray[Any]) -> Sums:
        table = np.array(rows, dtype=np.float64)
        # Unlike a matrix product, this adds in the same order on every machine.
        return cls(len(rows), table.sum(0), (table[:, :, None] * table[:, None, :]).sum(0))

    def __add__(self, other: Sums) -> Sums:
        count = self.count + other.count
        return Sums(count, self.totals + other.totals, self.products + other.products)


@dataclass
class Conduct:
    """How one bot played, results aside."""

    timed_moves: int = 0
    timed_seconds: float = 0
    lost: float = 0
    mistakes: list[KeptMistake] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)
    forfeits: list[KeptForfeit] = field(default_factory=list)
    finished: int = 0  # games that nobody forfeited
    has_moved: bool = False  # in a game that somebody forfeited
    timed_games: int = 0

    @property
    def keeps_failing(self) -> bool:
        forfeits = self.faults.total()
        counts = (forfeits, TOO_MANY_FORFEITS), (self.faults["timeout"], TOO_MANY_TIMEOUTS)
        games = forfeits + self.finished
        return any(count >= max(least, part * games) for count, (least, part) in counts)

    @property
    def never_moved(self) -> bool:
        return bool(self.faults) and not (self.finished or self.has_moved)

    def __add__(self, later: Conduct) -> Conduct:
        return Conduct(
            self.timed_moves + later.timed_moves,
            self.timed_seconds + later.timed_seconds,
            self.lost + later.lost,
            worst(self.mistakes + later.mistakes),
            self.faults + later.faults,
            distinct_forfeits(self.forfeits + later.forfeits),
            self.finished + later.finished,
            self.has_moved or later.has_moved,
            self.timed_games + later.timed_games,
        )


def worst(mistakes: Iterable[KeptMistake]) -> list[KeptMistake]:
    """Returns the few costliest mistakes. The same move at the same cost is the same mistake."""
    different: dict[tuple[float, str], KeptMistake] = {}
    for mistake in mistakes:
        different.setdefault((mistake.cost, mistake.move), mistake)
    return sorted(different.values(), key=lambda mistake: -mistake.cost)[:KEPT_MISTAKES]


def distinct_forfeits(forfeits: Iterable[KeptForfeit]) -> list[KeptForfeit]:
    """Returns the first few forfeits with different reasons."""
    different: dict[str, KeptForfeit] = {}
    for forfeit in forfeits:
        different.setdefault(forfeit.reason, forfeit)
    return list(different.values())[:KEPT_FORFEITS]


@dataclass(frozen=True)
class Results:
    games: int = 0
    unfinished: int = 0
    moves: int = 0
    # A column for each of a lineup's members: its share of a deal's games, without luck or with.
    won: dict[Lineup, Sums] = field(default_factory=dict)
    adjusted: dict[Lineup, Sums] = field(default_factory=dict)
    by_seat: dict[Lineup, Sums] = field(default_factory=dict)  # a column for each seat
    conduct: dict[int, Conduct] = field(default_factory=dict)
    given_up: dict[Lineup, int] = field(default_factory=dict)  # the unfinished games
    withdrawn: frozenset[int] = frozenset()
    by_dice: dict[Lineup, NDArray[np.float64]] = field(default_factory=dict)  # see `dice_groups`

    def __add__(self, later: Results) -> Results:
        return Results(
            self.games + later.games,
            self.unfinished + later.unfinished,
            self.moves + later.moves,
            _added(self.won, later.won),
            _added(self.adjusted, later.adjusted),
            _added(self.by_seat, later.by_seat),
            _added(self.conduct, later.conduct),
            _added(self.given_up, later.given_up),
            self.withdrawn | later.withdrawn,
            _added(self.by_dice, later.by_dice),
        )

    @property
    def faults(self) -> int:
        return sum(conduct.faults.total() for conduct in self.conduct.values())

    def withdrawals(self) -> dict[int, str]:
        """Returns the bots that get no share, and why."""
        reasons = dict.fromkeys(self.withdrawn, "it kept failing")
        silent = [bot for bot, conduct in self.conduct.items() if conduct.never_moved]
        return reasons | dict.fromkeys(silent, "it never made a legal move")


def dice_groups(
    plan: Plan, deals: Sequence[int], adjusted: Sequence[Sequence[float]] | NDArray[Any]
) -> NDArray[np.float64]:
    """Adds up one lineup's deals by their dice: a row has their count, then each member's total."""
    rows = np.column_stack([np.ones(len(deals)), adjusted])
    groups = np.zeros((DICE_GROUPS, rows.shape[1]))
    np.add.at(groups, np.array(deals) // len(plan.lineups) % DICE_GROUPS, rows)
    return groups


def failing(conduct: dict[int, Conduct]) -> frozenset[int]:
    return frozenset(bot for bot, its in conduct.items() if its.faults and its.keeps_failing)


def members(lineup: Lineup) -> list[int]:
    """Returns a lineup's bots, once each."""
    return sorted(set(lineup))


def _added(first: dict[K, Any], later: dict[K, Any]) -> dict[K, Any]:
    """Returns the sum of two dicts, key by key."""
    return first | {key: first[key] + more if key in first else more for key, more in later.items()}
