"""The whole screen: a heading, the board, the log and the keys."""

from math import ceil
from time import monotonic

from alea.client.table_view import TableView
from alea.game import BELL
from alea_tui.games.painter import AnyPainter, is_compact, panel
from alea_tui.kit.grid import Pane, Span, span_width
from alea_tui.kit.layout import ask_for_room
from alea_tui.kit.theme import Ink
from alea_tui.screens.table import offers
from alea_tui.screens.table.keys import Key, draw_bar, draw_footer
from alea_tui.screens.table.notes import paint_log, paint_words
from alea_tui.screens.table.quiz import paint_quiz
from alea_tui.screens.table.view import View

_LARGEST = (120, 44)
_HURRY_UP = 10  # seconds


def paint_page(pane: Pane, view: View) -> None:
    view.too_small = ask_for_room(pane)
    if view.too_small:
        return
    pane = pane.middle(*_LARGEST)
    # The board leaves the heading, two rows of keys and a line of the log; or two, if it can.
    board = pane.part(0, 1, height=pane.height - 4 - (pane.height >= 24))
    view.compact = is_compact(board)
    sitting, painter = view.sitting, view.painter()
    _paint_heading(pane, view, painter)
    is_covered = view.aside == "log" or view.shows_quiz
    used = 0 if is_covered else painter.paint(board)
    # Keys that wrap take their rows from the log, and then from the board.
    margin = 0 if view.compact else 1
    keys_height = _paint_keys(pane.part(margin, 0, pane.width - 2 * margin), view, painter)
    body = pane.part(0, 1, height=pane.height - 1 - keys_height)
    if view.aside == "log":
        inside = panel(body, "The story so far", view.compact, lit=True)
        view.scroll, used = paint_log(inside, sitting, view.scroll), body.height
    elif is_covered and sitting.asked:
        # The log keeps a little room, for chat and for what the verdict does.
        used = body.height - (bool(sitting.answered) if view.compact else 2)
        card = body.part(0, 0, height=used)
        view.scroll = paint_quiz(card, painter, sitting.asked, sitting.answered, view.scroll)
    paint_words(body, used, view, painter)


def _paint_keys(pane: Pane, view: View, painter: AnyPainter) -> int:
    """Gives the number of rows that they took, at the bottom."""
    footer = pane.part(0, pane.height - 1)
    if entry := view.entry:
        entry.draw(pane.part(0, pane.height - 2))
        leave = "Pass, or other keys" if entry.prompt else "Cancel"
        enter = Key("enter", "Send" if entry.text else leave, str)
        draw_footer(footer, [enter], [Key("escape", "Back", str)])
        return 2
    side_keys = [] if view.aside else list(offers.side_keys(view, painter))
    draw_footer(footer, side_keys, offers.fixed_keys(view))
    return 1 + draw_bar(pane.part(0, 0, height=pane.height - 1), offers.bar(view, painter))


def _paint_heading(pane: Pane, view: View, painter: AnyPainter) -> None:
    sitting = view.sitting
    table, game = sitting.table, sitting.game
    x = 0 if view.compact else pane.write(1, 0, " ALEA ", Ink.BANNER)
    x = pane.write(x + 1, 0, game.title, Ink.STRONG)
    online = not view.app.welcome.local
    wanted = [  # as many as fit, from the first on
        _turn_clock(sitting),
        ("" if sitting.is_over else painter.progress, Ink.TEXT),
        (_bell_clock(sitting), Ink.TEXT),
        (f"table {table.code}" * online, Ink.MUTED),
        (f"{table.watchers} watching" * bool(table.watchers), Ink.MUTED),
        ("rated" * table.rated, Ink.MUTED),
        ("real dice" * table.manual_dice, Ink.MUTED),
    ]
    spans: list[Span] = []
    for span in wanted:
        longer = [span, (" · " if spans else " ", Ink.FAINT), *spans]
        if span[0] and x + 1 + span_width(*longer) <= pane.width:
            spans = longer
    goal = (f" · {game.goal}", Ink.MUTED)
    if x + span_width(goal) + 2 <= pane.right(0, *spans):
        pane.spans(x, 0, goal)


def _turn_seconds(sitting: TableView) -> float | None:
    if sitting.prompt is None or sitting.prompt.seconds is None:
        return None
    return max(0.0, sitting.prompt.seconds - (monotonic() - sitting.prompted_at))


def _bell_seconds(sitting: TableView) -> float | None:
    if not sitting.game.seconds_to_bell or sitting.is_over or BELL in sitting.moves:
        return None
    return max(0.0, sitting.game.seconds_to_bell - sitting.played(monotonic()))


def _turn_clock(sitting: TableView) -> Span:
    if (seconds := _turn_seconds(sitting)) is None:
        return "", Ink.TEXT
    if seconds <= _HURRY_UP:
        return f"only {ceil(seconds)} s left!", Ink.BAD
    return f"{ceil(seconds)} s left", Ink.GOLD


def _bell_clock(sitting: TableView) -> str:
    seconds = _bell_seconds(sitting)
    return "" if seconds is None else f"bell in {ceil(seconds / 60)} min" if seconds else "bell due"


def next_tick(sitting: TableView) -> float | None:
    """The seconds until a clock in the heading reads differently; None if none is running."""
    if seconds := _turn_seconds(sitting):
        return seconds % 1 or 1
    if (seconds := _bell_seconds(sitting)) and not sitting.table.paused:
        return seconds % 60 or 60
    return None
