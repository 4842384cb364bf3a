"""Everybody sees the running clock, whatever lies over the table."""

from types import SimpleNamespace

import pytest

from alea import protocol as p
from alea_tui.client import session
from alea_tui.screens.table import clocks
from tests.alea_tui.pages import both_sizes
from tests.alea_tui.screens.table.harness import hear, staged

PEOPLE = (p.Seat("Aurelia"), p.Seat("Marcus"))
GUEST = p.Welcome(p.VERSION, "Aurelia", guest_code="9FHA-2XWD-B7TT")


@pytest.fixture(autouse=True)
def time(monkeypatch):
    time = SimpleNamespace(now=0)
    for module in (session, clocks):
        monkeypatch.setattr(module, "monotonic", lambda: time.now)
    return time


def heading(player):
    return player.grid.text.splitlines()[0]


@both_sizes
@pytest.mark.parametrize("mine", [(0,), ()], ids=["rival", "watcher"])
async def test_others_see_whose_clock_runs_and_no_timer_outlives_it(mine, size):
    async with staged("centurion", "roll X stop:10", seats=PEOPLE, mine=mine, size=size) as player:
        assert not player.app.screen._alarms
        await hear(player, p.ClockRuns(1, 42))
        assert "Marcus: 42 s" in heading(player)
        await hear(player, p.Moved(3, ("roll", "X")))
        assert "Marcus" not in heading(player) and not player.app.screen._alarms


@both_sizes
@pytest.mark.parametrize("key", "?oilmc")
async def test_your_clock_ticks_on_whatever_is_open_and_repaints_only_its_row(time, key, size):
    async with staged("centurion", "", GUEST, seats=PEOPLE, local=False, size=size) as player:
        table = player.app.screen
        await player.press(key)
        await hear(player, p.ClockRuns(0, 42))
        await player.until(lambda: "Your turn: 42 s" in heading(player))
        painted_whole = []
        player.app.screen.canvas._paint = painted_whole.append
        time.now = 33
        table._tick()
        await player.until(lambda: "Your turn: only 9 s" in heading(player))
        assert not painted_whole and not player.grid.clipped


@pytest.mark.parametrize("key", "?ol")
async def test_a_turn_with_no_clock_shows_too(key):
    async with staged("centurion", "roll X stop:10", seats=PEOPLE, size=(40, 18)) as player:
        await player.press(key)
        await hear(player)
        assert "Your turn" not in heading(player)
        prompt = p.Prompt("id", "centurion", {}, 0, ("roll",), {}, None)
        await hear(player, p.Moved(3, ("roll", "X", "stop:10")), prompt)
        await player.until(lambda: "Your turn" in heading(player))
