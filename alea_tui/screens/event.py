"""An event's page: the code while people gather, then the standings, and at last the podium."""

from alea.protocol import EventTable, Standing
from alea_tui.games.art import draw_figure
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.places.events import words
from alea_tui.places.events.event import EventPlace
from alea_tui.places.podium import podium_steps, points_figure
from alea_tui.screens.list_page import ListPage
from alea_tui.screens.lobby.company import paint_chat
from alea_tui.screens.page import AnyPage
from alea_tui.screens.podium import PODIUM_ROWS, paint_podium

_WIDE, _TALL = 72, 22
_LEAST_LIST = 6  # rows, with the frame
_CHAT_ROWS = 4  # in a narrow window
_CODE_ROWS = 6
# Each column ends so far from the right edge.
_POINTS, _ACCURACY, _LUCK = 15, 7, 0
_FIGURES_WIDTH = 21


class EventPage(ListPage[EventPlace]):
    moves_by_letters = False

    def come_after(self, earlier: AnyPage) -> None:
        self.take_over_chat(earlier)

    def paint_place(self, pane: Pane) -> None:
        event = self.place.event
        if words.is_gathering(event):
            pane = pane.part(0, self._paint_code(pane))
        if event.status == "over" and podium_steps(event.rows):
            pane = pane.part(0, self._paint_ending(pane))
        else:
            news = pane.part(1, 0, pane.width - 2, 2)
            pane = pane.part(0, paragraph(news, words.what_next(event), Ink.GOLD))
        if pane.width >= _WIDE:
            left = pane.width * 3 // 5
            self._paint_company(pane.part(left, 0))
            pane = pane.part(0, 0, left)
        elif self.chat_draft is not None or (
            self.state.chat and pane.height >= _LEAST_LIST + _CHAT_ROWS
        ):
            top = max(pane.height - _CHAT_ROWS, 0)
            paint_chat(pane.part(0, top), self.state.chat, self.chat)
            pane = pane.part(0, 0, height=top)
        if pane.height > 2:
            self._paint_standings(pane)

    def _paint_code(self, pane: Pane) -> int:
        """Draws it with no frame, so that it can be selected cleanly. Returns the rows used."""
        place, y = self.place, 0
        if self.window.height >= _TALL:
            y = _CODE_ROWS + 1
            draw_figure(pane.part(0, 0, height=y), place.event.code, Ink.GOLD)
        else:
            pane.centre(0, ("Players join with ", Ink.MUTED), (place.event.code, Ink.GOLD))
            y = 1
        for way in filter(None, (place.link, place.invitation)):
            if len(way) <= pane.width:
                pane.centre(y, (way, Ink.STRONG))
                y += 1
            else:
                y += paragraph(pane.part(0, y, height=2), way, Ink.STRONG)
        pane.centre(y, (fit(" · ".join(words.event_terms(place.event)), pane.width), Ink.MUTED))
        return y + 1

    def _paint_ending(self, pane: Pane) -> int:
        """Returns the rows used."""
        event = self.place.event
        lines = [
            [(f"{title} ", Ink.MUTED), (name, Ink.STRONG)] for title, name in words.honours(event)
        ]
        if event.is_grading:
            lines = [[(fit(words.GRADING, pane.width), Ink.MUTED)]]
        elif len(lines) > 1 and pane.width >= _WIDE:
            lines = [[*lines[0], ("   ·   ", Ink.FAINT), *lines[1]]]
        y = max(min(PODIUM_ROWS, pane.height - len(lines) - _LEAST_LIST), PODIUM_ROWS // 2)
        paint_podium(pane.part(0, 0, height=y), event.rows)
        for row, spans in enumerate(lines, y):
            pane.centre(row, *spans)
        return y + len(lines)

    def _paint_standings(self, frame: Pane) -> None:
        """The reader's own row is repeated on the frame while it is out of view."""
        place, event = self.place, self.place.event
        has_figures = not words.is_gathering(event)
        title = place.attendance if frame.width >= _WIDE // 2 + 10 or not has_figures else ""
        inside = frame.frame(title)
        if not self.listing:
            centred(inside, place.when_empty)
            return
        if has_figures:
            frame.part(0, 0, frame.width - 1).right(0, (" Pts  Accur.   Luck ", Ink.MUTED))
        own, shown = words.own_standing(event), []
        for line, row, is_chosen in self.lines(frame, inside):
            shown.append(row)
            _paint_standing(line.part(1, 0), row, row is own, is_chosen, has_figures)
        if own and own not in shown:
            line = frame.part(2, frame.height - 1, inside.width, 1)
            line.write(0, 0, " " * line.width)
            _paint_standing(line, own, is_own=True, is_chosen=False, has_figures=has_figures)
        elif has_figures and event.status != "over":
            frame.write(2, frame.height - 1, f" Join with {event.code} ", Ink.MUTED)

    def _paint_company(self, pane: Pane) -> None:
        event = self.place.event
        rows = 0
        if event.tables and event.status != "over":
            rows = min(len(event.tables) + 2, pane.height // 2)
            self._paint_tables(pane.part(0, 0, height=rows))
        if pane.height - rows > 2:
            paint_chat(pane.part(0, rows), self.state.chat, self.chat)

    def _paint_tables(self, pane: Pane) -> None:
        """The chosen player's table comes first, and then those that are still playing."""
        tables = self.place.event.tables
        chosen = self.place.table_of(self.listing.item) if self.listing else None
        inside = pane.frame(words.tables_finished(self.place.event))
        in_order = sorted(tables, key=lambda table: (table is not chosen, bool(table.winners)))
        for y, table in enumerate(in_order[: inside.height]):
            _paint_table(inside.part(0, y, height=1), table, table is chosen)


def _paint_standing(
    line: Pane, row: Standing, is_own: bool, is_chosen: bool, has_figures: bool
) -> None:
    ink = Ink.GOLD if is_own else Ink.TEXT if row.is_here else Ink.MUTED
    x, room = 0, line.width
    if has_figures:
        x, room = line.write(0, 0, f"{row.place:>3}", Ink.MUTED), line.width - _FIGURES_WIDTH + 2
        luck = Ink.MUTED if not row.luck else Ink.GOOD if row.luck > 0 else Ink.BAD
        for margin, span in (
            (_POINTS, (points_figure(row.points), Ink.GOLD if is_own else Ink.STRONG)),
            (_ACCURACY, (words.accuracy_figure(row), Ink.TEXT)),
            (_LUCK, (words.luck_figure(row), luck)),
        ):
            line.part(0, 0, line.width - margin).right(0, span)
    x = line.write(x, 0, f" {fit(row.name, room - x - 2)} ", Ink.CHOSEN if is_chosen else ink)
    mark = "you" if is_own else "" if row.is_here else "away"
    if x + len(mark) < room:
        line.write(x, 0, mark, Ink.MUTED)


def _paint_table(line: Pane, table: EventTable, is_chosen: bool) -> None:
    width = line.width // len(table.names)
    plain = Ink.STRONG if is_chosen else Ink.MUTED if table.winners else Ink.TEXT
    for seat, (name, score) in enumerate(zip(table.names, table.scores, strict=True)):
        figure = f" {score}"
        name = fit(name, max(width - len(figure) - 1, 1))
        ink = Ink.GOOD if seat in table.winners else plain
        line.part(seat * width, 0, width).line(0, 0, (name, ink), (figure, Ink.MUTED))
