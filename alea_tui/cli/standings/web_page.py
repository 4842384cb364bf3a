"""A report as one page that needs no other file, and runs no script.

It is built as a tree of elements, so whatever a student wrote can only ever be text.
"""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, SubElement, tostring

from alea.text import clean, listed
from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.overall import Overall
from alea_ai.tournament.report import Report, Standing
from alea_tui.cli.standings import rankings, words
from alea_tui.cli.standings.rankings import Ranking

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_SHOWN_MISTAKES = 3  # of each bot in each game
_SHADES = 10
_KEY = (
    "A share is the part of its games that a bot won. The bar is its 95% interval:"
    " where two bars overlap much, the order of the two is not certain."
)

Anchors = dict[str, str]  # the id of each bot's section


def as_html(outcome: Report | Overall, clock_flags: Sequence[str]) -> str:
    reports = words.reports_of(outcome)
    title = listed(map(words.title, reports))
    bots = [standing.bot for standing in outcome.standings]
    anchors = {bot: f"bot-{rank}" for rank, bot in enumerate(bots, 1)}
    head = _tag(
        "head",
        Element("meta", charset="utf-8"),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        _tag("title", f"Alea: {title}"),
        _tag("style", files(__package__).joinpath("web_page.css").read_text("utf-8")),
    )
    links = [_tag("a", words.title(report), href=f"#{report.game}") for report in reports]
    body = _tag(
        "body",
        _tag("h1", title),
        _tag("nav", *links, _tag("a", "Each bot's faults and mistakes", href="#bots")),
        _tag("p", _KEY, kind="note"),
    )
    if isinstance(outcome, Overall):
        body.append(_tag("h2", words.overall_heading(outcome)))
        body.append(_ranking(rankings.over_all_games(outcome), anchors))
    if outcome.skipped:
        lines = (f"{clean(name, 200)}: {clean(why, 600)}" for name, why in outcome.skipped.items())
        body.append(_tag("h3", words.SKIPPED))
        body.append(_tag("ul", *(_tag("li", line) for line in lines), kind="fault"))
    for report in reports:
        body.extend([*_game(report, anchors)])
    body.append(_tag("h2", "Each bot's faults and worst mistakes", id="bots"))
    for rank, (bot, anchor) in enumerate(anchors.items(), 1):
        section = _tag("section", _tag("h3", f"{rank}. {clean(bot, 200)}"), id=anchor)
        for report in filter(lambda report: report.games, reports):
            standing = next(standing for standing in report.standings if standing.bot == bot)
            conduct = _tag("div", *_conduct(standing, clock_flags))
            section.append(_tag("div", _tag("h4", words.title(report)), conduct, kind="game"))
        body.append(section)
    page = _tag("html", head, body, lang="en")
    return f"<!doctype html>\n{tostring(page, 'unicode', method='html')}\n"


def _game(report: Report, anchors: Anchors) -> Iterator[Element]:
    yield _tag("h2", words.heading(report), id=report.game)
    if not report.games:
        return
    yield from (_tag("p", remark, kind="fault") for remark in words.remarks(report))
    if report.verdict:
        yield _tag("p", words.verdict(report))
    yield _ranking(rankings.by_share(report), anchors)
    if fairly := rankings.without_luck(report):
        yield _tag("details", _tag("summary", words.WITHOUT_LUCK), _ranking(fairly, anchors))
    if len(ranked := [standing for standing in report.standings if not standing.withdrawn]) > 1:
        summary = _tag("summary", words.CROSS_TABLE)
        yield _tag("details", summary, _cross_table(ranked, anchors), open="")


def _ranking(ranking: Ranking, anchors: Anchors) -> Element:
    low, high = ranking.axis
    axis = _tag("div", _tag("span", f"{low:.0%}"), _tag("span", f"{high:.0%}"), kind="axis")
    headings: list[str | Element] = ["Share", "95% interval", axis, *ranking.columns]
    rows: list[list[Element]] = []
    for interval, *more in zip(ranking.intervals, *ranking.columns.values(), strict=True):
        cells: list[str | Element] = ["-", "withdrawn", ""]
        if interval:
            share = _tag("b", f"{interval.share:.1%}")
            cells = [share, words.span(interval), _bar(interval, low, high)]
        rows.append([_tag("td", cell) for cell in (*cells, *more)])
    return _table(ranking.bots, headings, rows, anchors, "ranking")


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


def _cross_table(standings: Sequence[Standing], anchors: Anchors) -> Element:
    def cell(part: float | None) -> Element:
        if part is None:
            return _tag("td")
        return _tag("td", f"{100 * part:.0f}", kind=f"s{round(part * _SHADES)}")

    headings = [_tag("span", str(rank), title=words.name(s)) for rank, s in enumerate(standings, 1)]
    rows = [[cell(row.against.get(rival.bot)) for rival in standings] for row in standings]
    return _table([standing.bot for standing in standings], headings, rows, anchors, "cross")


def _table(
    bots: Sequence[str],
    headings: Sequence[str | Element],
    rows: Sequence[Sequence[Element]],
    anchors: Anchors,
    kind: str,
) -> Element:
    top = _tag("tr", _tag("th"), _tag("th", "Bot", kind="bot"), *(_tag("th", h) for h in headings))
    body = _tag("tbody")
    for rank, (bot, cells) in enumerate(zip(bots, rows, strict=True), 1):
        name = _tag("th", _tag("a", clean(bot, 200), href=f"#{anchors[bot]}"), kind="bot")
        body.append(_tag("tr", _tag("td", str(rank)), name, *cells))
    return _tag("div", _tag("table", _tag("thead", top), body, kind=kind), kind="wide")


def _conduct(standing: Standing, flags: Sequence[str]) -> Iterator[Element]:
    if standing.withdrawn:
        yield _tag("p", f"Withdrawn: {standing.withdrawn}.", kind="fault")
    if standing.faults:
        said = " ".join([f"It {words.forfeited(standing)}.", *words.advice(standing)])
        yield _tag("p", said, kind="fault")
    for forfeit in standing.forfeits:
        yield _tag("p", _tag("b", f"It {forfeit.reason}"))
        yield _tag("p", words.position(forfeit))
        yield _tag("pre", f"{forfeit.stderr}\n$ {words.replay(forfeit, flags)}".strip())
    for mistake in (standing.mistakes or [])[:_SHOWN_MISTAKES]:
        summary = _tag("summary", f"{words.position(mistake)} ", _tag("b", words.lesson(mistake)))
        yield _tag("details", summary, _tag("pre", mistake.record))
    if standing.mistakes is None:
        yield _tag("p", "Mistakes were not looked for.", kind="note")
    elif not (standing.mistakes or standing.withdrawn):
        yield _tag("p", "No mistake was found.", kind="note")
    elif standing.mistakes and not standing.adjusted:
        yield _tag("p", f"These are {words.ESTIMATED}.", kind="note")


def _tag(name: str, *contents: str | Element, kind: str = "", **attributes: str) -> Element:
    """An element of that class, with its text before its children."""
    element = Element(name, attributes | ({"class": kind} if kind else {}))
    element.text = "".join(part for part in contents if isinstance(part, str))
    element.extend([part for part in contents if isinstance(part, Element)])
    return element
