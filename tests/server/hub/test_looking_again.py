"""Links lead to tables that nobody is at, and to games that are over."""

from alea import protocol as p
from alea.protocol import Refusal
from tests.server.harness import arrive, seat_together, server_hub

UNHURRIED = {"requests_per_second": 10_000}


async def finish_and_leave(hub):
    """Anna resigns a rated game, and both leave. Returns its code and its end."""
    anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
    await seat_together(anna, ben)
    await anna.move("roll")
    await anna.move()
    code, ended = anna.code, await anna.ask(p.Resign(), p.Ended)
    for player in (anna, ben):
        await player.ask(p.Leave(), p.Left)
    return code, ended


async def all_that_is_stored(hub):
    def dump(db):
        tables = ("games", "seats", "moves", "ratings", "tallies")
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]

    return await hub.store.run(dump)


async def test_a_finished_game_is_shown_again_and_counts_only_once(tmp_path):
    async with server_hub(tmp_path, **UNHURRIED) as hub:
        code, ended = await finish_and_leave(hub)
    async with server_hub(tmp_path, **UNHURRIED) as hub:
        before = await all_that_is_stored(hub)
        for name, mine in (("anna", (0,)), ("ben", (1,)), ("cleo", ())):
            visitor = await arrive(hub, name)
            seated = await visitor.ask(p.Watch(code), p.Seated)
            assert seated.mine == mine
            assert seated.moves[0] == "roll"
            assert await visitor.expect(p.Ended) == ended
            await visitor.ask(p.Leave(), p.Left)
            assert not visitor.heard(p.Rated)
        assert await visitor.refusal(p.Join(code)) == Refusal.NOT_NOW
        assert not hub.tables.live
        assert await all_that_is_stored(hub) == before


async def test_a_rematch_is_found_again_after_a_restart(tmp_path):
    async with server_hub(tmp_path, **UNHURRIED) as hub:
        code, _ = await finish_and_leave(hub)
        anna = await arrive(hub, "anna")
        await anna.ask(p.Watch(code), p.Ended)
        offered = (await anna.ask(p.Rematch(), p.Seated)).table.code
    async with server_hub(tmp_path, **UNHURRIED) as hub:
        ben, cleo = await arrive(hub, "ben"), await arrive(hub, "cleo")
        await cleo.ask(p.Watch(code), p.Ended)
        assert await cleo.refusal(p.Rematch()) == Refusal.NOT_NOW
        await ben.ask(p.Watch(code), p.Ended)
        assert (await ben.ask(p.Rematch(), p.Seated)).table.code == offered


async def test_a_watcher_alone_starts_no_clock_and_no_bot(tmp_path):
    async with server_hub(tmp_path, **UNHURRIED) as hub:
        anna = await arrive(hub, "anna")
        await seat_together(anna, seats=2, clock=1)
        code = anna.code
        await anna.ask(p.Leave(), p.Left)  # A bot now keeps her seat, and would move if it could.
    async with server_hub(tmp_path, grace_seconds=0, **UNHURRIED) as hub:
        cleo = await arrive(hub, "cleo")
        seated = await cleo.ask(p.Watch(code), p.Seated)
        assert seated.table.paused == "The game waits for a player to return."
        await cleo.catch_up()
        assert not cleo.heard(p.ClockRuns | p.Moved)
        anna = await arrive(hub, "anna")
        await anna.ask(p.Join(code), p.Seated)
        await cleo.expect(p.ClockRuns)


async def test_watching_a_game_by_correspondence_leaves_its_date_alone(tmp_path):
    async with server_hub(tmp_path, **UNHURRIED) as hub:
        anna, ben, cleo = [await arrive(hub, name) for name in ("anna", "ben", "cleo")]
        await anna.ask(p.Open("centurion", clock=p.DAY), p.Seated)
        table = (await ben.ask(p.Join(anna.code), p.Seated)).table
        for player in (anna, ben):
            await player.ask(p.Leave(), p.Left)
        seen = (await cleo.ask(p.Watch(table.code), p.Seated)).table
        assert (seen.status, seen.turn, seen.due) == ("playing", 0, table.due)


async def test_to_ask_about_a_table_changes_nothing(tmp_path):
    async with server_hub(tmp_path, **UNHURRIED) as hub:
        anna = await arrive(hub, "anna")
        code = (await anna.ask(p.Open("lotto", seats=3), p.Seated)).table.code
    async with server_hub(tmp_path, **UNHURRIED) as hub:
        before = await all_that_is_stored(hub)
        for name, is_bot, mine in (("anna", False, (0,)), ("anna", True, ()), ("ben", False, ())):
            asker = await arrive(hub, name, bot=is_bot)
            found = await asker.ask(p.AskTable(code.lower()), p.TableNow)
            assert (found.table.host, found.table.status, found.mine) == ("anna", "open", mine)
        assert await all_that_is_stored(hub) == before


async def test_a_classs_table_is_a_wrong_code_and_wrong_codes_run_out(tmp_path):
    async with server_hub(tmp_path, wrong_codes_per_player=3, **UNHURRIED) as hub:
        teacher, pupil, eve = [await arrive(hub, name) for name in ("magistra", "titus", "eve")]
        code = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        await pupil.ask(p.Join(code), p.Attending)
        await pupil.ask(p.Enrol("Ann", request_id=1), p.Done)
        teacher.send(p.Start())
        table = (await pupil.expect(p.Seated)).table.code
        assert await pupil.refusal(p.AskTable(table)) == Refusal.FORBIDDEN
        for request in (p.AskTable(table), p.Watch(table), p.AskTable("AAAAAA")):
            assert await eve.refusal(request) == Refusal.NO_TABLE
        assert await eve.refusal(p.AskTable("AAAAAA")) == Refusal.TOO_FAST
