"""A report as one page that needs no other file, and runs no script.

It is built as a tree of elements, so whatever a student wrote can only ever be text. It is handed
out, so it names bots by `public_names`, and gives only the kinds and counts of their faults.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from alea.records import read_records, write_record
from alea.text import listed
from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.overall import Overall
from alea_ai.tournament.report import CostlyMove, Report, Standing
from alea_tui.cli.standings import rankings, words
from alea_tui.cli.standings.public_names import public_names
from alea_tui.cli.standings.rankings import Ranking

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_SHOWN_MISTAKES = 3  # of each bot in each game
_SHADES = 10
_KEY = "A share is the part of its games that a bot won. The bar is its 95% interval."


class _Link(NamedTuple):
    """A bot's public name, and the id of its section."""

    name: str
    anchor: str


_Links = dict[str, _Link]


def as_html(outcome: Report | Overall) -> str:
    reports = words.reports_of(outcome)
    title = listed(map(words.title, reports))
    bots, skipped = [standing.bot for standing in outcome.standings], outcome.skipped or {}
    names = public_names([*bots, *skipped])
    links = {bot: _Link(names[bot], f"bot-{row}") for row, bot in enumerate(bots, 1)}
    head = _tag(
        "head",
        Element("meta", charset="utf-8"),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        _tag("title", f"Alea: {title}"),
        _tag("style", files(__package__).joinpath("web_page.css").read_text("utf-8")),
    )
    games = [_tag("a", words.title(report), href=f"#{report.game}") for report in reports]
    body = _tag(
        "body",
        _tag("h1", title),
        _tag("nav", *games, _tag("a", "Each bot's faults and mistakes", href="#bots")),
        _tag("p", _KEY, kind="note"),
    )
    if isinstance(outcome, Overall):
        body.append(_tag("h2", words.overall_heading(outcome)))
        body.extend([*_ranking(rankings.over_all_games(outcome), links)])
    if skipped:
        body.append(_tag("h3", words.SKIPPED))
        body.append(_tag("ul", *(_tag("li", names[bot]) for bot in skipped), kind="fault"))
    for report in reports:
        body.extend([*_game(report, links)])
    body.append(_tag("h2", "Each bot's faults and worst mistakes", id="bots"))
    for place, bot in zip(rankings.place_labels(outcome.standings), bots, strict=True):
        heading = _tag("h3", _tag("span", f"{place} ", kind="note"), _tag("span", names[bot]))
        section = _tag("section", heading, id=links[bot].anchor)
        for report in filter(lambda report: report.games, reports):
            standing = next(standing for standing in report.standings if standing.bot == bot)
            conduct = _tag("div", *_conduct(standing))
            section.append(_tag("div", _tag("h4", words.title(report)), conduct, kind="game"))
        body.append(section)
    page = _tag("html", head, body, lang="en")
    return f"<!doctype html>\n{tostring(page, 'unicode', method='html')}\n"


def _game(report: Report, links: _Links) -> Iterator[Element]:
    yield _tag("h2", words.heading(report), id=report.game)
    if not report.games:
        return

    def name_of(bot: str) -> str:
        return links[bot].name

    yield from (_tag("p", remark, kind="fault") for remark in words.remarks(report, name_of))
    if report.verdict:
        yield _tag("p", words.verdict(report, name_of))
    yield from _ranking(rankings.in_one_game(report), links)
    if len(ranked := [standing for standing in report.standings if not standing.withdrawn]) > 1:
        summary = _tag("summary", words.CROSS_TABLE)
        yield _tag("details", summary, _cross_table(ranked, links), open="")


