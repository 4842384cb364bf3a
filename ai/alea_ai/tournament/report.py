"""The outcome of a tournament. Its fields are the keys of `alea tournament --json`."""

from collections import Counter
from collections.abc import Mapping
from itertools import permutations
from typing import Literal

import msgspec

from alea.options import Value
from alea.records import Record, write_record
from alea_ai.tournament.elo import ratings
from alea_ai.tournament.intervals import Interval, Sample, at_any_time, sample_of, student, wilson
from alea_ai.tournament.plan import Lineup, Plan, names_for
from alea_ai.tournament.results import Conduct, Position, Results, Sums, members

MARGIN = 0.01  # A sequential test calls two bots even once their shares are this close to a half.

Verdict = Literal["stronger", "even", "undecided"]


class CostlyMove(msgspec.Struct, frozen=True):
    cost: float  # the chance of winning that it gave away
    move: str
    best: str
    seating: list[str]
    seed: int
    record: str  # ends just before the move


class Forfeit(msgspec.Struct, frozen=True):
    kind: str
    reason: str
    stderr: str
    seating: list[str]
    seed: int
    record: str  # ends where the bot was to move


class Standing(msgspec.Struct, frozen=True, omit_defaults=True):
    bot: str
    games: int
    share: float
    low: float
    high: float
    faults: int
    elo: float
    elo_error: float
    seconds_per_move: float
    against: dict[str, float]
    fault_kinds: dict[str, int]
    forfeits: list[Forfeit]
    # Only where the game is solved:
    adjusted: Interval | None = None
    loss: float | None = None
    mistakes: list[CostlyMove] | None = None

    @property
    def raw(self) -> Interval:
        return Interval(self.share, self.low, self.high)

    @property
    def fairest(self) -> Interval:
        return self.adjusted or self.raw


class Report(msgspec.Struct, frozen=True, omit_defaults=True):
    game: str
    options: dict[str, Value]
    seed: int
    games: int
    unfinished: int
    moves: int
    seconds: float
    standings: list[Standing]
    seats: list[Interval]
    interrupted: bool
    # Only after a sequential test:
    verdict: Verdict | None = None
    stronger: str | None = None


def verdict_on(results: Results) -> Verdict:
    """What is known so far of a match between two bots."""
    interval = at_any_time(_sample(results.adjusted, 0))
    if not interval.low <= 0.5 <= interval.high:
        return "stronger"
    return "even" if 0.5 - MARGIN < interval.low <= interval.high < 0.5 + MARGIN else "undecided"


def report_on(
    plan: Plan, results: Results, seconds: float, sequential: bool, interrupted: bool
) -> Report:
    names = names_for(plan.bots)
    elos = ratings(len(names), plan.lineups, results.won)
    cross = _cross_table(results.won)
    raw, adjusted = (at_any_time, at_any_time) if sequential else (wilson, student)
    standings = []
    for bot, name in enumerate(names):
        won, conduct = _sample(results.won, bot), results.conduct.get(bot, Conduct())
        games, interval = won.deals * plan.seats, raw(won)
        standing = Standing(
            name,
            games,
            interval.share,
            interval.low,
            interval.high,
            conduct.faults.total(),
            elo=round(elos[bot][0], 3) + 0.0,  # Adding 0 mends a negative zero.
            elo_error=round(elos[bot][1], 3),
            seconds_per_move=conduct.timed_seconds / max(conduct.timed_moves, 1),
            against={rival: cross[bot, i] for i, rival in enumerate(names) if (bot, i) in cross},
            fault_kinds=dict(conduct.faults),
            forfeits=[
                Forfeit(kind, reason, errors, *_written(plan, position))
                for kind, reason, errors, position in conduct.forfeits
            ],
        )
        if plan.adjust:
            standing = msgspec.structs.replace(
                standing,
                adjusted=adjusted(_sample(results.adjusted, bot)),
                loss=conduct.lost / max(games, 1),
                mistakes=[
                    CostlyMove(cost, move, best, *_written(plan, position))
                    for cost, move, best, position in conduct.mistakes
                ],
            )
        standings.append(standing)
    standings.sort(key=lambda standing: (-standing.share, -standing.fairest.share))
    verdict = verdict_on(results) if sequential else None
    leader = max(standings, key=lambda standing: standing.fairest.share)
    seats = [
        wilson(sample_of((sums, seat) for sums in results.by_seat.values()))
        for seat in range(plan.seats)
    ]
    return Report(
        plan.game,
        plan.options,
        plan.seed,
        results.games,
        results.unfinished,
        results.moves,
        seconds,
        standings,
        seats,
        interrupted,
        verdict,
        leader.bot if verdict == "stronger" else None,
    )


def _written(plan: Plan, position: Position) -> tuple[list[str], int, str]:
    seating, seed, moves = position
    names = names_for(plan.bots)
    players = tuple(names[bot] for bot in seating)
    record = Record(plan.rules(), players, tuple(moves), {"seed": str(seed)})
    return [plan.bots[bot] for bot in seating], seed, write_record(record)


def _sample(sums: Mapping[Lineup, Sums], bot: int) -> Sample:
    return sample_of((s, members(lineup).index(bot)) for lineup, s in sums.items() if bot in lineup)


def _cross_table(won: Mapping[Lineup, Sums]) -> dict[tuple[int, int], float]:
    """Of all that two bots won when they met, the part of the first."""
    points: Counter[tuple[int, int]] = Counter()
    for lineup, sums in won.items():
        for (bot, total), (rival, _) in permutations(
            zip(members(lineup), sums.totals.tolist(), strict=True), 2
        ):
            points[bot, rival] += total
    both = {(bot, rival): mine + points[rival, bot] for (bot, rival), mine in points.items()}
    return {pair: round(points[pair] / total, 12) for pair, total in both.items() if total}
