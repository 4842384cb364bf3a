"""One ranking over several games. Its fields are the keys of `alea tournament A,B --json`."""

from collections.abc import Sequence
from math import hypot
from statistics import fmean

import msgspec

from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.report import Report, Standing


class OverallStanding(msgspec.Struct, frozen=True):
    bot: str
    games: int
    share: float  # the mean of its shares
    low: float
    high: float
    faults: int
    unfinished: int
    shares: dict[str, float]  # by game
    withdrawn_from: list[str]

    @property
    def raw(self) -> Interval:
        return Interval(self.share, self.low, self.high)


class Overall(msgspec.Struct, frozen=True):
    seed: int
    games: int
    interrupted: bool
    standings: list[OverallStanding]
    skipped: dict[str, str]
    reports: list[Report]
    left_out: dict[str, str] | None = None


def overall_of(reports: list[Report], seed: int, skipped: dict[str, str]) -> Overall:
    """Every game counts alike. One that has not begun does not count."""
    begun = [report for report in reports if report.games] or reports
    by_bot = [{standing.bot: standing for standing in report.standings} for report in begun]
    games = [report.game for report in begun]
    standings = [_over(games, [standings[bot] for standings in by_bot]) for bot in by_bot[0]]
    standings.sort(key=lambda standing: (-standing.share, len(standing.withdrawn_from)))
    played = sum(report.games for report in reports)
    interrupted = any(report.interrupted for report in reports)
    return Overall(seed, played, interrupted, standings, skipped, reports)


def _over(games: Sequence[str], standings: Sequence[Standing]) -> OverallStanding:
    share = fmean(standing.share for standing in standings)
    # Each game has its own dice, so the errors add as squares.
    below = hypot(*(standing.share - standing.low for standing in standings)) / len(games)
    above = hypot(*(standing.high - standing.share for standing in standings)) / len(games)
    by_game = dict(zip(games, standings, strict=True))
    return OverallStanding(
        standings[0].bot,
        sum(standing.games for standing in standings),
        share,
        share - below,
        share + above,
        sum(standing.faults for standing in standings),
        sum(standing.unfinished for standing in standings),
        {game: standing.share for game, standing in by_game.items()},
        [game for game, standing in by_game.items() if standing.withdrawn],
    )
