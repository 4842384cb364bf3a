"""The ladder and its boards, as clients meet them."""

import asyncio

import pytest

from alea import protocol as p
from tests.server.harness import arrive, local_hub, seat_together, server_hub
from tests.server.hub.test_returning_and_ratings import own_rating, ratings, stop_at_twenty

AGAINST_EASY = {"game": "centurion", "bots": ("easy",), "start": True}


@pytest.fixture
async def hub(tmp_path):
    async with server_hub(tmp_path, requests_per_second=100_000) as hub:
        yield hub


@pytest.mark.parametrize("guest", [False, True])
async def test_a_first_visitor_is_on_the_board_after_one_game(hub, guest):
    anna = await arrive(hub, "anna", guest=guest)
    await anna.ask(p.Open(**AGAINST_EASY), p.Seated)
    ended = await anna.play_to_end(stop_at_twenty)
    rating = {(0,): 1050, (0, 1): 1000, (1,): 950}[ended.winners]
    assert await anna.expect(p.Rated) == p.Rated(0, rating, rating - 1000)
    assert await ratings(anna) == {"anna": rating}


@pytest.mark.parametrize(
    ("terms", "counts"),
    [
        ({}, True),
        ({"game": "dado-romano", "options": {"rounds": 12, "minutes": 0}}, True),
        ({"options": {"target": 50}}, False),
        ({"seed": 1}, False),
        ({"manual_dice": True}, False),
        ({"rated": False}, False),
        ({"bots": ("random",)}, False),
        ({"seats": 3}, False),
        ({"friends": ("Ben",)}, False),
    ],
)
async def test_which_games_count(tmp_path, terms, counts):
    async with local_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        seated = await anna.ask(p.Open(**AGAINST_EASY | terms), p.Seated)
    assert seated.table.ladder == counts


async def begin(player):
    """Opens a game against easy, and makes its first choice."""
    await player.ask(p.Open(**AGAINST_EASY), p.Seated)
    await player.move("roll")
    await player.move()
    await player.catch_up()
    return player.view.table


async def test_a_hint_before_the_first_choice_takes_a_game_off_the_ladder(hub):
    anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
    await anna.ask(p.Open(**AGAINST_EASY), p.Seated)
    await ben.ask(p.Watch(anna.code), p.Seated)
    await ben.ask(p.LeaveLadder(request_id=1), p.Done)
    await anna.move("roll")
    await anna.prompt()
    assert (anna.view.table.ladder, anna.view.table.staked) == (True, False)
    anna.send(p.LeaveLadder())
    await anna.play_to_end(stop_at_twenty)
    assert await own_rating(anna) is None


@pytest.mark.parametrize("way", ["resign", "hint", "discard"])
async def test_after_it_every_way_out_is_a_loss_and_frees_the_ladder(hub, way):
    anna = await arrive(hub, "anna")
    code = (await begin(anna)).code
    assert await own_rating(anna) is None
    if way == "discard":
        await anna.ask(p.Leave(), p.Left)
        await anna.ask(p.Discard(code), p.Games)
    else:
        await anna.ask(p.Resign() if way == "resign" else p.LeaveLadder(), p.Ended)
    assert (await own_rating(anna), await ratings(anna)) == (950, {})
    (past,) = (await anna.ask(p.AskGames(finished=True), p.Games)).games
    assert (past.winners, past.table.forfeits) == ((1,), (0,))
    assert (await begin(anna)).ladder


async def test_of_many_open_games_only_the_first_is_on_the_ladder(hub):
    anna = await arrive(hub, "anna")
    tables = [await begin(anna) for _ in range(5)]
    assert [table.ladder for table in tables] == [True, False, False, False, False]
    assert tables[0].code in anna.heard(p.Notice)[-1].text
    assert (await anna.ask(p.Open(**AGAINST_EASY | {"game": "lotto"}), p.Seated)).table.ladder
    for table in tables:
        await anna.ask(p.Join(table.code), p.Seated)
        await anna.play_to_end(stop_at_twenty)
    assert (await anna.ask(p.AskTop(), p.Top)).own["centurion"].games == 1


async def test_two_tabs_that_start_at_once_get_one_ladder_game(hub):
    tabs = [await arrive(hub, "anna") for _ in range(2)]
    seated = await asyncio.gather(*(tab.ask(p.Open(**AGAINST_EASY), p.Seated) for tab in tabs))
    assert sorted(each.table.ladder for each in seated) == [False, True]


async def test_a_ladder_game_never_expires(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        first, _ = await begin(anna), await begin(anna)
    async with server_hub(tmp_path, keep_days=0) as hub:
        await hub.sweeper.sweep()
        (saved,) = (await (await arrive(hub, "anna")).ask(p.AskGames(False), p.Games)).games
    assert (saved.table.code, saved.expires) == (first.code, 0)


@pytest.mark.parametrize("name", ["feeder", "feeder{}"])
async def test_a_rival_who_leaves_at_once_puts_nobody_on_the_board(hub, name):
    farmer = await arrive(hub, "farmer")
    for number in range(30):
        feeder = await arrive(hub, name.format(number))
        await seat_together(farmer, feeder)
        await feeder.ask(p.Leave(), p.Left)
        assert (await farmer.expect(p.Ended)).winners == (0,)
    top = await farmer.ask(p.AskTop(), p.Top)
    assert (top.boards["centurion"], top.own) == ((), {})


async def test_classmates_at_one_address_are_rated(hub):
    anna, ben = [await arrive(hub, name, address="192.0.2.9") for name in ("anna", "ben")]
    await seat_together(anna, ben)
    await asyncio.gather(anna.play_to_end(stop_at_twenty), ben.play_to_end(stop_at_twenty))
    assert set(await ratings(anna)) == {"anna", "ben"}


async def test_a_throwaway_key_gives_its_name_up(tmp_path):
    async with server_hub(tmp_path) as hub:
        await arrive(hub, "anna", key="thrown away")
    async with server_hub(tmp_path, keep_days=0) as hub:
        await hub.sweeper.sweep()
        ben = await arrive(hub, "ben")
        assert (await ben.ask(p.Rename("Anna"), p.Welcome)).name == "Anna"
        assert (await arrive(hub, "anna", key="thrown away")).welcome.name == "anna2"


@pytest.mark.parametrize(("has_played", "level"), [(False, "easy"), (True, "medium")])
async def test_quick_play_starts_a_newcomer_on_the_lowest_rung(hub, has_played, level):
    anna = await arrive(hub, "anna")
    anna.send(p.Remember({"has_played": has_played}))
    assert (await anna.ask(p.QuickPlay(), p.Seated)).table.seats[1].bot == level


@pytest.mark.parametrize(("game", "level"), [("", "hard"), ("dado-romano", "table")])
async def test_quick_play_keeps_the_players_level_or_the_next_on_offer(hub, game, level):
    anna = await arrive(hub, "anna")
    anna.send(p.Remember({"last": {"bots": ["hard"]}}))
    assert (await anna.ask(p.QuickPlay(game), p.Seated)).table.seats[1].bot == level
