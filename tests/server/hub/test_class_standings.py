"""A class's standings, its gentle clock and its minutes, through the hub's protocol."""

import pytest

from alea import protocol as p
from alea.protocol import DAY, Refusal
from alea.quiz import Item, Pack
from alea_server import clock
from alea_server.port import Visitor
from alea_server.store import classes
from tests.server.harness import Client, arrive, server_hub
from tests.server.hub.test_classes import (
    SQUARES,
    done,
    enrol,
    follow_link,
    open_class,
    order,
    place,
)

ONE_TURN = "tributum", {"turns": 1}


async def answer(pupil, is_right):
    if not place(pupil).question:
        await pupil.expect(p.Attending, lambda now: now.question)
    question = place(pupil).question
    given = str(int(question.text) ** 2) if is_right else "0"
    await pupil.ask(p.AnswerRound(question.round, given), p.Marked)


async def let_minutes_pass(hub, teacher, minutes):
    def add(db):
        saved = classes.find(db, teacher.heard(p.Teaching)[-1].code)
        saved.lesson.played += 60 * minutes
        classes.save(db, saved.code, saved.lesson)

    await hub.store.run(add)
    return await order(teacher, p.Admit, True)


async def test_a_pupil_sees_only_the_podium_and_their_own_row(tmp_path):
    async with server_hub(tmp_path, {"squares": SQUARES}) as hub:
        teacher, code = await open_class(hub, quiz="squares", each_round=True, name="Latin 7b")
        pupils = [await enrol(hub, code, name) for name in "ABCDEFG"]
        await order(teacher, p.Start)
        last = pupils[-1]
        assert place(last).podium == ()
        for pupil in pupils:
            await answer(pupil, is_right=pupil is not last)
        teaching = await order(teacher, p.Admit, True)
        assert [row.points for row in teaching.standings] == [1, 1, 1, 1, 1, 1, 0]
        assert (await teacher.ask(p.AskStandings(code), p.Standings)).rows == teaching.standings
        seen = await last.ask(p.AskStandings(code), p.Standings)
        assert ([row.name for row in seen.rows], seen.own_row) == (list("ABCDEG"), 5)
        assert (*place(last).podium, place(last).own) == seen.rows
        assert teaching.name == place(last).class_name == "Latin 7b"

        nameless = await follow_link(hub, code, "nameless")
        assert place(nameless).podium == ()
        assert await nameless.refusal(p.AskStandings(code)) == Refusal.NOT_NOW
        after = await order(teacher, p.RemovePupil, teaching.pupils[0].id)
        assert [row.name for row in after.standings] == list("BCDEFG")


async def test_the_standings_follow_a_corrected_pack(tmp_path):
    def pack(right, wrong):
        return Pack("own", (Item("question", "2", (right,), (wrong,)),))

    owner = Visitor("magistra", "key-magistra")
    async with server_hub(tmp_path) as hub:
        await hub.keep_pack(owner, pack("0", "4"))
        teacher, code = await open_class(hub, *ONE_TURN, quiz="own", each_round=True)
        ann = await enrol(hub, code, "Ann")
        await order(teacher, p.Start)
        await answer(ann, is_right=True)
        assert place(ann).own.points == 0
        await hub.keep_pack(owner, pack("4", "0"))
        await ann.expect(p.Attending, lambda now: now.own.points == 1)


async def test_a_win_is_a_point_unless_bots_played_the_game(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub, *ONE_TURN)
        pupils = [await enrol(hub, code, name) for name in ("Ann", "Bob")]
        await order(teacher, p.Start)
        for pupil in pupils:
            await done(pupil, p.Hurry(request_id=4))
        first, second = sorted(pupils, key=lambda pupil: pupil.view.mine)
        assert await first.refusal(p.PlayFor(1)) == Refusal.FORBIDDEN
        assert await teacher.refusal(p.PlayFor(place(second).own.id)) == Refusal.NOT_NOW
        await order(teacher, p.PlayFor, place(first).own.id)
        winners = (await second.play_to_end()).winners
        over = await teacher.expect(p.Teaching, lambda now: now.status == "over")
    points = {row.name: row.points for row in over.standings}
    assert points == {place(first).name: 0, place(second).name: winners.count(1) / len(winners)}


async def test_the_gentle_clock_plays_on_and_the_podium_closes_an_owed_question(tmp_path):
    async with server_hub(tmp_path) as hub:
        terms = {"each_round": True, "numerals": 20, "gentle_seconds": 1}
        teacher, code = await open_class(hub, *ONE_TURN, **terms)
        ann = await enrol(hub, code, "Ann")
        await order(teacher, p.Start)
        await ann.expect(p.Attending, lambda now: now.question)
        last = await ann.expect(p.Attending, lambda now: now.status == "over")
        assert (last.question, last.asked) == (None, 0)
        assert await ann.refusal(p.AnswerRound(1, "X")) == Refusal.STALE
        over = await teacher.expect(p.Teaching, lambda now: now.status == "over")
        assert [(row.points, row.games) for row in over.standings] == [(0, 1)]


