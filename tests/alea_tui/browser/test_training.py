"""The pages of the daily five and of training."""

import re

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.games import GAMES
from alea.records import read_records
from tests.alea_tui.browser.learning_scenes import (
    RESULT,
    TRENDS,
    answer_with,
    game_at_random,
    puzzle_in,
)
from tests.alea_tui.browser.staging import flaws_of
from tests.server.gateway.web.harness import PHONE, browser_tab, new_cookie, visit, web_serving
from tests.server.hub.test_training import clock  # noqa: F401
from tests.terminal import until

# The best moves on the clock's day are s, s, r, r and r, as on the screens.
KEYS, MARKS = "rsrrr", "✗✓✓✓✓ 4 of 5"
BEGUN = replace(RESULT, marks=(True, False))


async def tap_twice(visitor, control):
    await visitor.tap(control)
    await visitor.send(control=control, version=visitor.version)


async def test_a_client_that_taps_everything_twice_gets_the_marks_that_it_meant():
    async with web_serving() as server:
        visitor = await visit(server, await new_cookie(server), "/daily")
        for key in KEYS:
            await visitor.sees("Which is")
            seen = visitor.version
            await tap_twice(visitor, f"key:{key}")
            await tap_twice(visitor, "action:next")
            await until(lambda: "action:next" not in visitor.html)
            await visitor.send(control="key:s", version=seen)  # A slow line has held it back.
        await visitor.sees(MARKS)


async def test_a_reload_in_the_middle_of_the_five_goes_on_where_it_was():
    async with web_serving() as server:
        cookie = await new_cookie(server)
        visitor = await visit(server, cookie, "/daily")
        for key in KEYS[:2]:
            await visitor.tap(f"key:{key}")
            await visitor.tap("action:next")
        await visitor.sees("risking 23")
        await visitor.socket.close()
        visitor = await visit(server, cookie, visitor.address)
        await visitor.sees("risking 23")
        await visitor.sees("1: wrong II 2: right III 3: open")
        for key in KEYS[2:]:
            await visitor.tap(f"key:{key}")
            await visitor.tap("action:next")
        await visitor.sees(MARKS)


async def test_a_second_tap_on_the_same_spot_meets_no_other_control():
    """However late it comes: here the page's own pause is over."""

    async def tap_twice_for(control, shown):
        await tab.control(control).tap(trial=True)
        box = await tab.control(control).bounding_box()
        await tab.control(control).tap()
        await tab.page.locator(shown).wait_for()
        await tab.page.locator("html:not(.ignores-taps)").wait_for()
        await tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    async with web_serving() as server, browser_tab(PHONE) as tab:
        await tab.page.goto(f"{server.url}/daily")
        for number, key in enumerate(KEYS, 1):
            await tap_twice_for(f"key:{key}", "#solution")
            await tap_twice_for("action:next", "#dilemma" if number < len(KEYS) else ".day")
        await tab.sees(MARKS)


@pytest.mark.parametrize("game", GAMES)
async def test_a_puzzle_of_any_game_is_answered_through_its_menus(monkeypatch, game):
    puzzle = puzzle_in(game_at_random(game, 2))
    async with web_serving() as server:
        answers = {p.AskDaily: BEGUN, p.AskPuzzle: puzzle, p.Solve: p.Done()}
        link = answer_with(monkeypatch, server, answers)
        visitor = await visit(server, path="/daily")
        await visitor.sees("Your first answer counts.")
        while not link.orders:
            choices = visitor.parts["dock"]
            await visitor.tap(re.findall(r'data-do="(key:[^"]+)"', choices)[-1])
            await until(lambda was=choices: link.orders or visitor.parts["dock"] != was)
        record = next(read_records(puzzle.record))
        [solve] = link.orders
        assert solve.move in record.game.legal(record.state)


async def test_the_result_and_the_progress_are_told_in_words(monkeypatch):
    training = p.Training(7, 0, 3600, 0, TRENDS)
    async with web_serving() as server:
        answer_with(monkeypatch, server, {p.AskDaily: RESULT, p.AskTraining: training})
        visitor = await visit(server, path="/daily")
        await visitor.sees("4 of 5 Optime! 12-day streak.")
        await visitor.sees("3 عائشة 4 3.4 4 <b>Cato</b> 4 5.1")
        await visitor.tap("action:train")
        await visitor.sees("Centurion 0.82 6 games, improving You stop too early when behind.")
        assert "the oldest first: 1.5, 1.0, 1.2, 0.5, 0.2, 0.4" in visitor.html


async def test_axe_finds_no_flaw_in_a_verdict_or_a_result(monkeypatch):
    solution = p.Solution("roll", False, {"stop:5": 0.6, "roll": 0.57}, False, "Why.")
    puzzle = puzzle_in(game_at_random("centurion", 2))
    device = PHONE | {"reduced_motion": "reduce"}
    async with web_serving() as server, browser_tab(device) as tab:
        answers = {p.AskDaily: BEGUN, p.AskPuzzle: puzzle, p.Solve: solution}
        answer_with(monkeypatch, server, answers)
        await tab.page.goto(f"{server.url}/daily")
        await tab.control("key:r").tap()
        await tab.sees("That gives away 3.0 points.")
        await tab.sees("wins about 57.0%")
        assert await flaws_of(tab) == []
        answer_with(monkeypatch, server, {p.AskDaily: RESULT})
        await tab.page.reload()
        await tab.sees("4 of 5")
        assert await flaws_of(tab) == []
