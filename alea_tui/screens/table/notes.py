"""The words under the board: the log, and whatever speaks over it for a while."""

from functools import lru_cache
from itertools import islice

from alea.client import matches
from alea.client.chat import Line
from alea.client.giving_up import claim_offer, may_claim
from alea.client.table_view import TableView
from alea_tui.client.turn import Turn
from alea_tui.games.menu import MoveMenu, best_first
from alea_tui.games.painter import AnyPainter
from alea_tui.kit.grid import Pane, span_width, text_width, wrap
from alea_tui.kit.listing import Scroll
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import Confirm
from alea_tui.places.chances import chance
from alea_tui.places.table_words import COACH_IS_THINKING, INTRODUCED_AFTER, doubt, hinted_moves
from alea_tui.screens.chances import Row, chance_rows
from alea_tui.screens.table.scores import paint_scores
from alea_tui.screens.table.viewer import Viewer

_UNREAD_ROWS = 2  # at the least, even where they cover the board


def paint_log(pane: Pane, view: TableView, scroll: Scroll) -> None:
    """Draws the log, whose rows `scroll` counts from the end."""
    backwards = (row for line in reversed(view.log) for row in _rows(line, pane.width)[::-1])
    rows = list(islice(backwards, pane.height + scroll.top))
    for y, index in enumerate(reversed(scroll.shown(pane, len(rows)))):
        pane.line(0, y, *rows[index])


def paint_latest(pane: Pane, viewer: Viewer) -> None:
    """Draws as many whole lines as fit, with the newest brighter; that one is cut if it must be."""
    rows: list[Row] = []
    shown_below = _unread(viewer)
    for line in reversed(viewer.view.log):
        if line is shown_below:
            continue
        more = _rows(line, pane.width, Ink.MUTED if rows else Ink.TEXT)
        if len(rows) + len(more) > pane.height:
            if not rows and pane.height:
                rows = _cut(more, pane.height)
            break
        rows = more + rows
    for y, row in enumerate(rows):
        pane.line(0, y, *row)


def _cut(rows: list[Row], most: int) -> list[Row]:
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], [*rows[most - 1], ("…", Ink.TEXT)]]


@lru_cache(1024)
def _rows(line: Line, width: int, ink: Ink = Ink.MUTED) -> list[Row]:
    lead = line.speaker and f"{line.speaker}: "
    indent = " " * text_width(lead)
    if lead and ink == Ink.MUTED:  # Chat does not fade, as the game's own lines do.
        ink = Ink.TEXT
    return [
        [(indent if index else lead, Ink.GOLD), (text, ink)]
        for index, text in enumerate(wrap(line.text, width - len(indent)))
    ]


def paint_words(pane: Pane, top: int, viewer: Viewer, painter: AnyPainter) -> Pane:
    """Draws any note, which may cover the board, and returns the room between row `top` and it."""
    inset = 1 if painter.compact else 2
    width, room = pane.width - 2 - inset, pane.height - top
    rows = _note(viewer, painter, width, room)
    if unread := _unread(viewer):
        rows = _cut(_rows(unread, width, Ink.GOLD), max(_UNREAD_ROWS, room - len(rows))) + rows
    rows = rows or _introduction(viewer, painter, width, room)
    if viewer.spoken_to and not (rows or room or viewer.is_looking_away or viewer.place.shows_quiz):
        rows = _rows(viewer.view.log[-1], width, Ink.TEXT)
    rows = rows[: pane.height]
    gap_above_keys = 1 if room > max(3, len(rows)) else 0
    bottom = pane.height - gap_above_keys
    for y, row in enumerate(rows, bottom - len(rows)):
        pane.clear_row(y)
        pane.line(inset - 1, y, ("┃ ", Ink.GOLD), *row)
    if viewer.turn and viewer.turn.shows_hint and not viewer.is_looking_away:
        _keep_scores(pane.part(0, 0, height=bottom - len(rows)), top, viewer, painter)
    return pane.part(0, top, height=bottom - len(rows) - top)