async def test_a_pupil_hears_that_the_games_are_over_before_leaving_the_table(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        ann = await enrol(hub, code, "Ann")
        await order(teacher, p.Start)
        await order(teacher, p.EndClass)
        await ann.expect(p.Left)
        assert place(ann).status == "over"
        assert ann.heard(p.Changed)[-1].table.paused == "The games are over."


async def test_an_answer_has_its_game_and_its_time(tmp_path):
    async with server_hub(tmp_path, {"squares": SQUARES}) as hub:
        began = clock.now()
        teacher, code = await open_class(hub, quiz="squares", each_round=True)
        ann = await enrol(hub, code, "Ann")
        for _ in range(2):
            await order(teacher, p.Start)
            await answer(ann, is_right=True)
            await order(teacher, p.EndClass)
        answers = (await teacher.ask(p.AskReport(code), p.Report)).answers
    assert [(a.game, a.game_number) for a in answers] == [("dado-romano", 1), ("dado-romano", 2)]
    assert began <= answers[0].at <= answers[1].at <= clock.now()


@pytest.mark.parametrize("game", ["dado-romano", "tributum"])
async def test_when_the_minutes_are_up_the_round_is_finished_and_the_class_ends(tmp_path, game):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub, game, {}, minutes=90)
        pupils = [await enrol(hub, code, name) for name in ("Ann", "Bob")]
        await order(teacher, p.Start)
        assert (await let_minutes_pass(hub, teacher, 90)).minutes_left == 0
        for pupil in pupils:
            await pupil.expect(p.Notice, lambda said: "last round" in said.text)
        for pupil in sorted(pupils, key=lambda pupil: pupil.view.mine):
            await pupil.prompt()
            await order(teacher, p.PlayFor, place(pupil).own.id)
        await teacher.expect(p.Teaching, lambda now: now.status == "over")
        assert (await order(teacher, p.Start)).minutes_left == 90


async def test_a_last_round_that_nobody_plays_ends_after_five_minutes(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub, minutes=10)
        await enrol(hub, code, "Ann")
        await order(teacher, p.Start)
        await let_minutes_pass(hub, teacher, 15)
        await teacher.expect(p.Teaching, lambda now: now.status == "over")


async def test_the_minutes_leave_out_a_pause_and_the_servers_time_off(tmp_path, monkeypatch):
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub, minutes=10)
        await enrol(hub, code, "Ann")
        await order(teacher, p.Start)
        now += 61
        assert (await order(teacher, p.Pause, True)).minutes_left == 9
        now += 61
        assert (await order(teacher, p.Pause, False)).minutes_left == 9
        await hub.sweeper.note_presence()
        now += 61
    now += 3600
    async with server_hub(tmp_path) as hub:
        teacher = await follow_link(hub, code, "key-magistra")
        assert teacher.heard(p.Teaching)[-1].minutes_left == 8


@pytest.mark.parametrize(
    "terms", [{"minutes": -1}, {"minutes": 601}, {"gentle_seconds": -1}, {"name": "x" * 41}]
)
async def test_a_class_with_terms_out_of_bounds_is_refused(tmp_path, terms):
    async with server_hub(tmp_path) as hub:
        teacher = await arrive(hub, "magistra")
        assert await teacher.refusal(p.OpenClass("lotto", **terms)) == Refusal.INVALID


async def test_a_pupil_who_comes_hours_after_the_lesson_is_still_in_the_class(
    tmp_path, monkeypatch
):
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        await (await arrive(hub, "Bob")).ask(p.Open("lotto"), p.Seated)
        ann, _ = [await enrol(hub, code, name) for name in ("Ann", "Bob")]
        await order(teacher, p.Start)
        await ann.ask(p.Leave(), p.Left)
        await order(teacher, p.EndClass)
        now += DAY / 2
        again = await arrive(hub, "Ann")
        await done(again, p.Hurry(request_id=1))
        await done(ann, p.Hurry(request_id=1))
        assert place(again).status == "over" and not again.heard(p.Lobby) + ann.heard(p.Lobby)
        await (await arrive(hub, "Bob")).expect(p.Lobby)  # He was a player before he was a pupil.


async def test_a_pupil_who_comes_back_to_a_deleted_class_is_told_and_sees_no_lobby(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        await enrol(hub, code, "Ann")
        await teacher.ask(p.DeleteClass(), p.LeftClass)
        again = Client(hub.connect(Visitor("Titus", "key-Ann", code=code)))
        goodbye = await again.ask(p.Hello(p.VERSION), p.Goodbye)
    assert goodbye.reason == "The class is over. Vale!" and not again.heard(p.Lobby)


@pytest.mark.parametrize("is_removed", [False, True])
async def test_a_pupil_with_no_class_and_no_code_sees_no_lobby_for_a_day(
    tmp_path, monkeypatch, is_removed
):
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        await (await arrive(hub, "Bob")).ask(p.Open("lotto"), p.Seated)
        ann, _ = [await enrol(hub, code, name) for name in ("Ann", "Bob")]
        now += 7 * DAY
        await order(teacher, p.Start)
        if is_removed:
            await order(teacher, p.RemovePupil, place(ann).own.id)
        else:
            await teacher.ask(p.DeleteClass(), p.LeftClass)
        now += DAY - 1
        again = Client(hub.connect(Visitor("Titus", "key-Ann")))
        goodbye = await again.ask(p.Hello(p.VERSION), p.Goodbye)
        assert goodbye.reason.startswith("The class is over.") and not again.heard(p.Lobby)
        program = Client(hub.connect(Visitor("Titus", "key-Ann", is_program=True)))
        await program.ask(p.Hello(p.VERSION), p.Lobby)
        if not is_removed:
            await (await arrive(hub, "Bob")).expect(p.Lobby)
        now += 2
        await (await arrive(hub, "Ann")).expect(p.Lobby)


async def test_every_upload_of_a_pack_is_named_to_its_owner(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher = await arrive(hub, "magistra")
        for _ in range(2):
            await hub.keep_pack(Visitor("magistra", "key-magistra"), SQUARES)
            assert (await teacher.expect(p.Welcome)).uploaded == "squares"
