"""The lobby. One line of chat repaints hundreds of these, so most of its panes are shared."""

from functools import partial

from alea.client.matches import is_between_games
from alea.client.phrases import free_seats, title
from alea.protocol import Lobby, Said
from alea_tui.client.session import News
from alea_tui.games.art import SMALL, draw_word
from alea_tui.kit.grid import Pane, fit, wrap
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import paragraph
from alea_tui.kit.page import HEADING
from alea_tui.kit.shared import shared
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import Action
from alea_tui.places.lobby import LobbyPlace
from alea_tui.places.lobby_rows import LobbyRow, small_print, summary
from alea_tui.places.navigator import Navigator
from alea_tui.screens.lobby.company import paint_chat, paint_people
from alea_tui.screens.training.banner import StartPage

_TABLES, _PEOPLE, _CHAT = "tables", "people", "chat"  # bands
_WIDE, _TALL = 72, 22  # room for the list of people, and for the dice
_PEOPLE_WIDTH = 22
_SECOND_COLUMN = 13
_VERBS = {
    "Challenged": Ink.BAD,
    "Sent": Ink.MUTED,
    "Declined": Ink.MUTED,
    "Your turn": Ink.BAD,
    "Rematch": Ink.GOLD,
    "Next game": Ink.GOLD,
    "Continue": Ink.GOLD,
    "Join": Ink.GOOD,
    "Challenge": Ink.GOOD,
    "Watch": Ink.MUTED,
}


@shared
def _paint_name(pane: Pane) -> None:
    draw_word(pane, "ALEA", SMALL)


class LobbyPage(StartPage[LobbyPlace]):
    painted_actions = ("sit", "learn", "daily", "train", "player")
    rows_in_a_page = 6
    moves_by_letters = False

    def __init__(self, navigator: Navigator, place: LobbyPlace) -> None:
        super().__init__(navigator, place)
        self._earlier = self._latest = place.corner, place.items

    def catch_up(self) -> None:
        """Notes every change, also one that a load brings or that comes under another page."""
        super().catch_up()
        self._earlier, self._latest = self._latest, (self.place.corner, self.place.items)

    def show_news(self, news: News) -> None:
        """What the other visitors do changes a few bands, and never the greeting or the keys."""
        old_corner, old_rows = self._earlier
        corner, rows = self._latest
        if isinstance(news, Said):
            self.canvas.retouch(_CHAT)
        elif isinstance(news, Lobby) and len(rows) == len(old_rows):  # Else the panes may move.
            self.canvas.retouch(_PEOPLE)
            if corner != old_corner:
                self.canvas.retouch(HEADING)
            if rows != old_rows or self.listing.item.table:  # Its small print may have a clock.
                self.canvas.retouch(_TABLES)
        else:
            self.redraw()

    def key_for(self, action: Action) -> Key:
        """Enter must not take a row that has come to lie where the chosen one was."""
        key = super().key_for(action)
        if action.name in ("sit", "accept", "decline") and self.listing.has_lost_its_item:
            return key._replace(run=self._start_from_the_top)
        return key

    def _start_from_the_top(self) -> None:
        self.listing.point(0)
        self.tell("That table has just started or closed.")

    def paint_place(self, pane: Pane) -> None:
        top = self._paint_greeting(pane)
        self.paint_banner(pane.part(1, top, pane.width - 2, 1))
        pane = pane.part(0, top + 1)
        if pane.width >= _WIDE:
            pane.part(pane.width - _PEOPLE_WIDTH, 0).band(_PEOPLE, self._paint_people)
            pane = pane.part(0, 0, pane.width - _PEOPLE_WIDTH)
        # By the window's height, so that the list stays put when a note or the typing line comes.
        height = self.window.height
        rows = min(max(len(self.listing) + 2, height // 3), height * 9 // 20 - 1)
        pane.part(0, 0, height=rows).band(_TABLES, self._paint_tables)
        if pane.height - rows >= 3:
            pane.part(0, rows).band(_CHAT, self._paint_chat)

    def _paint_people(self, pane: Pane) -> None:
        pane.on_click("h")
        paint_people(pane, self.state)

    def _paint_chat(self, pane: Pane) -> None:
        paint_chat(pane, self.state.chat, self.chat)

    def _paint_greeting(self, pane: Pane) -> int:
        """Returns the rows used."""
        welcome = self.state.welcome
        grand = pane.width >= _WIDE and self.window.height >= _TALL
        x = 2 + len("ALEA") * (SMALL.width + 1) if grand else 1
        if grand:
            _paint_name(pane.part(0, 0, x, SMALL.height))
        words = pane.part(x, 0, pane.width - x - 1, SMALL.height)
        greeting = welcome.greeting or ("Six Roman dice games. The die is cast!" if grand else "")
        code_rows = 1 if welcome.guest_code else 0
        rows = min(len(wrap(greeting, words.width)), words.height - code_rows)
        y = 1 if grand and rows + code_rows < SMALL.height else 0
        y += paragraph(words.part(0, y, height=rows), greeting)
        if welcome.guest_code:
            line = words.part(0, y, height=1)
            line.on_click("a")
            end = line.spans(0, 0, ("Guest code ", Ink.MUTED), (welcome.guest_code, Ink.STRONG))
            line.spans(
                end + 2, 0, ("a", Ink.GOLD), (fit(" Keep a name", line.width - end - 3), Ink.MUTED)
            )
        return SMALL.height if grand else y + code_rows

    def _paint_tables(self, pane: Pane) -> None:
        inside, rows = pane.frame("Tables"), self.listing
        for line, row, chosen in rows.rows(pane.part(1, 1, pane.width - 3, inside.height), pane):
            line.on_click(partial(self.do, self.place.open_row(row)))
            _paint_row(line.part(1, 0), row, chosen)
        if len(rows) + 2 <= inside.height and not any(row.table for row in rows.items):
            inside.write(1, len(rows) + 1, "No tables yet. Open the first!", Ink.MUTED)
        if terms := rows.item.table and small_print(rows.item.table):
            words = f" {fit(terms, pane.width - 6)} "
            pane.write(2, pane.height - 1, words, Ink.MUTED)


@shared
def _paint_row(line: Pane, row: LobbyRow, chosen: bool) -> None:
    ink = Ink.CHOSEN if chosen else _VERBS.get(row.verb, Ink.STRONG)
    line.write(0, 0, f" {row.verb} ", ink)
    table, line = row.table, line.part(_SECOND_COLUMN, 0)
    if table is None:
        line.write(0, 0, fit(row.detail, line.width), Ink.MUTED)
        return
    x = line.write(0, 0, f"{title(table):<12} ")
    if table.status == "open" and not (row.is_urgent or row.challenge or is_between_games(table)):
        free = free_seats(table)
        x = line.spans(
            x, 0, ("●" * (len(table.seats) - free), Ink.GOOD), ("○" * free + " ", Ink.MUTED)
        )
    line.write(x, 0, fit(summary(row, table), line.width - x), Ink.MUTED)
