"""The table's whole picture: a heading, the board, the log and the keys."""

from functools import partial

from alea_tui.games.painter import AnyPainter, panel
from alea_tui.games.registry import paint_board
from alea_tui.kit.grid import Pane, Span, fit, span_width, text_width
from alea_tui.kit.page import HEADING
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import Ink
from alea_tui.places.table_words import bell_clock
from alea_tui.screens.table.clocks import turn_clock
from alea_tui.screens.table.keys import table_keys
from alea_tui.screens.table.notes import paint_latest, paint_log, paint_words
from alea_tui.screens.table.panels import divide_window, paint_panels
from alea_tui.screens.table.quiz import paint_quiz
from alea_tui.screens.table.viewer import Viewer, board_of


def paint_table(window: Pane, viewer: Viewer) -> None:
    pane, column = divide_window(window)
    view, painter = viewer.view, viewer.painter()
    pane.part(0, 0, height=1).band(HEADING, partial(_paint_heading, viewer, painter))
    is_covered = viewer.overlay == "log" or viewer.place.shows_quiz
    # Keys that wrap take their rows from the log, and then from the words under the dice.
    keys_height = _paint_keys(pane.middle(viewer.foot_width(painter), pane.height), viewer, painter)
    body = pane.part(0, 1, height=pane.height - 1 - keys_height)
    board = board_of(pane).part(0, 0, height=body.height)
    used = 0 if is_covered else paint_board(board, painter, lambda: viewer.frame)
    if viewer.overlay == "log":
        paint_log(panel(body, "The story so far", painter.compact, lit=True), view, viewer.scroll)
        used = body.height
    elif is_covered and view.asked:
        # The log keeps a little room, for chat and for what the verdict does.
        compact_log_rows = 1 if view.answered else 0
        room = body.part(0, 0, height=body.height - (compact_log_rows if painter.compact else 2))
        used = paint_quiz(room, painter, view.asked, view.answered, viewer.scroll)
    free = paint_words(body, used, viewer, painter)
    paint_latest(paint_panels(free, column, viewer, painter), viewer)


def _paint_keys(pane: Pane, viewer: Viewer, painter: AnyPainter) -> int:
    """Draws them at the bottom, and returns the number of rows that they took."""
    if not (line := viewer.page.input_line):
        return table_keys(viewer, painter).paint(pane)
    rows = viewer.page.key_map().paint(pane) + 1
    line.paint(pane.part(0, pane.height - rows))
    return rows


def _paint_heading(viewer: Viewer, painter: AnyPainter, pane: Pane) -> None:
    view, game = viewer.view, viewer.view.game
    hides_turn = viewer.overlay == "log" or viewer.is_chatting
    facts = (
        turn_clock(view, painter.narrow, hides_turn),
        ("" if view.is_over else painter.progress, Ink.TEXT),
        (bell_clock(view), Ink.TEXT),
        *((fact, Ink.MUTED) for fact in viewer.place.facts),
    )
    _write_heading(pane, game.title, game.goal, viewer.place.scores, facts, painter.compact)


@recurring
def _write_heading(
    pane: Pane,
    title: str,
    goal: str,
    scores: tuple[str, ...],
    facts: tuple[Span, ...],
    compact: bool,
) -> None:
    """Writes the title, and as many of the facts as fit, from the first on.

    A match's score gives way only to the first of them, the clock. It is as long as fits.
    """
    x = 0 if compact else pane.write(1, 0, " ALEA ", Ink.BANNER)
    x = pane.write(x + 1, 0, title, Ink.STRONG)
    forms = [f" · {score}" for score in scores]
    spans: list[Span] = []
    for rank, span in enumerate(facts):
        longer = [span, (" · " if spans else " ", Ink.FAINT), *spans]
        kept = text_width(forms[-1]) if forms and rank else 0
        if span[0] and x + kept + 1 + span_width(*longer) <= pane.width:
            spans = longer
    end = pane.right(0, *spans)
    if forms:
        score = next((form for form in forms if x + text_width(form) < end), forms[-1])
        x = pane.write(x, 0, fit(score, end - x - 1), Ink.GOLD)
    aim = (f" · {goal}", Ink.MUTED)
    if x + span_width(aim) + 2 <= end:
        pane.spans(x, 0, aim)
