"""One ranking over several games. Its fields are the keys of `alea tournament A,B --json`."""

from collections.abc import Sequence
from math import hypot
from statistics import fmean

import msgspec

from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.places import places_of
from alea_ai.tournament.report import Report, Standing
from alea_ai.tournament.scores import Scores, mean_over_games


class OverallStanding(msgspec.Struct, frozen=True, omit_defaults=True):
    bot: str
    place: int
    games: int
    share: float  # the mean of its shares
    low: float
    high: float
    faults: int
    unfinished: int
    shares: dict[str, float]  # by game
    withdrawn_from: list[str]
    adjusted: Interval | None = None  # unless the luck was left in

    @property
    def raw(self) -> Interval:
        return Interval(self.share, self.low, self.high)

    @property
    def fairest(self) -> Interval:
        return self.adjusted or self.raw


class Overall(msgspec.Struct, frozen=True):
    seed: int
    games: int
    interrupted: bool
    standings: list[OverallStanding]
    skipped: dict[str, str]
    reports: list[Report]
    left_out: dict[str, str] | None = None


def overall_of(
    reports: list[Report], scores: list[Scores], seed: int, skipped: dict[str, str]
) -> Overall:
    """Ranks the bots over several games. Each counts alike, unless it has not begun."""
    begun = [game for game, report in enumerate(reports) if report.games] or range(len(reports))
    by_game = {reports[game].game: {s.bot: s for s in reports[game].standings} for game in begun}
    standings = [
        _over({game: by_bot[bot] for game, by_bot in by_game.items()}, bot, place)
        for bot, place in places_of(mean_over_games([scores[game] for game in begun])).items()
    ]
    played = sum(report.games for report in reports)
    interrupted = any(report.interrupted for report in reports)
    return Overall(seed, played, interrupted, standings, skipped, reports)


def _over(by_game: dict[str, Standing], bot: str, place: int) -> OverallStanding:
    """Returns one bot's standing over all games, from its standing in each."""
    standings = by_game.values()
    raw = _mean([standing.raw for standing in standings])
    is_adjusted = any(standing.adjusted for standing in standings)
    return OverallStanding(
        bot,
        place,
        sum(standing.games for standing in standings),
        raw.share,
        raw.low,
        raw.high,
        sum(standing.faults for standing in standings),
        sum(standing.unfinished for standing in standings),
        {game: standing.share for game, standing in by_game.items()},
        [game for game, standing in by_game.items() if standing.withdrawn],
        _mean([standing.fairest for standing in standings]) if is_adjusted else None,
    )


def _mean(intervals: Sequence[Interval]) -> Interval:
    """Returns the mean of intervals. Each game has its own dice, so the errors add as squares."""
    share = fmean(interval.share for interval in intervals)
    below = hypot(*(interval.share - interval.low for interval in intervals)) / len(intervals)
    above = hypot(*(interval.high - interval.share for interval in intervals)) / len(intervals)
    return Interval(share, share - below, share + above)
