import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.games import GAMES
from tests.alea_tui.pages import both_sizes, sees
from tests.alea_tui.screens.table.harness import hear, live, staged

PEOPLE = (p.Seat("Aurelia"), p.Seat("Marcus"))
THREE = (*PEOPLE, p.Seat("Julia"))
YES = (*"yes", "enter")


def rated_game(**details):
    return staged("centurion", seats=PEOPLE, local=False, table={"rated": True}, **details)


@pytest.mark.parametrize("size", [(80, 24), (40, 18)])
async def test_leaving_a_rated_game_is_called_a_forfeit_and_waits_for_a_yes(size):
    async with rated_game(size=size) as player:
        await player.press("q")
        assert "This game is rated" in player.text and "Leave and forfeit" in player.text
        assert player.link.sent == []
        await player.press("y")
        assert player.link.sent == [p.Leave()]


async def test_ctrl_c_in_a_rated_game_quits_only_the_second_time():
    async with rated_game() as player:
        await player.pilot.press("ctrl+c")
        await player.sees("a rival may claim")
        assert player.app.return_code is None
        await player.pilot.press("ctrl+c")
        assert player.app.return_code == 0


async def test_a_window_too_small_for_the_warning_does_not_offer_to_forfeit():
    async with rated_game(size=(30, 10)) as player:
        await player.press("q")
        assert "Leave" not in player.text and player.link.sent == []


async def change(player, **news):
    await hear(player, p.Changed(replace(player.app.state.view.table, **news)))


def words_on(player):
    return " ".join(player.text.replace("┃", " ").split())


@both_sizes
@pytest.mark.parametrize("game", GAMES)
async def test_a_resignation_ends_any_game_and_its_review(tmp_path, game, size):
    async with live(tmp_path, game, size=size) as player:
        await player.press("!")
        assert "If you resign, you lose at once." in words_on(player)
        await player.press(*YES)
        await player.sees("Livia wins: Aurelia forfeits.")
        assert "★ Livia" in player.text and "Rematch" in player.text and not player.grid.clipped
        assert "Your turn" not in player.text
        assert player.app.state.view.record.result == ((1,), (0,))
        await player.press("v")
        await sees(player.app, "Livia (random) wins: Aurelia forfeits.")


@pytest.mark.parametrize("keys", ["! ! !", "! y", "! y enter", "! enter enter", "! s u r e enter"])
async def test_no_slip_resigns(keys):
    async with rated_game() as player:
        await player.press(*keys.split())
        assert player.link.sent == []


@pytest.mark.parametrize(
    ("game", "moves", "then", "table"),
    [
        ("centurion", "roll X stop:10", [], {}),
        ("centurion", "", [], {"paused": "The referee has paused the game."}),
        ("dado-romano", "roll 2 5", [p.Asked(0, "riddle", "Who?", ("A goat", "A wolf"))], {}),
    ],
    ids=["a rival's turn", "a pause", "a question"],
)
@both_sizes
async def test_one_can_resign_at_any_time(game, moves, then, table, size):
    table = table | {"rated": True}
    async with staged(game, moves, *then, seats=PEOPLE, table=table, size=size) as player:
        await player.press("m")
        await player.click("Resign")
        assert "That counts for your rating" in words_on(player)
        await player.press(*YES)
        assert player.link.sent == [p.Resign(0)]


async def test_at_one_keyboard_the_one_who_resigns_is_picked_and_named():
    async with staged("centurion", seats=THREE, mine=(0, 1, 2)) as player:
        await player.press("!", "2")
        assert "Marcus loses at once. The others play on." in words_on(player)
        await player.press(*YES)
        assert player.link.sent == [p.Resign(1)]


async def test_a_pupil_is_not_offered_to_resign():
    async with staged("centurion", "", p.Attending("CLASS", "playing", "Aurelia")) as player:
        await player.press("m")
        assert "Settings" in player.text and "Resign" not in player.text


@both_sizes
@pytest.mark.parametrize("game", GAMES)
async def test_a_seat_that_is_out_cannot_be_taken_back(game, size):
    async with staged(game, seats=THREE, local=False, size=size) as player:
        await change(player, seats=(p.Seat("Aurelia", covered=True), *THREE[1:]), forfeits=(0,))
        assert "You are out of this game." in player.text and not player.grid.clipped
        assert "forfeits" in player.text or player.text.count(" out") == 2
        await player.press("j", "!", *YES, "q")
        assert player.link.sent == [p.Leave()]


@both_sizes
@pytest.mark.parametrize(("seats", "prize"), [(PEOPLE, "the win"), (THREE, "the forfeit")])
async def test_the_one_who_stays_may_claim_until_the_rival_is_back(seats, prize, size):
    async with staged("centurion", seats=seats, local=False, size=size) as player:
        await change(player, paused="The game waits for Marcus to return.", claimable=(1,))
        assert f"Marcus is away. Claim {prize}, or wait." in words_on(player)
        assert player.lit_keys == ["w"]
        await player.press("w")
        await change(player, paused="", claimable=())
        await player.press("w")
        assert player.link.sent == [p.Claim()]


@both_sizes
async def test_where_play_goes_on_the_claim_is_beside_the_moves(size):
    async with staged("centurion", seats=PEOPLE, local=False, size=size) as player:
        await change(player, claimable=(1,))
        assert player.lit_keys == ["r"]
        await player.click("w Claim")
        assert player.link.sent == [p.Claim()]


async def test_a_watcher_is_offered_no_claim():
    async with staged("centurion", seats=PEOPLE, mine=(), table={"claimable": (1,)}) as player:
        assert "Claim" not in player.text
