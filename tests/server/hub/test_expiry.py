"""What goes by itself, and when: only the time for which the server has run counts."""

from contextlib import AsyncExitStack

import pytest

from alea import protocol as p
from alea.protocol import DAY
from alea_server.hub import sweeper
from alea_server.port import Visitor
from alea_server.store import accounts, events, games
from tests.server.harness import arrive, seat_together, server_hub
from tests.server.hub.test_classes import enrol, follow_link, open_class
from tests.server.hub.test_uploaded_packs import pack
from tests.terminal import until

START = 1_800_000_000


class Calendar:
    def __init__(self):
        self.now = START

    async def run(self, hub, days):
        """Lets time pass with the server running. It sweeps after each half day."""
        await hub.sweeper.sweep()
        for _ in range(round(2 * days)):
            self.now += DAY / 2
            await hub.sweeper.sweep()


@pytest.fixture
def calendar(monkeypatch):
    calendar = Calendar()
    monkeypatch.setattr("alea_server.clock.now", lambda: calendar.now)
    monkeypatch.setattr("alea_server.store.uptime.LONGEST_GAP", DAY / 2)
    return calendar


async def all_go(hub):
    for client in list(hub.lobby.clients):
        client.close()
    await until(lambda: not hub.lobby.clients and not hub.rooms.in_use)
    await hub.store.run(lambda db: None)


async def names_in(hub):
    rows = await hub.store.run(lambda db: db.execute("SELECT name FROM accounts").fetchall())
    return {name for (name,) in rows}


async def leave_things(hub):
    """A class, a saved game, a guest with a finished game, and an account with nothing."""
    _, class_code = await open_class(hub)
    await enrol(hub, class_code, "Ann")
    anna, gaia = await arrive(hub, "anna"), await arrive(hub, "gaia", guest=True)
    await seat_together(anna, seats=2)
    await seat_together(gaia, seats=2, options={"target": 10})
    await gaia.play_to_end()
    await arrive(hub, "idle")
    await all_go(hub)
    return class_code, anna.code


async def what_is_left(hub, class_code, game):
    things = {
        "class": await hub.store.run(events.exists, class_code),
        "game": await hub.store.run(games.find, game),
    }
    return {thing for thing in things if things[thing]} | await names_in(hub) & {"gaia", "idle"}


async def test_things_go_when_their_time_is_up_and_the_log_names_each(tmp_path, calendar, caplog):
    caplog.set_level("INFO", "alea")
    async with server_hub(tmp_path) as hub:
        codes = await leave_things(hub)
        await calendar.run(hub, 7)
        assert await what_is_left(hub, *codes) == {"class", "game", "gaia", "idle"}
        await calendar.run(hub, 0.5)
        assert await what_is_left(hub, *codes) == {"class"}
        await calendar.run(hub, 22.5)
        assert await what_is_left(hub, *codes) == {"class"}
        await calendar.run(hub, 0.5)
        assert await what_is_left(hub, *codes) == set()
    assert {
        f"expired game {codes[1]}, deleted: centurion of anna and Livia (random)",
        f"expired class {codes[0]} of magistra, with 1 pupil",
        "expired guest gaia",
        "expired empty account idle",
    } <= set(caplog.messages)


@pytest.mark.parametrize("is_asleep", [False, True], ids=["stopped", "asleep"])
async def test_a_holiday_takes_nothing_and_moves_the_dates(tmp_path, calendar, is_asleep):
    async with server_hub(tmp_path) as hub:
        codes = await leave_things(hub)
        await calendar.run(hub, 2)
        if is_asleep:
            calendar.now += 100 * DAY
            await hub.sweeper.sweep()
    calendar.now = START + 102 * DAY
    async with server_hub(tmp_path) as hub:
        await calendar.run(hub, 1)
        calendar.now += 1000  # between two sweeps
        teacher, anna = await arrive(hub, "magistra"), await arrive(hub, "anna")
        (taught,) = (await teacher.ask(p.AskClasses(), p.Classes)).classes
        (saved,) = (await anna.ask(p.AskGames(finished=False), p.Games)).games
        assert (taught.expires, saved.expires) == (START + 130 * DAY, START + 107 * DAY)
        calendar.now -= 1000
        await calendar.run(hub, 4)
        assert await what_is_left(hub, *codes) == {"class", "game", "gaia", "idle"}
        await calendar.run(hub, 0.5)
        assert await what_is_left(hub, *codes) == {"class"}


@pytest.mark.parametrize("visitor", ["reader", "magistra", "Ann"])
async def test_any_visit_to_a_class_is_a_use(tmp_path, calendar, visitor):
    async with server_hub(tmp_path) as hub:
        code, _ = await leave_things(hub)
        await calendar.run(hub, 29)
        if visitor == "reader":
            await (await arrive(hub, "magistra")).ask(p.AskReport(code), p.Report)
            assert not (await arrive(hub, "Ann")).heard(p.Attending)  # That is no lesson.
        else:
            await follow_link(hub, code, f"key-{visitor}")
        await all_go(hub)
        await calendar.run(hub, 30)
        assert await hub.store.run(events.exists, code)
        await calendar.run(hub, 0.5)
        assert not await hub.store.run(events.exists, code)


async def test_an_account_that_holds_anything_stays(tmp_path, calendar):
    async with server_hub(tmp_path) as hub:
        await hub.keep_pack(Visitor("packer", "key-packer"), pack())
        player = await arrive(hub, "player")
        await seat_together(player, seats=2, options={"target": 10})
        await player.play_to_end()
        _, code = await open_class(hub)
        guest = await follow_link(hub, code, None)
        await guest.ask(p.Enrol("Ann", request_id=2), p.Done)
        await all_go(hub)
        await arrive(hub, "present")
        await calendar.run(hub, 20)
        assert await names_in(hub) == {"packer", "player", "magistra", "Titus", "present"}
        days = [(await arrive(hub, name)).welcome.keep_days for name in ("player", "present")]
        assert days == [0, 7]


async def test_an_unexpected_error_ends_neither_the_sweep_nor_the_next(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(sweeper, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(games, "clear_abandoned", lambda *_: 1 / 0)
    later_steps = []
    monkeypatch.setattr(accounts, "lapse_names", lambda *_: later_steps.append(1))
    async with server_hub(tmp_path):
        await until(lambda: len(later_steps) > 1)
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("outage", ["asleep at the table", "asleep", "stopped"])
async def test_a_clock_of_days_stands_still_while_the_server_does(tmp_path, calendar, outage):
    async with AsyncExitStack() as stack:
        hub = await stack.enter_async_context(server_hub(tmp_path))
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await anna.ask(p.Open("centurion", clock=DAY), p.Seated)
        await ben.ask(p.Join(anna.code), p.Seated)
        if outage != "asleep at the table":
            await all_go(hub)
        if outage == "stopped":
            await stack.aclose()
        calendar.now += 14 * DAY
        if outage == "stopped":
            hub = await stack.enter_async_context(server_hub(tmp_path))
        table = (await (await arrive(hub, "ben")).ask(p.Join(anna.code), p.Seated)).table
        assert (table.turn, table.forfeits) == (0, ())
        assert table.due == pytest.approx(START + 15 * DAY, abs=30)
        assert (await hub.store.run(games.find, anna.code)).progress.due == table.due
