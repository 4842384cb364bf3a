"""A report as CSV, and as records of the worst mistakes."""

import csv
import io

from alea.client.report import inert
from alea.text import clean
from alea_ai.tournament.overall import Overall, OverallStanding
from alea_ai.tournament.report import Report, Standing
from alea_tui.cli.standings import words

_COMMON = ("games", "share", "low", "high", "faults")

CsvRow = dict[str, object]


def as_csv(outcome: Report | Overall) -> str:
    if isinstance(outcome, Overall):
        rows = [_overall_row(standing, outcome) for standing in outcome.standings]
    else:
        rows = [_game_row(standing, outcome) for standing in outcome.standings]
    text = io.StringIO()
    writer = csv.DictWriter(text, [*rows[0]], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _game_row(standing: Standing, report: Report) -> CsvRow:
    row = _row(standing, "elo", "elo_error", "seconds_per_move") | _adjusted(standing)
    row |= {key: getattr(standing, key) for key in ("loss", "unfinished", "withdrawn")}
    return row | {"interrupted": str(report.interrupted).lower(), "place": standing.place}


def _overall_row(standing: OverallStanding, overall: Overall) -> CsvRow:
    shares = {report.game: standing.shares.get(report.game) for report in overall.reports}
    withdrawn = " ".join(standing.withdrawn_from)
    row = _row(standing) | shares | {"unfinished": standing.unfinished, "withdrawn": withdrawn}
    row |= {"interrupted": str(overall.interrupted).lower(), "place": standing.place}
    return row | _adjusted(standing)


def _adjusted(standing: Standing | OverallStanding) -> CsvRow:
    keys = ("share", "low", "high")
    return {f"adjusted_{key}": getattr(standing.adjusted, key, None) for key in keys}


def _row(standing: Standing | OverallStanding, *more: str) -> CsvRow:
    row: CsvRow = {"bot": inert(clean(standing.bot, 10_000))}
    return row | {key: getattr(standing, key) for key in (*_COMMON, *more)}


def mistakes_as_records(outcome: Report | Overall) -> str:
    return "".join(
        f"# {words.name(standing.bot)}: {words.lesson(mistake)}\n{mistake.record}\n"
        for report in words.reports_of(outcome)
        for standing in words.authors_first(report.standings)
        for mistake in standing.mistakes or []
    )
