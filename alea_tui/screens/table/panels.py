"""What a large window adds: the odds and the chances so far, or else the rules."""

from bisect import bisect_right
from collections.abc import Sequence
from math import ceil

from alea.game import AnyGame
from alea_tui.client.chances_so_far import ChancesSoFar
from alea_tui.games.painter import AnyPainter, Prospect
from alea_tui.kit.graph import paint_columns, paint_scale
from alea_tui.kit.grid import Pane, fit, span_width, text_width
from alea_tui.kit.layout import centred
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import SEAT_INKS, Ink
from alea_tui.places.chances import chance
from alea_tui.places.table_words import COACH_IS_THINKING
from alea_tui.screens.table.viewer import HIGHEST, WIDEST_BOARD, Viewer, is_large

_NARROWEST_COLUMN, _WIDEST_COLUMN = 38, 70
_LOWEST = 6  # rows of a panel under the board
_ROOM_TO_STACK = 20  # rows, for the chances over the odds
_MOVES_TO_A_COLUMN = 2  # of the graph, until the game is too long for that


def divide_window(window: Pane) -> tuple[Pane, Pane]:
    """Returns the table's own pane and the column beside it, which is empty unless very wide."""
    across = min(window.width - WIDEST_BOARD, _WIDEST_COLUMN)
    if across < _NARROWEST_COLUMN or not is_large(window.width, window.height):
        across = 0
    both = window.middle(WIDEST_BOARD + across, HIGHEST)
    return both.part(0, 0, WIDEST_BOARD), both.part(WIDEST_BOARD, 1, height=both.height - 2)


def paint_panels(free: Pane, column: Pane, viewer: Viewer, painter: AnyPainter) -> Pane:
    """Draws them in the column and in the room under the board, and returns the log's pane."""
    if column.width:
        _paint_rules(column, type(viewer.view.game))
    if free.height < _LOWEST or not is_large(free.grid.width, free.grid.height):
        inset = 1 if painter.compact else 2
        return free.part(inset, 0, free.width - 2 * inset)
    left = free.width // 2
    if viewer.place.gives_help_unasked:
        left = _paint_help(free, viewer, painter)
    elif column.width:
        left = free.width
    else:
        _paint_rules(free.part(left, 0), type(viewer.view.game))
    return free.part(0, 0, left).frame("The story so far")


def _paint_help(pane: Pane, viewer: Viewer, painter: AnyPainter) -> int:
    """Draws the odds and the chances against the right edge, and returns where they start."""
    view, left = viewer.view, pane.width // 2
    chances = pane.part(left, 0)
    if painter.scene.show_odds and not view.is_over:
        if pane.height >= _ROOM_TO_STACK:
            odds = chances.part(0, pane.height // 2)
            chances = chances.part(0, 0, height=pane.height // 2)
        else:
            left, across = pane.width * 2 // 5, pane.width * 3 // 10
            odds, chances = pane.part(left, 0, across), pane.part(left + across, 0)
        _paint_odds(odds, *painter.prospects())
    seat = view.mine[0] if len(view.mine) == 1 else 0
    _paint_chances(chances, viewer.place.chances_so_far, view.names, seat)
    return left


@recurring
def _paint_rules(pane: Pane, game: type[AnyGame]) -> None:
    from alea_tui.screens.rules import rule_lines  # late, which keeps the first table quick

    inside = pane.frame("The rules")
    lines = rule_lines(game, inside.width)
    for y, line in enumerate(lines[: inside.height]):
        inside.spans(0, y, *line)
    if len(lines) > inside.height:
        pane.part(0, 0, pane.width - 2).right(
            pane.height - 1, (" ? ", Ink.GOLD), ("Read on ", Ink.MUTED)
        )
    pane.on_click("?")


@recurring
def _paint_odds(pane: Pane, title: str, prospects: tuple[Prospect, ...]) -> None:
    """Lists them in as many columns as they need. If those do not fit, the rarest are left out."""
    inside = pane.frame(title)
    if not prospects:
        return
    names = max(span_width(each.what) for each in prospects)
    across = min(ceil(len(prospects) / inside.height), (inside.width + 2) // (names + 6))
    likeliest = sorted(prospects, key=lambda each: -each.odds)[: across * inside.height]
    shown = [each for each in prospects if each in likeliest]
    step, down = (inside.width + 2) // across, ceil(len(shown) / across)
    for index, (what, odds) in enumerate(shown):
        cell = inside.part(index // down * step, index % down, step - 2, 1)
        cell.spans(0, 0, what)
        end = cell.right(0, (f"{odds:4.0%}" if odds >= 0.005 else " <1%", Ink.MUTED))
        if (bar := end - names - 1) > 3:
            cell.write(names + 1, 0, "■" * ceil(bar * odds), what[1])
    if left_out := len(prospects) - len(shown):
        pane.write(2, pane.height - 1, f" and {left_out} rarer ", Ink.MUTED)


def _paint_chances(pane: Pane, known: ChancesSoFar, names: Sequence[str], seat: int) -> None:
    """Draws one seat's chance through the game, over everybody's now."""
    inside = pane.frame(f"{fit(names[seat], pane.width - 23)}'s chances so far")
    if not known.points:
        centred(inside, COACH_IS_THINKING)
        return
    listed = range(len(names)) if inside.height >= len(names) + 3 else [seat]
    _paint_graph(inside.part(0, 0, height=inside.height - len(listed)), known, seat)
    longest = min(max(map(text_width, names)), inside.width // 3)
    for y, each in enumerate(listed, inside.height - len(listed)):
        share = min(max(known.points[-1].shares[each], 0), 1)
        inside.write(0, y, fit(names[each], longest), SEAT_INKS[each])
        inside.right(y, (chance(share, known.is_exact), Ink.STRONG))
        bar = inside.width - longest - 8
        laid = round(share * bar)
        inside.spans(longest + 1, y, ("■" * laid, SEAT_INKS[each]), ("·" * (bar - laid), Ink.FAINT))


def _paint_graph(pane: Pane, known: ChancesSoFar, seat: int) -> None:
    plot, points = paint_scale(pane), known.points
    step = max(_MOVES_TO_A_COLUMN, points[-1].moves / (plot.width - 1))
    counts = [point.moves for point in points]
    earlier = range(min(ceil(counts[-1] / step), plot.width - 1))
    columns = [points[bisect_right(counts, x * step) - 1].shares[seat] for x in earlier]
    paint_columns(plot, columns, Ink.FAINT)
    paint_columns(plot.part(len(columns), 0), [points[-1].shares[seat]], SEAT_INKS[seat])
