from dataclasses import replace

import pytest

from alea import protocol as p
from alea.games import GAMES
from alea_tui.kit.page import Page
from alea_tui.screens.home import HomePage
from alea_tui.screens.local_game import LocalForm
from alea_tui.screens.past import PastGamesPage
from alea_tui.screens.review import ReviewPage
from alea_tui.screens.rules import RulesPage
from alea_tui.screens.saved import SavedPage
from alea_tui.screens.settings import SettingsPage
from tests.alea_tui.monkey import ANY_KEY, rampage
from tests.alea_tui.pages import assert_painting_changes_nothing, text_of
from tests.alea_tui.screens.lobby.scenes import WIDE_NAME
from tests.alea_tui.screens.scenes import BOTCHED, at_home, botch, leave_behind
from tests.terminal import until

PAGES = {
    "home": None,
    "new game": lambda session: LocalForm(session, ""),
    "settings": SettingsPage,
    "rules": lambda _: RulesPage(GAMES["centurion"], [("r", "Roll")]),
    "saved": SavedPage,
    "past games": PastGamesPage,
    "review": lambda _: ReviewPage(replace(BOTCHED, players=(WIDE_NAME, "[/b]")), 0),
}


@pytest.mark.parametrize("screen", PAGES)
async def test_a_monkey_breaks_nothing(hub, screen, monkeypatch):
    await botch(hub)
    for game in ("lotto", "tributum"):
        await leave_behind(hub, game)

    async def steer():
        if app.state.view:
            app.session.send(p.Leave())
            await until(lambda: not app.state.view and isinstance(app.screen, Page))
        elif isinstance(app.screen, Page):
            assert app.screen.canvas.grid.clipped == [], text_of(app)
            assert_painting_changes_nothing(app.page)
        if len(app.screen_stack) == 2 and PAGES[screen]:
            app.push_screen(PAGES[screen](app.session))

    async with at_home(hub) as app:
        monkeypatch.setattr(HomePage, "close", lambda page: None)
        monkeypatch.setattr(Page.PlainModeWanted, "bubble", False)
        await steer()
        await rampage(app, screen, 300, [*ANY_KEY, *["down", "right"] * 8], steer)
