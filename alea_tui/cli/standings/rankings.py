"""The tables of ranks, for the terminal and the web page to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from alea.games import find_game
from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.overall import Overall, OverallStanding
from alea_ai.tournament.report import Report, Standing


class Ranking(NamedTuple):
    """A row for each bot, the best first."""

    bots: list[str]
    intervals: list[Interval | None]  # None for a bot that was withdrawn
    columns: dict[str, list[str]]  # further figures, by their heading

    @property
    def axis(self) -> tuple[float, float]:
        drawn = [*filter(None, self.intervals)] or [Interval(0, 0, 1)]
        return min(each.low for each in drawn), max(each.high for each in drawn)


def by_share(report: Report) -> Ranking:
    standings = report.standings
    columns = {
        "Elo": [_elo(standing) for standing in standings],
        "A move": [_duration(standing.seconds_per_move) for standing in standings],
    }
    intervals = [None if standing.withdrawn else standing.raw for standing in standings]
    return Ranking([s.bot for s in standings], intervals, columns | _troubles(standings))


def without_luck(report: Report) -> Ranking | None:
    standings = [s for s in report.standings if s.adjusted and not s.withdrawn]
    if not standings:
        return None
    standings.sort(key=lambda standing: -standing.fairest.share)
    columns = {"Wins lost": [f"{standing.loss:.4f} a game" for standing in standings]}
    return Ranking([s.bot for s in standings], [s.fairest for s in standings], columns)


def over_all_games(overall: Overall) -> Ranking:
    standings = overall.standings
    columns = {
        find_game(game).title: [
            "withdrawn" if game in standing.withdrawn_from else f"{standing.shares[game]:.1%}"
            for standing in standings
        ]
        for game in standings[0].shares
    }
    intervals = [None if len(s.withdrawn_from) == len(s.shares) else s.raw for s in standings]
    return Ranking([s.bot for s in standings], intervals, columns | _troubles(standings))


def _troubles(standings: Sequence[Standing] | Sequence[OverallStanding]) -> dict[str, list[str]]:
    """The columns for what went wrong, if anything did."""
    columns = {
        "Forfeits": [standing.faults for standing in standings],
        "Unfinished": [standing.unfinished for standing in standings],
    }
    return {key: [f"{n:,}" for n in counts] for key, counts in columns.items() if any(counts)}


def _elo(standing: Standing) -> str:
    return "-" if standing.withdrawn else f"{round(standing.elo):+} ±{standing.elo_error:.0f}"


def _duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.{int(seconds < 1e-5)}f} us" if seconds else "-"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"
