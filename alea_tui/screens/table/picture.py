"""The table's whole picture: a heading, the board, the log and the keys."""

from functools import partial
from math import ceil
from time import monotonic

from alea.client.ladder import why_off
from alea.client.table_view import TableView
from alea.client.turns import time_left
from alea.game import BELL
from alea_tui.games.painter import AnyPainter, panel
from alea_tui.games.registry import paint_board
from alea_tui.kit.grid import Pane, Span, span_width
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import Ink
from alea_tui.screens.table.keys import table_keys
from alea_tui.screens.table.notes import paint_log, paint_words
from alea_tui.screens.table.quiz import paint_quiz
from alea_tui.screens.table.viewer import LARGEST, Viewer, board_of

HEADING = "heading"  # the band with the clocks

_HURRY_UP = 10  # seconds
_LONG = 600  # seconds, above which they are not counted one by one


def paint_table(window: Pane, viewer: Viewer) -> None:
    pane = window.middle(*LARGEST)
    view, painter = viewer.view, viewer.painter()
    pane.part(0, 0, height=1).band(HEADING, partial(_paint_heading, viewer, painter))
    is_covered = viewer.overlay == "log" or viewer.shows_quiz
    # Keys that wrap take their rows from the log, and then from the words under the dice.
    margin = 0 if painter.compact else 1
    keys_height = _paint_keys(pane.part(margin, 0, pane.width - 2 * margin), viewer, painter)
    body = pane.part(0, 1, height=pane.height - 1 - keys_height)
    board = board_of(pane).part(0, 0, height=body.height)
    used = 0 if is_covered else paint_board(board, painter, lambda: viewer.frame)
    if viewer.overlay == "log":
        paint_log(panel(body, "The story so far", painter.compact, lit=True), view, viewer.scroll)
        used = body.height
    elif is_covered and view.asked:
        # The log keeps a little room, for chat and for what the verdict does.
        used = body.height - (bool(view.answered) if painter.compact else 2)
        paint_quiz(body.part(0, 0, height=used), painter, view.asked, view.answered, viewer.scroll)
    paint_words(body, used, viewer, painter)


def _paint_keys(pane: Pane, viewer: Viewer, painter: AnyPainter) -> int:
    """Gives the number of rows that they took, at the bottom."""
    if not (line := viewer.page.input_line):
        return table_keys(viewer, painter).paint(pane)
    rows = viewer.page.key_map().paint(pane) + 1
    line.paint(pane.part(0, pane.height - rows))
    return rows


def _paint_heading(viewer: Viewer, painter: AnyPainter, pane: Pane) -> None:
    view = viewer.view
    table, game = view.table, view.game
    facts = (
        _turn_clock(view),
        ("" if view.is_over else painter.progress, Ink.TEXT),
        (_bell_clock(view), Ink.TEXT),
        (_code(viewer), Ink.MUTED),
        (f"{table.watchers} watching" * bool(table.watchers), Ink.MUTED),
        ("rated" * table.rated, Ink.MUTED),
        ("practice" * table.practice, Ink.MUTED),
        ("ladder" * table.ladder, Ink.MUTED),
        ("real dice" * table.manual_dice, Ink.MUTED),
        (why_off(view) and "off the ladder", Ink.MUTED),
    )
    _write_heading(pane, game.title, game.goal, tuple(f for f in facts if f[0]), painter.compact)


def _code(viewer: Viewer) -> str:
    view, state = viewer.view, viewer.page.state
    if state.welcome.local or state.classroom:
        return ""
    return f"table {view.table.code}"


@recurring
def _write_heading(
    pane: Pane, title: str, goal: str, facts: tuple[Span, ...], compact: bool
) -> None:
    """With as many of the facts as fit, from the first on."""
    x = 0 if compact else pane.write(1, 0, " ALEA ", Ink.BANNER)
    x = pane.write(x + 1, 0, title, Ink.STRONG)
    spans: list[Span] = []
    for span in facts:
        longer = [span, (" · " if spans else " ", Ink.FAINT), *spans]
        if x + 1 + span_width(*longer) <= pane.width:
            spans = longer
    aim = (f" · {goal}", Ink.MUTED)
    if x + span_width(aim) + 2 <= pane.right(0, *spans):
        pane.spans(x, 0, aim)


def _turn_seconds(view: TableView) -> float | None:
    if view.prompt is None or view.prompt.seconds is None:
        return None
    return max(0.0, view.prompt.seconds - (monotonic() - view.prompted_at))


def _bell_seconds(view: TableView) -> float | None:
    if not view.game.seconds_to_bell or view.is_over or BELL in view.moves:
        return None
    return max(0.0, view.game.seconds_to_bell - view.played(monotonic()))


def _turn_clock(view: TableView) -> Span:
    if (seconds := _turn_seconds(view)) is None:
        return "", Ink.TEXT
    if seconds <= _HURRY_UP:
        return f"only {ceil(seconds)} s left!", Ink.BAD
    return time_left(seconds) if seconds > _LONG else f"{ceil(seconds)} s left", Ink.GOLD


def _bell_clock(view: TableView) -> str:
    seconds = _bell_seconds(view)
    return "" if seconds is None else f"bell in {ceil(seconds / 60)} min" if seconds else "bell due"


def next_tick(view: TableView) -> float | None:
    """The seconds until a clock in the heading reads differently; None if none is running."""
    if seconds := _turn_seconds(view):
        step = 60 if seconds > _LONG else 1
        return seconds % step or step
    if (seconds := _bell_seconds(view)) and not view.table.paused:
        return seconds % 60 or 60
    return None
