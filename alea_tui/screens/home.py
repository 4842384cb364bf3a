"""The first screen of local play."""

from collections.abc import Iterator
from functools import partial

from alea.client.counting import ladder_obstacle
from alea.client.phrases import sentence, standing, title
from alea.game import AnyGame
from alea.games import GAMES, new_game
from alea.ladder import is_standard
from alea.protocol import Join, Open, SavedGame
from alea_tui.client.history import unfinished_games
from alea_tui.client.session import News, Session
from alea_tui.games.art import BIG, draw_word
from alea_tui.kit.grid import Pane, fit, span_width, text_width
from alea_tui.kit.keys import Key, key_cap, moving_keys
from alea_tui.kit.layout import paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.missed import show_missed
from alea_tui.screens.saved import SavedPage, outdates_saved_games
from alea_tui.screens.training.banner import Banner

_GAMES = tuple(GAMES.values())
_TITLES = 13


class HomePage(SessionPage):
    heading = "Six Roman dice games"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._games = Listing(_GAMES, on_open=self._play)
        self._saved: list[SavedGame] = []
        self._banner = Banner(self)
        if (last := self.state.settings.last.game) in GAMES:
            self._games.point(list(GAMES).index(last))

    @property
    def corner(self) -> str:
        return f"Salve, {self.state.welcome.name}"

    def on_screen_resume(self) -> None:
        self.work(show_missed, self)
        self.work(self._banner.load)
        self.work(self._load_saved)

    def follow(self, news: News) -> None:
        self._banner.follow(news)
        if outdates_saved_games(news):
            self.work(self._load_saved)

    async def _load_saved(self) -> None:
        self._saved = await unfinished_games(self.session)

    def keys(self) -> list[Key]:
        session, games = self.session, self._games
        return [
            *moving_keys(games.move, len(games)),
            *(Key(str(n + 1), None, partial(games.point, n)) for n in range(len(games))),
            Key("enter space", None, self._play),
            Key("c", None, self._continue),
            *self._banner.keys(),
            Key("n", "New game", self._show_new_game),
            Key("?", "Rules", lambda: self.show_rules(games.item)),
            Key("s", "Saved", lambda: self.open(SavedPage(session)), when=bool(self._saved)),
            Key("t", "Ladder", self._show_ladder),
            Key("g", "Past games", self._show_past_games),
            Key("o", "Settings", self._show_settings),
            Key("q", "Quit", self.close),  # Not Esc: one too many should not quit.
        ]

    def close(self) -> None:
        self.app.exit()

    @property
    def _quick_game(self) -> Open:
        """The game under the cursor, for two, as it was last set up."""
        game, settings = self._games.item, self.state.settings
        return Open(game.name, settings.last.options_for(game), bots=(settings.level,), start=True)

    @property
    def _latest(self) -> SavedGame | None:
        """The game to continue. One that another window has open comes last."""
        return min(self._saved, key=lambda game: game.busy, default=None)

    @property
    def _ladder_obstacle(self) -> str:
        """Empty unless a saved game is all that keeps the quick game off the ladder."""
        request = self._quick_game
        is_usual = is_standard(new_game(request.game, options=request.options))
        return ladder_obstacle(self._saved, request.game) if is_usual else ""

    def _play(self) -> None:
        self.session.sit(self._quick_game)
        self.remember_game(game=self._games.item.name)

    def _continue(self) -> None:
        if self._latest:
            self.session.sit(Join(self._latest.table.code))

    # These are imported late, which keeps the first screen quick.

    def _show_new_game(self) -> None:
        from alea_tui.screens.local_game import LocalForm

        self.open(LocalForm(self.session, self._games.item.name))

    def _show_past_games(self) -> None:
        from alea_tui.screens.past import PastGamesPage

        self.open(PastGamesPage(self.session))

    def _show_settings(self) -> None:
        from alea_tui.screens.settings import SettingsPage

        self.open(SettingsPage(self.session))

    def _show_ladder(self) -> None:
        from alea_tui.screens.lobby.leaderboards import LeaderboardPage

        self.open(LeaderboardPage(self.session, self._games.item.name))

    def paint(self, pane: Pane) -> None:
        wide = pane.width >= 78
        rows = list(_rows(airy=pane.height >= 20))
        games, shortcuts = len(rows) + (2 if wide else 4), 4 if pane.height >= 22 else 2
        top = BIG.height + 2 if pane.height >= games + shortcuts + BIG.height + 2 else 1
        pane = pane.middle(84, top + games + shortcuts)
        if top > 1:
            draw_word(pane, "ALEA", BIG, gap=2)
        self._banner.paint(pane.part(1, top - 1, pane.width - 2, 1))
        frame = pane.part(0, top, height=games)
        inside = frame.frame()
        for line, game, chosen in self._games.rows(inside, frame, rows, title_ink=Ink.MUTED):
            _paint_game(line, game, chosen, wide)
        obstacle = self._ladder_obstacle
        if not wide:
            about = sentence(obstacle or self._games.item.idea)
            paragraph(inside.part(0, len(rows)), about, Ink.MUTED)
        elif obstacle:
            frame.write(2, games - 1, f" Play is {obstacle} ", Ink.MUTED)
        self._paint_shortcuts(pane.part(1, top + games, pane.width - 2))

    def _paint_shortcuts(self, pane: Pane) -> None:
        request = self._quick_game
        game = new_game(request.game, options=request.options)
        against = f"{game.title}, {game.goal}, against the {request.bots[0]} bot"
        if len(against) > pane.width - 13:
            against = f"{game.title} against {request.bots[0]}"
        first, second = (pane.part(0, y, height=1) for y in (0, 1 + (pane.height > 3)))
        _paint_shortcut(first, "enter", "Play", against)
        if saved := self._latest:
            about = "open in another window" if saved.busy else standing(saved)
            _paint_shortcut(second, "c", "Continue", f"{title(saved.table)}: {about}")


def _paint_game(line: Pane, game: type[AnyGame], chosen: bool, wide: bool) -> None:
    name = (f" {game.title:{_TITLES - 1}}", Ink.CHOSEN if chosen else Ink.STRONG)
    x = line.spans(1, 0, (f"{_GAMES.index(game) + 1} ", Ink.GOLD), name) + 1
    end = line.right(0, (game.length, Ink.MUTED))
    if wide:
        line.write(x, 0, fit(game.idea, end - x - 1), Ink.TEXT if chosen else Ink.MUTED)


def _paint_shortcut(line: Pane, key: str, label: str, about: str) -> None:
    cap = key_cap(key, line.grid.ascii)
    x = line.spans(7 - span_width(cap), 0, cap, (f" {label} ", Ink.STRONG))
    about = fit(about, line.width - x)
    line.write(x, 0, about)
    line.part(0, 0, x + text_width(about)).on_click(key)


def _rows(airy: bool) -> Iterator[str | type[AnyGame]]:
    """The games, with a title over each family."""
    family = None
    for game in _GAMES:
        if game.family != family:
            if airy and family is not None:
                yield ""
            yield game.family or "Longer games"
            family = game.family
        yield game
