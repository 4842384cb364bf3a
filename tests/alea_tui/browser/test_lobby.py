"""The front page, the waiting room and the pages around them."""

import re
from time import time

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.client.settings import Settings
from alea.games import GAMES
from alea_tui.browser.site import web_files
from tests.alea_tui.browser.staging import flaws_of, stage_in_tab
from tests.alea_tui.places.in_a_browser import in_a_browser
from tests.alea_tui.places.scenes import BROWSER
from tests.alea_tui.screens.lobby.scenes import BUSY, GUEST, SAVED, WAITING
from tests.server.gateway.web.harness import PHONE, browser_tab, new_cookie, visit, web_serving

SETTINGS = Settings(pace=0, animation=False, has_played=True)
LOBBY = (BROWSER, *BUSY)
TOO_LONG = "Anna-Katharina-Maria"


def primary_controls(end):
    html = "".join(end.parts.values())
    return re.findall(r'class="[^"]*primary[^"]*" data-do="([^"]+)"', html)


def test_each_game_has_an_emblem():
    emblems = re.findall(r'<symbol id="([^"]+)"', web_files()["emblems.svg"].decode())
    assert sorted(emblems) == sorted(GAMES)


async def test_a_games_tile_plays_that_game():
    async with in_a_browser(LOBBY, SETTINGS) as end:
        assert primary_controls(end) == ["action:quick"]
        assert re.findall(r'"action:quick" data-text="([^"]+)"', end.parts["main"]) == list(GAMES)
        await end.tap("action:quick", "lotto")
        assert end.link.orders == [p.QuickPlay("lotto")]


async def test_a_turn_that_waits_comes_first_and_shows_in_the_title():
    table = replace(SAVED.table, turn=0, clock=p.DAY, due=time() + p.DAY)
    saved = p.Games(False, 0, (replace(SAVED, table=table),), False)
    async with in_a_browser((BROWSER, saved), SETTINGS) as end:
        assert end.visit.page.title == "Your turn"
        assert primary_controls(end) == ["action:sit:Your turn M4VS7G"]
        assert end.parts["main"].index("M4VS7G") < end.parts["main"].index("Quick play")


async def test_join_takes_a_pasted_link():
    async with in_a_browser(LOBBY, SETTINGS) as end:
        await end.tap("action:join", "https://alea.example/join/W9DHB4")
        assert end.link.orders == [p.Join("W9DHB4")]


async def test_what_people_write_stays_text_on_the_front_page():
    welcome, people = replace(BROWSER, greeting="<u>Hi"), (p.Person("<u>", False, False),)
    async with in_a_browser((welcome, p.Lobby(people, (), 1, 0)), SETTINGS) as end:
        html = "".join(end.parts.values())
        assert html.count("&lt;u&gt;") == 3 and "<u>" not in html


@pytest.mark.parametrize("game", GAMES)
async def test_the_rules_are_real_html(game):
    async with in_a_browser(LOBBY, SETTINGS, f"/rules/{game}") as end:
        assert "<h2>Options</h2>" in end.parts["main"]
        assert not re.search(r"\*\*|`|\| --- \|", end.parts["main"])


@pytest.mark.parametrize("welcome", [BROWSER, replace(GUEST, in_browser=True)])
@pytest.mark.parametrize("address", ["/", "/account", "/people", "/settings", "/new", "/top"])
async def test_no_page_gives_a_terminals_advice(welcome, address):
    async with in_a_browser((welcome, *BUSY), SETTINGS, address) as end:
        words = re.sub("<[^>]*>", " ", "".join(end.parts.values()))
        assert not re.findall(r"(?i)\b(?:press|ssh|key|terminal)\b|/mute", words)


async def test_a_name_that_is_too_long_is_refused_and_a_newcomer_joins_under_a_good_one():
    async with web_serving() as server:
        host = await visit(server, await new_cookie(server), "/new")
        await host.tap("action:start")
        await host.sees("Friends join with")
        await host.tap("action:name", text=TOO_LONG)
        await host.sees("20 characters long, and the limit is 16")

        newcomer = await visit(server, await new_cookie(server), host.address)
        await newcomer.tap("action:join", fields={"name": TOO_LONG})
        await newcomer.sees("1 to 16 letters")
        assert "invites you" in newcomer.text and f'value="{TOO_LONG}"' in newcomer.html
        await newcomer.tap("action:join", fields={"name": "Anna"})
        await host.sees("Anna")
        assert "Anna-" not in host.text


async def test_the_pages_have_no_flaw_and_a_draft_of_chat_survives_into_the_game():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        link = await stage_in_tab(server, tab, *LOBBY)
        await tab.sees("M4VS7G")
        assert not await flaws_of(tab)
        await tab.page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert not await flaws_of(tab)

        link.put(p.Seated(WAITING, (0,), ()))
        await tab.sees("Start gives empty seats to bots")
        assert not await flaws_of(tab)
        await tab.page.locator("#say-text").fill("alea iacta")
        seats = (*WAITING.seats[:2], p.Seat("Cato", "easy"))
        link.put(p.Changed(replace(WAITING, status="playing", seats=seats)))
        await tab.page.locator('html[data-page="waiting"]').wait_for(state="detached")
        assert await tab.page.locator("#say-text").input_value() == "alea iacta"
