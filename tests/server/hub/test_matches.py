"""Matches, and the running score of rematches."""

import pytest

from alea import protocol as p
from alea.games import new_game
from alea_server.table.opening import next_game_of
from alea_server.table.saved_table import MatchTerms, Progress, SavedSeat, SavedTable, TableConfig
from tests.server.harness import arrive, local_hub, seat_together, server_hub


def score(client):
    table = client.view.table
    return [(seat.name, wins) for seat, wins in zip(table.seats, table.match.wins, strict=True)]


async def saved(client):
    return (await client.ask(p.AskGames(finished=False), p.Games)).games


async def resign(loser, *others):
    await loser.ask(p.Resign(), p.Ended)
    for other in others:
        await other.expect(p.Ended)


async def go_on(*clients):
    for client in clients:
        await client.ask(p.Rematch(), p.Seated)
    for client in clients:
        await client.catch_up()


async def two_after_a_game(hub, **terms):
    """Anna leads Ben by one game."""
    anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
    await seat_together(anna, ben, **({"first_to": 2} | terms))
    await resign(ben, anna)
    return anna, ben


async def test_games_and_first_seats_take_turns_until_somebody_has_the_wins(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await two_after_a_game(hub, options={"target": 20}, then=("lotto",))
        assert score(anna) == [("Anna", 1), ("Ben", 0)]
        await go_on(anna, ben)
        assert (anna.view.table.game, anna.view.table.status) == ("lotto", "playing")
        assert score(anna) == [("Ben", 0), ("Anna", 1)]
        await resign(anna, ben)
        await go_on(ben, anna)
        assert (anna.view.table.game, anna.view.table.options["target"]) == ("centurion", 20)
        await resign(anna, ben)
        assert anna.view.table.match == p.Match(2, ("centurion", "lotto"), 3, (1, 2))
        assert anna.view.table.match.winner == 1 and not await saved(anna)
        await go_on(anna, ben)
        assert anna.view.table.match == p.Match(2, ("centurion", "lotto"), 1, (0, 0))
        assert anna.view.table.game == "centurion"


async def test_a_match_between_games_is_continued_after_a_restart_and_a_rename(tmp_path):
    async with server_hub(tmp_path) as hub:
        await two_after_a_game(hub)
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        await anna.ask(p.Rename("Livia"), p.Welcome)
        (waiting,) = await saved(anna)
        await anna.ask(p.Join(waiting.table.code), p.Seated)
        await ben.expect(p.RematchOffered)
        await ben.ask(p.Join(waiting.table.code), p.Seated)
        assert ben.view.table.status == "playing" and score(ben) == [("Ben", 0), ("Livia", 1)]


async def test_to_get_up_between_games_keeps_ones_seat_and_wins(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await two_after_a_game(hub)
        await ben.ask(p.Leave(), p.Left)
        await go_on(anna)
        await anna.ask(p.Leave(), p.Left)
        (waiting,) = await saved(anna)
        assert waiting.mine == (1,) and waiting.table.match.wins == (0, 1)
        assert len(await saved(ben)) == 1


async def test_a_bot_that_takes_a_players_seat_has_none_of_their_wins(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await two_after_a_game(hub)
        await go_on(ben)
        await ben.ask(p.Start(), p.Changed)
        assert ben.view.table.seats[1].bot and ben.view.table.match.wins == (0, 0)
        assert await anna.refusal(p.Rematch()) == "started"


async def test_wins_move_up_with_their_player_when_another_gives_the_match_up(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await two_after_a_game(hub)
        await ben.ask(p.Discard((await saved(ben))[0].table.code), p.Games)
        await go_on(anna)
        assert score(anna) == [("Anna", 1), ("", 0)]


async def test_an_old_game_leads_to_the_latest_and_starts_no_other(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await two_after_a_game(hub)
        first = anna.code
        await go_on(anna, ben)
        second = anna.code
        await resign(ben, anna)
        await anna.ask(p.Watch(first), p.Seated)
        await go_on(anna)
        assert anna.code == second and not await saved(anna)


async def test_a_match_that_was_given_up_has_no_next_game(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "Anna")
        await anna.ask(p.Open("centurion", start=True, first_to=2), p.Seated)
        await resign(anna)
        assert await anna.refusal(p.Rematch(("easy",))) == "not_now"
        await anna.ask(p.Discard((await saved(anna))[0].table.code), p.Games)
        assert await anna.refusal(p.Rematch()) == "no_table"


async def test_a_bot_takes_its_turn_to_begin_and_each_game_is_on_the_ladder(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "Anna")
        await anna.ask(p.Open("centurion", bots=("easy",), start=True, first_to=2), p.Seated)
        await resign(anna)
        table = (await anna.ask(p.Rematch(), p.Seated)).table
        assert [seat.bot for seat in table.seats] == ["easy", ""]
        assert table.ladder and table.match.wins == (1, 0)


@pytest.mark.parametrize("is_guest", [False, True])
async def test_by_correspondence_the_first_to_come_starts_the_next_game(tmp_path, is_guest):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben", guest=is_guest)
        await anna.ask(p.Open("centurion", clock=p.DAY, first_to=2), p.Seated)
        await ben.ask(p.Join(anna.code), p.Seated)
        await resign(ben, anna)
        await ben.ask(p.Leave(), p.Left)
        table = (await anna.ask(p.Rematch(), p.Seated)).table
        assert (table.status, table.turn, table.rated) == ("playing", 0, not is_guest)
        await ben.expect(p.YourTurn)


async def test_an_undone_result_is_not_counted(tmp_path):
    async with local_hub(tmp_path) as hub:
        anna = await arrive(hub, "Anna")
        await anna.ask(p.Open("centurion", friends=("Ben",), start=True, first_to=2), p.Seated)
        await anna.ask(p.Resign(0), p.Ended)
        await anna.ask(p.Undo(), p.Seated)
        assert [game.table.code for game in await saved(anna)] == [anna.code]
        assert score(anna) == [("Anna", 0), ("Ben", 0)]
        await anna.ask(p.Resign(1), p.Ended)
        first = anna.code
        await go_on(anna)
        assert score(anna) == [("Ben", 0), ("Anna", 1)] and anna.view.mine == (0, 1)
        await anna.ask(p.Watch(first), p.Seated)
        assert await anna.refusal(p.Undo()) == "not_now"


@pytest.mark.parametrize("first_to", [1, 2])
async def test_an_overruled_last_verdict_gives_the_win_to_the_other_player(tmp_path, first_to):
    """Anna ends the only round on 5. Ben ends it on 10 with a right answer, and else on 0."""
    terms = {"friends": ("Ben",), "manual_dice": True, "start": True, "first_to": first_to}
    async with local_hub(tmp_path) as hub:
        anna = await arrive(hub, "Anna")
        await anna.ask(p.Open("dado-romano", {"rounds": 1}, **terms), p.Seated)
        for move in ("roll", "1", "3", "roll", "1", "2"):
            await anna.move(move)
        await anna.move("answer", "no idea")
        await anna.catch_up()
        assert score(anna) == [("Anna", 1), ("Ben", 0)]
        anna.send(p.Verdict(True))
        await anna.catch_up()
        assert score(anna) == [("Anna", 0), ("Ben", 1)]
        waiting = [game.table.match.wins for game in await saved(anna)]
        assert waiting == ([(1, 0)] if first_to == 2 else [])  # Ben sits first in the next.


def test_a_tie_is_nobodys_win():
    options = dict(new_game("tributum").options)
    config = TableConfig("tributum", options, (), match=MatchTerms(1, (("tributum", options),)))
    seats = [SavedSeat("Anna", 1), SavedSeat("Ben", 2)]
    tied = SavedTable("K7QM2X", config, seats, Progress("over", winners=(0, 1)))
    assert tied.match_goes_on and next_game_of(tied).wins == (0, 0)


async def test_rematches_keep_a_running_score(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await two_after_a_game(hub, first_to=0)
        assert anna.view.table.match is None and not await saved(anna)
        await go_on(anna, ben)
        await resign(ben, anna)
        assert anna.view.table.match == p.Match(0, ("centurion",), 2, (0, 2))
        await ben.ask(p.Leave(), p.Left)
        await go_on(anna)
        assert anna.view.table.match is None


@pytest.mark.parametrize(
    "terms",
    [
        {"first_to": -1},
        {"first_to": 11},
        {"then": ("lotto",)},
        {"first_to": 2, "then": ("chess",)},
        {"first_to": 2, "then": ("lotto",) * 6},
        {"first_to": 2, "moves": ("roll", "X"), "start": True},
        {"first_to": 2, "then": ("dado-romano",), "bots": ("threshold:20",)},
    ],
)
async def test_a_faulty_match_is_refused(tmp_path, terms):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "Anna")
        assert await anna.refusal(p.Open("centurion", **terms)) == "invalid"
