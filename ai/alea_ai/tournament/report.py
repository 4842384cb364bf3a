"""The outcome of a tournament. Its fields are the keys of `alea tournament --json`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations
from math import sqrt
from typing import Literal

import msgspec
import numpy as np

from alea.options import Value
from alea.records import Record, write_record
from alea_ai.specs import split_name
from alea_ai.tournament.elo import ratings
from alea_ai.tournament.intervals import Interval, Sample, at_any_time, sample_of, student, wilson
from alea_ai.tournament.luck import MOST_LUCK
from alea_ai.tournament.places import places_of
from alea_ai.tournament.plan import Lineup, Plan
from alea_ai.tournament.results import Conduct, Position, Results, Sums, members
from alea_ai.tournament.scores import Scores, gaps_to_clear, noise_of_deals, noise_of_same_dice

MARGIN = 0.01  # A sequential test calls two bots even once their shares are this close to a half.
# Without luck, a deal's share is a half, less what the bot gave away, plus what its rival did.
# It would take three whole wins given away in two games to be further than this outside 0 to 1.
# Where chances are estimates, the auditor keeps a game's luck within this.
ADJUSTED_BEYOND = MOST_LUCK
# A few deals may all end alike by chance, and then show no variance. So a lead must also be worth
# more than so many deals of each of the two bots. Adjusted results are seldom alike.
_RAW_DOUBT, _ADJUSTED_DOUBT = 2, 0.5

_NO_SHARE = Interval(0, 0, 0)

MatchVerdict = Literal["stronger", "even", "undecided"]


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
    place: int  # shared by bots that cannot be told apart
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
    adjusted: Interval | None = None  # unless the luck was left in
    loss: float | None = None  # only where the game is solved
    mistakes: list[CostlyMove] | None = None  # with no `loss`, estimates from a few of its games
    spec: str | None = None  # if `bot` is a name that it was given
    unfinished: int = 0
    withdrawn: str | None = None  # why

    @property
    def as_typed(self) -> str:
        return self.spec or self.bot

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
    verdict: MatchVerdict | None = None
    stronger: str | None = None
    skipped: dict[str, str] | None = None  # why each bot could not be loaded
    left_out: dict[str, str] | None = None  # why each file of a folder or a zip was not entered
    yardstick: str | None = None  # the bot that all others met in a gauntlet, ranked at a half


def verdict_on(plan: Plan, results: Results) -> MatchVerdict:
    """Returns what is known so far of a match between two bots."""
    interval = at_any_time(
        _sample(plan, results.adjusted, 0), ADJUSTED_BEYOND if plan.adjust else 0
    )
    if interval.low > 0.5 or interval.high < 0.5:
        return "stronger"
    is_within_margin = interval.low > 0.5 - MARGIN and interval.high < 0.5 + MARGIN
    return "even" if is_within_margin else "undecided"


def scores_of(plan: Plan, results: Results, sequential: bool) -> Scores:
    """Returns the scores that rank the bots: their shares, with or without their luck."""
    bots, withdrawn = len(plan.bots), results.withdrawals()
    lineups = _counted_lineups(plan, results)
    fair = {lineup: results.adjusted[lineup] for lineup in lineups if lineup in results.adjusted}
    intervals = [
        _NO_SHARE if bot in withdrawn else _fairest(plan, fair, bot, sequential)
        for bot in range(bots)
    ]
    values = np.array([interval.share for interval in intervals], dtype=np.float64)
    is_withdrawn = np.array([bot in withdrawn for bot in range(bots)])
    if sequential:  # Only these intervals hold for a match that stops when it likes.
        covariance, freedom = np.zeros((bots, bots)), np.full(bots, np.inf)
        least_lead = gaps_to_clear(intervals)
        return Scores(plan.names, values, covariance, freedom, least_lead, is_withdrawn)
    if plan.same_dice:
        noise = noise_of_same_dice(bots, {lineup: results.by_dice[lineup] for lineup in fair})
    else:
        noise = noise_of_deals(bots, fair)
    is_exact = is_withdrawn.copy()
    if _has_yardstick(plan) and 0 not in withdrawn:
        values[0] = 0.5
        is_exact[0] = True
    doubt = (_ADJUSTED_DOUBT if plan.adjust else _RAW_DOUBT) / np.maximum(noise.deals, 1)
    doubt[is_exact] = 0
    covariance = np.where(np.logical_or.outer(is_exact, is_exact), 0, noise.covariance)
    freedom = np.where(is_exact, np.inf, noise.freedom)
    return Scores(plan.names, values, covariance, freedom, np.add.outer(doubt, doubt), is_withdrawn)


def report_on(
    plan: Plan, results: Results, seconds: float, sequential: bool, interrupted: bool
) -> Report:
    """Turns the results so far into a report, with the bots in the order of their places."""
    names, withdrawn = plan.names, results.withdrawals()
    lineups = _counted_lineups(plan, results)
    places = places_of(scores_of(plan, results, sequential))
    won, fair, by_seat = (
        {lineup: sums[lineup] for lineup in lineups if lineup in sums}
        for sums in (results.won, results.adjusted, results.by_seat)
    )
    elos, cross = _elos(plan, lineups, won), _cross_table(won)
    raw = at_any_time if sequential else wilson
    by_name = {}
    for bot, name in enumerate(names):
        conduct = results.conduct.get(bot, Conduct())
        games = plan.seats * sum(s.count for lineup, s in results.won.items() if bot in lineup)
        interval = _NO_SHARE if bot in withdrawn else raw(_sample(plan, won, bot))
        mistakes = [
            CostlyMove(cost, move, best, *_describe_position(plan, position))
            for cost, move, best, position in conduct.mistakes
        ]
        standing = Standing(
            name,
            places[name],
            games,
            interval.share,
            interval.low,
            interval.high,
            conduct.faults.total(),
            *elos.get(bot, (0.0, 0.0)),
            seconds_per_move=conduct.timed_seconds / max(conduct.timed_moves, 1),
            against={rival: cross[bot, i] for i, rival in enumerate(names) if (bot, i) in cross},
            fault_kinds=dict(conduct.faults),
            forfeits=[
                Forfeit(kind, reason, errors, *_describe_position(plan, position))
                for kind, reason, errors, position in conduct.forfeits
            ],
            mistakes=mistakes if plan.counts_losses or plan.reviewed else None,
            spec=plan.bots[bot] if split_name(plan.bots[bot])[0] else None,
            unfinished=sum(count for lineup, count in results.given_up.items() if bot in lineup),
            withdrawn=withdrawn.get(bot),
        )
        if plan.adjust:
            standing = msgspec.structs.replace(
                standing,
                adjusted=_NO_SHARE if bot in withdrawn else _fairest(plan, fair, bot, sequential),
                loss=conduct.lost / max(games, 1) if plan.counts_losses else None,
            )
        by_name[name] = standing
    standings = [by_name[name] for name in places]
    verdict: MatchVerdict | None = None
    if sequential:
        verdict = "undecided" if withdrawn else verdict_on(plan, results)
    seats = [
        wilson(sample_of(((sums, seat) for sums in by_seat.values()), plan.same_dice))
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
        standings[0].bot if verdict == "stronger" else None,
        yardstick=names[0] if _has_yardstick(plan) and 0 not in withdrawn else None,
    )


def _counted_lineups(plan: Plan, results: Results) -> tuple[Lineup, ...]:
    """Returns the lineups without a withdrawn bot, or all of them if there are no such."""
    return plan.lineups_without(results.withdrawals()) or plan.lineups


def _has_yardstick(plan: Plan) -> bool:
    """Returns whether this is a gauntlet for two seats, where bot 0 is the yardstick.

    On that scale it has a half, whatever it wins against the others.
    """
    return plan.seats == 2 and len(plan.bots) > 2 and not plan.lineups_without([0])


def _fairest(plan: Plan, adjusted: Mapping[Lineup, Sums], bot: int, sequential: bool) -> Interval:
    """Returns the interval of a bot's share, with the luck taken out if the plan says so."""
    sample = _sample(plan, adjusted, bot)
    if sequential:
        return at_any_time(sample, ADJUSTED_BEYOND if plan.adjust else 0)
    return student(sample) if plan.adjust else wilson(sample)


