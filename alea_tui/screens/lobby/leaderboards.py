"""The six games, each with its ladder, its rules and a way to play it."""

from alea.client.ladder import BoardRow
from alea.games import GAMES
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import paragraph
from alea_tui.kit.listing import Scroll
from alea_tui.kit.theme import Ink
from alea_tui.places.leaderboards import LeaderboardPlace
from alea_tui.places.navigator import Navigator
from alea_tui.screens.list_page import ListPage

_WIDE = 48  # room for the list of games
_LIST_WIDTH = 18
_WIDEST_BOARD = 44


class LeaderboardPage(ListPage[LeaderboardPlace]):
    key_order = "p b ? * q"
    rows_in_a_page = len(GAMES)

    def __init__(self, navigator: Navigator, place: LeaderboardPlace) -> None:
        super().__init__(navigator, place)
        self._scroll = Scroll()
        self._shows_bots = False

    @property
    def _ranks(self) -> list[BoardRow]:
        return self.place.ranks(self.listing.item, self._shows_bots)

    def own_keys(self) -> list[Key]:
        other = "People" if self._shows_bots else "Bots"
        switch = Key("b", other, self._switch, when=self.place.has_bots)
        return [*super().own_keys(), switch, Key("space", None, self._turn_page)]

    def _switch(self) -> None:
        self._shows_bots = not self._shows_bots
        self.moved()

    def moved(self) -> None:
        self._scroll = Scroll()

    def _turn_page(self) -> None:
        end = self._scroll.top + self._scroll.room
        self._scroll.top = end if end < len(self._ranks) else 0

    def paint_place(self, pane: Pane) -> None:
        game, title = self.listing.item, "↑↓ "
        if pane.width >= _WIDE:
            frame, pane, title = pane.part(0, 0, _LIST_WIDTH), pane.part(_LIST_WIDTH, 0), ""
            frame.frame("Games")
            for row, each, chosen in self.listing.rows(frame.part(1, 1, _LIST_WIDTH - 2), frame):
                row.write(1, 0, f" {each.title} ", Ink.CHOSEN if chosen else Ink.TEXT)
        inside = pane.frame(f"{title}{game.title} · {game.length}", title_ink=Ink.GOLD)
        ladder = inside.part(0, paragraph(inside, f"{game.idea}.", Ink.MUTED) + 1)
        self._paint_ranks(ladder.part(0, 0, _WIDEST_BOARD))
        if not self._shows_bots:
            paragraph(ladder.part(0, len(self._ranks) + 2), self.place.advice(game))
        if len(self._ranks) >= ladder.height:
            foot = pane.part(2, pane.height - 1)
            foot.spans(0, 0, (" Space", Ink.GOLD), (" More ", Ink.MUTED))
            foot.on_click("space")

    def _paint_ranks(self, pane: Pane) -> None:
        rows = self._ranks
        pane.write(3, 0, "Bots" if self._shows_bots else "", Ink.MUTED)
        pane.right(0, ("Rating Games", Ink.MUTED))
        for y, index in enumerate(self._scroll.shown(pane.part(0, 1), len(rows)), 1):
            _paint_row(pane.part(0, y), rows[index])


def _paint_row(line: Pane, row: BoardRow) -> None:
    if row.games is None:
        x = line.right(0, (f"{row.rating}{'':6}", Ink.MUTED))
        end = line.write(3, 0, f"{row.name} bot ", Ink.MUTED)
        line.write(end, 0, "─" * (x - end - 1), Ink.FAINT)
        return
    x = line.right(0, (f"{row.rating}", Ink.STRONG), (f"{row.games:>6}", Ink.MUTED))
    name = (fit(row.name, x - 4), Ink.GOLD if row.is_own else Ink.TEXT)
    line.spans(0, 0, (f"{row.place or '':>2} ", Ink.MUTED), name)
