"""A game has one result, and everybody is told the same."""

import asyncio

import pytest

from alea import protocol as p
from alea import read_records
from alea_ai.coach import review
from tests.server.harness import arrive, seat_together, server_hub


async def history(client):
    """The latest finished game, its record, and the tally at Centurion."""
    (saved, *_) = (await client.ask(p.AskGames(finished=True), p.Games)).games
    (record,) = read_records((await client.ask(p.AskRecord(saved.table.code), p.RecordText)).text)
    (tally, *_) = (await client.ask(p.AskStatistics(), p.Statistics)).tallies
    return saved, record, tally


async def leave_after_one_turn(hub, **terms):
    """Ben then scores as little as he can, so Anna's stand-in gets to the target first."""
    anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
    await seat_together(anna, ben, bots=("ev",), **terms)
    await anna.move("roll")
    await anna.move()
    await anna.ask(p.Leave(), p.Left)
    return anna, ben, await (ben.expect(p.Ended) if ben.view.table.rated else ben.play_to_end())


async def test_a_forfeit_is_the_result_everywhere_whatever_the_score(tmp_path):
    async with server_hub(tmp_path, requests_per_second=10_000) as hub:
        anna, ben, ended = await leave_after_one_turn(hub)
        saved, record, tally = await history(anna)
        _, _, bens_tally = await history(ben)
    assert ended.winners == saved.winners == record.result.winners == (1,)
    assert ben.view.result.winners == (1,)
    assert record.notes["result"] == ben.view.record.notes["result"] == "ben wins: anna forfeits."
    assert (tally.played, tally.won, bens_tally.won) == (1, 0, 1)
    assert tally.rating < (bens_tally.rating or 1000)


@pytest.mark.parametrize("rated", [True, False])
async def test_whoever_stays_is_told_of_a_forfeit_at_once(tmp_path, rated):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben, rated=rated)
        anna.send(p.Leave())
        told = await ben.expect(p.Notice, lambda notice: "anna has left" in notice.text)
    assert ("forfeit" in told.text) == rated


async def test_a_table_that_empties_during_a_grace_remembers_who_went(tmp_path, monkeypatch):
    moment = [0]
    monkeypatch.setattr("alea_server.clock.steady", lambda: moment[0])
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben)
        code = anna.code
        anna.link.close()
        await ben.expect(p.Notice, lambda notice: "lost the connection" in notice.text)
        await ben.ask(p.Leave(), p.Left)
        anna = await arrive(hub, "anna")
        await anna.ask(p.Join(code), p.Seated)
        moment[0] += 20
        await hub.tables.wake(code)
        await anna.ask(p.Claim(), p.Ended)
    assert anna.view.result == ((0,), (1,))


async def test_a_review_grades_only_the_players_own_choices(tmp_path):
    async with server_hub(tmp_path, requests_per_second=10_000) as hub:
        anna, ben, _ = await leave_after_one_turn(hub, options={"target": 30})
        saved, record, _ = await history(anna)
    annas = [n for n, step in enumerate(record.game.steps(record.moves)) if step[0].to_move == 0]
    assert annas[:2] == [0, 2]  # her roll and her stop
    assert record.stand_ins == ben.view.record.stand_ins == set(annas[2:]) != set()
    assert review(record, wait=False).choices[0] == 1
    assert saved.winners == record.game.winners(record.state)  # Unrated, so nothing is forfeited.


async def test_a_walk_out_that_nobody_has_claimed_is_claimed_when_the_game_expires(tmp_path):
    async with server_hub(tmp_path, keep_days=0, grace_seconds=0) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben)
        ben.link.close()
        await anna.expect(p.Changed, lambda news: news.table.claimable)
        await anna.ask(p.Leave(), p.Left)
        await hub.sweeper.sweep()
        await hub.sweeper.sweep()
        saved, record, tally = await history(anna)
        *_, bens_tally = await history(await arrive(hub, "ben"))
    assert (saved.winners, record.notes["result"]) == ((0,), "anna wins: ben forfeits.")
    assert (tally.played, tally.won) == (1, 1)
    assert (tally.rating, bens_tally.rating) == (None, 950)


async def test_leaving_while_the_rivals_link_is_down_forfeits_nothing(tmp_path):
    async with server_hub(tmp_path, grace_seconds=1000, requests_per_second=10_000) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben)
        anna.link.close()
        await ben.expect(p.Notice, lambda notice: "lost the connection" in notice.text)
        await ben.ask(p.Leave(), p.Left)
        again = await arrive(hub, "anna")
        await again.ask(p.Join(anna.code), p.Seated)
        await ben.ask(p.Join(anna.code), p.Seated)
        await asyncio.gather(again.play_to_end(), ben.play_to_end())
        saved, record, _ = await history(ben)
    assert saved.table.forfeits == ()
    assert saved.winners == record.game.winners(record.state)
