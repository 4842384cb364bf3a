"""Who sits with whom in an event's next round, and who goes first.

The aims, the weightiest first: nobody meets a rival again, all sit with bots equally often, and
neighbours in the standings meet. Inside this module a player is their rank, from 0.
"""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import TypeVar

from alea_server.hub.events import round_robin
from alea_server.hub.events.matching import Mates, largest_matching

Player = TypeVar("Player", bound=Hashable)
Groups = list[list[int]]

_MOST_SITTERS_TRIED = 16  # for the seat opposite a bot
_MOST_SWAPS = 600
_SWAPS_AT_REST = 3  # A player who has been moved stays for up to so many swaps.
_MEETING_COST = 10_000  # more than any unfairness in who sits with bots


def deal_round(
    players: Sequence[Player],
    earlier: Iterable[Sequence[Player | None]],
    seats: int,
    rng: Random,
) -> list[list[Player | None]]:
    """Returns the next round's tables, the leaders' first, each in the order of its seats.

    `players` are those to be dealt, such as their ids, in the order of the standings. `earlier` are
    the tables of the earlier rounds, as this returned them, and may hold people who have left. None
    is a bot: bots fill out the one table that is short.
    """
    history = _History(players, earlier)
    if seats == 2:
        groups = _round_robin_pairs(history) or _pairs(history)
    else:
        groups = _larger_groups(history, seats, rng)
    return [
        [None if rank is None else players[rank] for rank in _seated(group, seats, history, rng)]
        for group in sorted(groups, key=min)
    ]


