"""The page of a review. In BOTCHED, Livia stops on 1, and later rolls on though 20 and 25 win."""

from contextlib import asynccontextmanager

import pytest

from alea import protocol as p
from alea.games import GAMES
from alea.records import write_record
from tests.alea_tui.browser.learning_scenes import answer_with, game_at_random
from tests.alea_tui.browser.staging import flaws_of
from tests.alea_tui.screens.scenes import BOTCHED, solve
from tests.server.gateway.web.harness import PHONE, browser_tab, visit, web_serving
from tests.terminal import until

ADDRESS = "/review/F2VS7G"


@asynccontextmanager
async def reviewing(monkeypatch, record=BOTCHED):
    solve()
    async with web_serving() as server:
        answers = {p.AskRecord: p.RecordText("F2VS7G", write_record(record))}
        server.link = answer_with(monkeypatch, server, answers)
        yield server


async def test_retry_plays_on_from_the_position_on_show(monkeypatch):
    async with reviewing(monkeypatch) as server:
        visitor = await visit(server, path=ADDRESS)
        await visitor.sees("Better: Stop for 25")
        await visitor.tap("at:0")
        await visitor.sees("Livia: Roll.")
        await visitor.tap("step:on")
        await visitor.sees("Stop for 1. Better: Roll")
        await visitor.tap("action:retry")
        [request] = await until(lambda: server.link.orders)
        assert request.moves == ("roll", "I")


@pytest.mark.parametrize("control", ["at:x", "at:²", "at:-1", "at:99999", "seat:9", "step:up"])
async def test_a_control_that_the_page_lacks_does_no_harm(monkeypatch, control):
    async with reviewing(monkeypatch) as server:
        visitor = await visit(server, path=ADDRESS)
        await visitor.sees("Better: Stop for 25")
        seen = visitor.version
        await visitor.send(control=control, version=seen)
        await until(lambda: visitor.version > seen)
        await visitor.tap("at:0")
        await visitor.sees("Livia: Roll.")


@pytest.mark.parametrize("game", GAMES)
async def test_any_game_is_shown_from_its_first_position_to_its_last(monkeypatch, game):
    record = game_at_random(game, 3, most_moves=12)
    async with reviewing(monkeypatch, record) as server:
        visitor = await visit(server, path=ADDRESS)
        await visitor.tap("at:0")
        await until(lambda: '<path class="here" d="M0.0 ' in visitor.html)
        await visitor.tap("at:12")
        await visitor.sees("The record ends here.")


async def test_the_chart_and_the_terminals_keys_lead_through_the_game(monkeypatch):
    async with reviewing(monkeypatch) as server, browser_tab(PHONE) as tab:
        await tab.page.goto(server.url + ADDRESS)
        await tab.page.locator('.plot .flaw[data-do="at:2"]').tap()
        await tab.sees("Stop for 1. Better: Roll")
        assert await flaws_of(tab) == []
        for key, shown in (
            ("ArrowRight", "Marcus: Roll."),
            ("Home", "Livia: Roll."),
            ("m", "Stop for 1. Better: Roll"),
            ("p", "chance of winning for Marcus"),
            ("End", "100% chance of winning for Marcus"),
        ):
            await tab.press(key)
            await tab.sees(shown)
