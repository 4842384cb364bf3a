"""A class's pages, on made-up events."""

import pytest

from alea import protocol as p
from tests.alea_tui.browser.staging import flaws_of, stage_in_tab, staged_visitor
from tests.alea_tui.places.scenes import BROWSER, teaching
from tests.server.gateway.web.harness import DESKTOP, PHONE, browser_tab, web_serving
from tests.terminal import until

FORTY = tuple(p.Pupil(n, f"Pupil {n}", True, 0, 0) for n in range(1, 41))


async def test_the_wall_gives_way_to_the_leaders_and_the_tables_show_no_marks():
    async with web_serving() as server, staged_visitor(server, BROWSER, teaching("open")) as page:
        await page.sees("https://alea.example/join/C7QM2")
        assert 'aria-label="A QR code for https://alea.example/join/C7QM2"' in page.html
        page.link.put(teaching("playing", pupils=(p.Pupil(1, "Anna", False, 3, 2),)))
        await page.sees("The tables wait for Anna away, table 1, round 1")
        await page.tap("show:tables")
        await page.sees("Table 1 round 1 ▸ Anna away to move score 0")
        assert "Cato bot score 0" in page.text
        await page.tap("show:wall")
        await page.sees("In the lead")


async def test_a_newcomer_is_announced_once_and_a_name_stays_text():
    empty = teaching("open", pupils=())
    async with web_serving() as server, staged_visitor(server, BROWSER, empty) as page:
        await page.sees("Nobody has joined yet.")
        for count in (1, 2):
            pupils = (p.Pupil(99, "<i>Zoë", True, 0, 0), FORTY[0])[:count]
            page.link.put(teaching("open", pupils=pupils))
            await page.sees(f"{count} pupil")
        assert page.raw.decode().count("<i>Zoë has joined.") == 1
        assert "<i>" not in page.html


@pytest.mark.parametrize("status", ["open", "playing", "over"])
async def test_the_teacher_has_one_primary_order(status):
    async with web_serving() as server, staged_visitor(server, BROWSER, teaching(status)) as page:
        await page.sees("Class C7QM2")
        assert page.html.count('class="primary"') == 1


async def test_forty_names_fit_on_the_wall():
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        await stage_in_tab(server, tab, BROWSER, teaching("open", pupils=FORTY))
        await tab.sees("Pupil 40")
        names = await tab.page.locator(".class-roll").bounding_box()
        dock = await tab.page.locator("#dock").bounding_box()
        assert names["y"] + names["height"] <= dock["y"]


async def test_a_pupils_name_unfolds_what_can_be_done_and_keeps_it_through_news():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        link = await stage_in_tab(server, tab, BROWSER, teaching("playing"))
        await tab.tap("show:tables")
        await tab.sees("Table 1".upper())
        assert await tab.control("action:watch:1").is_hidden()
        await tab.page.get_by_text("Anna").tap()
        link.put(teaching("playing", last_round=True))
        await tab.sees("last round")
        assert await flaws_of(tab) == []
        await tab.control("action:watch:1").tap()
        await until(lambda: link.orders)
        assert [order.code for order in link.orders] == ["T7QM2X"]
