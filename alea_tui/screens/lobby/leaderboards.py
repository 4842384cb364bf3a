"""The six games, each with its leaderboard, its rules and a way to play it."""

from functools import partial

from alea.games import GAMES
from alea.protocol import AskTop, QuickPlay, Rank, Top
from alea_tui.client.session import Session
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.listing import Listing, Scroll
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage

_WIDE = 48  # room for the list of games
_LIST_WIDTH = 18
_WIDEST_BOARD = 44
_NOBODY = "Nobody is rated yet. Games between people count, when the options are the default ones."


class LeaderboardPage(SessionPage):
    heading = "Games and leaderboards"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._top: Top | None = None
        self._games = Listing(tuple(GAMES.values()), on_move=self._turn_back)
        self._scroll = Scroll()

    @property
    def _ranks(self) -> tuple[Rank, ...]:
        return self._top.boards.get(self._games.item.name, ()) if self._top else ()

    def on_mount(self) -> None:
        self.work(self._load)

    async def _load(self) -> None:
        self._top = await self.session.ask(AskTop(), Top)

    def keys(self) -> list[Key]:
        game = self._games.item
        return [
            *moving_keys(self._games.move, len(GAMES)),
            Key("p", "Play it", partial(self.session.sit, QuickPlay(game.name))),
            Key("? enter", "Rules", partial(self.show_rules, game)),
            Key("space", None, self._turn_page),
            self.back_key,
        ]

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
        board = inside.part(0, paragraph(inside, f"{game.idea}.", Ink.MUTED) + 1)
        if self._ranks:
            self._paint_ranks(board.part(0, 0, _WIDEST_BOARD))
        elif self._top:
            centred(board, _NOBODY)
        if len(self._ranks) >= board.height:
            foot = pane.part(2, pane.height - 1)
            foot.spans(0, 0, (" Space", Ink.GOLD), (" More ", Ink.MUTED))
            foot.on_click("space")

    def _paint_ranks(self, pane: Pane) -> None:
        pane.right(0, ("Rating Games", Ink.MUTED))
        for y, index in enumerate(self._scroll.shown(pane.part(0, 1), len(self._ranks)), 1):
            rank = self._ranks[index]
            ink = Ink.GOLD if rank.name == self.state.welcome.name else Ink.TEXT
            x = pane.right(y, (f"{rank.rating}", Ink.STRONG), (f"{rank.games:>6}", Ink.MUTED))
            pane.spans(0, y, (f"{index + 1:>2} ", Ink.MUTED), (fit(rank.name, x - 4), ink))
