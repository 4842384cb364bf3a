import pytest

from alea.client.settings import LastGame, Settings
from alea.games import GAMES
from tests.alea_tui.pages import SMALL, click_on, sees, text_of, walk
from tests.alea_tui.screens.scenes import at_home
from tests.terminal import until


async def started(app):
    await walk(app, (["enter"], "Leave"))
    return app.state.view.table


async def test_the_form_shows_every_declared_option(hub):
    async with at_home(hub) as app:
        await walk(app, ("n", "New game"))
        for game in GAMES.values():
            await sees(app, game.idea)
            for option in game.declared:
                assert f" {option.name.capitalize()} " in text_of(app)
            await walk(app, (["right"], "Options"))


async def test_the_form_starts_what_it_says_and_remembers_it(hub):
    kept = []
    async with at_home(hub, size=SMALL, save_settings=kept.append) as app:
        await walk(app, ("n", "New game"))
        people = ["down", "2", "down", *"Julia", "down", *"Quintus"]
        rest = ["down", "down", "right", "down", "down", *"50", "down", "right", "down", "space"]
        await walk(app, ([*people, *rest], "real dice"))
        table = await started(app)
    assert [seat.name for seat in table.seats[:2]] == ["Julia", "Quintus"]
    assert [seat.bot for seat in table.seats] == ["", "", "hard"]
    assert table.options == {"target": 50, "order": "off"} and table.manual_dice
    assert kept[-1].name == "Julia"
    async with at_home(hub, kept[-1]) as app:
        await walk(app, ("", "Play Centurion, to 50, against the hard bot"), ("n", "[ Quintus ]"))
        assert "● real dice" in text_of(app)


async def test_a_match_is_set_up_and_its_score_is_in_a_narrow_heading(hub):
    async with at_home(hub, size=SMALL) as app:
        await walk(app, ("n", "New game"), (["down"] * 5 + ["right"] * 2, "first to 2 wins"))
        await walk(app, (["down", "right", "right"], "Then"))
        table = await started(app)
        assert (table.match.first_to, table.match.games) == (2, tuple(GAMES)[:2])
        assert "match 0–0" in text_of(app).splitlines()[0]


async def test_dado_romano_offers_two_levels_and_leaves_the_other_games_theirs(hub):
    kept = []
    async with at_home(hub, Settings(has_played=True), save_settings=kept.append) as app:
        await walk(app, ("6", "against the table bot"), ("n", "● table"))
        assert "medium" not in text_of(app)
        await walk(app, (["left"], "● medium"), (["right"], "● table"))
        table = await started(app)
    assert table.seats[1].bot == "table"
    assert kept[-1].level == "medium"


async def test_dado_romano_is_quick_or_classic(hub):
    async with at_home(hub) as app:
        await walk(app, ("6n", "● Quick: 12 rounds"))
        await click_on(app, "Classic")
        await sees(app, "● Classic")
        table = await started(app)
    assert (table.options["rounds"], table.options["minutes"]) == (0, 60)


@pytest.mark.parametrize(
    ("game", "keys", "complaint"),
    [
        ("1", ["up"] * 3 + ["5"], "must be a whole number from 10 to 500"),
        ("1", ["down", "2", "down", "down", *"livia"], "somebody else has this name"),
        ("6", ["up", *"no.csv"], "! cannot read"),
    ],
)
async def test_a_faulty_field_is_named_and_nothing_starts(hub, game, keys, complaint):
    async with at_home(hub) as app:
        await walk(app, (f"{game}n", "New game"), ([*keys, "enter"], complaint))
        assert app.state.view is None and app.state.settings.last == LastGame()


async def test_six_people_leave_no_seat_for_a_bot(hub):
    async with at_home(hub) as app:
        await walk(app, ("n", "New game"), (["down", "6"], "Name 6"))
        table = await started(app)
    assert [seat.label for seat in table.seats] == ["Livia", *(f"Player {n}" for n in range(2, 7))]


async def test_stepping_past_six_people_keeps_the_chosen_bots(hub):
    async with at_home(hub) as app:
        await walk(app, ("n", "New game"), (["down"] * 3 + ["3"], "Bot 3"))
        await walk(app, (["up", "up", "left"], "Name 6"), (["right"], "Bot 3"))


async def test_each_setting_takes_effect_and_is_kept_at_once(hub):
    kept = []
    async with at_home(hub, Settings(), save_settings=kept.append) as app:
        await walk(app, ("o", "Settings"), (["right"], "● Roman, light"))
        assert app.look.theme == "alea-light" and kept == [Settings(theme="light")]
        await walk(app, (["down", "space"] * 7, "* slow"))
        assert text_of(app).isascii()
        await walk(app, (["down", *"Julia", "enter"], "Salve, Julia"))
    off = dict.fromkeys(("animation", "auto_roll", "bell", "show_odds"), False)
    assert kept[-1] == Settings("Julia", "light", ascii=True, pace=1.5, tutor=True, **off)


async def test_a_new_name_is_kept_even_if_the_app_is_quit_there(hub):
    kept = []
    async with at_home(hub, save_settings=kept.append) as app:
        await walk(app, ("o", "Settings"), (["up", *"Julia"], "Julia"))
        await until(lambda: kept and kept[-1].name == "Julia")


def test_what_another_release_kept_with_an_account_is_used_where_it_can_be():
    kept = {"theme": "sepia", "pace": 2, "tutor": True, "music": True, "last": 7}
    assert Settings.recalled(kept) == Settings(pace=2, tutor=True)