def _describe_position(plan: Plan, position: Position) -> tuple[list[str], int, str]:
    """Returns a position's seating as specs, its seed, and its record as text."""
    seating, seed, moves = position
    players = tuple(plan.names[bot] for bot in seating)
    record = Record(plan.rules(), players, tuple(moves), {"seed": str(seed)})
    return [plan.bots[bot] for bot in seating], seed, write_record(record)


def _sample(plan: Plan, sums: Mapping[Lineup, Sums], bot: int) -> Sample:
    columns = ((s, members(lineup).index(bot)) for lineup, s in sums.items() if bot in lineup)
    return sample_of(columns, plan.same_dice)


def _elos(
    plan: Plan, lineups: Sequence[Lineup], won: Mapping[Lineup, Sums]
) -> dict[int, tuple[float, float]]:
    """Returns the rating and its error, for the bots of these lineups."""
    met = Counter(bot for lineup in lineups for bot in members(lineup))
    place = {bot: index for index, bot in enumerate(sorted(met))}
    renumbered = {lineup: tuple(place[bot] for bot in lineup) for lineup in lineups}
    found = ratings(len(met), list(renumbered.values()), {renumbered[at]: won[at] for at in won})
    return {
        # Adding 0 mends a negative zero.
        bot: (round(elo, 3) + 0.0, round(error * sqrt(met[bot] if plan.same_dice else 1), 3))
        for bot, (elo, error) in zip(place, found, strict=True)
    }


def _cross_table(won: Mapping[Lineup, Sums]) -> dict[tuple[int, int], float]:
    """Returns, for each two bots, the first one's part of all that they won when they met."""
    points: Counter[tuple[int, int]] = Counter()
    for lineup, sums in won.items():
        totals = dict(zip(members(lineup), sums.totals.tolist(), strict=True))
        for bot, rival in permutations(totals, 2):
            points[bot, rival] += totals[bot]
    both = {(bot, rival): mine + points[rival, bot] for (bot, rival), mine in points.items()}
    return {pair: round(points[pair] / total, 12) for pair, total in both.items() if total}
