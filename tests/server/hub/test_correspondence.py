import asyncio
import time

import pytest

from alea import protocol as p
from alea_server.hub.tables import correspondence
from alea_server.store import games
from tests.server.harness import PATIENCE, arrive, failing_store, server_hub


@pytest.fixture
def days_later(monkeypatch):
    """For the hubs that are opened from then on, as if the server had run meanwhile."""
    monkeypatch.setattr("alea_server.store.uptime._postpone_deadlines", lambda db, seconds: None)
    monkeypatch.setattr("alea_server.hub.lobby.lobby.BATCH_SECONDS", 0)

    def travel(days):
        monkeypatch.setattr("alea_server.clock.now", lambda: time.time() + days * p.DAY)

    return travel


async def invite(host, **terms):
    seated = await host.ask(p.Open("centurion", clock=p.DAY, bots=("ev",), **terms), p.Seated)
    await host.ask(p.Leave(), p.Left)
    return seated.table.code


async def stored(hub, code, condition):
    """The game, once it is out of memory and as the condition wants it."""
    async with asyncio.timeout(PATIENCE):
        while not (
            condition(saved := await hub.store.run(games.find, code)) and not hub.tables.live
        ):
            await asyncio.sleep(0.01)
    return saved


def lists(*codes):
    return lambda lobby: tuple(table.code for table in lobby.tables) == codes


async def test_an_invitation_outlives_a_restart_and_starts_without_its_host(tmp_path, days_later):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        code = await invite(anna)
        await invite(anna, private=True)
    async with server_hub(tmp_path) as hub:
        ben = await arrive(hub, "ben")
        assert (await ben.expect(p.Lobby, lists(code))).tables[0].to_be_rated
        anna = await arrive(hub, "anna")
        table = (await ben.ask(p.Join(code), p.Seated)).table
        assert (table.status, table.rated, table.turn) == ("playing", True, 0)
        assert (await anna.expect(p.YourTurn)).table.code == code


async def test_a_discarded_invitation_leaves_the_lobby(tmp_path, days_later):
    async with server_hub(tmp_path) as hub:
        code = await invite(anna := await arrive(hub, "anna"))
        await anna.expect(p.Lobby, lists(code))
        await anna.ask(p.Discard(code), p.Games)
        await anna.expect(p.Lobby, lists())


async def test_whoever_withdraws_from_an_invitation_leaves_it_to_the_others(tmp_path, days_later):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben", guest=True)
        code = await invite(anna, seats=3)
        await ben.ask(p.Join(code), p.Seated)
        await ben.ask(p.Leave(), p.Left)
        assert (await anna.ask(p.Discard(code), p.Games)).games == ()
        table = (await anna.ask(p.Join(code), p.Seated)).table
        assert [seat.name for seat in table.seats] == ["ben", "anna", ""]
        assert (table.host, table.status) == ("ben", "open")
        await anna.ask(p.Leave(), p.Left)
        await ben.ask(p.Discard(code), p.Games)
        assert (await anna.ask(p.Join(code), p.Seated)).table.to_be_rated  # with the guest gone


@pytest.mark.parametrize("ben_waits", [False, True])
async def test_a_deleted_account_gives_up_its_seat_in_an_invitation(tmp_path, ben_waits):
    async with server_hub(tmp_path) as hub:
        anna, ben, cato = [await arrive(hub, name) for name in ("anna", "ben", "cato")]
        code = await invite(anna, seats=3)
        await invite(anna)  # Nobody else is in this one.
        await ben.ask(p.Join(code), p.Seated)
        if not ben_waits:
            await ben.ask(p.Leave(), p.Left)
        await hub.delete_account(await hub.accounts.named("anna"))
        await cato.expect(p.Lobby, lambda new: [t.host for t in new.tables] == ["ben"])
        table = (await cato.ask(p.Join(code), p.Seated)).table
        assert ([seat.name for seat in table.seats], table.status) == (["ben", "cato", ""], "open")
        if ben_waits:
            await ben.catch_up()
            assert ben.view.mine == (0,)


async def test_quick_play_passes_a_table_by_correspondence_by(tmp_path):
    async with server_hub(tmp_path) as hub:
        await (await arrive(hub, "anna")).ask(p.Open("centurion", clock=p.DAY), p.Seated)
        assert (await (await arrive(hub, "ben")).ask(p.QuickPlay(), p.Seated)).table.clock == 0


