import asyncio

from alea import protocol as p
from tests.server.harness import arrive, seat_together, server_hub


def covered(seat):
    return lambda event: event.table.seats[seat].covered


async def ratings(client, game="centurion"):
    return {rank.name: rank.rating for rank in (await client.ask(p.AskTop(), p.Top)).boards[game]}


async def own_rating(client):
    """A walk-out at once costs points, but puts nobody on a board."""
    return (await client.ask(p.AskStatistics(), p.Statistics)).tallies[0].rating


def stop_at_twenty(prompt):
    return prompt.legal[-1] if max(prompt.view["readings"], default=0) >= 20 else "roll"


async def test_a_dropped_player_finds_the_game_among_the_saved_ones_and_returns(tmp_path):
    async with server_hub(tmp_path, grace_seconds=0.01) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben, rated=False)
        anna.link.close()
        await ben.expect(p.Changed, covered(0))
        await ben.prompt()
        assert ben.view.moves
        anna = await arrive(hub, "anna")
        (saved,) = (await anna.ask(p.AskGames(finished=False), p.Games)).games
        seated = await anna.ask(p.Join(saved.table.code), p.Seated)
        assert (seated.mine, list(seated.moves)) == ((0,), ben.view.moves)
        await ben.expect(p.Notice, lambda notice: notice.text == "anna is back.")
        assert [notice.text for notice in ben.heard(p.Notice)][:2] == [
            "anna has lost the connection.",
            "anna is away: a bot keeps the seat.",
        ]
        await ben.move("roll")
        await ben.move()
        await anna.prompt()


async def test_a_guest_reclaims_a_seat_by_code_from_another_address(tmp_path):
    async with server_hub(tmp_path) as hub:
        guest, ben = await arrive(hub, "gaia", guest=True), await arrive(hub, "ben")
        await seat_together(guest, ben)
        guest.link.close()
        again = await arrive(hub, "gaia", guest=True, address="198.51.100.7")
        assert again.welcome.name == "gaia2"
        assert await again.refusal(p.Join(ben.code)) == "started"
        seated = await again.ask(p.Join(guest.welcome.guest_code.lower()), p.Seated)
    assert (seated.mine, again.welcome.name) == ((0,), "gaia")
    assert again.welcome.guest_code == guest.welcome.guest_code


async def test_a_game_with_nobody_left_waits_and_is_cleared_away_in_time(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, cleo = await arrive(hub, "anna"), await arrive(hub, "cleo")
        await seat_together(anna, seats=2)
        await cleo.ask(p.Watch(code := anna.code), p.Seated)
        await anna.ask(p.Leave(), p.Left)
        await cleo.expect(p.Changed, lambda event: "waits" in event.table.paused)
        await cleo.ask(p.Leave(), p.Left)
        await hub.sweeper.sweep()
        assert not hub.tables.live
        assert (await anna.ask(p.Join(code), p.Seated)).moves == ()
    async with server_hub(tmp_path, keep_days=0) as hub:
        await hub.sweeper.sweep()
        assert await (await arrive(hub, "anna")).refusal(p.Join(code)) == "no_table"


async def test_the_winner_of_a_rated_game_rises_above_the_loser(tmp_path):
    async with server_hub(tmp_path, requests_per_second=10_000) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben)
        # Ben scores only by maxima, and his first bust after Anna finishes ends the game.
        ended, _ = await asyncio.gather(
            anna.play_to_end(stop_at_twenty), ben.play_to_end(lambda prompt: "roll")
        )
        board = await ratings(anna)
        (tally, *_) = (await anna.ask(p.AskStatistics(), p.Statistics)).tallies
    won = (0 in ended.winners) / len(ended.winners)
    assert (board["anna"] > board["ben"]) == (won == 1)
    assert tally == p.GameStatistics("centurion", 1, won, board["anna"])


async def test_to_leave_a_rival_loses_at_once_and_for_good(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben)
        await anna.ask(p.Leave(), p.Left)
        assert (await ben.expect(p.Ended)).winners == (1,)
        await ben.expect(p.Notice, lambda notice: "No rating changes for ben" in notice.text)
        await ben.ask(p.Leave(), p.Left)
        assert (await own_rating(anna), await own_rating(ben)) == (950, None)


async def test_a_shutdown_is_nobodys_walk_out(tmp_path):
    async with server_hub(tmp_path) as hub:
        await seat_together(await arrive(hub, "anna"), await arrive(hub, "ben"))
    async with server_hub(tmp_path, keep_days=0) as hub:
        await hub.sweeper.sweep()
        assert [await own_rating(await arrive(hub, who)) for who in ("anna", "ben")] == [None] * 2