class _History:
    """What the earlier tables say of the present players."""

    def __init__(
        self, players: Sequence[Player], earlier: Iterable[Sequence[Player | None]]
    ) -> None:
        self.ranks = range(len(players))
        self.meetings = [[0] * len(players) for _ in players]
        games = [0] * len(players)
        games_with_bots = [0] * len(players)
        self.extra_firsts = [Fraction()] * len(players)  # first seats beyond a fair share
        rank_of: dict[Player | None, int] = {player: rank for rank, player in enumerate(players)}
        for table in earlier:
            present = [rank_of[player] for player in table if player in rank_of]
            for one, other in combinations(present, 2):
                self.meetings[one][other] += 1
                self.meetings[other][one] += 1
            fair_share = Fraction(1, len(table))
            for rank in present:
                self.extra_firsts[rank] -= fair_share
                games[rank] += 1
                if None in table:
                    games_with_bots[rank] += 1
            if table[0] in rank_of:
                self.extra_firsts[rank_of[table[0]]] += 1
        # This is in thousandths of a player's own games, so that a newcomer has none to make up.
        self.bot_shares = [1000 * games_with_bots[r] // max(1, games[r]) for r in self.ranks]

    def in_line_for_bots(self) -> list[int]:
        """Returns the players, from whoever has sat with bots least and stands lowest."""
        return sorted(self.ranks, key=lambda rank: (self.bot_shares[rank], -rank))

    def repeats(self, groups: Groups) -> int:
        """Returns how many pairs of players in these groups have met before."""
        pairs = (pair for group in groups for pair in combinations(group, 2))
        return sum(self.meetings[one][other] > 0 for one, other in pairs)


def _seated(group: list[int], seats: int, history: _History, rng: Random) -> list[int | None]:
    """Returns a table with its bots, from whoever is most owed a first seat."""
    table: list[int | None] = [*group, *[None] * (seats - len(group))]
    rng.shuffle(table)
    return sorted(table, key=lambda rank: 0 if rank is None else history.extra_firsts[rank])


def _round_robin_pairs(history: _History) -> Groups:
    """Returns pairs after which all can still meet once, or none. The bot is one more player."""
    everybody = list(history.ranks)
    unmet = {
        rank: [rival for rival in rivals if not history.meetings[rank][rival]]
        for rank, rivals in enumerate(_rivals_by_preference(everybody, history))
    }
    bot = len(everybody)
    if len(everybody) % 2:
        in_line = [rank for rank in history.in_line_for_bots() if not history.bot_shares[rank]]
        unmet = {bot: in_line} | unmet
        for rank in in_line:
            unmet[rank].append(bot)
    pairs = round_robin.next_pairs(unmet) or []
    return [[rank for rank in pair if rank != bot] for pair in pairs]


def _pairs(history: _History) -> Groups:
    """Returns pairs with the fewest second meetings possible, and perhaps one player alone."""
    everybody = list(history.ranks)
    if len(everybody) % 2 == 0:
        return _pair_off(everybody, history)
    never_met = [[r for r in everybody if r != s and not history.meetings[s][r]] for s in everybody]
    mates = largest_matching(never_met)
    fewest_repeats = len(everybody) // 2 - len(mates) // 2
    left_over = max(rank for rank in everybody if rank not in mates)  # It can always be this one.
    for sitter in [*history.in_line_for_bots()[:_MOST_SITTERS_TRIED], left_over]:
        pairs = _pair_off([rank for rank in everybody if rank != sitter], history)
        if history.repeats(pairs) == fewest_repeats:
            break
    return [*pairs, [sitter]]


def _pair_off(ranks: list[int], history: _History) -> Groups:
    """Pairs an even number: as many as can be with a new rival, then with one met once, etc."""
    mates: Mates = {}
    rivals = _rivals_by_preference(ranks, history)
    meetings = 0
    while len(mates) < len(ranks):
        allowed: Groups = [[] for _ in history.ranks]
        unpaired = [rank for rank in ranks if rank not in mates]
        for rank in unpaired:
            met = history.meetings[rank]
            allowed[rank] = [r for r in rivals[rank] if r not in mates and met[r] <= meetings]
        mates |= largest_matching(allowed)
        meetings += 1
    return [[one, other] for one, other in mates.items() if one < other]


def _rivals_by_preference(ranks: list[int], history: _History) -> Groups:
    """Returns each player's possible rivals, the nearest in the standings first.

    Two who are both a whole first seat ahead, or both one behind, come last for each other.
    """
    ahead = {rank for rank in ranks if history.extra_firsts[rank] >= 1}
    behind = {rank for rank in ranks if history.extra_firsts[rank] <= -1}
    rivals: Groups = [[] for _ in history.ranks]
    for rank in ranks:
        alike = next((side for side in (ahead, behind) if rank in side), set())
        others = [(other in alike, abs(other - rank), other) for other in ranks if other != rank]
        rivals[rank] = [other for _, _, other in sorted(others)]
    return rivals


def _larger_groups(history: _History, seats: int, rng: Random) -> Groups:
    """Fills the tables from the top of the standings, and then swaps players to part old rivals."""
    with_bots = history.in_line_for_bots()[: len(history.ranks) % seats]
    waiting = [rank for rank in history.ranks if rank not in with_bots]
    groups = []
    while waiting:
        group = [waiting.pop(0)]
        while len(group) < seats:
            met = [sum(history.meetings[rank][other] for other in group) for rank in waiting]
            group.append(waiting.pop(met.index(min(met))))
        groups.append(group)
    return _Swaps(history, groups, with_bots).search(rng)


class _Swaps:
    """A tabu search. Each step moves a badly seated player, by the best swap that there is."""

    def __init__(self, history: _History, full_groups: Groups, with_bots: list[int]) -> None:
        self._ranks = history.ranks
        self._pair_costs = [[_MEETING_COST * count for count in row] for row in history.meetings]
        groups = [*full_groups, with_bots]
        self._table_of = {rank: table for table, group in enumerate(groups) for rank in group}
        # This says, by table and player, what it costs for the player to sit there.
        self._costs = [
            [sum(self._pair_costs[rank][other] for other in group) for rank in self._ranks]
            for group in groups
        ]
        fair_share = max((history.bot_shares[rank] for rank in with_bots), default=0)
        for rank, share in enumerate(history.bot_shares):
            self._costs[-1][rank] += max(0, share - fair_share)

    def search(self, rng: Random) -> Groups:
        """Returns the best groups that it finds in a bounded number of swaps."""
        best = dict(self._table_of)
        cost = lowest_cost = 0  # both compared with the first groups
        rests_until = dict.fromkeys(self._ranks, 0)
        for step in range(_MOST_SWAPS):
            badly_seated = [r for r in self._ranks if self._costs[self._table_of[r]][r]]
            if not badly_seated:
                break
            one = rng.choice(badly_seated)
            swaps = [
                (self._change(one, other), abs(one - other), other)
                for other in self._ranks
                if self._table_of[other] != self._table_of[one] and rests_until[other] <= step
            ]
            if not swaps:
                continue
            change, _, other = min(swaps)
            self._swap(one, other)
            for moved in one, other:
                rests_until[moved] = step + 1 + rng.randint(0, _SWAPS_AT_REST)
            cost += change
            if cost < lowest_cost:
                best, lowest_cost = dict(self._table_of), cost
        return [[r for r in self._ranks if best[r] == table] for table in set(best.values())]

    def _change(self, one: int, other: int) -> int:
        """Returns what a swap would add to the cost."""
        here = self._costs[self._table_of[one]]
        there = self._costs[self._table_of[other]]
        gained = there[one] + here[other] - 2 * self._pair_costs[one][other]
        return gained - here[one] - there[other]

    def _swap(self, one: int, other: int) -> None:
        here, there = self._table_of[one], self._table_of[other]
        self._table_of[one], self._table_of[other] = there, here
        for rank in self._ranks:
            difference = self._pair_costs[other][rank] - self._pair_costs[one][rank]
            self._costs[here][rank] += difference
            self._costs[there][rank] -= difference
