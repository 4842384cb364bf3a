"""An event's words, its link, its typed form and its narration, on made-up events."""

import pytest

from alea import protocol as p
from alea.client.state import ClientState
from alea_tui.places.events.words import what_next
from alea_tui.places.invitation import event_address
from alea_tui.places.podium import Step, podium_steps
from alea_tui.plain.event_news import event_news
from tests.alea_tui.pages import both_sizes, sees, showing
from tests.alea_tui.places import scenes
from tests.alea_tui.places.in_a_browser import in_a_browser
from tests.alea_tui.places.scenes import BROWSER, WELCOME, AgreeableHub, Scene, at_table, event
from tests.alea_tui.places.test_front_ends_agree import SETTINGS, type_in_plain_mode

FIELD = tuple(p.Standing(f"Player{n}", 200 - n, n, 1, id=n) for n in range(1, 201))


def test_those_who_share_a_place_share_its_step():
    rows = [p.Standing(name, 1, 2, 1) for name in "BCDE"]
    assert podium_steps([p.Standing("A", 1.5, 1, 2), *rows]) == [
        Step(2, ("B", "C", "and 2 more"), "1 point"),
        Step(1, ("A",), "1.5 points"),
    ]


def test_nobody_stands_on_the_podium_of_an_event_that_was_never_played():
    assert podium_steps([p.Standing("A", 0, 1), p.Standing("B", 0, 1)]) == []


@pytest.mark.parametrize(
    ("standings", "words"),
    [
        (event(tables=()), "You enter at round 3."),
        (event(tables=(), round=4), "Round 4 is being played."),
        (event(own_table="K7QM2X"), "Your game is waiting for you."),
        (event("open", round=4, has_final=True), "Julia will start the final."),
        (event("open", is_host=True), "Start round 3 when everybody is here."),
    ],
)
def test_a_player_is_told_what_comes_next(standings, words):
    assert what_next(standings) == words


@pytest.mark.parametrize(
    ("changes", "orders"),
    [
        ({"own_row": None}, []),
        ({"own_row": None, "is_host": True}, [p.Watch("E7QM2")]),
        ({"own_row": 2}, [p.Join("E7QM2")]),
        ({"own_row": 2, "clock": p.DAY}, [p.Watch("E7QM2")]),
    ],
    ids=["a stranger", "a host who does not play", "a player", "somebody who left a league"],
)
async def test_a_link_enters_nobody_new(monkeypatch, changes, orders):
    monkeypatch.setitem(scenes.ANSWERS_BY_KIND, p.AskStandings, event(is_inside=False, **changes))
    async with in_a_browser((BROWSER,), SETTINGS, "/join/E7QM2") as end:
        assert end.link.orders == orders


async def test_a_stranger_enters_by_a_tap():
    async with in_a_browser((BROWSER,), SETTINGS, "/join/E7QM2") as end:
        assert "Julia invites you to play." in end.parts["main"]
        await end.tap(end.controls["join"])
        assert end.link.orders == [p.Join("E7QM2")]


async def test_a_command_fills_in_the_form():
    line = "event lotto Alea Romana rounds=6 seats=3 clock=1day final=yes plays=no name=Club night"
    _, link = await type_in_plain_mode(Scene((WELCOME,)), line)
    games = ("lotto", "alea-romana")
    assert link.orders == [p.OpenEvent(games, 6, 3, "Club night", p.DAY, final=True, plays=False)]


@both_sizes
async def test_the_own_row_of_a_large_field_is_on_the_screen(size):
    async with showing(AgreeableHub(WELCOME, event(rows=FIELD, own_row=150)), size) as app:
        await sees(app, "151 Player151")


@both_sizes
async def test_a_tables_heading_names_the_round(size):
    async with showing(AgreeableHub(WELCOME, event()), size) as app:
        app.link.put(*at_table("centurion"))
        await sees(app, "Centurion · round 2")


async def test_a_page_has_the_leaders_and_the_own_row_until_more_is_asked_for():
    async with in_a_browser((BROWSER, event(rows=FIELD, own_row=150)), SETTINGS) as end:
        assert end.parts["main"].count("<bdi>Player") == 11
        assert "Player151" in end.parts["main"]
        await end.tap("more")
        assert "Player200" in end.parts["main"]


async def test_the_tables_that_hold_a_round_up_come_first_and_the_rest_on_request():
    tables = tuple(
        p.EventTable(f"T{n}", ("A", "B"), (0, 0), () if n == 20 else (0,)) for n in range(1, 21)
    )
    async with in_a_browser((BROWSER, event(tables=tables)), SETTINGS) as end:
        assert "Table 20 " in end.parts["main"] and "Table 19 " not in end.parts["main"]
        await end.tap("tables")
        assert "Table 19 " in end.parts["main"]


def test_the_end_of_a_round_is_told_in_three_sentences():
    before, after = (event(status, rows=FIELD, own_row=150) for status in ("playing", "open"))
    assert list(event_news(before, after)) == [
        "Round 2 is over.",
        "At the top: Player1 199, Player2 198, Player3 197.",
        "You are in place 151 of 200, with 49 points.",
    ]


def test_a_final_that_waits_for_the_coach_is_told_once():
    waiting = event("open", final_waits=True)
    (told,) = event_news(event("open"), waiting)
    assert told == "The final begins once the coach has broken a tie for its last seat."
    assert list(event_news(waiting, waiting)) == []


def test_the_podium_is_told_once_the_grades_are_in():
    grading, graded = event("over", is_grading=True), event("over", best_play="Livia")
    assert list(event_news(event(), grading)) == []
    told = list(event_news(grading, graded))
    assert told[0] == "First: Marcus, with 2 points."
    assert "Best play: Livia." in told
    assert list(event_news(graded, graded)) == []


def test_an_events_chat_goes_on_through_a_game_and_stays_out_of_the_lobby():
    state = ClientState()
    seated, *_ = at_table("centurion")
    for news in (p.Said("A", "lobby"), event(), p.Said("A", "before"), seated, p.Said("A", "at")):
        state.follow(news, 0)
    assert [line.text for line in state.chat] == ["before", "at"]
    state.follow(p.LeftEvent(), 0)
    assert not state.chat


@pytest.mark.parametrize(("host", "address"), [("Marcus", "watch/E7QM2"), ("Zeno", "join/E7QM2")])
def test_a_playing_hosts_projector_stays_an_onlooker_on_a_reload(host, address):
    assert event_address(event(is_host=True, own_row=None, host=host)) == address


async def test_leaving_a_table_twice_at_once_does_not_leave_the_event():
    async with showing(AgreeableHub(WELCOME, event()), (80, 24)) as app:
        app.link.put(*at_table("centurion"))
        await sees(app, "Centurion · round 2")
        app.navigator.do(app.navigator.places[0], [p.Leave(), p.Leave()])
        assert sum(isinstance(sent, p.Leave) for sent in app.link.sent) == 1
