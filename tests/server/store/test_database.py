import asyncio
import sqlite3
from contextlib import closing

import pytest

from alea import protocol as p
from alea_server.errors import StoreError
from alea_server.store import Store, games
from alea_server.store.schema import STEPS, version_of
from tests.server.harness import arrive, local_hub, seat_together, server_hub


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("alea_server.table.machine.RETRY_SECONDS", 0.01)
    monkeypatch.setattr("alea_server.store.commits.PATIENCE_MS", 200)


async def test_a_move_is_stored_before_anybody_sees_it(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        await seat_together(anna, seats=3, options={"target": 30})
        stored_when_shown = []

        def deliver(event, deliver=anna.link.deliver):
            if isinstance(event, p.Moved):
                with closing(sqlite3.connect(tmp_path / "server.db")) as db:
                    stored = games.moves_of(db, anna.code)[event.first :]
                stored_when_shown.append(tuple(stored) == event.moves)
            deliver(event)

        anna.link.deliver = deliver
        await anna.play_to_end()
    assert len(stored_when_shown) > 10
    assert all(stored_when_shown)


async def test_a_move_writes_no_seat_and_still_puts_its_game_first_among_the_saved(tmp_path):
    async with server_hub(tmp_path) as hub:
        earlier, later = await arrive(hub, "anna"), await arrive(hub, "anna")
        await seat_together(earlier, ben := await arrive(hub, "ben"))
        await earlier.move()
        await seat_together(later, await arrive(hub, "cleo"))
        statements = []
        await hub.store.run(lambda db: db.set_trace_callback(statements.append))
        mover = hub.tables.live[earlier.code].table.log.state.to_move
        await (earlier, ben)[mover].move()
        assert statements and not [each for each in statements if "seats" in each]
        saved = await hub.store.run(games.codes_of, earlier.link.account.id, False, 0, 9)
        assert saved == [earlier.code, later.code]


async def test_a_closed_store_refuses_a_query_and_has_run_those_before(tmp_path):
    store = Store(tmp_path / "server.db")
    await store.open()
    answer, _ = await asyncio.gather(store.run(version_of), store.close())
    assert answer == len(STEPS)
    with pytest.raises(RuntimeError, match="closed"):
        await store.run(lambda db: None)


async def test_a_locked_database_pauses_play_and_loses_no_move(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, cleo = [await arrive(hub, name) for name in ("anna", "ben", "cleo")]
        await seat_together(anna, ben)
        with closing(sqlite3.connect(tmp_path / "server.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            anna.send(p.Act((await anna.prompt()).id, "roll"))
            assert "locked" in (await ben.expect(p.Changed)).table.paused
            assert (await cleo.ask(p.Watch(ben.code), p.Seated)).moves == ()
            assert await (await arrive(hub, "ben")).refusal(p.Rename("bob")) == "storage"
        assert (await cleo.expect(p.Moved)).moves[0] == "roll"
        await anna.prompt()
        await anna.expect(p.Prompt)
        assert not anna.view.table.paused


async def test_the_operator_hears_once_of_a_failing_store_even_with_no_game_on(tmp_path, caplog):
    caplog.set_level("INFO", "alea")
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        with closing(sqlite3.connect(tmp_path / "server.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            for name in ("ann", "annie"):
                assert await anna.refusal(p.Rename(name)) == "storage"
        await anna.ask(p.Rename("ann"), p.Welcome)
    assert [line for line in caplog.messages if "store" in line] == [
        "the store is failing: the database is locked by another program",
        "the store works again",
    ]


async def test_a_full_disk_pauses_play_and_corrupts_nothing(tmp_path):
    async with server_hub(tmp_path, requests_per_second=10_000) as hub:
        anna = await arrive(hub, "anna")
        await seat_together(anna, game="lotto", options={"pattern": "full"}, seats=6)
        await hub.store.run(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
        event = await anna.prompt()
        while isinstance(event, p.Prompt):
            anna.send(p.Act(event.id, event.legal[-1]))
            event = await anna.expect((p.Prompt, p.Changed))
        assert "the disk is full" in event.table.paused
        assert await hub.store.run(games.moves_of, anna.code) == anna.view.moves
        await hub.store.run(lambda db: db.execute("PRAGMA max_page_count = 100000").fetchall())
        await anna.expect(p.Changed, lambda event: not event.table.paused)
        await anna.move()
        check = await hub.store.run(lambda db: db.execute("PRAGMA integrity_check").fetchall())
    assert check == [("ok",)]


async def test_two_copies_of_the_app_keep_to_their_own_games(tmp_path):
    async with local_hub(tmp_path) as first, local_hub(tmp_path) as second:
        one, two = await asyncio.gather(arrive(first, "Me"), arrive(second, "Me"))
        await seat_together(one, seats=2)
        await one.move("roll")
        code, moves = one.code, one.view.moves
        (saved,) = (await two.ask(p.AskGames(finished=False), p.Games)).games
        assert saved.busy
        assert await two.refusal(p.Join(code)) == await two.refusal(p.Discard(code)) == "busy"
        await one.ask(p.Leave(), p.Left)
        assert list((await two.ask(p.Join(code), p.Seated)).moves) == moves


async def test_only_a_game_of_ones_own_can_be_discarded(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben, rated=False)
        shared = anna.code
        await ben.ask(p.Leave(), p.Left)
        await seat_together(anna, seats=2)
        own = anna.code
        await anna.ask(p.Leave(), p.Left)
        assert await anna.refusal(p.Discard(shared)) == "forbidden"
        assert await ben.refusal(p.Discard(own)) == "no_table"
        left = (await anna.ask(p.Discard(own), p.Games)).games
    assert [saved.table.code for saved in left] == [shared]


async def test_past_games_come_in_pages_the_latest_first(tmp_path, monkeypatch):
    monkeypatch.setattr("alea_server.hub.tables.history.PAGE", 2)
    async with local_hub(tmp_path) as hub:
        me, codes = await arrive(hub, "Me"), []
        for _ in range(3):
            await me.ask(p.Open("romanoff", {"target": 10}, friends=("You",), start=True), p.Seated)
            await me.play_to_end()
            codes.insert(0, me.code)
        pages = [await me.ask(p.AskGames(True, skip), p.Games) for skip in (0, 2)]
    assert [saved.table.code for page in pages for saved in page.games] == codes
    assert [page.more for page in pages] == [True, False]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"no database at all" * 100, "is no database"), (None, "newer Alea")]
)
async def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, content, cause):
    path = tmp_path / "games.db"
    if content:
        path.write_bytes(content)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=f"games.db: .*{cause}"):
        async with local_hub(tmp_path):
            pass
    assert path.read_bytes() == before
