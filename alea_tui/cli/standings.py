"""A tournament's report as tables for people, as CSV, and as records of the worst mistakes."""

import csv
import io
import shlex
from collections.abc import Iterator, Sequence
from itertools import chain

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from alea.games import new_game
from alea.records import read_records
from alea.text import clean, listed
from alea_ai.bots import is_external
from alea_ai.tournament.intervals import Interval
from alea_ai.tournament.report import MARGIN, CostlyMove, Forfeit, Report, Standing

_BAR = 17
_MOST_COLUMNS = 12  # of the cross table; JSON has it all
_WIDTH_IN_A_PIPE = 1000
_MORE_TIME = "--move-time and --start-time give it longer."
_FLUSH = "A program must flush its output after every message."
_ONLY_MESSAGES = "Its output is for messages alone, one a line: print notes to standard error."


def print_report(report: Report, clock_flags: Sequence[str]) -> None:
    """`clock_flags` are those that a forfeited game needs, to go the same way again."""
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = _WIDTH_IN_A_PIPE
    marks = "-o" if console.options.ascii_only else "━●"
    faults = (line for standing in report.standings for line in _faults(standing, clock_flags))
    for part in chain(_parts(report, marks), faults):
        console.print(part, soft_wrap=isinstance(part, str))  # A command must stay one line.


def _parts(report: Report, marks: str) -> Iterator[RenderableType]:
    game, standings = new_game(report.game, len(report.seats), report.options), report.standings
    games = f"{report.games:,} games{' (cut short)' if report.interrupted else ''}"
    facts = f"{games} in {report.seconds:.1f} s, seed {report.seed}"
    yield Text(f"{game.title}, {game.goal}: {facts}", "bold")
    if not report.games:
        return
    if report.unfinished:
        yield f"{report.unfinished:,} were given up as endless, and count as shared by all."
    yield ""
    rows = [(s, s.raw, (_elo(s), _duration(s.seconds_per_move))) for s in standings]
    yield _ranking(rows, ("Elo", "A move"), marks)
    if standings[0].adjusted:
        yield Text("\nWith the luck of the dice taken out", "bold")
        fairly = sorted(standings, key=lambda standing: -standing.fairest.share)
        losses = [(s, s.fairest, (f"{s.loss:.4f} a game",)) for s in fairly]
        yield _ranking(losses, ("Wins lost",), marks)
    if 2 < len(standings) <= _MOST_COLUMNS:
        yield Text("\nEach bot's part of what it and a rival won together, in %", "bold")
        yield _cross_table(standings)
    yield Text("\nShare by seat", "bold")
    for seat, interval in enumerate(report.seats, 1):
        yield f"{seat}  {interval.share:.1%} ({_span(interval)})"
    if report.verdict:
        yield Text(f"\n{_verdict(report)}", "bold")
    for standing in _authors_first(standings):
        yield from _worst_mistake(standing)


