"""Writes a report as one page that needs no other file, and runs no script.

The template is web_page.html. It escapes every value, so whatever a student wrote stays text. The
page is handed out, so it names bots by `public_names`, and gives only the kinds and counts of their
faults.
"""

from dataclasses import replace

from alea.records import read_records, write_record
from alea.text import listed
from alea_ai.tournament.overall import Overall
from alea_ai.tournament.report import CostlyMove, Report
from alea_tui.cli.standings import rankings, words
from alea_tui.cli.standings.public_names import public_names

_SHOWN_MISTAKES = 3  # of each bot in each game
_LAST_SHADE = 10


def as_html(outcome: Report | Overall) -> str:
    import jinja2  # Only --html needs it.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["percent"] = _percent
    reports = words.reports_of(outcome)
    bots = [standing.bot for standing in outcome.standings]
    names = public_names([*bots, *(outcome.skipped or {})])
    return environment.get_template("web_page.html").render(
        outcome=outcome,
        is_overall=isinstance(outcome, Overall),
        reports=reports,
        title=listed(map(words.title, reports)),
        bots=bots,
        anchors={bot: f"bot-{row}" for row, bot in enumerate(bots, 1)},
        name_of=lambda bot: names[bot],
        words=words,
        rankings=rankings,
        shown_mistakes=_SHOWN_MISTAKES,
        percent_along=_percent_along,
        shade_of=_shade_of,
        record_without_names=_record_without_names,
    )


def _percent(share: float, decimals: int) -> str:
    return f"{share:.{decimals}%}"


def _percent_along(share: float, low: float, high: float) -> str:
    """Returns how far along an axis from `low` to `high` a share lies."""
    return _percent((share - low) / (high - low), 1)


def _shade_of(part: float) -> int:
    """Returns the number of the style, s0 to s10, that colours a cell of the cross table."""
    return round(part * _LAST_SHADE)


def _record_without_names(mistake: CostlyMove) -> str:
    record = next(read_records(mistake.record))
    seats = tuple(f"Seat {seat + 1}" for seat in range(record.game.seats))
    return write_record(replace(record, players=seats))
