"""The Textual app: it shows a page for each of the navigator's places, and passes on the news."""

from collections.abc import Sequence
from contextvars import copy_context
from time import monotonic
from typing import Any

from textual import events
from textual.driver import Driver

from alea.protocol import Request
from alea_tui.client.session import News, Session, SettingsChanged
from alea_tui.kit.canvas import CanvasApp, Look
from alea_tui.kit.internals import BareScreen
from alea_tui.kit.terminal import Terminal
from alea_tui.kit.theme import theme_name
from alea_tui.places.actions import Confirm, Quit, RingBell, Shown
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.places.shortcuts import quit_safely
from alea_tui.screens.page import AnyPage, PlacePage
from alea_tui.screens.registry import page_for

_QUITTING_KEYS = ("ctrl+c", "ctrl+q")
_SECONDS_TO_CONFIRM = 10
_css_variables: dict[str, str] = {}


class AleaApp(CanvasApp):
    """Its return value is the reason of the hub's Goodbye, if that ended it."""

    TITLE = "Alea"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        session: Session,
        *,
        terminal: Terminal,
        opening: Request | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """It starts the session if need be, and begins with `opening`. It never stops it."""
        super().__init__(driver_class=driver_class)
        self.session, self.state, self.terminal = session, session.state, terminal
        self.navigator = Navigator(session, self, opening)
        self.wants_plain = False  # The player has ended the app to go on in plain mode.
        self._pages: list[AnyPage] = []  # one for each of the navigator's places
        self._early_complaint = ""
        self._warning_ends = 0.0  # that to quit may cost a rated game
        self._choose_look()

    def _choose_look(self) -> None:
        settings, terminal = self.state.settings, self.terminal
        theme = theme_name(settings.theme, terminal)
        self.look = Look(theme, terminal.colours, settings.ascii or terminal.ascii)

    @property
    def page(self) -> AnyPage | None:
        """Returns the one on show."""
        top = self.screen_stack[-1] if self.screen_stack else None
        return top if isinstance(top, PlacePage) else None

    @property
    def is_typing(self) -> bool:
        return self.page is not None and self.page.is_typing

    @property
    def is_at_table(self) -> bool:
        return self.state.view is not None

    def complain(self, text: str) -> None:
        """Shows an error on the page on show, or else on the first that comes."""
        if self.page:
            self.page.complain(text)
        else:
            self._early_complaint = text

    def on_mount(self) -> None:
        self._textual_context = copy_context()
        self.session.listeners.append(self._listen)
        self.navigator.start()
        self.run_worker(self._exit_at_goodbye())

    def on_unmount(self) -> None:
        if self._listen in self.session.listeners:
            self.session.listeners.remove(self._listen)
        self.navigator.stop()
        self._pages.clear()

    async def _exit_at_goodbye(self) -> None:
        self.exit(await self.session.ended())

    def _quit_safely(self) -> None:
        effect = quit_safely(self.state)
        if isinstance(effect, Confirm) and monotonic() > self._warning_ends:
            self._warning_ends = monotonic() + _SECONDS_TO_CONFIRM
            self.complain(f"{effect.warning} Ctrl+C again quits.")
        else:
            self.exit()

    def on_page_plain_mode_wanted(self) -> None:
        self.wants_plain = True
        self.exit()

    def _listen(self, news: News) -> None:
        """The session's task may be older than the app, which Textual finds by its context."""
        if self.return_code is None:
            self._textual_context.copy().run(self._follow, news)

    def _follow(self, news: News) -> None:
        if isinstance(news, SettingsChanged):
            self._choose_look()
        self.navigator.follow(news)
        for page in self._pages:
            page.follow(news)
            page.catch_up()
        if self._pages:
            self._pages[-1].show_news(news)

    # What the navigator asks of its display

    def show(self, places: Sequence[Place]) -> None:
        earlier = self.page
        while self._pages and self._pages[-1].place not in places:
            self._pages.pop()
            self.pop_screen()
        if len(self._pages) < len(places):
            page = page_for(self.navigator, places[-1])
            self._pages.append(page)
            self.push_screen(page)
            if earlier:
                page.come_after(earlier)
            if self._early_complaint:
                page.complain(self._early_complaint)
                self._early_complaint = ""

    def show_changes(self) -> None:
        for page in self._pages:
            page.catch_up()
        if self._pages:
            self._pages[-1].redraw()

    def present(self, place: Place, effect: Shown) -> None:
        match effect:
            case Quit():
                self.exit()
            case RingBell():
                self.bell()
            case _:
                next(page for page in self._pages if page.place is place).present(effect)

    def fail(self, error: BaseException) -> None:
        def raise_it() -> None:
            raise error

        self.call_later(raise_it)  # Textual ends the app after a fault in one of its own calls.

    # Where Textual's own ways do not suit

    async def on_event(self, event: events.Event) -> None:
        """Hands keys and pastes straight to the page. Textual's route costs more than most keys."""
        match event:
            case events.Key() if event.key in _QUITTING_KEYS:
                self._quit_safely()
            case events.Key() if page := self.page:
                page.press_key(event)
            case events.Paste() if page := self.page:
                page.press("paste", event.text)
            case _:
                await super().on_event(event)

    def get_default_screen(self) -> BareScreen:
        return BareScreen()

    def get_css_variables(self) -> dict[str, str]:
        """They are slow to work out, and the same for every app."""
        if not _css_variables:
            _css_variables.update(super().get_css_variables())
        return _css_variables

    def notify(self, message: str, **how: Any) -> None:
        """Textual's own hints too are a page's note, and never markup."""
        if self.page:
            self.page.tell(message)

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Nothing in Alea is a link, and over SSH the browser would be the host's."""
