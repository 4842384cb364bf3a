"""The waiting room of a table that has not started."""

from functools import partial

from alea.client.phrases import (
    NO_NEED_TO_WAIT,
    free_seats,
    invitation,
    is_host,
    table_link,
    vacancies,
)
from alea.client.table_view import TableView
from alea.client.waiting import what_will_hold, who_is_missing
from alea.numerals import roman
from alea.protocol import Changed, Leave, SavedGame, Seat, Start, TableInfo
from alea_tui.client.history import unfinished_games
from alea_tui.client.session import News, Session
from alea_tui.games.art import SMALL, draw_word
from alea_tui.kit.grid import Pane, Span, fit, wrap
from alea_tui.kit.keys import Key
from alea_tui.kit.theme import SEAT_INKS, Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.lobby.chat import paint_chat
from alea_tui.screens.qr_code import QrCodePage
from alea_tui.screens.ways_back import guest_code_keys

_WIDE, _TALL = 72, 22
_CHAT_ROWS, _FEWEST_TERMS = 3, 2


def _missing(table: TableInfo) -> int:
    if table.is_correspondence:
        return free_seats(table)
    return sum(seat.away or not seat.name for seat in table.seats)


class WaitingPage(SessionPage):
    def __init__(self, session: Session, view: TableView) -> None:
        super().__init__(session)
        self.view = view
        self._missing = _missing(view.table)
        self._saved: list[SavedGame] = []

    @property
    def heading(self) -> str:
        return f"{self.view.game.title} · {self.view.game.goal}"

    @property
    def corner(self) -> str:
        return "for friends" if self.view.table.private else "open to anybody"

    @property
    def _is_host(self) -> bool:
        return bool(self.view.mine) and is_host(self.state.welcome, self.view.table)

    @property
    def _invitation(self) -> str:
        return invitation(self.state.welcome, self.view.table)

    @property
    def _link(self) -> str:
        return table_link(self.state.welcome, self.view.table)

    def on_mount(self) -> None:
        if self.view.table.is_correspondence and self.view.mine:
            self.tell(NO_NEED_TO_WAIT)
        if self.view.mine:
            self.work(self._load_saved)

    async def _load_saved(self) -> None:
        self._saved = await unfinished_games(self.session)

    def follow(self, news: News) -> None:
        before, self._missing = self._missing, _missing(self.view.table)
        if isinstance(news, Changed) and self._missing < before and self.state.settings.bell:
            self.app.bell()  # The host may be in another window, sending the invitation.

    def keys(self) -> list[Key]:
        copy = "Copy link" if self._link else "Copy line"
        start = Key("s enter", "Start", partial(self.session.send, Start()), when=self._is_host)
        if self.view.table.rematch:  # Enter might be meant for the page before.
            start = start._replace(names="s", label="Start anyway")
        return [
            start,
            Key("c", "Chat", self.chat),
            Key("y", copy, self._copy_invitation, when=bool(self._invitation)),
            Key("k", "QR code", lambda: self.open(QrCodePage(self._link)), when=bool(self._link)),
            Key("n", "Your name", self.ask_for_name, when=self.state.welcome.in_browser),
            *guest_code_keys(self),
            Key("?", "Rules", partial(self.show_rules, type(self.view.game))),
            Key("q escape", "Leave", self.close),
        ]

    def close(self) -> None:
        self.session.send(Leave())

    def _copy_invitation(self) -> None:
        self.app.copy_to_clipboard(self._link or self._invitation)
        doubt = ", if your terminal allows. Or select it with Shift held"
        self.tell(f"Copied{'' if self.state.welcome.in_browser else doubt}.", Ink.GOOD)

    def paint(self, pane: Pane) -> None:
        pane = pane.part(0, self._paint_invitation(pane))
        seats = len(self.view.table.seats)
        if pane.width >= _WIDE:
            left = pane.width * 9 // 20
            terms = self._terms(pane.width - left - 4)
            rows = min(max(seats, len(terms)) + 2, pane.height)
            self._paint_seats(pane.part(0, 0, left, rows))
            _paint_rows(pane.part(left, 0, height=rows).frame("The game"), terms)
        else:
            self._paint_seats(pane.part(0, 0, height=seats + 2))
            terms = self._terms(pane.width - 2)
            if self.view.log or self.input_line:  # The last of the terms give way to the chat.
                terms = terms[: max(pane.height - seats - 2 - _CHAT_ROWS, _FEWEST_TERMS)]
            _paint_rows(pane.part(1, seats + 2, pane.width - 2), terms)
            rows = seats + 2 + len(terms)
        if pane.height - rows >= 3:
            paint_chat(pane.part(0, rows), self.view.log, self.chat)

    def _paint_invitation(self, pane: Pane) -> int:
        """Unframed, so that the line can be selected cleanly. Gives the rows used."""
        code = self.view.table.code
        if self.window.height >= _TALL:
            draw_word(pane.part(0, 1), code, SMALL)
            y = 1 + SMALL.height
        else:
            y = 0
        how = ("Friends join with ", Ink.MUTED), (code, Ink.GOLD)
        way = ", or with:" if self._link else ", or by typing:"
        pane.centre(y, *how, (way if self._invitation else ".", Ink.MUTED))
        lines = wrap(self._link, pane.width)[:2]
        if not lines or self.window.height >= _TALL:
            lines += wrap(self._invitation, pane.width)[:2]
        for row, line in enumerate(lines, y + 1):
            pane.centre(row, (line, Ink.STRONG))
        y += 1 + len(lines)
        return y + 1 if self.window.height >= _TALL else y

    def _paint_seats(self, pane: Pane) -> None:
        table = self.view.table
        inside = pane.frame(vacancies(table))
        for index, seat in enumerate(table.seats):
            mark = self._mark(index, seat)
            end = inside.right(index, (mark, Ink.MUTED))
            name = (
                (fit(seat.label, end - 5), SEAT_INKS[index]) if seat.name else ("free", Ink.MUTED)
            )
            inside.spans(0, index, (f"{roman(index + 1):<4}", Ink.MUTED), name)
        host = fit(table.host, pane.width - 22)
        has_empty_seats = free_seats(table) or table.invited
        advice = "Start gives empty seats to bots" if has_empty_seats else "Press s to start"
        start = "It starts when full" if table.is_correspondence else f"{host} will start"
        words = advice if self._is_host else start
        pane.write(2, pane.height - 1, f" {words} ", Ink.MUTED)

    def _mark(self, index: int, seat: Seat) -> str:
        facts = {
            "you": index in self.view.mine,
            "host": bool(seat.name) and seat.name == self.view.table.host,
            "away": seat.away and index not in self.view.table.invited,
            "invited": index in self.view.table.invited,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)

    def _terms(self, width: int) -> list[Span]:
        """Gives them as rows of text, with whoever is missing first."""
        table = self.view.table
        sentences = [(text, Ink.GOLD) for text in who_is_missing(table)]
        sentences += [(text, Ink.TEXT) for text in what_will_hold(table, self._saved)]
        return [(row, ink) for text, ink in sentences for row in wrap(text, width)]


def _paint_rows(pane: Pane, rows: list[Span]) -> None:
    for y, row in enumerate(rows[: pane.height]):
        pane.spans(0, y, row)
