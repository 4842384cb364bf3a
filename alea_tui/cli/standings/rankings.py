"""The tables of ranks, for the terminal and the web page to draw."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, product
from string import ascii_uppercase
from typing import NamedTuple

from alea.games import find_game
from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.overall import Overall, OverallStanding
from alea_ai.tournament.report import Report, Standing

Standings = Sequence[Standing] | Sequence[OverallStanding]


class Ranking(NamedTuple):
    """A row for each bot, the best first."""

    places: list[str]
    bots: list[str]
    figure: str  # the heading of the one that ranks them
    intervals: list[Interval | None]  # None for a bot that was withdrawn
    columns: dict[str, list[str]]  # further figures, by their heading

    @property
    def notes(self) -> list[str]:
        """Explains what the table's marks and headings do not."""
        notes = []
        if self.figure == "Adjusted":
            notes.append("Adjusted is the share of the wins with the luck of the dice taken out.")
        rows = zip(self.places, self.intervals, strict=True)
        if any(interval and place.endswith("=") for place, interval in rows):
            notes.append("A place with = is shared: these games cannot tell those bots apart.")
        return notes

    @property
    def axis(self) -> tuple[float, float]:
        drawn = [*filter(None, self.intervals)] or [Interval(0, 0, 1)]
        return min(each.low for each in drawn), max(each.high for each in drawn)


def in_one_game(report: Report) -> Ranking:
    """Returns the table of ranks for one game's tournament."""
    standings = report.standings
    columns = {}
    if standings[0].adjusted:
        columns["Share"] = ["-" if s.withdrawn else f"{s.share:.1%}" for s in standings]
    if standings[0].loss is not None:
        columns["Wins lost"] = ["-" if s.withdrawn else f"{s.loss:.4f}" for s in standings]
    columns["Elo"] = [_elo(standing) for standing in standings]
    columns["A move"] = [_duration(standing.seconds_per_move) for standing in standings]
    return _ranking(standings, [None if s.withdrawn else s.fairest for s in standings], columns)


def over_all_games(overall: Overall) -> Ranking:
    """Returns the table of ranks over several games, with a column for each."""
    standings = overall.standings
    columns = {}
    for report in overall.reports:
        if report.game in standings[0].shares:
            cells = {
                standing.bot: "withdrawn" if standing.withdrawn else f"{standing.fairest.share:.1%}"
                for standing in report.standings
            }
            columns[find_game(report.game).title] = [cells[standing.bot] for standing in standings]
    intervals = [None if len(s.withdrawn_from) == len(s.shares) else s.fairest for s in standings]
    return _ranking(standings, intervals, columns)


def place_labels(standings: Standings) -> list[str]:
    """Returns each place as text. A shared one is marked, as in `1=`."""
    sharers = Counter(standing.place for standing in standings)
    return [f"{s.place}=" if sharers[s.place] > 1 else str(s.place) for s in standings]


def letters(count: int) -> list[str]:
    """Labels a cross table's bots A to Z, AA and so on, since numbers would be read as places."""
    pairs = map("".join, product(["", *ascii_uppercase], ascii_uppercase))
    return list(islice(pairs, count))


def _ranking(
    standings: Standings, intervals: list[Interval | None], columns: dict[str, list[str]]
) -> Ranking:
    bots = [standing.bot for standing in standings]
    figure = "Adjusted" if standings[0].adjusted else "Share"
    return Ranking(
        place_labels(standings), bots, figure, intervals, columns | _fault_columns(standings)
    )


def _fault_columns(standings: Standings) -> dict[str, list[str]]:
    """Returns the columns for what went wrong, if anything did."""
    columns = {
        "Forfeits": [standing.faults for standing in standings],
        "Unfinished": [standing.unfinished for standing in standings],
    }
    return {key: [f"{n:,}" for n in counts] for key, counts in columns.items() if any(counts)}


def _elo(standing: Standing) -> str:
    return "-" if standing.withdrawn else f"{round(standing.elo):+} ±{standing.elo_error:.0f}"


def _duration(seconds: float) -> str:
    if not seconds:
        return "-"
    if seconds < 1e-3:
        decimals = 1 if seconds < 1e-5 else 0
        return f"{seconds * 1e6:.{decimals}f} us"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"
