"""Where things lie on the table's page, in Chromium."""

from random import Random

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.games import GAMES, new_game
from tests.alea_tui.browser.staging import flaws_of, stage_in_tab
from tests.alea_tui.places.scenes import BROWSER, ROUND, at_table
from tests.alea_tui.screens.table.harness import CROWD, prompt_for
from tests.server.gateway.web.harness import DESKTOP, PHONE, browser_tab, web_serving

pytestmark = pytest.mark.timeout(300)  # Chromium is slow on a loaded machine.

QUESTION = p.Asked(
    0,
    "question",
    "Which emperor completed the Colosseum, and opened it with a hundred days of games?",
    ("Vespasian", "Titus", "Domitian", "Marcus Aurelius"),
)
# After every change to the page, it notes where Roll is and whatever lies over it.
WATCH_ROLL = """() => {
  window.sightings = new Set();
  const look = () => {
    const roll = document.getElementById("roll"), box = roll.getBoundingClientRect();
    const covers = [...document.querySelectorAll("#dock button, dialog[open], [open] > .menu")]
      .filter((other) => {
        const { left, right, top, bottom } = other.getBoundingClientRect();
        const isBeside = right <= box.left || left >= box.right;
        return other !== roll && !isBeside && bottom > box.top && top < box.bottom;
      });
    const place = [box.left, box.top, box.width, box.height].map(Math.round);
    sightings.add([...place, ...covers.map((other) => other.outerHTML)].join(" "));
  };
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document.body, changes);
  look();
}"""
SHORT = {
    "centurion": {"target": 20},
    "tributum": {"turns": 2},
    "romanoff": {"target": 20},
    "dado-romano": {"rounds": 3},
    "alea-romana": {"rounds": 7},
}


async def play_out(tab, link, game):
    """Has random moves made to the end, and waits at each prompt for the page to show it."""
    state, count, rng = game.start(), 0, Random(1)
    while legal := game.legal(state):
        if state.to_move == 0:
            link.put(prompt_for(game, state))
            if game.topic(state):
                link.put(QUESTION)
            link.put(p.Said("Marcus", f"move {count}."))
            await tab.sees(f"move {count}.")
        move = rng.choice(legal)
        link.put(p.Moved(count, (move,)))
        state, count = game.apply(state, move), count + 1


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_roll_keeps_its_place_through_whole_games(device):
    async with web_serving() as server, browser_tab(device) as tab:
        sightings = set()
        for name in GAMES:
            options = SHORT.get(name, {})
            link = await stage_in_tab(server, tab, BROWSER, at_table(name, options=options)[0])
            await tab.page.evaluate(WATCH_ROLL)
            await play_out(tab, link, new_game(name, 2, options))
            await tab.sees("Rematch")
            sightings.update(await tab.page.evaluate("[...sightings]"))
        assert len(sightings) == 1


def crowded_question():
    game, moves = new_game("dado-romano", len(CROWD), {}), ("roll", "4", "4")
    table = p.TableInfo("K7QM2X", game.name, game.options, CROWD, "playing")
    return BROWSER, p.Seated(table, (0,), moves), prompt_for(game, game.replay(moves)), QUESTION


async def test_a_question_leaves_roll_and_the_scores_where_they_are():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        page, link = tab.page, await stage_in_tab(server, tab, *crowded_question())
        await tab.sees("Domitian")
        await page.evaluate(WATCH_ROLL)
        scores = await page.locator("#scores").bounding_box()
        lowest = await tab.control("pass").bounding_box()
        dock = await page.locator("#dock").bounding_box()
        assert scores["y"] > 0 and lowest["y"] + lowest["height"] <= dock["y"]

        await page.locator("#more summary").tap()
        assert not await flaws_of(tab)
        await tab.control("action:resign").tap()
        await tab.control("no").tap()
        link.put(p.Moved(3, ("answer", "right")))
        link.put(p.Answered(0, "Titus", True, "Titus", ""))
        go_on = await tab.control("action:next").bounding_box()
        assert go_on["y"] >= lowest["y"] + lowest["height"]
        assert len(await page.evaluate("[...sightings]")) == 1


async def test_a_question_comes_into_view_on_a_scrolled_page():
    small = PHONE | {"viewport": {"width": 360, "height": 560}}
    async with web_serving() as server, browser_tab(small) as tab:
        link = await stage_in_tab(server, tab, BROWSER, *at_table("dado-romano"))
        await tab.page.evaluate("scrollTo(0, 10000)")
        *_, prompt = at_table("dado-romano", "roll 4 4")
        for event in (p.Moved(0, ("roll", "4", "4")), QUESTION, prompt):
            link.put(event)
        await tab.control("pass").wait_for()
        scores = await tab.page.locator("#scores").bounding_box()
        question = await tab.page.locator(".question").bounding_box()
        assert scores["y"] >= 0 and question["y"] >= scores["y"] + scores["height"]


async def test_a_typed_answer_outlasts_updates_above_a_phones_keyboard():
    typed = replace(ROUND, question=p.RoundQuestion(1, "What is the Latin for water?", ()))
    async with web_serving() as server, browser_tab(PHONE) as tab:
        link = await stage_in_tab(server, tab, BROWSER, *at_table("centurion"), typed)
        field = tab.page.get_by_label("Your answer")
        await field.fill("aq")
        await tab.page.set_viewport_size({"width": 360, "height": 340})
        link.put(p.Moved(0, ("roll", "X")))
        link.put(p.Said("Marcus", "salve"))
        await tab.sees("salve")
        await tab.page.keyboard.type("ua")
        await tab.button("Answer").tap()
        await tab.sees("Right: aqua")
