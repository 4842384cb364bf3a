"""A game and the daily five in Firefox and in WebKit. The other tests use Chromium."""

import asyncio

import pytest

from alea import protocol as p
from tests.alea_tui.browser.test_training import KEYS, MARKS
from tests.alea_tui.browser.webdriver import firefox, keep_faults_of_scripts, webkit
from tests.server.gateway.web.harness import web_serving
from tests.server.harness import arrive
from tests.server.hub.test_training import clock  # noqa: F401

TURNS = 2


@pytest.fixture(params=[firefox, webkit])
def window(request, tmp_path):
    with request.param(tmp_path) as window:
        yield window


def accept(window, invitation):
    window.driver.get(invitation)
    window.click("action:join")


def play_tributum(window):
    """One die cannot bust, so each turn is a roll and a stop."""
    for turn in range(TURNS):
        window.click("move:roll")
        window.find('[data-do="key:s"]')
        if turn == 0:
            window.driver.refresh()
        window.click("key:s")
        window.loses('[data-do="key:s"]')
    window.click("action:review")
    window.find(".plot")
    window.driver.back()
    window.click("action:leave")


def play_the_daily_five(window):
    window.click("action:daily")
    for number, key in enumerate(KEYS):
        if number == 2:
            window.find("#dilemma")
            window.driver.refresh()
        window.click(f"key:{key}")
        window.click("action:next")
    window.sees(MARKS)
    window.driver.back()
    window.find('[data-do="action:daily"]')


async def test_a_game_and_the_daily_five_are_played_without_a_fault(window, monkeypatch):
    keep_faults_of_scripts(monkeypatch)
    async with web_serving() as server:
        marcus = await arrive(server.hub, "Marcus")
        await marcus.ask(p.Open("tributum", {"turns": TURNS}, seats=2), p.Seated)
        await asyncio.to_thread(accept, window, f"{server.url}/join/{marcus.code}")
        await marcus.expect(p.Changed, lambda news: all(seat.name for seat in news.table.seats))
        marcus.send(p.Start())
        await asyncio.gather(marcus.play_to_end(), asyncio.to_thread(play_tributum, window))
        assert marcus.view.moves.count("roll") == 2 * TURNS
        await asyncio.to_thread(play_the_daily_five, window)
        assert await asyncio.to_thread(lambda: window.faults) == []
