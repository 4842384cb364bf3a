"""Moves with their chances, and a branch from a move to each way in which its dice can fall."""

from collections.abc import Sequence
from itertools import zip_longest

from alea.protocol import DieOutcome
from alea_tui.games.painter import first_fitting
from alea_tui.kit.grid import Span, fit, span_width, text_width
from alea_tui.kit.theme import Ink
from alea_tui.places.chances import WeighedMove, first_with_dice

Row = list[Span]

_READING = 6  # columns, for "100.0%"
_FORK = 4
_SHORTEST_BAR, _LONGEST_BAR = 6, 20


def chance_rows(
    moves: Sequence[WeighedMove], inks: Sequence[Ink], width: int, room: int
) -> list[Row]:
    """Lists the moves with as much of their outcomes as fits in `room` rows, or in one more."""
    heads = [_head(move, ink, width) for move, ink in zip(moves, inks, strict=True)]
    left = max(span_width(*head) for head in heads)
    if not (thrown := first_with_dice(moves)):
        return _with_unit(heads, moves[0], width)
    at, right = moves.index(thrown), width - left - _FORK
    if all(_full_width(move) <= right for move in moves):
        if sum(len(move.outcomes) or 1 for move in moves) <= room and _all_differ(moves):
            trees = zip(heads, moves, strict=True)
            return [row for head, move in trees for row in _tree([head], 0, move, left, right)]
        if len(thrown.outcomes) <= max(room, len(heads) + 1):
            if len(heads) < len(thrown.outcomes):
                unit = first_fitting(left, _unit(thrown), " chance to win", "")
                heads.append([(unit, Ink.MUTED)])
            return _tree(heads, at, thrown, left, right)
    under = [[(" ", Ink.TEXT), *outcome_line(thrown, width - 1)]]
    if len(heads) + len(thrown.outcomes) <= room:
        rows = outcome_rows(thrown, width - _FORK)
        forks = ["  ├ "] * (len(rows) - 1) + ["  ╰ "]
        under = [[(fork, Ink.FAINT), *row] for fork, row in zip(forks, rows, strict=True)]
    return [*_with_unit(heads[: at + 1], moves[0], width), *under, *heads[at + 1 :]]


def outcome_rows(move: WeighedMove, width: int) -> list[Row]:
    """Returns a row for each outcome: the dice, their odds, what they make, and the chance then."""
    columns = _columns(move)
    label, odds, makes, win = (max(map(text_width, column)) for column in columns)
    spare = width - _full_width(move)
    gap = "  " if spare >= 0 else " "
    if spare < 0:
        makes = width - label - odds - win - 3
    bar = min(spare - 1, _LONGEST_BAR) if spare > _SHORTEST_BAR else 0
    rows = []
    for outcome, (dice, how_often, made, reading) in zip(
        move.outcomes, zip(*columns, strict=True), strict=True
    ):
        ink, laid = _ink_after(move, outcome), round(outcome.win * bar)
        made = fit(made, makes)
        row = [
            (f"{dice:{label}}{gap}", Ink.STRONG),
            (f"{how_often:>{odds}}{gap}", Ink.MUTED),
            (f"{made:{makes}}{gap}", Ink.TEXT),
        ]
        if bar:
            row += ("■" * laid, ink), ("·" * (bar - laid) + " ", Ink.FAINT)
        rows.append([*row, (f"{reading:>{win}}", ink)])
    return rows


def outcome_line(move: WeighedMove, width: int) -> Row:
    """Returns the chance after each outcome in one row, with as many of them as fit whole."""
    for in_full, gap in ((True, "   "), (False, "   "), (False, "  ")):
        parts = [_brief(move, each, in_full, gap) for each in move.outcomes]
        row = [span for part in parts for span in part][1:]
        if span_width(*row) <= width:
            return row
    while len(parts) > 1 and span_width(*row) + 2 > width:
        del row[-len(parts.pop()) :]
    return [*row, (" …", Ink.MUTED)]


def _brief(move: WeighedMove, outcome: DieOutcome, in_full: bool, gap: str) -> Row:
    """Names an outcome by its die or, where there are several dice, by what they make."""
    name, made = outcome.label, f" {outcome.makes}," if in_full else ""
    if " " in name or name == "other":
        name, made = outcome.makes.rpartition("= ")[2], ""
    win = f" {outcome.win:.0%}", _ink_after(move, outcome)
    return [(gap, Ink.TEXT), (f"{name}:", Ink.STRONG), (made, Ink.TEXT), win]


def _all_differ(moves: Sequence[WeighedMove]) -> bool:
    """Says whether several moves have outcomes, and each its own."""
    thrown = [tuple(move.outcomes) for move in moves if move.outcomes]
    return len(thrown) > 1 and len(set(thrown)) == len(thrown)


def _ink_after(move: WeighedMove, outcome: DieOutcome) -> Ink:
    return Ink.GAIN if move.is_bettered_by(outcome) else Ink.LOSS


def _columns(move: WeighedMove) -> tuple[list[str], ...]:
    return (
        [each.label for each in move.outcomes],
        [move.odds_of(each) for each in move.outcomes],
        [each.makes for each in move.outcomes],
        [move.reading_after(each) for each in move.outcomes],
    )


def _full_width(move: WeighedMove) -> int:
    """Returns the columns that a move's outcomes need, with no bars."""
    return sum(max(map(text_width, column), default=0) + 2 for column in _columns(move)) - 2


def _head(move: WeighedMove, ink: Ink, width: int) -> Row:
    return [(f"{move.reading:>{_READING}}  {fit(move.label, width - _READING - 2)}", ink)]


def _unit(move: WeighedMove) -> str:
    return f" {'exact' if move.is_exact else 'estimated'} chance to win"


def _with_unit(heads: list[Row], best: WeighedMove, width: int) -> list[Row]:
    """Says after the first move what the figures are, if there is room."""
    for unit in (f"  {_unit(best)}", "  chance to win"):
        if span_width(*heads[0]) + len(unit) <= width:
            return [[*heads[0], (unit, Ink.MUTED)], *heads[1:]]
    return heads


def _tree(heads: list[Row], at: int, move: WeighedMove, left: int, right: int) -> list[Row]:
    """Sets a move's outcomes beside the moves, with a line to them from that in row `at`."""
    if not move.outcomes:
        return heads
    branches = outcome_rows(move, right)
    branches[:0] = [[]] * max(0, at + 1 - len(branches))  # They must reach the move's row.
    first, last = len(branches) - len(move.outcomes), len(branches) - 1
    rows = []
    nothing: Row = []
    for y, (head, branch) in enumerate(zip_longest(heads, branches, fillvalue=nothing)):
        gap = left - span_width(*head) + 1
        stem = " " + "─" * gap if y == at else " " * (gap + 1)
        fork = _fork(y == at, y == first, y == last) if branch else ""
        rows.append([*head, (f"{stem}{fork} ", Ink.MUTED), *branch])
    return rows


def _fork(has_stem: bool, is_first: bool, is_last: bool) -> str:
    if is_first and is_last:
        return "─"
    top, middle, bottom = "┬┼┴" if has_stem else "╭├╰"
    if is_first:
        return top
    return bottom if is_last else middle
