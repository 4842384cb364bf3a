"""Every place that a server can have, in Chromium."""

import re

import pytest

from alea.protocol import Welcome
from tests.alea_tui.browser.staging import flaws_of, stage_in_tab
from tests.alea_tui.places.scenes import SCENES
from tests.server.gateway.web.harness import PHONE, browser_tab, web_serving

ON_A_SERVER = {
    name: scene
    for name, scene in SCENES.items()
    if not any(isinstance(event, Welcome) and event.local for event in scene.events)
}
HAS_MOVED_ON = "title => document.title !== title || document.querySelector('dialog[open]')"
NAMES_A_KEY = re.compile(r"\b(?:[Pp]ress|Esc|Ctrl|arrow keys?)\b.*")


@pytest.mark.timeout(300)  # Chromium is slow on a loaded machine.
async def test_no_scene_has_a_serious_flaw_or_names_a_key():
    flaws = {}
    async with (
        web_serving() as server,
        browser_tab(PHONE | {"reduced_motion": "reduce"}) as tab,
    ):
        for name, scene in ON_A_SERVER.items():
            await stage_in_tab(server, tab, *scene.events)
            for action in scene.way.split():
                title = await tab.page.title()
                control = f'[data-do="action:{action}"], [data-do^="action:{action}:"]'
                await tab.page.locator(control).last.dispatch_event("click")
                await tab.page.wait_for_function(HAS_MOVED_ON, arg=title)
            words = await tab.page.locator("body").text_content()
            if found := await flaws_of(tab) + NAMES_A_KEY.findall(words):
                flaws[name] = found
    assert flaws == {}
