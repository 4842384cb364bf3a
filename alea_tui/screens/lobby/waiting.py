"""The waiting room of a table that has not started."""

from textual.binding import Binding

from alea.client.phrases import invitation, is_host, terms, vacancies
from alea.client.table_view import TableView
from alea.numerals import roman
from alea.protocol import Changed, Event, Leave, Seat, Start, TableInfo
from alea_tui.games.art import SMALL, draw_word
from alea_tui.kit.grid import Pane, fit, wrap
from alea_tui.kit.layout import paragraph
from alea_tui.kit.theme import SEAT_INKS, Ink
from alea_tui.screens.lobby.chat import paint_chat
from alea_tui.screens.lobby.typing_page import TypingPage

_WIDE, _TALL = 72, 22


def _missing(table: TableInfo) -> int:
    return sum(seat.away or not seat.name for seat in table.seats)


class WaitingScreen(TypingPage):
    BINDINGS = [
        Binding("s,enter", "start", "Start"),
        Binding("c", "chat", "Chat"),
        Binding("y", "copy", "Copy line"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("q,escape", "back", "Leave"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._missing = 0

    @property
    def sitting(self) -> TableView:
        assert self.alea.sitting, "the app shows this screen only at a table"
        return self.alea.sitting

    @property
    def heading(self) -> str:
        return f"{self.sitting.game.title} · {self.sitting.game.goal}"

    @property
    def aside(self) -> str:
        return "private table" if self.sitting.table.private else "public table"

    @property
    def _is_host(self) -> bool:
        return bool(self.sitting.mine) and is_host(self.alea.welcome, self.sitting.table)

    @property
    def _invitation(self) -> str:
        return invitation(self.alea.welcome, self.sitting.table)

    def hear(self, event: Event) -> None:
        before, self._missing = self._missing, _missing(self.sitting.table)
        if isinstance(event, Changed) and self._missing < before and self.alea.settings.bell:
            self.app.bell()  # The host may be in another window, sending the invitation.
        super().hear(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"start": self._is_host, "copy": bool(self._invitation)}.get(action, True)

    def action_start(self) -> None:
        self.alea.link.send(Start())

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._invitation)
        self.note = ("Copied, if your terminal allows. Or select it with Shift held.", Ink.GOOD)

    def action_rules(self) -> None:
        self.alea.show_rules(self.sitting.game)

    def action_back(self) -> None:
        self.alea.link.send(Leave())

    def paint_body(self, pane: Pane) -> None:
        pane = pane.part(0, self._paint_invitation(pane))
        seats = len(self.sitting.table.seats)
        if pane.width >= _WIDE:
            rows, half = max(seats, 5) + 2, pane.width // 2
            self._paint_seats(pane.part(0, 0, half, rows))
            self._paint_terms(pane.part(half, 0, height=rows).frame("The game"))
        else:
            self._paint_seats(pane.part(0, 0, height=seats + 2))
            under = pane.part(1, seats + 2, pane.width - 2, 1 if seats > 4 else 2)
            rows = seats + 2 + paragraph(under, self._terms, Ink.MUTED)
        if pane.height - rows >= 3:
            paint_chat(pane.part(0, rows), self.sitting.log)

    def _paint_invitation(self, pane: Pane) -> int:
        """Unframed, so that the line can be selected cleanly. Gives the rows used."""
        code = self.sitting.table.code
        if self.canvas.grid.height >= _TALL:
            draw_word(pane.part(0, 1), code, SMALL)
            y = 1 + SMALL.height
        else:
            y = 0
        how = ("Friends join with ", Ink.MUTED), (code, Ink.GOLD)
        pane.centre(y, *how, (", or by typing:" if self._invitation else ".", Ink.MUTED))
        lines = wrap(self._invitation, pane.width)[:2]
        for row, line in enumerate(lines, y + 1):
            pane.centre(row, (line, Ink.STRONG))
        y += 1 + len(lines)
        if private := self.alea.welcome.guest_code:  # An invited guest has not seen the lobby.
            pane.centre(y, ("Your own guest code, to keep: ", Ink.MUTED), (private, Ink.TEXT))
        return y + (bool(private) or self.canvas.grid.height >= _TALL)

    def _paint_seats(self, pane: Pane) -> None:
        table = self.sitting.table
        inside = pane.frame(vacancies(table))
        for index, seat in enumerate(table.seats):
            mark = self._mark(index, seat)
            end = inside.right(index, (mark, Ink.MUTED))
            name = (
                (fit(seat.label, end - 5), SEAT_INKS[index]) if seat.name else ("free", Ink.MUTED)
            )
            inside.spans(0, index, (f"{roman(index + 1):<4}", Ink.MUTED), name)
        host = fit(table.host, pane.width - 22)
        advice = "Start gives empty seats to bots" if _missing(table) else "Press s to start"
        words = advice if self._is_host else f"{host} will start"
        pane.write(2, pane.height - 1, f" {words} ", Ink.MUTED)

    def _mark(self, index: int, seat: Seat) -> str:
        facts = {
            "you": index in self.sitting.mine,
            "host": bool(seat.name) and seat.name == self.sitting.table.host,
            "away": seat.away,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)

    @property
    def _terms(self) -> str:
        return ", ".join(terms(self.sitting.table)) or "The usual options, and no clock"

    def _paint_terms(self, pane: Pane) -> None:
        game = self.sitting.game
        y = paragraph(pane, f"{game.idea}. About {game.length}.")
        paragraph(pane.part(0, y + 1), self._terms, Ink.MUTED)
