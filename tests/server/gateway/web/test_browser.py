"""The page, in Chromium."""

import asyncio
import re
from io import BytesIO
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import expect

from alea import protocol as p
from alea_server.gateway.web import identity
from tests.server.gateway.ssh.harness import greedy
from tests.server.gateway.web.harness import DESKTOP, PHONE, browser_tab, web_serving
from tests.terminal import PATIENCE

SPY = "() => { WebSocket = new Proxy(WebSocket, { construct: () => (window.reconnected = {}) }) }"
expect.set_options(timeout=1000 * PATIENCE)
pytestmark = pytest.mark.timeout(300)  # Chromium is slow on a loaded machine.


async def play_on(tab, rival, is_touch, moves=1000):
    """The browser rolls once and stops, and its rival over SSH plays as well as it can."""
    for _ in range(moves):
        state = rival.view.state
        if rival.view.is_over:
            return
        if state.to_move in rival.view.mine:
            await rival.move(greedy(await rival.prompt()))
            continue
        key = "r" if rival.view.game.legal(state) == ("roll",) else "s"
        control = tab.page.locator(f'#dock [data-key~="{key}"]')
        # While the page still offers the last turn's Stop, a tap on its Roll would be stale.
        if key == "r":
            await tab.page.locator('#dock [data-key~="s"]').wait_for(state="detached")
        await control.wait_for()
        await tab.page.locator("html:not(.ignores-taps, .ignores-keys)").wait_for()
        await (control.tap() if is_touch else tab.press(key))
        await rival.expect(p.Moved)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_game_against_an_ssh_player_survives_a_reload_and_so_does_its_result(device):
    is_touch = device is PHONE
    async with web_serving(grace_seconds=1000) as server, browser_tab(device) as tab:
        page, ann = tab.page, await server.client("ann")
        await ann.ask(p.Open("centurion", {"target": 20}, seats=2), p.Seated)
        link = f"{server.url}/join/{ann.code}"
        await page.goto(f"{link}?name=Avia")
        await tab.tap("action:join")
        await tab.sees("Avia")
        await tab.press("n")
        await tab.answer("Nonna")
        await ann.expect(p.Changed, lambda event: event.table.seats[1].name == "Nonna")

        await tab.tap("action:qr")
        await page.wait_for_url("**/qr")
        async with asyncio.timeout(PATIENCE):
            while not (code := zxingcpp.read_barcode(Image.open(BytesIO(await page.screenshot())))):
                pass
        assert code.text == link
        await page.go_back()
        await tab.control("action:leave").wait_for()

        ann.send(p.Start())
        await ann.expect(p.Changed, lambda event: event.table.status == "playing")
        await play_on(tab, ann, is_touch, moves=1)
        await page.reload()
        await tab.is_back(1, "Nonna")
        await play_on(tab, ann, is_touch)
        assert max(ann.view.state.scores) >= 20
        assert [(seat.name, seat.covered) for seat in ann.view.table.seats] == [
            ("ann", False),
            ("Nonna", False),
        ]
        await ann.ask(p.Leave(), p.Left)
        await page.reload()
        await tab.is_back(2, "Rematch")


async def test_on_a_phone_chat_is_never_played_and_resign_is_a_button():
    async with web_serving(grace_seconds=1000) as server, browser_tab(PHONE) as tab:
        page, ann = tab.page, await server.client("ann")
        await ann.ask(p.Open("centurion"), p.Seated)
        await page.goto(f"{server.url}/join/{ann.code}?name=Avia")
        await tab.tap("action:join")
        await tab.sees("Avia")
        await ann.ask(p.Start(), p.Prompt)
        while ann.view.state.turn == 0:
            await ann.move()
        await page.locator("#roll:not([aria-disabled])").wait_for()
        moves = list(ann.view.moves)
        await page.locator("#say-text").tap()
        for line in ("ok", "sure"):
            await page.keyboard.type(f"{line}\n")
            assert (await ann.expect(p.Said)).text == line
        await page.locator("#more summary").tap()
        await tab.tap("action:resign")
        await page.locator("#dialog input:focus").wait_for()
        await tab.answer("Yes")
        assert (await ann.expect(p.Ended)).winners == (0,)
        assert ann.view.moves == moves


async def test_a_page_outlasts_a_restart_and_a_dead_line_but_not_a_goodbye():
    async with browser_tab(DESKTOP) as tab:
        page = tab.page
        stop = page.locator('#dock [data-key~="s"]')
        await page.clock.install()
        async with web_serving() as server:
            await page.goto(f"{server.url}/play/centurion")
            await tab.tap("move:roll")
            seat, stake = page.url, await stop.inner_text()
            assert re.fullmatch(rf"{server.url}/join/\w{{6}}", seat)
        await expect(page.locator("#notice")).to_contain_text("Reconnecting")

        async with web_serving({"web_port": server.web.address.port}) as server:
            await tab.is_back(1, stake)
            (visit,) = server.gateway.visits
            sockets = tab.sockets
            visit.channel.wants_input.clear()  # The line goes dead, with neither end told.
            async with asyncio.timeout(PATIENCE):
                while tab.sockets == sockets:
                    await page.clock.fast_forward(15_000)
            await tab.is_back(sockets, stake)
            assert page.url == seat

            for visit in list(server.gateway.visits):
                visit.end(status=0)
            await expect(page.get_by_role("link", name="Come back")).to_be_focused()
            await page.evaluate(SPY)
            await page.evaluate("dispatchEvent(new Event('online'))")
            await page.clock.run_for(60_000)
            assert await page.evaluate("window.reconnected") is None


async def test_the_first_page_with_all_its_files_is_under_150_kb():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        await tab.page.goto(server.url)
        await tab.is_back(0, "Salve")
        sizes = [len((await tab.page.content()).encode())]
        for url in set(tab.asked):
            async with server.http.get(urlsplit(url).path) as file:
                sizes.append(file.content_length)  # as it is sent, compressed
        assert sum(sizes) < 150_000


async def test_a_page_whose_origin_is_refused_says_so(monkeypatch):
    monkeypatch.setattr(identity, "is_from_our_page", lambda request, config: False)
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        await tab.page.goto(server.url)
        await expect(tab.page.locator("#notice")).to_contain_text("must set web_url")
        await expect(tab.page.get_by_role("link", name="Try again")).to_be_focused()
        tab.faults[:] = [fault for fault in tab.faults if "403" not in str(fault)]


async def test_copy_puts_the_invitation_on_the_clipboard():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        page, ann = tab.page, await server.client("ann")
        await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        await ann.ask(p.Open("centurion", seats=3), p.Seated)
        await page.goto(f"{server.url}/join/{ann.code}")
        await tab.tap("action:join")
        await page.locator("html:not(.ignores-taps) [data-copy]").first.tap()
        await tab.sees("Copied")
        assert f"/join/{ann.code}" in await page.evaluate("navigator.clipboard.readText()")


async def test_plain_mode_is_real_text_with_a_real_input():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        page, ann = tab.page, await server.client("ann")
        log = page.get_by_role("log")
        await page.goto(f"{server.url}/plain")
        await expect(page.get_by_label("Your choice")).to_be_focused()
        await expect(log).to_contain_text("Choose")
        ann.send(p.Say("<b>Salvē</b>"))
        await expect(log).to_contain_text("<b>Salvē</b>")
        await page.keyboard.type("play centurion\n")
        await expect(log).to_contain_text("Roll")
        await page.wait_for_url("**/plain/join/*")
        await page.keyboard.type("roll\n")
        await expect(log).to_contain_text("Stop for")
        await page.reload()
        await expect(log).to_contain_text("Stop for")
