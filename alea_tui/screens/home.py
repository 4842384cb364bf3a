"""The first screen of local play."""

from collections.abc import Iterator

from textual.binding import Binding

from alea.client.phrases import standing, title
from alea.game import AnyGame
from alea.games import GAMES, new_game
from alea.protocol import AskGames, Event, Games, Join, Open, Refused, SavedGame
from alea_tui.games.art import BIG, draw_word
from alea_tui.kit.grid import Pane, fit, span_width, text_width
from alea_tui.kit.layout import clamp, key_cap, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.screens.page import Page, moving_keys
from alea_tui.screens.saved import SavedScreen

FIRST_BOT = "easy"

_GAMES = tuple(GAMES.values())
_TITLES = 13


class HomeScreen(Page):
    heading = "Six Roman dice games"
    BINDINGS = [
        *moving_keys(len(_GAMES)),
        *(Binding(str(n + 1), f"point({n})") for n in range(len(_GAMES))),
        Binding("enter,space", "play"),
        Binding("c", "continue"),
        Binding("n", "new_game", "New game"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("s", "saved", "Saved"),
        Binding("g", "past_games", "Past games"),
        Binding("o", "settings", "Settings"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._cursor = 0
        self._saved: tuple[SavedGame, ...] = ()

    @property
    def aside(self) -> str:
        return f"Salve, {self.alea.welcome.name}"

    def on_mount(self) -> None:
        names = list(GAMES)
        if (last := self.alea.settings.last.game) in names:
            self._cursor = names.index(last)

    def on_screen_resume(self) -> None:
        self.alea.link.send(AskGames(finished=False))

    def hear(self, event: Event) -> None:
        super().hear(event)
        if isinstance(event, Games) and not event.finished and not event.skip:
            self._saved = event.games
        elif isinstance(event, Refused) and event.code in ("busy", "no_table"):
            self.alea.link.send(AskGames(finished=False))  # Another window has been at work.
        self.redraw()

    @property
    def quick_game(self) -> Open:
        """The game under the cursor, for two, as it was last set up."""
        game, settings = _GAMES[self._cursor], self.alea.settings
        bot = settings.last.level if settings.has_played else FIRST_BOT
        return Open(game.name, settings.last.options_for(game), bots=(bot,), start=True)

    def move(self, rows: int) -> None:
        self._cursor = clamp(self._cursor + rows, len(_GAMES))

    def action_point(self, index: int) -> None:
        self.action_move(index - self._cursor)

    def action_choose(self, index: int) -> None:
        """A click points at a game, and a second one plays it."""
        if index == self._cursor:
            self.action_play()
        self.action_point(index)

    def action_play(self) -> None:
        request = self.quick_game
        self.alea.sit(request)
        self.alea.remember_game(game=request.game)

    @property
    def _latest(self) -> SavedGame | None:
        """The game to continue. One that another window has open comes last."""
        return min(self._saved, key=lambda game: game.busy, default=None)

    def action_continue(self) -> None:
        if self._latest:
            self.alea.sit(Join(self._latest.table.code))

    def action_saved(self) -> None:
        self.app.push_screen(SavedScreen())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":  # An Esc too many should not quit.
            return False
        return action != "saved" or bool(self._saved)

    def action_new_game(self) -> None:
        self.alea.show_new_game(_GAMES[self._cursor].name)

    def action_past_games(self) -> None:
        self.alea.show_past_games()

    def action_settings(self) -> None:
        self.alea.show_settings()

    def action_rules(self) -> None:
        self.alea.show_rules(_GAMES[self._cursor])

    def paint(self, pane: Pane) -> None:
        wide = pane.width >= 78
        rows = list(_rows(airy=pane.height >= 20))
        games, offers = len(rows) + (2 if wide else 4), 4 if pane.height >= 22 else 2
        logo = BIG.height + 2 if pane.height >= games + offers + BIG.height + 2 else 0
        pane = pane.middle(84, logo + games + offers)
        if logo:
            draw_word(pane.part(0, 1), "ALEA", BIG, gap=2)
        inside = pane.part(0, logo, height=games).frame()
        for y, row in enumerate(rows):
            if isinstance(row, str):
                inside.write(0, y, row, Ink.MUTED)
            else:
                self._paint_game(inside.part(0, y, height=1), row, wide)
        if not wide:
            paragraph(inside.part(0, len(rows)), f"{_GAMES[self._cursor].idea}.", Ink.MUTED)
        self._paint_offers(pane.part(1, logo + games, pane.width - 2))

    def _paint_game(self, line: Pane, game: type[AnyGame], wide: bool) -> None:
        index = _GAMES.index(game)
        chosen = index == self._cursor
        line.on_click(f"choose({index})")
        marker = "▸" if chosen else " "
        name = (f" {game.title:{_TITLES - 1}}", Ink.CHOSEN if chosen else Ink.STRONG)
        x = line.spans(0, 0, (f"{marker}{index + 1} ", Ink.GOLD), name) + 1
        end = line.right(0, (game.length, Ink.MUTED))
        if wide:
            line.write(x, 0, fit(game.idea, end - x - 1), Ink.TEXT if chosen else Ink.MUTED)

    def _paint_offers(self, pane: Pane) -> None:
        request = self.quick_game
        game = new_game(request.game, options=request.options)
        against = f"{game.title}, {game.goal}, against the {request.bots[0]} bot"
        if len(against) > pane.width - 13:
            against = f"{game.title} against {request.bots[0]}"
        first, second = (pane.part(0, y, height=1) for y in (0, 1 + (pane.height > 3)))
        _paint_offer(first, "enter", "Play", against, "play")
        if saved := self._latest:
            about = "open in another window" if saved.busy else standing(saved)
            _paint_offer(second, "c", "Continue", f"{title(saved.table)}: {about}", "continue")


def _paint_offer(line: Pane, key: str, label: str, about: str, action: str) -> None:
    cap = key_cap(key, line.grid.ascii)
    x = line.spans(7 - span_width(cap), 0, cap, (f" {label} ", Ink.STRONG))
    about = fit(about, line.width - x)
    line.write(x, 0, about)
    line.part(0, 0, x + text_width(about)).on_click(action)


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
