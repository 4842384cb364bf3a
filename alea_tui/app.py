"""The Textual app: it shows the page that a session's state calls for, and passes on its news."""

from collections.abc import Callable
from contextvars import copy_context
from time import monotonic
from typing import Any

from textual.binding import Binding
from textual.driver import Driver

from alea.client.giving_up import DROP_WARNING
from alea.client.table_view import TableView
from alea.ladder import level_at
from alea.protocol import Ended, Left, Refused, Request, Teaching
from alea.protocol.training import TRAINING_OPENINGS
from alea_tui.client.session import News, Session, SettingsChanged
from alea_tui.kit.canvas import CanvasApp, Look
from alea_tui.kit.internals import BareScreen
from alea_tui.kit.page import Page
from alea_tui.kit.terminal import Terminal
from alea_tui.kit.theme import theme_name
from alea_tui.screens.base import SessionPage
from alea_tui.screens.training.banner import training_page

_SECONDS_TO_CONFIRM = 10
_css_variables: dict[str, str] = {}


class AleaApp(CanvasApp):
    """Its return value is the reason of the hub's Goodbye, if that ended it."""

    TITLE = "Alea"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", "Quit", show=False, priority=True)]  # noqa: RUF012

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
        self.shed_animation = False  # set by a busy server
        self.wants_plain = False  # the player has ended the app to go on in plain mode
        self.follow_link: Callable[[str], None] = lambda path: None  # set by a browser's host
        self._opening = opening
        # The table, whether it is yet to start, and the code of the class.
        self._place: tuple[TableView | None, bool, str] | None = None
        self._early_complaint = ""
        self._warning_ends = 0.0  # that to quit may cost a rated game
        self._choose_look()

    def _choose_look(self) -> None:
        settings, terminal = self.state.settings, self.terminal
        theme = theme_name(settings.theme, terminal)
        self.look = Look(theme, terminal.colours, settings.ascii or terminal.ascii)

    @property
    def page(self) -> Page | None:
        """The one on show."""
        top = self.screen_stack[-1] if self.screen_stack else None
        return top if isinstance(top, Page) else None

    @property
    def is_typing(self) -> bool:
        return self.page is not None and self.page.is_typing

    @property
    def is_at_table(self) -> bool:
        return self.state.view is not None

    def complain(self, text: str) -> None:
        """On the page on show, or else on the first."""
        if self.page:
            self.page.complain(text)
        else:
            self._early_complaint = text

    def on_mount(self) -> None:
        self._textual_context = copy_context()
        self.session.listeners.append(self._listen)
        self.session.start()
        if self._opening and not isinstance(self._opening, TRAINING_OPENINGS):
            self.session.sit(self._opening)
        self._show_place()
        self.run_worker(self._exit_at_goodbye())

    def on_unmount(self) -> None:
        if self._listen in self.session.listeners:
            self.session.listeners.remove(self._listen)

    async def _exit_at_goodbye(self) -> None:
        self.exit(await self.session.ended())

    async def action_quit(self) -> None:
        view = self.state.view
        if view and view.leaving_forfeits and monotonic() > self._warning_ends:
            self._warning_ends = monotonic() + _SECONDS_TO_CONFIRM
            self.complain(f"{DROP_WARNING} Ctrl+C again quits.")
        else:
            self.exit()

    def on_page_plain_mode_wanted(self) -> None:
        self.wants_plain = True
        self.exit()

    def on_page_link_wanted(self, wish: Page.LinkWanted) -> None:
        self.follow_link(wish.path)

    def _listen(self, news: News) -> None:
        """The session's task may be older than the app, which Textual finds by its context."""
        if self.return_code is None:
            self._textual_context.copy().run(self._follow, news)

    def _follow(self, news: News) -> None:
        view = self._place[0] if self._place else None
        if isinstance(news, Ended | Left) and view and view.mine:
            settings = self.state.settings
            if not settings.has_played and level_at(view.table) == settings.level:
                self.session.remember_level(settings.level)
            self.session.change_settings(has_played=True)
        if isinstance(news, SettingsChanged):
            self._choose_look()
        self._show_place()
        if isinstance(news, Refused):
            self.complain(news.reason)
        for page in self.screen_stack:
            if isinstance(page, SessionPage):
                page.follow(news)
        if self.page:
            self.page.redraw()

    def _show_place(self) -> None:
        view, classroom = self.state.view, self.state.classroom
        is_waiting = view is not None and view.table.status == "open"
        place = view, is_waiting, classroom.code if classroom else ""
        is_arriving = self._place is None and self.session.awaits_seat
        if place == self._place or is_arriving or not self.state.welcome.name:
            return
        self._place, earlier = place, self.page
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(page := self._page_for(view, is_waiting))
        # A game may start in the middle of a word, whose other letters must not be moves.
        draft = earlier.chat_draft if view and isinstance(earlier, SessionPage) else None
        if draft is not None and isinstance(page, SessionPage):
            page.chat(draft)
        if isinstance(self._opening, TRAINING_OPENINGS):
            self.push_screen(page := training_page(self.session, self._opening, at_once=True))
            self._opening = None
        if self._early_complaint:
            page.complain(self._early_complaint)
            self._early_complaint = ""

    def _page_for(self, view: TableView | None, is_waiting: bool) -> Page:
        """Each is imported when it is first shown, which keeps the start quick."""
        if view and not is_waiting:
            from alea_tui.screens.table import TablePage

            return TablePage(self.session, view, lambda: not self.shed_animation)
        if isinstance(classroom := self.state.classroom, Teaching):
            from alea_tui.screens.classroom.teacher import TeacherPage

            return TeacherPage(self.session, classroom)
        if classroom:
            from alea_tui.screens.classroom.pupil import PupilPage

            return PupilPage(self.session, classroom)
        if view or not self.state.welcome.local:
            from alea_tui.screens.lobby import LobbyPage, WaitingPage

            return WaitingPage(self.session, view) if view else LobbyPage(self.session)
        from alea_tui.screens.home import HomePage

        return HomePage(self.session)

    # Where Textual's own ways do not suit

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
