"""What a class's places show and offer."""

from datetime import datetime

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.protocol.classes import leaders
from alea_tui.places import report
from alea_tui.places.classroom.waits import SLOW_SECONDS, waits_of
from tests.alea_tui.pages import sees, text_of, walk
from tests.alea_tui.places.in_a_browser import in_a_browser
from tests.alea_tui.places.scenes import (
    BROWSER,
    CLASS_TABLE,
    PUPIL,
    ROUND,
    SCENES,
    Scene,
    at_table,
    teaching,
)
from tests.alea_tui.places.test_front_ends_agree import (
    SETTINGS,
    commands_on_offer,
    on_the_screens,
    type_in_plain_mode,
)
from tests.terminal import until

NAMES = ("Aulus", "Berta", "Cinna", "Delia", "Ennia", "Fabia", "Gaius")
RANKED = tuple(p.Standing(name, 8 - place, place) for place, name in enumerate(NAMES, 1))


@pytest.mark.parametrize(
    ("points", "shown"),
    [([7, 6, 5, 4, 3, 2], 5), ([3, 2, 1], 2), ([3, 1, 1], 1), ([2, 2], 2), ([1, 0], 1), ([0], 0)],
)
def test_the_leaders_are_few_and_never_include_the_last(points, shown):
    rows = [p.Standing("A", each, points.index(each) + 1) for each in points]
    assert list(leaders(rows)) == rows[:shown]


@pytest.mark.parametrize(("status", "count"), [("playing", 5), ("over", 3)])
async def test_the_wall_names_only_the_top_few_in_every_front_end(status, count):
    scene = Scene((BROWSER, teaching(status, standings=RANKED)))
    async with on_the_screens(scene) as app, in_a_browser(scene.events, SETTINGS) as end:
        typist, _ = await type_in_plain_mode(scene, "standings")
        for text in (text_of(app), end.parts["main"], typist.text):
            assert tuple(name for name in NAMES if name in text) == NAMES[:count]


async def test_a_pupil_gets_the_podium_and_their_own_place_in_every_front_end():
    over = p.Attending("C7QM2", "over", "Gaius", podium=RANKED[:5], own=RANKED[6])
    scene = Scene((BROWSER, over))
    async with on_the_screens(scene) as app, in_a_browser(scene.events, SETTINGS) as end:
        typist, _ = await type_in_plain_mode(scene)
        for text in (text_of(app), end.parts["main"], typist.text):
            assert "Cinna" in text and "Delia" not in text and "in place 7, with 1 point" in text


async def test_a_pupil_with_no_points_is_given_no_place():
    over = p.Attending("C7QM2", "over", "Gaius", own=p.Standing("Gaius", 0, 1))
    typist, _ = await type_in_plain_mode(Scene((BROWSER, over)))
    assert "The games are over." in typist.text and "in place" not in typist.text


def test_a_wait_keeps_its_beginning_through_news_until_the_turn_ends():
    playing = teaching("playing")
    first = waits_of(playing, [], now=100)
    (same,) = waits_of(playing, first, now=110)
    assert not same.holds_up(99 + SLOW_SECONDS) and same.holds_up(100 + SLOW_SECONDS)
    next_round = replace(playing, tables=(replace(CLASS_TABLE, round=2),))
    assert waits_of(next_round, first, now=110)[0].since == 110
    assert not waits_of(replace(playing, tables=(replace(CLASS_TABLE, turn=1),)), first, now=110)
    assert not waits_of(replace(playing, paused=True), first, now=110)


async def test_the_report_follows_the_class_and_gives_every_mistake(monkeypatch):
    monkeypatch.setattr(report, "_SECONDS_BETWEEN_LOADS", 0)
    noon = datetime(2031, 9, 22, 12).timestamp()
    wrong = [p.Answer("Anna", n, f"Q{n}?", "a", "b", False, "lotto", noon, 2) for n in range(1, 41)]
    async with on_the_screens(Scene((BROWSER, teaching("playing")), "report")) as app:
        await sees(app, "1 of 1 right")
        app.link.put(p.Report("C7QM2", ("Anna",), tuple(wrong)))
        app.link.put(teaching("playing", pupils=(replace(PUPIL, asked=40, right=0),)))
        await sees(app, "0 of 40 right")
        await walk(app, (["enter"], "Lotto, game 2, 2031-09-22:"), (["end"], "Q40? a, not b."))
        assert "  Q40? a, not b." in app.page.place.sentences()


async def test_a_pupil_at_a_question_is_told_that_a_bot_has_taken_their_turn():
    gentle = replace(ROUND, gentle_seconds=45)
    async with on_the_screens(Scene((BROWSER, *at_table("centurion"), gentle))) as app:
        await sees(app, "A question for everybody")
        app.link.put(p.Notice("A bot plays this turn for Anna."))
        await sees(app, "A bot plays this turn for Anna.")
        app.link.put(replace(gentle, question=None))
        await sees(app, "a bot helps after 45 s")


async def test_the_forms_fold_opens_by_a_key_and_for_a_fault():
    async with on_the_screens(SCENES["classes"]) as app:
        await walk(app, (["enter"], "More options"))
        assert "Gentle clock" not in text_of(app)
        await walk(app, (["up", "space"], "Gentle clock"), (["space"], "+ More options"))
        (rounds,) = (field for field in app.page.place.fields() if field.name == "rounds")
        rounds.text = "many"
        await walk(app, (["enter"], "must be"))
        assert not app.link.orders


async def test_a_command_names_folded_fields_too():
    line = "teach centurion name=Year 7 minutes=25 seats=3 clock=off"
    _, link = await type_in_plain_mode(SCENES["lobby"], line)
    await until(lambda: link.orders)
    (opening,) = link.orders
    assert (opening.name, opening.minutes, opening.seats) == ("Year 7", 25, 3)
    assert opening.gentle_seconds == 0


async def test_plain_mode_offers_a_pupil_nothing_from_outside_the_class():
    inside = {"podium", "review", "set", "rules", "leave", "quit", "help"}
    readings = {"scores", "board", "time", "odds"}
    assert await commands_on_offer(SCENES["pupil's result"]) == inside | readings


async def test_the_form_asks_for_the_minutes_once_and_no_limit_is_none():
    async with on_the_screens(SCENES["classes"]) as app:
        await walk(app, (["enter"], "More options"))
        labels = [field.label for field in app.page.place.fields()]
        assert labels.count("Minutes") == 1 and "Style" not in labels and "Rounds" in labels
        form = app.page.place
        form.options.fill({"minutes": 40})  # as from the teacher's own last game
        opening = await form.actions()[0].effect()
        assert form.state.settings.last.options["dado-romano"] == {"minutes": 40}
    assert (opening.minutes, opening.options) == (0, {"minutes": 0})


async def test_the_form_chooses_a_pack_that_is_uploaded_again():
    offered = replace(BROWSER, packs=("verbs",))
    async with on_the_screens(SCENES["classes"]) as app:
        await walk(app, (["enter"], "More options"))
        form = app.page.place
        app.link.put(offered)
        await until(lambda: "verbs" in form.pack.choices)
        assert form.pack.value == ""
        app.link.put(replace(offered, uploaded="verbs"))
        await sees(app, "The class will be asked verbs.")
        assert form.pack.value == "verbs"
