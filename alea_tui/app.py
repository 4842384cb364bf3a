"""The Textual app: it listens to the hub, and shows the screen that the state calls for."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from time import monotonic
from typing import Any

import msgspec
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter

from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.game import AnyGame
from alea.protocol import (
    VERSION,
    Ended,
    Event,
    Goodbye,
    Hello,
    Left,
    Link,
    Lobby,
    Mute,
    Refused,
    Remember,
    Rename,
    Request,
    Say,
    Seated,
    SetPace,
    Welcome,
)
from alea.records import Record
from alea_tui.kit.filters import line_filters
from alea_tui.kit.internals import QuietApp
from alea_tui.kit.terminal import Terminal
from alea_tui.kit.theme import THEMES, theme_name
from alea_tui.screens.base import AleaScreen

# A screen's module is imported when it is first shown, which keeps the start quick.
_SCREENS = {
    "home": "screens.home:HomeScreen",
    "lobby": "screens.lobby:LobbyScreen",
    "waiting": "screens.lobby:WaitingScreen",
    "table": "screens.table:TableScreen",
    "new game": "screens.local_game:LocalForm",
    "new table": "screens.lobby.new_table:ServerForm",
    "settings": "screens.settings:SettingsScreen",
    "rules": "screens.rules:RulesScreen",
    "past games": "screens.past:PastGamesScreen",
    "review": "screens.review:ReviewScreen",
}


class AleaApp(QuietApp[str]):
    """Its return value is the reason of the hub's Goodbye, if that ended it."""

    TITLE = "Alea"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", "Quit", show=False, priority=True)]

    def __init__(
        self,
        link: Link,
        *,
        terminal: Terminal,
        settings: Settings | None = None,
        save_settings: Callable[[Settings], None] | None = None,
        opening: Sequence[Request] = (),
        driver_class: type[Driver] | None = None,
    ) -> None:
        """With no `settings`, the hub keeps them. `opening` is sent straight after Hello."""
        super().__init__(driver_class=driver_class)
        self.link = link
        self.terminal = terminal
        self.settings = settings or Settings()
        self.welcome = Welcome(VERSION, "")
        self.lobby: Lobby | None = None
        self.sitting: TableView | None = None
        self.shed_animation = False  # set by a busy server
        self.accuracies: dict[str, float | None] = {}  # of past games, by their codes
        self.wants_plain = False  # the player has ended the app to go on in plain mode
        self._hub_keeps_settings = settings is None
        self._save_settings = save_settings
        self._opening = tuple(opening)
        self._place = ("", "")
        self._sitting_down = False
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = theme_name(self.settings.theme, terminal)

    def on_mount(self) -> None:
        for request in (Hello(VERSION), *self._opening):
            self.link.send(request)
        self.run_worker(self._listen())

    async def _listen(self) -> None:
        while not isinstance(event := await self.link.receive(), Goodbye):
            await self._take(event)
        self.exit(event.reason)

    async def _take(self, event: Event) -> None:
        sitting = self.sitting
        match event:
            case Welcome():
                if self.welcome.name:  # A private code leads to an account, and may bring no seat.
                    self._opening = ()
                self.welcome = event
                if self._hub_keeps_settings and event.settings:
                    self._adopt(Settings.recalled(event.settings))
            case Lobby():
                self.lobby = event
            case Seated():
                sitting = TableView(event, monotonic())
                if event.mine:
                    self.link.send(SetPace(self.settings.pace))
            case Left():
                sitting = None
        if self.sitting:
            self.sitting.follow(event, monotonic())
            if isinstance(event, Ended | Left) and self.sitting.mine:
                self.change_settings(has_played=True)
        if isinstance(event, Seated | Refused):
            self._opening, self._sitting_down = (), False
        if not self._opening:
            await self._go(sitting)
        for screen in self._own_screens():
            if screen.is_mounted:
                screen.hear(event)
            else:
                screen.call_later(screen.hear, event)

    async def _go(self, sitting: TableView | None) -> None:
        """A table's screen never sees another table's sitting, nor none."""
        if sitting is None:
            place = ("home" if self.welcome.local else "lobby", "")
        else:
            place = ("waiting" if sitting.table.status == "open" else "table", sitting.table.code)
        if place == self._place:
            self.sitting = sitting
            return
        self._place = place
        with self.batch_update():
            while len(self.screen_stack) > 1:
                await self.pop_screen()
            self.sitting = sitting
            await self.push_screen(_screen(place[0])())

    def _own_screens(self) -> list[AleaScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, AleaScreen)]

    # What screens ask for

    @property
    def animates(self) -> bool:
        return self.settings.animation and not self.shed_animation

    def tell(self, text: str, *, error: bool = False) -> None:
        """A passing note, which may hold users' text."""
        self.notify(text, severity="error" if error else "information")

    def sit(self, request: Request) -> None:
        """Asks for a seat, unless a key pressed twice has just done so."""
        if not self._sitting_down:
            self._sitting_down = True
            self.link.send(request)

    def say(self, text: str) -> None:
        """A line of chat, unless it is /mute NAME or /unmute NAME."""
        word, _, name = text.partition(" ")
        if word.lower() in ("/mute", "/unmute"):
            self.link.send(Mute(name.strip(), on=word.lower() == "/mute"))
        else:
            self.link.send(Say(text))

    def rename(self, name: str) -> None:
        """For local play, where the name is a setting."""
        self.link.send(Rename(name))
        self.change_settings(name=name)

    def remember_game(self, **choices: Any) -> None:
        self.change_settings(last=msgspec.structs.replace(self.settings.last, **choices))

    def change_settings(self, **changes: Any) -> None:
        settings = msgspec.structs.replace(self.settings, **changes)
        if settings == self.settings:
            return
        self._adopt(settings)
        if self._hub_keeps_settings:
            self.link.send(Remember(settings.as_dict()))
        elif self._save_settings:
            self._save_settings(settings)

    def _adopt(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        if settings.pace != before.pace and self.sitting and self.sitting.mine:
            self.link.send(SetPace(settings.pace))
        self.theme = theme_name(settings.theme, self.terminal)
        if settings.ascii != before.ascii:
            self.refresh_css(animate=False)
        for screen in self._own_screens():
            screen.settings_changed()

    def show_rules(
        self, game: AnyGame | type[AnyGame], keys: Sequence[tuple[str, str]] = ()
    ) -> None:
        self._show("rules", game if isinstance(game, type) else type(game), keys)

    def show_review(self, record: Record, seat: int | None) -> None:
        self._show("review", record, seat)

    def show_settings(self) -> None:
        self._show("settings", self.settings, self.welcome.name if self.welcome.local else None)

    def show_new_game(self, game_name: str = "") -> None:
        if self.welcome.local:
            self._show("new game", game_name, self.settings.last, self.welcome.name)
        else:
            self._show("new table", game_name, self.settings.last, self.welcome.packs)

    def show_past_games(self) -> None:
        self._show("past games")

    def _show(self, name: str, *arguments: Any) -> None:
        kind = _screen(name)
        if not isinstance(self.screen, kind):
            self.push_screen(kind(*arguments))

    # Where Textual's own ways do not suit

    def get_line_filters(self) -> Sequence[LineFilter]:
        return line_filters(super().get_line_filters(), self.terminal, self.settings.ascii)

    def notify(self, message: str, **how: Any) -> None:
        how["markup"] = False
        super().notify(message, **how)

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Nothing in Alea is a link, and over SSH the browser would be the host's."""


def _screen(name: str) -> type[AleaScreen]:
    kind: type[AleaScreen] = resolve_name(f"alea_tui.{_SCREENS[name]}")
    return kind
