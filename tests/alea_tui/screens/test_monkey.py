from dataclasses import replace

import pytest

from alea import protocol as p
from alea.games import GAMES
from alea_tui.kit.page import Page
from alea_tui.places.actions import GoTo
from alea_tui.places.games import PastPlace, SavedPlace
from alea_tui.places.new_game.local_form import LocalForm
from alea_tui.places.review import ReviewPlace
from alea_tui.places.rules import RulesPlace
from alea_tui.places.settings import SettingsPlace
from tests.alea_tui.monkey import ANY_KEY, rampage
from tests.alea_tui.pages import assert_painting_changes_nothing, text_of
from tests.alea_tui.screens.lobby.scenes import WIDE_NAME
from tests.alea_tui.screens.scenes import BOTCHED, at_home, botch, leave_behind
from tests.terminal import until

PAGES = {
    "home": None,
    "new game": GoTo(LocalForm),
    "settings": GoTo(SettingsPlace),
    "rules": GoTo(RulesPlace, GAMES["centurion"]),
    "saved": GoTo(SavedPlace),
    "past games": GoTo(PastPlace),
    "review": GoTo(ReviewPlace, replace(BOTCHED, players=(WIDE_NAME, "[/b]")), (0,)),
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
            app.page.do(PAGES[screen])

    async with at_home(hub) as app:
        monkeypatch.setattr(app, "exit", lambda *reason: None)
        monkeypatch.setattr(Page.PlainModeWanted, "bubble", False)
        await steer()
        await rampage(app, screen, 300, [*ANY_KEY, *["down", "right"] * 8], steer)
        monkeypatch.undo()
