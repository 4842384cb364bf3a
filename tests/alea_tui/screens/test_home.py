import pytest

from alea.client.settings import Settings
from alea.games import GAMES
from alea_tui.kit.terminal import Terminal
from tests.alea_tui.monkey import press
from tests.alea_tui.pages import click_on, resize, sees, text_of, walk
from tests.alea_tui.screens.scenes import at_home, leave_behind
from tests.server.harness import local_hub
from tests.terminal import until


async def test_the_very_first_game_is_centurion_against_an_easy_bot_with_an_introduction(hub):
    async with at_home(hub, Settings()) as app:
        for game in GAMES.values():
            assert game.idea in text_of(app) and game.length in text_of(app)
        await walk(app, (["enter"], "(easy)"))
        assert app.state.view.game.name == "centurion"
        introduction = ("Roll one die at a time.", "Stop to bank it.", "Reach the target")
        await until(lambda: all(line in text_of(app) for line in introduction))
        await walk(app, ("q", "against the easy bot"), (["enter"], "(easy)"))


async def test_a_key_pressed_twice_starts_one_game(hub):
    async with at_home(hub) as app:
        await walk(app, (["4", "enter", "enter"], "Leave"), ("q", "Continue Tributum"))
        await walk(app, ("s", "1 of 1"))


async def test_continue_is_one_key_and_takes_the_latest_game(hub):
    await leave_behind(hub, "tributum")
    await leave_behind(hub, moves=("roll", "X", "stop:10"))
    async with at_home(hub) as app:
        await walk(app, ("", "Continue Centurion: Livia 10, Marcus 0"), ("c", "Leave"))
        assert app.state.view.moves == ["roll", "X", "stop:10"]


async def test_continue_passes_over_a_game_that_another_window_has_opened(hub, tmp_path):
    await leave_behind(hub, "tributum")
    await leave_behind(hub, "romanoff")
    async with at_home(hub) as app, local_hub(tmp_path) as other_hub:
        await sees(app, "Continue Romanoff")
        async with at_home(other_hub) as other:
            await walk(other, ("", "Continue Romanoff"), ("c", "Leave"))
            await walk(app, ("c", "Continue Tributum"), ("s", "open in another window"))


async def test_a_saved_game_is_discarded_only_after_a_question(hub):
    await leave_behind(hub, "tributum")
    await leave_behind(hub, "romanoff")
    async with at_home(hub) as app:
        await walk(
            app,
            ("", "Continue"),
            ("s", "1 of 2"),
            ("yd", "Discard this game of Romanoff for good?"),
            ("njd", "Discard this game of Tributum for good?"),
            ("y", "1 of 1"),
            (["enter"], "Leave"),
        )
        assert app.state.view.game.name == "romanoff"


async def test_the_mouse_alone_reads_the_rules_and_plays(hub):
    async with at_home(hub) as app:
        await click_on(app, "Tributum")
        await click_on(app, "Rules")
        await sees(app, "The rules of Tributum")
        await click_on(app, "Back")
        await click_on(app, "Play Tributum")
        await until(lambda: app.state.view)
        assert app.state.view.game.name == "tributum"


@pytest.mark.parametrize("number", "135")
async def test_the_rules_can_be_read_to_their_credits(hub, number):
    async with at_home(hub) as app:
        await walk(app, (f"{number}?", "The rules of"))
        top = text_of(app)
        await walk(app, (["end"], "Parlett"), ("b" * 20, top), ("?", "Salve"))


async def test_a_window_too_small_says_so_and_recovers(hub):
    async with at_home(hub) as app:
        resize(app, 39, 18)
        await sees(app, "40x18")
        resize(app, 40, 18)
        await sees(app, "Dado Romano")


async def test_q_quits_and_an_esc_too_many_does_not(hub):
    async with at_home(hub, terminal=Terminal(ascii=True)) as app:
        await walk(app, (["escape", "2"], "[Enter] Play Romanoff"))
        press(app, "q")
        await until(lambda: app.return_code == 0)
