"""Walks every place, and does each action on the screens, in plain mode and in a browser."""

import asyncio
import re
from contextlib import asynccontextmanager
from typing import NamedTuple

import pytest

from alea import protocol as p
from alea.client.settings import Settings
from alea_tui.client.session import Session
from alea_tui.places.actions import Ask, Choose, Confirm
from alea_tui.places.form import Form
from alea_tui.places.place import Place
from alea_tui.plain import run_plain
from tests.alea_tui.monkey import press, settle
from tests.alea_tui.pages import app_on, text_of
from tests.alea_tui.places.in_a_browser import in_a_browser
from tests.alea_tui.places.scenes import HOME, IN_PASSING, SCENES, AgreeableHub, Scene
from tests.alea_tui.plain.consoles import Keyboard
from tests.alea_tui.screens.scenes import solve
from tests.terminal import until

SETTINGS = Settings(pace=0, animation=False, has_played=True)
TEXT = "Quintus"  # for whatever is asked
# Plain mode does not wait for bots, and so has no pace to change.
ONLY_WITH_A_PACE = {"faster", "slower"}
# A key goes by the cursor, and its command by the words after it.
WORDS_AFTER = {"play": "centurion", "new": "centurion", "rules": "centurion"}
WORDS_AFTER |= dict.fromkeys(("say", "name", "mute", "unmute", "player"), TEXT)
# These open a form or a list on the screens, whose own action the command does at once.
TWO_KEYS = {"new": "enter", "teach": "enter", "event": "enter", "open": "enter", "signout": "y"}


class Outcome(NamedTuple):
    was_warned: bool
    requests: list  # their kinds


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where records and reports are saved
    solve()


@asynccontextmanager
async def on_the_screens(scene):
    app = app_on(AgreeableHub(*scene.events), settings=SETTINGS)
    app.exit = lambda *reason: None
    async with app.run_test(size=(80, 24)):
        await until(lambda: app.link.events.empty() and text_of(app))
        await come_to_rest(app)
        for name in scene.way.split():
            await press_for(app, name)
        yield app
        assert app.fault is None
        del app.exit
    app.session.stop()


async def come_to_rest(app):
    await settle(app)
    await until(lambda: app.link.events.empty() and not app.navigator.is_busy)
    await settle(app)


async def keys_on_offer(app):
    """Maps each action whose key works to that key. The teacher's page has two sides."""
    sides = [app.page.key_map()]
    if type(app.page).__name__ == "TeacherPage":
        await turn_over(app)
        sides.append(app.page.key_map())
        await turn_over(app)
    return {
        action.name: key.name
        for action in app.page.place.actions()
        for side in sides
        if (key := side.find(action.key.split()[0]))
        and key.label in (None, action.short or action.label)
    }


async def turn_over(app):
    press(app, "c")
    await settle(app)


async def press_for(app, name):
    key = (await keys_on_offer(app))[name]
    if not app.page.key_map().find(key):
        await turn_over(app)
    press(app, key)
    await come_to_rest(app)


async def do_on_the_screens(scene, name):
    async with on_the_screens(scene) as app:
        await press_for(app, name)
        was_warned = "signout" in (name, scene.way) and name != "no"  # Its page is the warning.
        if name in TWO_KEYS:
            press(app, TWO_KEYS[name])
            await come_to_rest(app)
            if isinstance(app.page.place, Form) and not app.link.orders:
                press(app, "enter")
                await come_to_rest(app)
        while (question := app.page.question) and not app.link.orders:
            was_warned |= isinstance(question, Confirm)
            press(app, *answer_to(question))
            await come_to_rest(app)
        return Outcome(was_warned, [type(request) for request in app.link.orders])


def answer_to(question):
    match question:
        case Ask():
            return ["ctrl+u", *TEXT, "enter"]
        case Choose():
            return [question.options[0].key]
    return [*"yes", "enter"] if question.takes_a_word else ["y"]


class Typist(Keyboard):
    """Types some lines, and then agrees to whatever their command asks."""

    def __init__(self, lines):
        super().__init__()
        self.to_type, self.replies = list(lines), []

    async def read_line(self):
        if self.to_type:
            self.text = ""
            return self.to_type.pop(0)
        asked, self.text = self.text, self.text + "\n---\n"
        prompt = asked.rpartition("\n---\n")[2]
        if re.search(r"Type yes.*\n$", prompt):
            self.replies.append("yes")
        elif re.search(r"^(Which|Who) [\w ]+\?\n1\. ", prompt, re.MULTILINE):
            self.replies.append("1")
        elif re.search(r"^(Rename \w+|Code):\n$", prompt):
            self.replies.append(TEXT)
        else:
            return None
        return self.replies[-1]