def _ranking(ranking: Ranking, links: _Links) -> Iterator[Element]:
    low, high = ranking.axis
    axis = _tag("div", _tag("span", f"{low:.0%}"), _tag("span", f"{high:.0%}"), kind="axis")
    headings: list[str | Element] = [ranking.figure, "95% interval", axis, *ranking.columns]
    rows: list[list[Element]] = []
    for interval, *more in zip(ranking.intervals, *ranking.columns.values(), strict=True):
        cells: list[str | Element] = ["-", "withdrawn", ""]
        if interval:
            share = _tag("b", f"{interval.share:.1%}")
            cells = [share, words.span(interval), _bar(interval, low, high)]
        rows.append([_tag("td", cell) for cell in (*cells, *more)])
    yield _table(ranking.places, ranking.bots, headings, rows, links, "ranking")
    if ranking.notes:
        yield _tag("p", " ".join(ranking.notes), kind="note")


def _bar(interval: Interval, low: float, high: float) -> Element:
    left, middle, right = (
        f"{(share - low) / (high - low):.1%}"
        for share in (interval.low, interval.share, interval.high)
    )
    picture = Element("svg", {"aria-hidden": "true"})
    SubElement(picture, "line", {"class": "track"}, x1="0", x2="100%", y1="50%", y2="50%")
    SubElement(picture, "line", x1=left, x2=right, y1="50%", y2="50%")
    SubElement(picture, "circle", cx=middle, cy="50%", r="4.5")
    return picture


def _cross_table(standings: Sequence[Standing], links: _Links) -> Element:
    def cell(part: float | None) -> Element:
        if part is None:
            return _tag("td")
        return _tag("td", f"{100 * part:.0f}", kind=f"s{round(part * _SHADES)}")

    bots, letters = [standing.bot for standing in standings], rankings.letters(len(standings))
    headings = [
        _tag("span", letter, title=links[bot].name)
        for letter, bot in zip(letters, bots, strict=True)
    ]
    rows = [[cell(row.against.get(rival.bot)) for rival in standings] for row in standings]
    return _table(letters, bots, headings, rows, links, "cross")


def _table(
    labels: Sequence[str],
    bots: Sequence[str],
    headings: Sequence[str | Element],
    rows: Sequence[Sequence[Element]],
    links: _Links,
    kind: str,
) -> Element:
    top = _tag("tr", _tag("th"), _tag("th", "Bot", kind="bot"), *(_tag("th", h) for h in headings))
    body = _tag("tbody")
    for label, bot, cells in zip(labels, bots, rows, strict=True):
        name = _tag("th", _tag("a", links[bot].name, href=f"#{links[bot].anchor}"), kind="bot")
        body.append(_tag("tr", _tag("td", label), name, *cells))
    return _tag("div", _tag("table", _tag("thead", top), body, kind=kind), kind="wide")


def _conduct(standing: Standing) -> Iterator[Element]:
    if standing.withdrawn:
        yield _tag("p", f"Withdrawn: {standing.withdrawn}.", kind="fault")
    if standing.faults:
        yield _tag("p", f"It {words.forfeited(standing)}.", kind="fault")
    for mistake in (standing.mistakes or [])[:_SHOWN_MISTAKES]:
        summary = _tag("summary", f"{words.position(mistake)} ", _tag("b", words.lesson(mistake)))
        yield _tag("details", summary, _tag("pre", _record_without_names(mistake)))
    if standing.mistakes is None:
        yield _tag("p", "Mistakes were not looked for.", kind="note")
    elif not (standing.mistakes or standing.withdrawn):
        yield _tag("p", "No mistake was found.", kind="note")
    elif standing.mistakes and not standing.adjusted:
        yield _tag("p", f"These are {words.ESTIMATED}.", kind="note")


def _record_without_names(mistake: CostlyMove) -> str:
    record = next(read_records(mistake.record))
    seats = tuple(f"Seat {seat + 1}" for seat in range(record.game.seats))
    return write_record(replace(record, players=seats))


def _tag(name: str, *contents: str | Element, kind: str = "", **attributes: str) -> Element:
    """An element of that class, with its text before its children."""
    element = Element(name, attributes | ({"class": kind} if kind else {}))
    element.text = "".join(part for part in contents if isinstance(part, str))
    element.extend([part for part in contents if isinstance(part, Element)])
    return element
