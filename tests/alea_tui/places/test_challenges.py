"""A challenge from one front end to another, and what must never accept one."""

import re

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea_server.port import Visitor
from alea_tui.places.addresses import is_address
from tests.alea_tui.monkey import press
from tests.alea_tui.pages import sees, showing, text_of, walk
from tests.alea_tui.places.in_a_browser import in_a_browser
from tests.alea_tui.places.scenes import BROWSER, CHALLENGED, Scene, at_table
from tests.alea_tui.places.test_front_ends_agree import SETTINGS, come_to_rest, on_the_screens
from tests.alea_tui.plain.consoles import Pipe, talk, visit
from tests.alea_tui.screens.lobby.scenes import BUSY
from tests.server.harness import arrive, server_hub

NEWS = replace(CHALLENGED, news=("Marcus challenges you to Lotto, live.",))


async def test_the_screens_challenge_by_name_and_plain_mode_answers(tmp_path):
    async with (
        server_hub(tmp_path) as hub,
        visit(hub, "Marcus") as marcus,
        showing(hub.connect(Visitor("Livia", "key"))) as app,
    ):
        await walk(
            app,
            ([*"fmarcus", "enter"], "You have not played Marcus yet."),
            ("c", "Challenge Marcus"),
            (["enter"], "Withdraw"),
        )
        await marcus.expect("Type accept Livia, or decline Livia.")
        marcus.lines.put_nowait("decline")
        await sees(app, "Marcus has declined your challenge")
        await walk(app, ("c", "Challenge Marcus"), (["enter"], "Withdraw"))
        await marcus.expect("Type accept Livia")
        await marcus.type("accept livia", "You are at table")
        await sees(app, "Your challenge to Marcus is accepted.")
        assert app.state.view.mine == (1,)


async def test_plain_mode_tells_a_newcomer_the_terms_of_a_challenge(tmp_path):
    async with server_hub(tmp_path) as hub:
        (await arrive(hub, "Marcus", key="key")).link.close()
        async with visit(hub, "Livia") as livia:
            await livia.type("challenge marcus lotto clock=1day first_to=2", "have challenged")
        async with visit(hub, "Marcus", key="key") as marcus:
            await marcus.type("tables", "No public tables.")
            assert re.search(r"Livia challenges .*Lotto.*match to 2 wins.* accept", marcus.text)


async def test_a_player_has_only_the_fitting_one_of_mute_and_unmute(tmp_path):
    async with server_hub(tmp_path) as hub:
        await arrive(hub, "Marcus")
        async with showing(hub.connect(Visitor("Livia", "key"))) as app:
            await walk(app, ([*"fMarcus", "enter"], "m Mute"))
            assert "Unmute" not in text_of(app)
            await walk(app, ("m", "u Unmute"))
            assert "m Mute" not in text_of(app)


async def test_no_key_meant_for_something_else_accepts():
    async with on_the_screens(Scene((BROWSER, *BUSY))) as app:
        app.link.put(NEWS)
        await sees(app, NEWS.news[0])
        press(app, "y", "enter")
        await come_to_rest(app)
        assert not app.link.orders
        press(app, "v")
        await come_to_rest(app)
        assert app.link.orders == [p.AcceptChallenge(1)]


async def test_somebody_at_a_table_is_told_where_to_answer():
    async with on_the_screens(Scene((BROWSER, *at_table("centurion")))) as app:
        app.link.put(NEWS)
        await sees(app, "Answer in the lobby.")


async def test_a_players_address_leads_to_them():
    assert is_address("/player/Žofie")
    async with in_a_browser((BROWSER, *BUSY), SETTINGS, "/player/%C5%BDofie") as end:
        assert p.AskPlayer("Žofie") in [p.AskPlayer(getattr(r, "name", "")) for r in end.link.sent]
        assert set(end.controls) == {"challenge", "mute"}


async def test_a_challenge_is_first_on_the_front_page():
    async with in_a_browser((CHALLENGED, BROWSER, *BUSY), SETTINGS) as end:
        main = end.parts["main"]
        assert main.index("action:accept") < main.index("action:decline") < main.index("Quick play")


@pytest.mark.parametrize(
    ("is_here", "lines", "answer"),
    [
        (True, ["challenge cato lotto", "1"], "You have challenged cato to Lotto"),
        (True, ["challenge cato", "2"], "The game begins: Anna and cato (bot)."),
        (False, ["challenge cato"], "To challenge the person, type player cato."),
        (False, ["challenge cato tributum"], "You have challenged cato to Tributum"),
        (False, ["challenge cato lotto clock=1day"], "You have challenged cato to Lotto"),
    ],
)
async def test_a_person_is_not_mistaken_for_their_bot(tmp_path, is_here, lines, answer):
    async with server_hub(tmp_path) as hub:
        bot = await arrive(hub, "cato", bot=True)
        await bot.ask(p.Stay("lotto", request_id=1), p.Done)
        if is_here:
            await arrive(hub, "cato")
        pipe = Pipe(lines)
        await talk(hub.connect(Visitor("Anna", "key")), pipe)
    assert answer in pipe.text


async def test_a_challenge_offers_no_quiz_pack(tmp_path):
    async with server_hub(tmp_path) as hub:
        await arrive(hub, "Ben")
        pipe = Pipe(["challenge Ben dado-romano quiz=latin"])
        await talk(hub.connect(Visitor("Anna", "key")), pipe)
    assert "quiz" in pipe.text.split("quiz=latin")[1] and "have challenged" not in pipe.text