async def type_in_plain_mode(scene, *lines):
    link, typist = AgreeableHub(*scene.events), Typist(lines)
    async with Session(link, SETTINGS) as session, asyncio.timeout(60):
        await until(link.events.empty)
        await run_plain(session, typist)
    return typist, link


async def commands_on_offer(scene):
    typist, _ = await type_in_plain_mode(scene, f"/help {scene.way}")
    prefix = f"{scene.way} " if scene.way else ""
    return set(re.findall(rf"^{prefix}([a-z]+)[ :]", typist.text, re.MULTILINE))


async def do_in_plain_mode(scene, name):
    line = " ".join(filter(None, (scene.way, name, WORDS_AFTER.get(name))))
    typist, link = await type_in_plain_mode(scene, f"/{line}")
    return Outcome("yes" in typist.replies, [type(request) for request in link.orders])


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
async def test_the_screens_and_plain_mode_have_the_same_actions(scene):
    async with on_the_screens(scene) as app:
        declared = {action.name for action in app.page.place.actions()}
        keyed = set(await keys_on_offer(app)) - ONLY_WITH_A_PACE
    if scene.way == "rules":  # They are read out, and `learn` is then typed where one already is.
        keyed -= {"learn"}
    assert await commands_on_offer(scene) & declared == keyed
    for name in sorted(keyed):
        pressed, typed = await do_on_the_screens(scene, name), await do_in_plain_mode(scene, name)
        assert pressed == typed, name


@asynccontextmanager
async def on_its_page(scene):
    async with in_a_browser(scene.events, SETTINGS) as end:
        for name in scene.way.split():
            await end.tap(end.controls[name])
        if 'data-do="show:tables"' in end.parts["dock"]:  # The wall offers nothing for one pupil.
            await end.tap("show:tables")
        yield end


async def do_in_a_browser(scene, name):
    async with on_its_page(scene) as end:
        was_warned = "signout" in (name, scene.way) and name != "no"
        if control := end.controls[name]:
            await end.tap(control, TEXT if end.has_own_field(control) else None)
        for _ in range(2 if name in TWO_KEYS else 0):
            further = [end.controls.get(each) for each in ("yes", "open", "start")]
            if any(further) and not end.link.orders:
                await end.tap(next(filter(None, further)))
        while end.parts.get("dialog") and not end.link.orders:
            question = end.visit.page.question
            was_warned |= isinstance(question, Confirm)
            await end.tap("yes", "yes" if was_warned else TEXT)
        return Outcome(was_warned, [type(request) for request in end.link.orders])


ON_A_SERVER = {name: scene for name, scene in SCENES.items() if HOME not in scene.events}


@pytest.mark.parametrize("scene", ON_A_SERVER.values(), ids=ON_A_SERVER)
async def test_the_screens_and_the_browser_have_the_same_actions(scene):
    async with on_the_screens(scene) as app:
        keyed = set(await keys_on_offer(app))
    async with on_its_page(scene) as end:
        assert set(end.controls) == keyed
    for name in sorted(keyed):
        assert await do_on_the_screens(scene, name) == await do_in_a_browser(scene, name), name


async def test_an_invitation_which_only_a_link_leads_to_takes_a_seat_only_at_a_tap():
    async with in_a_browser(SCENES["lobby"].events, SETTINGS, "/join/K7QM2X") as end:
        assert {"join", "watch"} <= set(end.controls) and not end.link.orders
        await end.tap(end.controls["join"])
        assert end.link.orders == [p.Join("K7QM2X")]


async def press_through(events, keys):
    """Returns the kinds of the places on the way, and of the requests."""
    async with on_the_screens(Scene(events)) as app:
        places = set()
        for key in keys:
            places.add(type(app.page.place))
            press(app, key)
            await come_to_rest(app)
        return places, [type(request) for request in app.link.orders]


@pytest.mark.parametrize(("events", "keys", "lines", "kind"), IN_PASSING.values(), ids=IN_PASSING)
async def test_a_place_passed_through_leads_to_the_same_request(events, keys, lines, kind):
    _, pressed = await press_through(events, keys)
    _, link = await type_in_plain_mode(Scene(events), *lines)
    assert pressed == [type(request) for request in link.orders] == ([kind] if kind else [])


async def test_the_scenes_leave_out_no_place():
    def kinds_of(kind):
        return {each for child in kind.__subclasses__() for each in kinds_of(child)} or {kind}

    seen = set()
    for scene in SCENES.values():
        async with on_the_screens(scene) as app:
            seen.add(type(app.page.place))
    for events, keys, *_ in IN_PASSING.values():
        seen |= (await press_through(events, keys))[0]
    only_by_a_link = {"InvitationPlace", "EventInvitationPlace"}
    assert {kind.__name__ for kind in kinds_of(Place) - seen} == only_by_a_link
