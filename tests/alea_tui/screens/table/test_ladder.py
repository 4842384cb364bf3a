"""What a hint costs on the ladder."""

from alea import protocol as p
from tests.alea_tui.pages import both_sizes
from tests.alea_tui.screens.table.harness import live, staged

XIX = "roll X roll I roll X"
LADDER = {"ladder": True}
STAKED = {"ladder": True, "staked": True}


async def play_to_second_choice(player):
    session = player.app.session
    while True:
        await player.until(lambda: session.turn and not session.turn.sent)
        if session.turn.is_choice and session.state.view.table.staked:
            return
        session.turn.play(session.turn.prompt.legal[-1])


@both_sizes
async def test_a_hint_resigns_a_staked_game_and_play_goes_on_as_practice(tmp_path, size):
    async with live(tmp_path, "centurion", bots=("easy",), seed=None, size=size) as player:
        await play_to_second_choice(player)
        old = player.app.state.view
        await player.press("h")
        assert "A hint resigns this ladder game" in player.text
        await player.press(*"yes", "enter")
        await player.sees("%  ")
        new = player.app.state.view
        # An even game, lost at a first step of 100 points.
        assert "Your rating is now 950 (-50)." in player.text
        assert old.result == ((1,), (0,))
        assert new.table.practice and new.moves == old.moves and new.table.seats[1].bot == "easy"


async def test_a_second_h_does_not_resign():
    async with staged("centurion", XIX, table=STAKED) as player:
        await player.press("h", "h", "h", "enter")
        assert player.link.sent == [] and "You play on" in player.text


async def test_no_hint_follows_a_first_choice_that_is_on_its_way():
    async with staged("centurion", XIX, table=LADDER) as player:
        await player.press("h", "s", "h")
        assert player.link.sent == [p.Act("id", "stop:19")]


async def test_the_tutor_resigns_nothing():
    async with staged("centurion", XIX, table=STAKED, tutor=True) as player:
        await player.press("r")
        assert player.link.sent == [p.Act("id", "roll")] and not player.app.session.turn.advice
