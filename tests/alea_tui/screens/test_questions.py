"""What a page offers, and what it keeps, while a question is open."""

from alea import protocol as p
from tests.alea_tui.monkey import press, settle
from tests.alea_tui.pages import Script, click_on, sees, showing, text_of, walk
from tests.alea_tui.places.scenes import ASKED, at_table
from tests.alea_tui.screens.lobby.scenes import BUSY, WELCOME


async def test_a_click_on_a_list_keeps_what_has_been_typed():
    link = Script(WELCOME, *BUSY)
    async with showing(link) as app:
        await walk(app, ("h", "Who is here"), (["m", "ctrl+u", *"Bru"], "Mute: Bru"))
        await click_on(app, "Marcus")
        press(app, *"tus", "enter")
        await settle(app)
        assert link.sent[-1] == p.Mute("Brutus", True)


async def test_a_verdict_takes_the_place_of_the_answers():
    link = Script(WELCOME, *at_table("dado-romano", "roll 4 4", ASKED))
    async with showing(link) as app:
        await sees(app, "Choose 1 to 2")
        link.put(p.Answered(0, "Cato", False, "Caesar", ""))
        await sees(app, "Continue")
        assert "Pass" not in text_of(app)
