"""Who plays whom, in which seats, with which dice.

A *lineup* is the bots that meet at a table. A *deal* is one seed for the dice, which a lineup plays
once in each rotation of the seats. Bots are numbered in the order in which they were named.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from itertools import combinations
from math import comb
from pathlib import Path
from random import Random
from typing import Any

from alea.errors import AleaError
from alea.game import AnyGame
from alea.games import new_game
from alea.options import Value
from alea_ai.external.hand_ins.submission import Submission
from alea_ai.external.limits import BotLimits
from alea_ai.games import brain_for
from alea_ai.specs import distinct, split_name

MAX_BOTS = 220  # a full folder, and some to measure it by
MAX_LINEUPS = 25_000
MAX_ALIVE = 32  # bots' processes for each job
MAX_CHUNK = 200

Lineup = tuple[int, ...]


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to play any deal."""

    game: str
    seats: int
    options: dict[str, Value]
    bots: tuple[str, ...]
    lineups: tuple[Lineup, ...]
    seed: int
    adjust: bool
    records: bool
    limits: BotLimits
    folder: Path
    same_dice: bool = False  # for every lineup
    fresh_dice: bool = False  # for every game, so that no bot gains by remembering them
    reviewed: frozenset[int] = frozenset()  # deals for the coach, where the game is not solved
    objects: dict[int, Any] = field(default_factory=dict)  # bots that a script handed over
    submissions: dict[int, Submission] = field(default_factory=dict)  # bots that were handed in
    whole_games: bool = False  # whether a bot's process may play them, and so hold the dice

    @cached_property
    def names(self) -> tuple[str, ...]:
        return names_for(self.bots)

    @cached_property
    def counts_losses(self) -> bool:
        """Returns whether every choice is given its cost, which takes exact chances."""
        return self.adjust and brain_for(self.rules()).exact

    def rules(self) -> AnyGame:
        return new_game(self.game, self.seats, self.options)

    def rotations(self, seed: int, order: Lineup) -> Iterator[tuple[Lineup, int]]:
        """Yields the seating and the seed of each game of a deal."""
        for turn in range(self.seats):
            seating = order[turn:] + order[:turn]
            yield seating, derive(seed, turn) if self.fresh_dice else seed

    def lineups_without(self, bots: Iterable[int]) -> tuple[Lineup, ...]:
        return tuple(filter(frozenset(bots).isdisjoint, self.lineups))

    def deal(self, number: int) -> tuple[int, Lineup, Lineup]:
        """Returns a deal's seed, its lineup, and the seating of its first game."""
        cycle, place = divmod(number, len(self.lineups))
        seed = derive(self.seed, cycle if self.same_dice else number)
        lineup = self.lineups[place]
        if self.seats == 2:
            return seed, lineup, lineup
        # Rotation alone would keep each bot behind the same neighbour, which counts in Romanoff.
        return seed, lineup, tuple(Random(derive(seed, "order")).sample(lineup, self.seats))


def derive(seed: int, purpose: int | str) -> int:
    """Returns a seed that is unrelated to `seed`, and small enough for any language's numbers."""
    return int.from_bytes(blake2b(f"{seed}/{purpose}".encode(), digest_size=6).digest())


def names_for(bots: Sequence[str]) -> tuple[str, ...]:
    """Returns each bot's given name, or else its spec, with a suffix on any that repeats."""
    return distinct([split_name(bot)[0] or bot for bot in bots])


def draw_lineups(bots: int, seats: int, gauntlet: bool, seed: int) -> tuple[Lineup, ...]:
    """Returns every way to fill the seats evenly. In a gauntlet, bot 0 has one seat in each."""
    if not 2 <= bots <= MAX_BOTS:
        raise AleaError(f"a tournament needs 2 to {MAX_BOTS} bots, such as ev random, not {bots}")
    fixed = (0,) if gauntlet else ()
    others = tuple(range(len(fixed), bots))
    each, left = divmod(seats - len(fixed), len(others))
    count = comb(len(others), left)
    if count > MAX_LINEUPS:
        raise AleaError(
            f"{bots} bots in {seats} seats make {count:,} lineups, and the limit is"
            f" {MAX_LINEUPS:,}: take fewer bots or seats"
        )
    lineups = [tuple(sorted(fixed + others * each + more)) for more in combinations(others, left)]
    Random(seed).shuffle(lineups)  # A last, partial cycle then favours nobody.
    if bots > MAX_ALIVE:  # Groups meet in turn, so that a bot's process is seldom started again.
        lineups.sort(key=lambda lineup: [bot // (MAX_ALIVE // seats) for bot in lineup])
    return tuple(lineups)


def first_deals(lineups: Sequence[Lineup], each: int) -> frozenset[int]:
    """Returns the numbers of a few early deals, among which every bot has at least `each`."""
    seen: Counter[int] = Counter()
    deals = []
    for number, lineup in enumerate(tuple(lineups) * each):
        if any(seen[bot] < each for bot in lineup):
            seen.update(set(lineup))
            deals.append(number)
    return frozenset(deals)


def chunks(deals: int) -> Iterator[range]:
    """Yields the deals in pieces that do not depend on who plays them.

    Small ones at the start give slow bots an early result; at the end, they keep every job busy.
    """
    start = 0
    while start < deals:
        size = min(1 + min(start, deals - start - 1) // 24, MAX_CHUNK)
        yield range(start, start + size)
        start += size
