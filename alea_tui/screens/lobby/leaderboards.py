"""The six games, each with its leaderboard, its rules and a way to play it."""

from textual.binding import Binding

from alea.games import GAMES
from alea.protocol import AskTop, Event, QuickPlay, Rank, Top
from alea_tui.kit.grid import Pane, fit, wrap
from alea_tui.kit.layout import centred, clamp, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.screens.lobby.typing_page import TypingPage
from alea_tui.screens.page import moving_keys

_GAMES = tuple(GAMES.values())
_LIST_WIDTH = 18
_WIDEST_BOARD = 44
_NOBODY = "Nobody is rated yet. Games between people count, when the options are the default ones."


class LeaderboardScreen(TypingPage):
    BINDINGS = [
        *moving_keys(len(_GAMES)),
        Binding("p", "quick", "Play it"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("enter", "rules"),
        Binding("space", "turn_page", "More"),
    ]

    def __init__(self, for_rules: bool = False) -> None:
        super().__init__()
        self._top: Top | None = None
        self._cursor = 0
        self._shown = range(0)
        self._has_pages = False
        if for_rules:
            self.note = ("Pick a game and press Enter for its rules.", Ink.GOLD)

    @property
    def heading(self) -> str:
        return "Games and leaderboards"

    @property
    def _ranks(self) -> tuple[Rank, ...]:
        return self._top.boards.get(_GAMES[self._cursor].name, ()) if self._top else ()

    def on_mount(self) -> None:
        self.alea.link.send(AskTop())

    def hear(self, event: Event) -> None:
        if isinstance(event, Top):
            self._top = event
        super().hear(event)

    def move(self, rows: int) -> None:
        self._cursor, self._shown = clamp(self._cursor + rows, len(_GAMES)), range(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn_page" or self._has_pages

    def action_turn_page(self) -> None:
        start = self._shown.stop if self._shown.stop < len(self._ranks) else 0
        self._shown = range(start, start)

    def action_quick(self) -> None:
        self.alea.sit(QuickPlay(_GAMES[self._cursor].name))

    def action_rules(self) -> None:
        self.alea.show_rules(_GAMES[self._cursor])

    def paint_body(self, pane: Pane) -> None:
        games = pane.part(0, 0, _LIST_WIDTH)
        games.frame("Games")
        for index, game in enumerate(_GAMES):
            row, chosen = games.part(1, 1 + index, _LIST_WIDTH - 2, 1), index == self._cursor
            row.on_click(f"move({index - self._cursor})")
            name = (f" {game.title} ", Ink.CHOSEN if chosen else Ink.TEXT)
            row.spans(0, 0, ("▸" if chosen else " ", Ink.GOLD), name)
        game = _GAMES[self._cursor]
        inside = pane.part(_LIST_WIDTH, 0).frame(
            f"{game.title} · {game.length}", title_ink=Ink.GOLD
        )
        paragraph(inside, f"{game.idea}.", Ink.MUTED)
        board = inside.part(0, len(wrap(f"{game.idea}.", inside.width)) + 1)
        if self._has_pages != (len(self._ranks) >= board.height):
            self._has_pages, self._shown = not self._has_pages, range(0)
            self.redraw()  # The keys were drawn before this was known.
        if self._ranks:
            self._paint_ranks(board.part(0, 0, _WIDEST_BOARD))
        elif self._top:
            centred(board, _NOBODY)

    def _paint_ranks(self, pane: Pane) -> None:
        pane.right(0, ("Rating Games", Ink.MUTED))
        self._shown = range(len(self._ranks))[self._shown.start :][: pane.height - 1]
        for y, index in enumerate(self._shown, 1):
            rank = self._ranks[index]
            ink = Ink.GOLD if rank.name == self.alea.welcome.name else Ink.TEXT
            x = pane.right(y, (f"{rank.rating}", Ink.STRONG), (f"{rank.games:>6}", Ink.MUTED))
            pane.spans(0, y, (f"{index + 1:>2} ", Ink.MUTED), (fit(rank.name, x - 4), ink))
