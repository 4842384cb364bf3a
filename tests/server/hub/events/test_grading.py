import asyncio

import pytest

from alea_server.hub.events import grading
from alea_server.store import results
from tests.server.harness import server_hub
from tests.server.hub.events.test_whole_evenings import Evening, check_standings


async def a_round(hub, guests=("Ana",)):
    evening = Evening(seats=2, rounds=2)
    await evening.open(hub)
    await evening.join(hub, guests)
    await evening.deal()
    await evening.play()
    return evening


async def never(saved, moves):
    await asyncio.Event().wait()


async def test_a_restart_resumes_the_grading(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grading, "grade_game", never)
        async with server_hub(tmp_path) as hub:
            evening = await a_round(hub)
            assert evening.host.standings.is_grading
    async with server_hub(tmp_path) as hub:
        await evening.come_back(hub)
        standings = await evening.shown(
            lambda now: not now.is_grading and all(row.is_here for row in now.rows)
        )
    check_standings(standings, evening)
    assert all(row.luck is not None for row in standings.rows)


async def test_the_leaders_are_graded_first_and_events_take_turns(tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "grade_game", never)

    def queue_after_a_bonus(db, leader):
        won = "INSERT INTO results VALUES (?, ?, 0, 0, 1, 1, ?)"
        db.executemany(won, [(leader, code, results.NO_GRADE) for code in ("old", "older")])
        return results.ungraded(db)

    async with server_hub(tmp_path) as hub:
        large = await a_round(hub, [f"Guest{number}" for number in range(7)])
        last = large.host.standings.rows[-1]
        await large.crowd.people.pop("Host").hang_up()
        small = await a_round(hub)
        queue = await hub.store.run(queue_after_a_bonus, last.id)
    [own_game] = [code for code, game in large.crowd.games.items() if last.name in game.people]
    assert set(queue[:2]) == {(own_game, large.code), (*small.crowd.games, small.code)}
    assert len(queue) == 5


async def test_a_fault_of_the_coach_is_logged_and_holds_nothing_up(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("alea_ai.coach.review", lambda *_, **__: 1 / 0)
    async with server_hub(tmp_path) as hub:
        standings = await (await a_round(hub)).graded()
    assert [(row.games, row.accuracy, row.luck) for row in standings.rows] == [(1, None, None)] * 2
    assert "ZeroDivisionError" in caplog.text


async def test_a_strategy_is_waited_for_but_not_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr("alea_ai.strategies.is_ready", lambda game: False)
    monkeypatch.setattr(grading, "ROUND_SECONDS", 0.05)
    async with server_hub(tmp_path) as hub:
        evening = await a_round(hub)
        assert evening.host.standings.is_grading
        monkeypatch.setattr(grading, "PATIENCE_SECONDS", 0)
        check_standings(await evening.graded(), evening)
