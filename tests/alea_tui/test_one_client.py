"""The screens and plain mode are one client, and need nothing of a hub but its messages."""

from contextlib import asynccontextmanager
from itertools import cycle

import pytest

from alea import protocol as p
from alea.client.settings import Settings
from alea_server.port import Visitor
from tests.alea_tui.links import EncodedLink
from tests.alea_tui.pages import app_on
from tests.alea_tui.plain.consoles import play, stored_record
from tests.alea_tui.screens.table.harness import QUICK, seated
from tests.server.harness import local_hub

SETTINGS = Settings(**QUICK)
TERMS = {"seats": 3, "friends": ("Marcus",), "bots": ("random",), "seed": 7}


@asynccontextmanager
async def at_the_screens(link, game, options):
    app = app_on(link, opening=p.Open(game, options, start=True, **TERMS), settings=SETTINGS)
    async with app.run_test(size=(80, 24)) as pilot:
        yield await seated(pilot)
    app.session.stop()
    link.close()


async def press_to_the_end(player, script):
    """Each key waits until a person is to move, as a line of plain mode does."""
    session = player.app.session
    view = session.state.view
    for key in cycle(script):
        await player.until(lambda: view.is_over or (session.turn and not session.turn.sent))
        if view.is_over:
            return
        await player.press(key)


@pytest.mark.parametrize(
    ("game", "options", "script"),
    [
        ("centurion", {"target": 40}, "rrsrs"),
        ("romanoff", {"target": 30}, "rrprp"),
        ("tributum", {"turns": 3}, "rsrrsp"),
    ],
)
async def test_the_same_script_gives_the_same_record(tmp_path, game, options, script):
    for folder in ("plain", "screens"):
        (tmp_path / folder).mkdir()
    _, typed = await play(tmp_path / "plain", cycle(script), game, options, SETTINGS, **TERMS)
    async with local_hub(tmp_path / "screens") as hub:
        async with at_the_screens(hub.connect(Visitor("Livia", "local")), game, options) as player:
            await press_to_the_end(player, script)
        pressed = await stored_record(hub)
    assert typed.game.winners(typed.state)
    assert (pressed.players, pressed.moves) == (typed.players, typed.moves)
    assert pressed.notes["result"] == typed.notes["result"]


@pytest.mark.parametrize("as_json", [False, True])
async def test_the_screens_run_over_an_encoded_link(tmp_path, as_json):
    async with local_hub(tmp_path) as hub:
        link = EncodedLink(hub.connect(Visitor("Livia", "local")), as_json)
        async with at_the_screens(link, "centurion", {"target": 20}) as player:
            await press_to_the_end(player, "rrs")
            await player.sees("Rematch")
            shown = player.text
        record = await stored_record(hub)
    assert record.notes["result"] in shown
