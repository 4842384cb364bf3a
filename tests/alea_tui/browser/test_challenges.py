"""The pages of players and challenges, in a real browser."""

from msgspec.structs import replace

from alea import protocol as p
from tests.alea_tui.browser.staging import flaws_of, stage_in_tab
from tests.alea_tui.places.scenes import BROWSER, CHALLENGED, CHALLENGING
from tests.alea_tui.screens.lobby.scenes import BUSY
from tests.server.gateway.web.harness import PHONE, browser_tab, web_serving

BOTH = replace(CHALLENGED, pending=CHALLENGED.pending + CHALLENGING.pending)


async def test_a_name_leads_to_a_player_and_a_challenge_shows_in_the_title():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        link = await stage_in_tab(server, tab, BROWSER, *BUSY)
        await tab.page.locator("#people-here").get_by_text("Marcus", exact=True).click()
        await tab.sees("Against Marcus you have won 3 and lost 5.")
        assert tab.page.url.endswith("/player/Marcus")
        assert not await flaws_of(tab)

        link.put(BOTH)
        await tab.sees("Marcus challenges you to Lotto")
        assert await tab.page.title() == "Challenge · Marcus · Alea"
        await tab.page.go_back()
        await tab.sees("Waiting for")
        assert not await flaws_of(tab)
        assert p.AcceptChallenge not in map(type, link.orders)
