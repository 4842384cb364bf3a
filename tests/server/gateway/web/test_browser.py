"""The page, in Chromium."""

import asyncio
import re
from base64 import b64encode
from io import BytesIO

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
        offered = ["Roll"] if rival.view.game.legal(state) == ("roll",) else ["Roll", "Stop"]
        # Even where they are hidden, the buttons tell when the page has heard of the turn.
        buttons = tab.page.locator("#choices button")
        await expect(buttons).to_have_text([re.compile(label) for label in offered])
        await (buttons.last.tap() if is_touch else tab.page.keyboard.press(offered[-1][0].lower()))
        await rival.expect(p.Moved)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_game_against_an_ssh_player_survives_a_reload(device):
    is_touch = device is PHONE
    async with web_serving(grace_seconds=1000) as server, browser_tab(device) as tab:
        page, ann = tab.page, await server.client("ann")
        await ann.ask(p.Open("centurion", {"target": 20}, seats=2), p.Seated)
        link = f"{server.url}/join/{ann.code}"
        await page.goto(f"{link}?name=Avia")
        await tab.is_back(0, link)
        await tab.sees("Avia")
        least, most = ((40, 18), (44, 24)) if is_touch else ((100, 30), (140, 34))
        assert all(a <= cells <= b for a, cells, b in zip(least, tab.size, most, strict=True))
        drawn = await page.locator(".xterm-screen").bounding_box()
        assert drawn["x"] >= 0 and drawn["x"] + drawn["width"] <= device["viewport"]["width"]
        assert await tab.button("Leave").is_visible() == is_touch

        await (tab.button("Your name").tap() if is_touch else page.keyboard.press("n"))
        if is_touch:
            await expect(page.get_by_label("Type here")).to_be_focused()
        await page.keyboard.type("Nonnx")
        await page.keyboard.press("Backspace")
        await page.keyboard.type("a\n")
        await ann.expect(p.Changed, lambda event: event.table.seats[1].name == "Nonna")

        await (tab.button("QR code").tap() if is_touch else page.keyboard.press("k"))
        await tab.sees("█▀▀▀▀▀█")
        async with asyncio.timeout(PATIENCE):
            while not (code := zxingcpp.read_barcode(Image.open(BytesIO(await page.screenshot())))):
                pass
        assert code.text == link
        screen = page.locator(".xterm-screen")
        await (screen.tap() if is_touch else screen.click())
        await tab.sees("Everybody is here")

        ann.send(p.Start())
        await ann.expect(p.Changed, lambda event: event.table.status == "playing")
        await play_on(tab, ann, is_touch, moves=1)
        await page.reload()
        await tab.is_back(1, "The race to 20")
        if is_touch:
            sizes = "all => all.map(button => button.getBoundingClientRect())"
            boxes = await page.locator("button").evaluate_all(sizes)
            assert boxes and min(min(box["width"], box["height"]) for box in boxes) >= 44
        await play_on(tab, ann, is_touch)
        assert max(ann.view.state.scores) >= 20
        assert [(seat.name, seat.covered) for seat in ann.view.table.seats] == [
            ("ann", False),
            ("Nonna", False),
        ]
        await page.locator("button", has_text="Rematch").wait_for(state="attached")


async def test_on_a_phone_chat_is_never_played_and_resign_is_a_button():
    async with web_serving(grace_seconds=1000) as server, browser_tab(PHONE) as tab:
        page, ann = tab.page, await server.client("ann")
        await ann.ask(p.Open("centurion"), p.Seated)
        await page.goto(f"{server.url}/join/{ann.code}?name=Avia")
        await tab.is_back(0, "Avia")
        await ann.ask(p.Start(), p.Prompt)
        while ann.view.state.turn == 0:
            await ann.move()
        await tab.sees("Your turn")
        moves = list(ann.view.moves)
        await tab.button("Chat").tap()
        await expect(page.get_by_label("Type here")).to_be_focused()
        for line in ("ok", "sure"):
            await page.keyboard.type(f"{line}\n")
            assert (await ann.expect(p.Said)).text == line
        await tab.button("Back to your move").tap()
        await tab.button("More").tap()
        await tab.button("Resign").tap()
        await expect(page.get_by_label("Type here")).to_be_focused()
        await page.keyboard.type("Yes\n")
        assert (await ann.expect(p.Ended)).winners == (0,)
        assert ann.view.moves == moves


async def test_the_first_key_counts_and_only_quitting_ends_a_visit():
    async with browser_tab(DESKTOP) as tab:
        page, has_typed = tab.page, asyncio.Event()

        async def hold_back(route):
            await has_typed.wait()
            await route.continue_()

        await page.clock.install()
        await page.route("**/xterm.js", hold_back)
        async with web_serving() as server:
            await page.goto(server.url, wait_until="commit")
            await expect(page.locator("#early")).to_be_focused()
            await page.keyboard.press("p")  # Quick play
            has_typed.set()
            await tab.is_back(0, "Your turn")
            await page.keyboard.press("r")
            await tab.sees("at stake")
            seat, stake = page.url, re.search(r"\d+ at stake", tab.glass.text)[0]
            assert re.fullmatch(rf"{server.url}/join/\w{{6}}", seat)
        await expect(page.get_by_role("status")).to_contain_text("Reconnecting")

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

            await page.keyboard.press("Control+c")
            await expect(page.get_by_role("link", name="Come back")).to_be_focused()
            await page.evaluate(SPY)
            await page.evaluate("dispatchEvent(new Event('online'))")
            await page.clock.run_for(60_000)
            assert await page.evaluate("window.reconnected") is None


async def test_a_page_whose_origin_is_refused_says_so(monkeypatch):
    monkeypatch.setattr(identity, "is_from_our_page", lambda request, config: False)
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        await tab.page.goto(server.url)
        await expect(tab.page.get_by_role("status")).to_contain_text("must set web_url")
        await expect(tab.page.get_by_role("link", name="Try again")).to_be_focused()
        tab.faults[:] = [fault for fault in tab.faults if "403" not in str(fault)]


async def test_a_phone_has_buttons_for_training_and_copies_any_letter():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        page = tab.page
        await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        await page.goto(server.url)
        await tab.is_back(0, "Salve")
        await expect(tab.button("Daily")).to_be_visible()
        await tab.button("Train").tap()
        await expect(tab.button("Back")).to_be_visible()
        (visit,) = server.gateway.visits
        visit.channel.write(b"\x1b]52;c;" + b64encode("✓✗ Salvē".encode()) + b"\a")
        async with asyncio.timeout(PATIENCE):
            while not (copied := await page.evaluate("navigator.clipboard.readText()")):
                pass
        assert copied == "✓✗ Salvē"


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
