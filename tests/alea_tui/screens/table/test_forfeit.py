import pytest

from alea import protocol as p
from tests.alea_tui.screens.table.harness import staged

PEOPLE = (p.Seat("Aurelia"), p.Seat("Marcus"))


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
        await player.sees("This game is rated")
        assert player.app.return_code is None
        await player.pilot.press("ctrl+c")
        assert player.app.return_code == 0