def _ranking(
    rows: Sequence[tuple[Standing, Interval, Sequence[str]]], headings: Sequence[str], marks: str
) -> Table:
    low, high = min(row[1].low for row in rows), max(row[1].high for row in rows)
    axis = f"{low:.0%}".ljust(_BAR // 2) + f"{high:.0%}".rjust(_BAR - _BAR // 2)
    table = _table("Share", "95% interval", axis, *headings)
    for rank, (standing, interval, more) in enumerate(rows, 1):
        bar = Text(_bar(interval, low, high, marks), "cyan")
        share = f"{interval.share:.1%}"
        table.add_row(str(rank), _name(standing), share, _span(interval), bar, *more)
    return table


def _table(*figures: str) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    table.add_column(justify="right", no_wrap=True)
    table.add_column("Bot", overflow="fold")
    for heading in figures:
        table.add_column(f" {heading}", justify="right", no_wrap=True)
    return table


def _bar(interval: Interval, low: float, high: float, marks: str) -> str:
    line, dot = marks[0], marks[1]
    left, middle, right = (
        round((share - low) / (high - low) * (_BAR - 1))
        for share in (interval.low, interval.share, interval.high)
    )
    rest = "." * (_BAR - 1 - right)
    return "." * left + line * (middle - left) + dot + line * (right - middle) + rest


def _cross_table(standings: Sequence[Standing]) -> Table:
    table = _table(*(f"{rank:>3}" for rank in range(1, len(standings) + 1)))
    for rank, standing in enumerate(standings, 1):
        parts = (standing.against.get(rival.bot) for rival in standings)
        cells = ("-" if part is None else f"{100 * part:.1f}" for part in parts)
        table.add_row(str(rank), _name(standing), *cells)
    return table


def _verdict(report: Report) -> str:
    first, second = map(_name, report.standings)
    if report.stronger:
        return f"{clean(report.stronger, 200)} is the stronger."
    if report.verdict == "even":
        return f"{first} and {second} are even, to within {MARGIN:.0%} of the games."
    return "The sequential test is undecided: it needs more games."


def _authors_first(standings: Sequence[Standing]) -> list[Standing]:
    return sorted(standings, key=lambda standing: not is_external(standing.bot))


def _worst_mistake(standing: Standing) -> Iterator[RenderableType]:
    for mistake in (standing.mistakes or [])[:1]:
        yield Text(f"\nThe worst mistake of {_name(standing)}", "bold")
        yield Padding.indent(_position(mistake), 2)
        yield Padding.indent(_lesson(mistake), 2)


def _lesson(mistake: CostlyMove) -> str:
    return f"It chose {mistake.move}, not {mistake.best}: a loss of {mistake.cost:.1%} of a win."


def _faults(standing: Standing, flags: Sequence[str]) -> Iterator[RenderableType]:
    if not standing.faults:
        return
    kinds = listed(f"{kind} {count:,}" for kind, count in standing.fault_kinds.items())
    games = f"{standing.faults:,} of {standing.games:,} games"
    yield Text(f"\n{_name(standing)} forfeited {games}: {kinds}", "bold red")
    for forfeit in standing.forfeits:
        yield Padding.indent(f"It {forfeit.reason}", 2)
        yield Padding.indent(_position(forfeit), 4)
        yield f"    To see it again: {_replay(forfeit, flags)}"
        if forfeit.stderr:
            yield "    The end of its standard error:"
            yield from (f"    | {line}" for line in forfeit.stderr.splitlines())
    if "timeout" in standing.fault_kinds:
        is_program = standing.bot.strip().lower().startswith("exec:")
        yield Padding.indent(f"{_FLUSH} {_MORE_TIME}" if is_program else _MORE_TIME, 2)
    if "nonsense" in standing.fault_kinds:
        yield Padding.indent(_ONLY_MESSAGES, 2)


def _position(incident: CostlyMove | Forfeit) -> str:
    record = next(read_records(incident.record))
    state, names = record.state, [f"seat {seat + 1}" for seat in range(record.game.seats)]
    rivals = listed(score for seat, score in enumerate(state.scores) if seat != state.to_move)
    scores = f"In {names[state.to_move]}, with {state.scores[state.to_move]} against {rivals}."
    return f"{scores} {record.game.situation(state, names)}".rstrip()


def _replay(forfeit: Forfeit, flags: Sequence[str]) -> str:
    game = next(read_records(forfeit.record)).game
    words = ["alea", "tournament", game.name, *forfeit.seating, "--replay", str(forfeit.seed)]
    for option in game.declared:
        if (value := game.options[option.name]) != option.default:
            words += ["-o", f"{option.name}={value}"]
    return clean(shlex.join([*words, *flags]), 2000)


def _name(standing: Standing) -> str:
    return clean(standing.bot, 200)


def _span(interval: Interval) -> str:
    digits = 2 if interval.high - interval.low < 0.005 else 1
    return f"{100 * interval.low:.{digits}f} to {100 * interval.high:.{digits}f}"


def _elo(standing: Standing) -> str:
    return f"{round(standing.elo):+} ±{standing.elo_error:.0f}"


def _duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.{int(seconds < 1e-5)}f} us" if seconds else "-"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"


def as_csv(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    plain = ("games", "share", "low", "high", "faults", "elo", "elo_error", "seconds_per_move")
    adjusted = ("share", "low", "high")
    writer.writerow(["bot", *plain, *(f"adjusted_{key}" for key in adjusted), "loss"])
    for standing in report.standings:
        # Every name that Tournament accepts starts with a letter once cleaned: none is a formula.
        row = [clean(standing.bot, 10_000), *(getattr(standing, key) for key in plain)]
        row += [getattr(standing.adjusted, key, None) for key in adjusted]
        writer.writerow([*row, standing.loss])
    return text.getvalue()


def mistakes_as_records(report: Report) -> str:
    return "".join(
        f"# {_name(standing)}: {_lesson(mistake)}\n{mistake.record}\n"
        for standing in _authors_first(report.standings)
        for mistake in standing.mistakes or []
    )
