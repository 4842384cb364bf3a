"""The days on which things go, what the backups hold, and the ways out of an account."""

import re
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from alea import protocol as p
from tests.alea_tui.pages import Script, both_sizes, sees, showing, text_of, walk
from tests.alea_tui.screens.lobby.scenes import GUEST, SAVED, WAITING, WELCOME, WIDE_NAME
from tests.terminal import until

NOW = datetime(2031, 9, 22, 12, tzinfo=UTC).timestamp()
IN_A_WEEK = NOW + 7 * p.DAY
BROWSER = replace(WELCOME, link="https://alea.example", in_browser=True)
RETURN_CODE = p.ReturnCode("B7TT-2XWD-9FHA")
PUPIL = p.Attending("K7QM2", "open", "Anna")
TEACHING = p.Teaching(
    "K7QM2", "dado-romano", "", "over", False, False, (p.Pupil(1, WIDE_NAME, True, 1, 1),), (), 7
)
CLASSES = p.Classes((p.ClassSummary("K7QM2", "dado-romano", 24, NOW, IN_A_WEEK),), 7)
REPORT = p.Report("K7QM2", ("Anna",), (p.Answer("Anna", 1, "IV?", "4", "4", True),))
GAMES = p.Games(False, 0, (replace(SAVED, updated=NOW, expires=IN_A_WEEK),), False)
EXPIRING = {
    "classes": ((WELCOME, CLASSES), "l", "K7QM2"),
    "teacher": ((WELCOME, TEACHING), "", "This class"),
    "report": ((WELCOME, TEACHING, REPORT), "r", "1 of 1 right"),
    "saved": ((WELCOME, GAMES), "s", "Saved just now"),
    "guest": ((replace(GUEST, keep_days=7),), "a", "Your private code"),
    "empty-account": ((replace(BROWSER, keep_days=7),), "a", "Until you have played"),
}


@pytest.fixture(autouse=True)
def today(monkeypatch):
    pages = ("account", "classroom.classes", "classroom.teacher", "games", "report")
    for page in pages:
        monkeypatch.setattr(f"alea_tui.places.{page}.time", lambda: NOW)


def prose(app):
    """The screen as one line, so that a sentence is found wherever it is wrapped."""
    assert app.screen.canvas.grid.clipped == []
    return re.sub(r"[\s│]+", " ", text_of(app))


@both_sizes
@pytest.mark.parametrize("thing", EXPIRING)
async def test_the_owner_sees_the_day_on_which_a_thing_goes(thing, size):
    events, key, words = EXPIRING[thing]
    async with showing(Script(*events), size) as app:
        if thing == "saved":
            await sees(app, "s Saved")
        await walk(app, (key, words))
        assert "kept until 29 September" in prose(app)


@both_sizes
@pytest.mark.parametrize(("key", "start"), [("d", "This deletes"), ("x", "y  Remove")])
async def test_a_warning_says_in_full_how_long_the_backups_hold_what_is_deleted(key, start, size):
    async with showing(Script(WELCOME, TEACHING), size) as app:
        await walk(app, ("", "Delete"), ("c", "x Remove"), (key, start))
        assert "The server's backups keep them for 7 more days of running." in prose(app)
        await walk(app, ("n", "Delete"))
        assert "backups" not in prose(app) and not app.link.sent[1:]


@both_sizes
async def test_the_waiting_room_shows_a_guests_code_only_at_a_key(size):
    async with showing(Script(GUEST, p.Seated(WAITING, (0,), ())), size) as app:
        await sees(app, "i Your code")
        assert "2XWD" not in prose(app)
        await walk(app, ("i", GUEST.guest_code), ("q", "Friends join"))


@both_sizes
@pytest.mark.parametrize(
    ("place", "keys", "offer"),
    [
        ((), "", "i Sign out"),
        ((), "a", "is your account"),
        ((PUPIL,), "", "i Not Anna?"),
        ((TEACHING,), "", "Report"),
        ((replace(TEACHING, status="open"),), "", "QR code"),
        ((PUPIL, p.Seated(replace(SAVED.table, status="playing"), (0,), ())), "", "m More"),
    ],
    ids=["lobby", "account", "pupil", "teacher", "wall", "a class's table"],
)
async def test_signing_out_waits_for_the_code_and_then_for_a_yes(place, keys, offer, size):
    link = Script(BROWSER)
    async with showing(link, size) as app:
        link.put(*place)
        await walk(app, (keys, offer), ("i", "No, stay"), ("y", "No, stay"))
        link.put(RETURN_CODE)
        await sees(app, RETURN_CODE.code)
        assert "At https://alea.example, under Join, it signs you in again, once." in prose(app)
        await walk(app, ("n", offer))
        assert p.SignOut() not in link.sent
        await walk(app, ("i", RETURN_CODE.code), ("y", RETURN_CODE.code))
        assert link.sent[-1] == p.SignOut()


@pytest.mark.parametrize("welcome", [WELCOME, replace(GUEST, in_browser=True)])
async def test_a_key_or_a_guest_is_offered_no_signing_out(welcome):
    async with showing(Script(welcome)) as app:
        await walk(app, ("", "Account"), ("ia", "Your account"), ("i", "Your account"))
        assert "Sign out" not in prose(app) and p.AskReturnCode() not in app.link.sent


async def test_a_code_is_not_taken_for_a_pupils_name():
    async with showing(Script(BROWSER, replace(PUPIL, name=""))) as app:
        await walk(app, ("", "first name"), ([*RETURN_CODE.code, "enter"], "first name"))
        await until(lambda: any(isinstance(request, p.Join) for request in app.link.sent))
        assert RETURN_CODE.code not in prose(app)
        assert not any(isinstance(request, p.Enrol) for request in app.link.sent)
