"""The six games, each with its ladder, its rules and a way to play it."""

from functools import partial

from alea.client.ladder import BoardRow, board
from alea.games import GAMES
from alea.ladder import usual_options
from alea.protocol import AskTop, Open, QuickPlay, Top
from alea_tui.client.session import Session
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.layout import paragraph
from alea_tui.kit.listing import Listing, Scroll
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage

_WIDE = 48  # room for the list of games
_LIST_WIDTH = 18
_WIDEST_BOARD = 44
_UNRATED = "Finish a game with no hint to be rated."


class LeaderboardPage(SessionPage):
    heading = "Games and leaderboards"

    def __init__(self, session: Session, game: str = "") -> None:
        super().__init__(session)
        self._top: Top | None = None
        self._games = Listing(tuple(GAMES.values()), on_move=self._turn_back)
        self._scroll = Scroll()
        self._shows_bots = False
        self._games.point(list(GAMES).index(game) if game else 0)

    @property
    def _ranks(self) -> list[BoardRow]:
        return board(self._top, self._games.item.name, self._shows_bots) if self._top else []

    def on_mount(self) -> None:
        self.work(self._load)

    async def _load(self) -> None:
        self._top = await self.session.ask(AskTop(), Top)

    def keys(self) -> list[Key]:
        game, has_bots = self._games.item, bool(self._top and any(self._top.bots.values()))
        return [
            *moving_keys(self._games.move, len(GAMES)),
            Key("p", "Play it", self._play),
            Key("b", "People" if self._shows_bots else "Bots", self._switch, when=has_bots),
            Key("? enter", "Rules", partial(self.show_rules, game)),
            Key("space", None, self._turn_page),
            self.back_key,
        ]

    def _play(self) -> None:
        game, level = self._games.item, self.state.settings.level
        alone = Open(game.name, usual_options(game), bots=(level,), start=True)
        self.session.sit(alone if self.state.welcome.local else QuickPlay(game.name))

    def _switch(self) -> None:
        self._shows_bots = not self._shows_bots
        self._turn_back()

    def _turn_back(self) -> None:
        self._scroll = Scroll()

    def _turn_page(self) -> None:
        end = self._scroll.top + self._scroll.room
        self._scroll.top = end if end < len(self._ranks) else 0

    def paint(self, pane: Pane) -> None:
        game, title = self._games.item, "↑↓ "
        if pane.width >= _WIDE:
            frame, pane, title = pane.part(0, 0, _LIST_WIDTH), pane.part(_LIST_WIDTH, 0), ""
            frame.frame("Games")
            for row, each, chosen in self._games.rows(frame.part(1, 1, _LIST_WIDTH - 2), frame):
                row.write(1, 0, f" {each.title} ", Ink.CHOSEN if chosen else Ink.TEXT)
        inside = pane.frame(f"{title}{game.title} · {game.length}", title_ink=Ink.GOLD)
        ladder = inside.part(0, paragraph(inside, f"{game.idea}.", Ink.MUTED) + 1)
        self._paint_ranks(ladder.part(0, 0, _WIDEST_BOARD))
        if self._top and game.name not in self._top.own and not self._shows_bots:
            paragraph(ladder.part(0, len(self._ranks) + 2), _UNRATED)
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
