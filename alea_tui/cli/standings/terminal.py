"""A report as tables in a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from alea.text import clean
from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.overall import Overall
from alea_ai.tournament.report import Report, Standing
from alea_tui.cli.standings import rankings, words
from alea_tui.cli.standings.rankings import Ranking

_BAR = 17
_MOST_BOTS = 12  # for a cross table and each one's worst mistake; JSON and HTML have it all
_WIDTH_IN_A_PIPE = 1000
_ROOM_FOR_A_NAME = 12


def print_report(outcome: Report | Overall, clock_flags: Sequence[str], stderr: bool) -> None:
    """Prints the report. `clock_flags` are the flags that replay a forfeited game as it went."""
    console = Console(highlight=False, markup=False, emoji=False, stderr=stderr)
    if not console.is_terminal:
        console.width = _WIDTH_IN_A_PIPE
    for part in _parts(outcome, clock_flags, console):
        console.print(part, soft_wrap=isinstance(part, str))  # A command must stay one line.


def _parts(
    outcome: Report | Overall, flags: Sequence[str], console: Console
) -> Iterator[RenderableType]:
    is_overall = isinstance(outcome, Overall)
    for report in words.reports_of(outcome):
        yield from _game(report, console, is_brief=is_overall)
        for standing in report.standings:
            yield from _faults(standing, flags)
        if is_overall:
            yield ""
    if isinstance(outcome, Overall):
        yield Text(f"{words.overall_heading(outcome)}\n", "bold")
        yield from _ranking(rankings.over_all_games(outcome), console)
    if outcome.skipped:
        yield Text(f"\n{words.SKIPPED}", "bold red")
        for name, why in outcome.skipped.items():
            yield Padding.indent(f"{clean(name, 200)}: {clean(why, 600)}", 2)


def _game(report: Report, console: Console, is_brief: bool) -> Iterator[RenderableType]:
    standings = report.standings
    yield Text(words.heading(report), "bold")
    if not report.games:
        return
    yield from words.remarks(report, words.name)
    yield ""
    yield from _ranking(rankings.in_one_game(report), console)
    if report.verdict and is_brief:
        yield Text(f"\n{words.verdict(report, words.name)}", "bold")
    if is_brief:
        return
    ranked = [standing for standing in standings if not standing.withdrawn]
    if 3 <= len(ranked) <= _MOST_BOTS:
        yield Text(f"\n{words.CROSS_TABLE}", "bold")
        yield _cross_table(ranked)
    yield Text("\nShare by seat", "bold")
    for seat, interval in enumerate(report.seats, 1):
        yield f"{seat}  {interval.share:.1%} ({words.span(interval)})"
    if report.verdict:
        yield Text(f"\n{words.verdict(report, words.name)}", "bold")
    if len(standings) <= _MOST_BOTS:
        for standing in words.authors_first(standings):
            yield from _worst_mistake(standing)


def _ranking(ranking: Ranking, console: Console) -> Iterator[RenderableType]:
    """Yields the table of ranks, and a second one for the figures that do not fit in it."""
    low, high = ranking.axis
    marks = "-o" if console.options.ascii_only else "━●"
    axis = f"{low:.0%}".ljust(_BAR // 2) + f"{high:.0%}".rjust(_BAR - _BAR // 2)
    rows = ranking.intervals
    first = {
        ranking.figure: [f"{row.share:.1%}" if row else "-" for row in rows],
        "95% interval": [words.span(row) if row else "withdrawn" for row in rows],
        axis: [_bar(row, low, high, marks) if row else "" for row in rows],
    }
    second: dict[str, list[str]] = {}
    for heading, cells in ranking.columns.items():
        wider = first | {heading: cells}
        width = sum(max(len(key) + 1, *map(len, column)) + 1 for key, column in wider.items())
        if not second and width + _ROOM_FOR_A_NAME <= console.width:
            first[heading] = cells
        else:
            second[heading] = cells
    yield _table(ranking.places, ranking.bots, first, drawn=axis)
    if second:
        yield ""
        yield _table(ranking.places, ranking.bots, second)
    yield from (Text(note, "dim") for note in ranking.notes)


def _table(
    labels: Sequence[str], bots: Sequence[str], columns: dict[str, list[str]], drawn: str = ""
) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    table.add_column(no_wrap=True)
    table.add_column("Bot", overflow="fold")
    for heading in columns:
        style = "cyan" if heading == drawn else ""
        table.add_column(f" {heading}", justify="right", no_wrap=True, style=style)
    for label, bot, *cells in zip(labels, bots, *columns.values(), strict=True):
        table.add_row(label, words.name(bot), *cells)
    return table


def _bar(interval: Interval, low: float, high: float, marks: str) -> str:
    """Draws an interval on an axis from `low` to `high`. `marks` has the line and the dot."""
    line, dot = marks[0], marks[1]
    left, middle, right = (
        round((share - low) / (high - low) * (_BAR - 1))
        for share in (interval.low, interval.share, interval.high)
    )
    rest = "." * (_BAR - 1 - right)
    return "." * left + line * (middle - left) + dot + line * (right - middle) + rest


def _cross_table(standings: Sequence[Standing]) -> Table:
    letters, columns = rankings.letters(len(standings)), {}
    for letter, rival in zip(letters, standings, strict=True):
        parts = (standing.against.get(rival.bot) for standing in standings)
        columns[f"{letter:>3}"] = ["-" if part is None else f"{100 * part:.1f}" for part in parts]
    return _table(letters, [standing.bot for standing in standings], columns)


def _worst_mistake(standing: Standing) -> Iterator[RenderableType]:
    if not standing.mistakes:
        return
    mistake = standing.mistakes[0]
    how = f", {words.ESTIMATED}" if standing.loss is None else ""
    yield Text(f"\nThe worst mistake of {words.name(standing.bot)}{how}", "bold")
    yield Padding.indent(words.position(mistake), 2)
    yield Padding.indent(words.lesson(mistake), 2)


def _faults(standing: Standing, flags: Sequence[str]) -> Iterator[RenderableType]:
    if not standing.faults:
        return
    yield Text(f"\n{words.name(standing.bot)} {words.forfeited(standing)}", "bold red")
    for forfeit in standing.forfeits:
        yield Padding.indent(f"It {forfeit.reason}", 2)
        yield Padding.indent(words.position(forfeit), 4)
        yield f"    To see it again: {words.replay(forfeit, flags)}"
        if forfeit.stderr:
            yield "    The end of its standard error:"
            yield from (f"    | {line}" for line in forfeit.stderr.splitlines())
    for line in words.advice(standing):
        yield Padding.indent(line, 2)
