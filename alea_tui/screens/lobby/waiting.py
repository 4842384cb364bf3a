"""The waiting room of a table that has not started."""

from alea.client.phrases import vacancies
from alea.numerals import roman
from alea_tui.games.art import SMALL, draw_word
from alea_tui.kit.grid import Pane, Span, fit, wrap
from alea_tui.kit.theme import SEAT_INKS, Ink
from alea_tui.places.waiting import WaitingPlace
from alea_tui.screens.lobby.company import paint_chat
from alea_tui.screens.page import AnyPage, PlacePage, span_of

_WIDE, _TALL = 72, 22
_CHAT_ROWS, _FEWEST_TERMS = 3, 2


class WaitingPage(PlacePage[WaitingPlace]):
    def come_after(self, earlier: AnyPage) -> None:
        self.take_over_chat(earlier)

    def paint_place(self, pane: Pane) -> None:
        pane = pane.part(0, self._paint_invitation(pane))
        seats = len(self.place.view.table.seats)
        if pane.width >= _WIDE:
            left = pane.width * 9 // 20
            terms = self._terms(pane.width - left - 4)
            rows = min(max(seats, len(terms)) + 2, pane.height)
            self._paint_seats(pane.part(0, 0, left, rows))
            _paint_rows(pane.part(left, 0, height=rows).frame("The game"), terms)
        else:
            self._paint_seats(pane.part(0, 0, height=seats + 2))
            terms = self._terms(pane.width - 2)
            if (
                self.place.view.log or self.input_line
            ):  # The last of the terms give way to the chat.
                terms = terms[: max(pane.height - seats - 2 - _CHAT_ROWS, _FEWEST_TERMS)]
            _paint_rows(pane.part(1, seats + 2, pane.width - 2), terms)
            rows = seats + 2 + len(terms)
        if pane.height - rows >= 3:
            paint_chat(pane.part(0, rows), self.place.view.log, self.chat)

    def _paint_invitation(self, pane: Pane) -> int:
        """Draws it with no frame, so that it can be selected cleanly. Returns the rows used."""
        code = self.place.view.table.code
        if self.window.height >= _TALL:
            draw_word(pane.part(0, 1), code, SMALL)
            y = 1 + SMALL.height
        else:
            y = 0
        how = ("Friends join with ", Ink.MUTED), (code, Ink.GOLD)
        way = ", or with:" if self.place.link else ", or by typing:"
        pane.centre(y, *how, (way if self.place.invitation else ".", Ink.MUTED))
        lines = wrap(self.place.link, pane.width)[:2]
        if not lines or self.window.height >= _TALL:
            lines += wrap(self.place.invitation, pane.width)[:2]
        for row, line in enumerate(lines, y + 1):
            pane.centre(row, (line, Ink.STRONG))
        y += 1 + len(lines)
        return y + 1 if self.window.height >= _TALL else y

    def _paint_seats(self, pane: Pane) -> None:
        table = self.place.view.table
        inside = pane.frame(vacancies(table))
        for index, seat in enumerate(table.seats):
            mark = self.place.seat_facts(index)
            end = inside.right(index, (mark, Ink.MUTED))
            name = (
                (fit(seat.label, end - 5), SEAT_INKS[index]) if seat.name else ("free", Ink.MUTED)
            )
            inside.spans(0, index, (f"{roman(index + 1):<4}", Ink.MUTED), name)
        words = self.place.how_it_starts(fit(table.host, pane.width - 22))
        pane.write(2, pane.height - 1, f" {words} ", Ink.MUTED)

    def _terms(self, width: int) -> list[Span]:
        """Returns them as rows of text."""
        sentences = map(span_of, self.place.paragraphs())
        return [(row, ink) for text, ink in sentences for row in wrap(text, width)]


def _paint_rows(pane: Pane, rows: list[Span]) -> None:
    for y, row in enumerate(rows[: pane.height]):
        pane.spans(0, y, row)