@pytest.mark.parametrize("stops", [False, True])
async def test_a_bot_plays_its_turn_after_everybody_has_gone(tmp_path, stops):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        anna.send(p.SetPace(5))
        await anna.ask(p.Open("centurion", clock=p.DAY, bots=("ev",), start=True), p.Seated)
        await anna.move("roll")
        await anna.move()
        code = anna.code
        if not stops:
            await anna.ask(p.Leave(), p.Left)
            await stored(hub, code, lambda saved: saved.progress.turn == 0)
    async with server_hub(tmp_path) as hub:
        await stored(hub, code, lambda saved: saved.progress.turn == 0)
        assert len(await hub.store.run(games.moves_of, code)) > 4


async def test_with_nobody_there_a_clock_runs_out_and_the_player_is_told_later(
    tmp_path, days_later
):
    async with server_hub(tmp_path) as hub:
        code = await invite(await arrive(hub, "anna"))
        await (await arrive(hub, "ben")).ask(p.Join(code), p.Seated)
    days_later(0.99)
    async with server_hub(tmp_path, keep_days=0) as hub:
        await hub.sweeper.sweep()
        seated = await (await arrive(hub, "anna")).ask(p.Join(code), p.Seated)
        assert (seated.moves, seated.table.forfeits) == ((), ())
    days_later(1.01)
    async with server_hub(tmp_path) as hub:
        saved = await stored(hub, code, lambda saved: saved.progress.status == "over")
        assert (saved.result, saved.progress.due) == (((1,), (0,)), 0)
        (news,) = (await (await arrive(hub, "anna")).ask(p.AskMissed(), p.Missed)).games
    assert (news.late, news.game.winners, news.rating, news.change) == (True, (1,), 950, -50)


async def test_a_table_that_a_failing_store_cannot_wake_is_no_fault(tmp_path, days_later, caplog):
    async with server_hub(tmp_path) as hub:
        code = await invite(await arrive(hub, "anna"))
        await (await arrive(hub, "ben")).ask(p.Join(code), p.Seated)
    async with server_hub(tmp_path) as hub, failing_store(hub):
        days_later(1.01)
        await hub.correspondence._check()
    assert not any(record.exc_info for record in caplog.records)


async def test_a_clock_stops_with_the_store_while_the_rival_sits_and_waits(tmp_path, monkeypatch):
    monkeypatch.setattr("alea_server.store.uptime.NOTE_SECONDS", 0.05)
    monkeypatch.setattr("alea_server.store.commits.PATIENCE_MS", 20)
    async with server_hub(tmp_path) as hub:
        code, ben = await invite(await arrive(hub, "anna")), await arrive(hub, "ben")
        due = (await ben.ask(p.Join(code), p.Seated)).table.due
        await ben.catch_up()
        async with failing_store(hub):
            await ben.expect(p.Changed, lambda event: event.table.paused)
        assert (await ben.expect(p.Changed, lambda event: not event.table.paused)).table.due > due


async def test_overdue_tables_are_played_out_a_few_at_a_time(tmp_path, days_later, monkeypatch):
    opening = p.Open("centurion", {"target": 20}, clock=p.DAY, bots=("ev",), start=True)
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        codes = [(await anna.ask(opening, p.Seated)).table.code for _ in range(6)]
    days_later(1.01)
    monkeypatch.setattr(correspondence, "MAX_WOKEN", 2)
    async with server_hub(tmp_path) as hub:
        in_memory = []
        monkeypatch.setattr(hub.lobby, "touch", lambda: in_memory.append(len(hub.tables.live)))
        for code in codes:
            await stored(hub, code, lambda saved: saved.progress.status == "over")
    assert max(in_memory) == 2


async def test_the_questions_of_each_round_read_only_their_own_indexes(tmp_path):
    def plans(db):
        queries = []
        db.set_trace_callback(queries.append)
        games.due(db, 0, 1), games.invitations(db, 1)
        db.set_trace_callback(None)
        return [db.execute(f"EXPLAIN QUERY PLAN {query}").fetchone()[-1] for query in queries]

    async with server_hub(tmp_path) as hub:
        due, invitations = await hub.store.run(plans)
    assert "INDEX due" in due and "INDEX invitations" in invitations