def _keep_scores(above: Pane, board_height: int, viewer: Viewer, painter: AnyPainter) -> None:
    """Puts the scores in brief where the players were, if the hint has covered any of them."""
    last_player = board_height - painter.border
    if above.height > last_player or painter.has_sheets or viewer.place.shows_quiz:
        return
    left_over = range(last_player - painter.players_height(), above.height)
    for y in left_over:
        above.clear_row(y)
    margin = max(len(left_over) - 2, 0) // 2
    paint_scores(above.part(0, 0, height=above.height - margin), painter)


def _unread(viewer: Viewer) -> Line | None:
    """Returns the line that is to stand out, unless it would hide a question or was retracted."""
    if viewer.unread is None or viewer.is_looking_away or viewer.place.shows_quiz:
        return None
    return viewer.unread if viewer.unread in viewer.view.log else None


def _note(viewer: Viewer, painter: AnyPainter, width: int, room: int) -> list[Row]:
    view, turn = viewer.view, viewer.turn
    if note := viewer.page.note:
        return _prose(note.text, width, note.ink)
    question = viewer.page.question
    if isinstance(question, Confirm) and question.is_grave:
        return _prose(question.warning, width, Ink.BAD)
    if viewer.is_looking_away:
        return []
    if (outcome := matches.outcome(view.table)) and not viewer.place.shows_quiz:
        return _prose(outcome, width, Ink.GOLD)
    offer = _prose(claim_offer(view), width, Ink.STRONG) if may_claim(view) else []
    if view.table.paused and offer:
        return offer
    if view.table.paused and not view.is_over:
        return _prose(view.table.paused, width, Ink.STRONG)
    if turn and turn.doubted and turn.advice:
        return _warning(turn, painter, width)
    if turn and turn.shows_hint and turn.advice and viewer.menus:
        return _ranking(turn, viewer.menus[-1], painter, width)
    if turn and turn.shows_hint:
        return _hint(turn, painter, width, room)
    if turn and viewer.is_chatting and room > 1:
        return _prose("Your turn: close the chat to move.", width, Ink.STRONG)
    return offer if len(offer) < room else []


def _introduction(viewer: Viewer, painter: AnyPainter, width: int, room: int) -> list[Row]:
    """Returns as many of the game's first sentences as fit under the board and the log."""
    view = viewer.view
    if not view.playing_seats or view.is_over or viewer.is_looking_away or viewer.place.shows_quiz:
        return []
    if len(view.log) >= INTRODUCED_AFTER:
        return []
    if view.log:  # It needs its own rows, and the clear one above the keys.
        room -= 1 + sum(len(_rows(line, width)) for line in view.log)
    rows: list[Row] = []
    for sentence in painter.introduction:
        more = _prose(sentence, width, Ink.TEXT)
        if len(rows) + len(more) > room:
            break
        rows += more
    return rows


def _prose(text: str, width: int, ink: Ink) -> list[Row]:
    return [[(line, ink)] for line in wrap(text, width)]


def _hint(turn: Turn, painter: AnyPainter, width: int, room: int) -> list[Row]:
    advice = turn.advice
    if advice is None:
        return _prose(COACH_IS_THINKING, width, Ink.MUTED)
    moves = hinted_moves(advice, painter.label, most=2 if painter.compact else 3)
    inks = [Ink.GOLD, *[Ink.TEXT] * (len(moves) - 1)]
    why = _prose(advice.why, width, Ink.TEXT)
    return chance_rows(moves, inks, width, room - len(why)) + why


def _ranking(turn: Turn, menu: MoveMenu, painter: AnyPainter, width: int) -> list[Row]:
    """Lists the keys of an open menu, such as the slots, with the best chance behind each."""
    advice = turn.advice
    assert advice is not None
    rows: list[Row] = [[("Best first:" if painter.compact else "Chance of winning:", Ink.MUTED)]]
    for place, (offer, _, win) in enumerate(best_first(menu, advice.moves)):
        span = f" [{offer.key}] {chance(win, advice.exact)}", Ink.TEXT if place else Ink.GOLD
        if span_width(*rows[-1], span) > width:
            rows.append([])
        rows[-1].append(span)
    return rows


def _warning(turn: Turn, painter: AnyPainter, width: int) -> list[Row]:
    warning, better = doubt(turn, painter.label)
    return _prose(warning, width, Ink.STRONG) + _prose(better, width, Ink.MUTED)
