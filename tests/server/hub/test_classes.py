"""A class, through the hub's protocol."""

import asyncio
from collections import Counter
from random import Random

import pytest

from alea import protocol as p
from alea.client.report import by_pupil, by_question
from alea.errors import AleaError
from alea.protocol import Refusal
from alea.quiz import Item, Pack
from alea_server.port import Visitor
from tests.server.harness import Client, arrive, local_hub, server_hub

# Every answer can be worked out from its question, so a script knows what it got right.
SQUARES = Pack(
    "squares", tuple(Item("question", str(n), (str(n * n),), ("0", "1")) for n in range(2, 40))
)
QUICK = {"rounds": 3, "minutes": 0}


@pytest.fixture(autouse=True)
def quick_batches(monkeypatch):
    monkeypatch.setattr("alea_server.hub.events.room.BATCH_SECONDS", 0.02)


async def open_class(hub, game="dado-romano", options=QUICK, **terms):
    teacher = await arrive(hub, "magistra")
    return teacher, (await teacher.ask(p.OpenClass(game, options, **terms), p.Teaching)).code


async def follow_link(hub, code, key):
    pupil = Client(hub.connect(Visitor("Titus", key, "192.0.2.1", code=code)))
    for request in (p.Hello(p.VERSION), p.SetPace(0), p.Join(code, request_id=1)):
        pupil.send(request)
    await pupil.expect(p.Done)
    return pupil


async def enrol(hub, code, name, key=None):
    pupil = await follow_link(hub, code, key or f"key-{name}")
    await done(pupil, p.Enrol(name, request_id=2))
    return pupil


async def done(client, request):
    await client.ask(request, p.Done)


async def order(teacher, kind, *fields):
    await done(teacher, kind(*fields, request_id=3))
    return teacher.heard(p.Teaching)[-1]


def place(pupil):
    return pupil.heard(p.Attending)[-1]


async def play(pupil, rng):
    """Gives each question that it answered, and whether it chose to answer rightly."""
    answered, last_round, prompt_sent = [], 0, None

    def answer(question):
        answered.append((question, is_right := rng.random() < 0.6))
        return str(int(question) ** 2) if is_right else "0"

    while not (pupil.heard(p.Ended) and last_round == pupil.view.state.round):
        event, view = await asyncio.wait_for(pupil.next(), 30), pupil.view
        assert not isinstance(event, p.Refused | p.Goodbye), event
        if isinstance(event, p.Answered) and event.seat in view.mine:
            pupil.send(p.Proceed())
        if (question := place(pupil).question) and question.round > last_round:
            last_round = question.round
            pupil.send(p.AnswerRound(question.round, answer(question.text)))
        if view and view.prompt and view.prompt != prompt_sent and last_round == view.state.round:
            prompt_sent, is_quiz = view.prompt, "answer" in view.prompt.legal
            move = ("answer", answer(view.asked.text)) if is_quiz else (view.prompt.legal[-1],)
            pupil.send(p.Act(view.prompt.id, *move))
    await done(pupil, p.Hurry(request_id=4))
    return answered


async def test_a_class_of_30_finishes_and_its_report_is_what_they_answered(tmp_path):
    async with server_hub(tmp_path, {"squares": SQUARES}) as hub:
        teacher, code = await open_class(hub, quiz="squares", each_round=True)
        pupils = {f"Pupil {n}": await enrol(hub, code, f"Pupil {n}") for n in range(30)}
        tables = (await order(teacher, p.Start)).tables
        assert sorted(len(table.seats) for table in tables) == [3, 3, 4, 4, 4, 4, 4, 4]
        played = await asyncio.gather(*(play(one, Random(name)) for name, one in pupils.items()))
        await teacher.expect(p.Teaching, lambda teaching: teaching.status == "over")
        report = await teacher.ask(p.AskReport(code), p.Report)
    for (name, pupil), answered in zip(pupils.items(), played, strict=True):
        own = [(each.question, each.right) for each in report.answers if each.name == name]
        assert own == answered
        view = pupil.view
        assert len(own) == view.state.round + sum(a.seat in view.mine for a in pupil.heard(p.Asked))
        assert view.game.replay(view.moves).scores == pupil.heard(p.Ended)[0].scores
    rights = {name: sum(r for _, r in own) for name, own in zip(pupils, played, strict=True)}
    assert {marks.title: marks.right for marks in by_pupil(report)} == rights
    asked = Counter(question for own in played for question, _ in own)
    assert {marks.title: len(marks.answers) for marks in by_question(report)} == asked


async def test_first_names_belong_to_the_class_which_holds_40(tmp_path):
    async with server_hub(tmp_path) as hub:
        await arrive(hub, "Anna")
        _, code = await open_class(hub)
        typed = ["Anna", "anna", "Mary Jane", "अनु", *(f"P{n}" for n in range(36))]
        pupils = [await enrol(hub, code, name, f"pupil-{n}") for n, name in enumerate(typed[:-1])]
        assert [place(each).name for each in pupils[:4]] == ["Anna", "anna 2", "Mary Jane", "अनु"]
        late = await follow_link(hub, code, "late")
        for name in ("", "...", "x" * 17, "Livia (hard)"):
            assert await late.refusal(p.Enrol(name)) == Refusal.BAD_NAME
        await enrol(hub, code, typed[-1])
        assert await late.refusal(p.Enrol("Late")) == Refusal.FULL


async def test_pupils_and_the_public_are_kept_apart(tmp_path):
    async with server_hub(tmp_path) as hub:
        stranger = await arrive(hub, "stranger")
        await stranger.ask(p.Say("before"), p.Said)
        teacher, code = await open_class(hub)
        ann, _ = [await enrol(hub, code, name) for name in ("Ann", "Bob")]
        table = (await order(teacher, p.Start)).tables[0].code
        await stranger.ask(p.Say("during"), p.Said)
        lobby = await stranger.ask(p.Leave(), p.Lobby)
        assert ([x.name for x in lobby.people], lobby.tables, lobby.running) == (
            ["stranger"],
            (),
            0,
        )
        for request in (p.Join(table), p.Watch(table), p.AskReport(code)):
            assert await stranger.refusal(request) == Refusal.NO_TABLE
        public = (await stranger.ask(p.Open("lotto"), p.Seated)).table.code
        for request in (
            *(p.Say("hi"), p.Open("lotto"), p.QuickPlay(), p.Join(public), p.Watch(public)),
            *(p.AskTop(), p.AskDaily(), p.Rename("Rude"), p.Rematch(), p.LeaveClass()),
            *(p.Resign(), p.Claim()),
            *(p.Start(), p.Pause(True), p.LastRound(), p.RemovePupil(2), p.DeleteClass()),
            *(p.OpenClass("lotto"), p.Watch(table)),
        ):
            assert await ann.refusal(request) == Refusal.FORBIDDEN, request
        assert await ann.refusal(p.AskReport(code)) == Refusal.NO_TABLE
        assert await teacher.refusal(p.Watch(public)) == Refusal.NO_TABLE
        assert not (await teacher.ask(p.Watch(table), p.Seated)).mine
        again = await arrive(hub, "Titus", key="key-Ann")  # with no code
        await done(again, p.Hurry(request_id=1))
        assert again.code == table
        assert not ann.heard(p.Lobby | p.Said) and not again.heard(p.Lobby | p.Said)


async def test_latecomers_take_a_new_table_and_then_its_bots_seat(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub, seats=2)
        ann, _ = [await enrol(hub, code, name) for name in ("Ann", "Bob")]
        await order(teacher, p.Start)
        await order(teacher, p.Pause, True)
        await ann.expect(p.Changed, lambda changed: changed.table.paused)
        cy, di = [await enrol(hub, code, name) for name in ("Cy", "Di")]
        assert cy.code == di.code != ann.code
        assert [seat.label for seat in di.view.table.seats] == ["Cy", "Di"]
        assert di.view.table.paused

        number = {each.name: each.id for each in (await order(teacher, p.LastRound)).pupils}
        await order(teacher, p.RenamePupil, number["Di"], "Diana")
        await order(teacher, p.RemovePupil, number["Cy"])
        await cy.expect(p.Goodbye)
        await order(teacher, p.Pause, False)
        await di.play_to_end()
        assert [seat.label for seat in di.view.table.seats] == ["Livia (medium)", "Diana"]
        assert di.view.moves[0] == "bell" and di.view.state.round == 1


async def test_a_pupil_removed_from_a_table_of_bots_leaves_no_name_there(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        await enrol(hub, code, "Rude", "key-1")
        (rude,) = (await order(teacher, p.Start)).pupils
        (table,) = (await order(teacher, p.RemovePupil, rude.id)).tables
        assert "Rude" not in [seat.name for seat in table.seats]
        assert not any(b"Rude" in file.read_bytes() for file in tmp_path.glob("*.db*"))


async def test_a_removal_closes_the_class_to_all_but_its_pupils(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        await enrol(hub, code, "Ann")
        await done(guest := await follow_link(hub, code, None), p.Enrol("Bob", request_id=2))
        await enrol(hub, code, "Cy")
        ann = (await teacher.expect(p.Teaching, lambda teaching: teaching.pupils)).pupils[0]
        assert (await order(teacher, p.RemovePupil, ann.id)).closed
    async with server_hub(tmp_path) as hub:
        for key in ("key-Ann", "a private window", None):
            newcomer = await follow_link(hub, code, key)
            assert place(newcomer).closed
            for request in (p.Enrol("Anne"), p.Admit(on=True)):
                assert await newcomer.refusal(request) == Refusal.FORBIDDEN
        await done(newcomer, p.Join(guest.welcome.guest_code, request_id=2))
        assert place(newcomer).name == "Bob"
        assert place(await follow_link(hub, code, "key-Cy")).name == "Cy"

        assert not (await order(await follow_link(hub, code, "key-magistra"), p.Admit, True)).closed
        assert place(await enrol(hub, code, "Di")).name == "Di"
        again = await follow_link(hub, code, "key-Ann")
        assert await again.refusal(p.Enrol("Anne")) == Refusal.FORBIDDEN


async def test_a_guest_comes_back_to_the_class_by_the_private_code(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        guest = await follow_link(hub, code, None)
        await done(guest, p.Enrol("Ann", request_id=2))
        await order(teacher, p.Start)
        guest.link.close()
        again = await arrive(hub, "guest", guest=True)
        await done(again, p.Join(guest.welcome.guest_code, request_id=1))
        assert place(again).name == again.view.names[again.view.mine[0]] == "Ann"


async def test_a_class_goes_on_after_a_restart_with_its_own_pack(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub, "centurion", {}, each_round=True)
        ann, bob = [await enrol(hub, code, name) for name in ("Ann", "Bob")]
        with pytest.raises(AleaError, match="teacher"):
            await hub.keep_pack(Visitor("Ann", "key-Ann"), SQUARES, code)
        await hub.keep_pack(Visitor("magistra", "key-magistra"), SQUARES, code)
        await order(teacher, p.Start)
        question = (await ann.expect(p.Attending, lambda now: now.question)).question
        assert (await ann.ask(p.AnswerRound(1, str(int(question.text) ** 2)), p.Marked)).right
        assert await ann.refusal(p.AnswerRound(1, "0")) == Refusal.STALE
        await order(teacher, p.Pause, True)
    async with server_hub(tmp_path) as hub:
        teacher, bob = [await follow_link(hub, code, f"key-{x}") for x in ("magistra", "Bob")]
        assert bob.code == ann.code and bob.view.table.paused and not place(bob).question
        teaching = await order(teacher, p.Pause, False)
        assert [(x.name, x.present, x.right) for x in teaching.pupils] == [
            ("Ann", False, 1),
            ("Bob", True, 0),
        ]
        again = (await bob.expect(p.Attending, lambda now: now.question)).question
        assert again.text == question.text
        assert await bob.refusal(p.Act("any", "roll")) == Refusal.NOT_NOW
        assert (await order(teacher, p.EndClass)).status == "over"
        await bob.expect(p.Left)
        assert len((await order(teacher, p.Start)).tables) == 1
        assert len((await teacher.ask(p.AskReport(code), p.Report)).answers) == 1


@pytest.mark.parametrize("by_sweep", [False, True])
async def test_a_deleted_class_leaves_no_name_in_the_files(tmp_path, by_sweep):
    def files():
        return b"".join(path.read_bytes() for path in tmp_path.glob("server.db*"))

    async with server_hub(tmp_path, class_days=0) as hub:
        teacher, code = await open_class(hub, each_round=True, numerals=20)
        pupils = [await enrol(hub, code, f"Xanthippe {n}", f"key-{n}") for n in range(5)]
        await order(teacher, p.Start)
        await pupils[0].expect(p.Attending, lambda now: now.question)
        await pupils[0].ask(p.AnswerRound(1, "I am Xanthippe"), p.Marked)
        assert b"Xanthippe" in files()
        if by_sweep:
            await hub.sweeper.sweep()  # Nobody's class is swept from under them.
            await order(teacher, p.EndClass)
            for client in (teacher, *pupils):
                client.link.close()
            async with asyncio.timeout(30):
                while hub.lobby.clients:
                    await asyncio.sleep(0.01)
            await hub.sweeper.sweep()
        else:
            await teacher.ask(p.DeleteClass(), p.LeftClass)
            await pupils[1].expect(p.Goodbye)
        assert b"Xanthippe" not in files() and not hub.tables.live
        assert await (await arrive(hub, "Titus")).refusal(p.Join(code)) == Refusal.NO_TABLE


async def test_who_may_open_how_many_classes(tmp_path):
    async with server_hub(tmp_path, classes_per_teacher=1, classes_per_address=2, classes=3) as hub:
        guest = await arrive(hub, "guest", guest=True)
        assert await guest.refusal(p.OpenClass("lotto")) == Refusal.FORBIDDEN
        teacher, code = await open_class(hub)
        assert await teacher.refusal(p.Start()) == Refusal.NOT_NOW
        await teacher.ask(p.LeaveClass(), p.Lobby)
        assert [x.code for x in (await teacher.ask(p.AskClasses(), p.Classes)).classes] == [code]
        for faulty in ({"seats": 7}, {"numerals": 4000}, {"options": {"rounds": -1}}):
            assert await teacher.refusal(p.OpenClass("dado-romano", **faulty)) == Refusal.INVALID
        assert await teacher.refusal(p.OpenClass("lotto")) == Refusal.LIMIT
        for name, address, answer in (
            ("b", "192.0.2.1", p.Teaching),
            ("c", "192.0.2.1", p.Refused),
            ("d", "192.0.2.2", p.Teaching),
            ("e", "192.0.2.3", p.Refused),
        ):
            await (await arrive(hub, name, address=address)).ask(p.OpenClass("lotto"), answer)


async def test_a_game_at_one_keyboard_has_a_report_that_follows_the_referee(tmp_path):
    async with local_hub(tmp_path) as hub:
        ann = await arrive(hub, "Ann")
        await ann.ask(p.Open("dado-romano", friends=("Bob",), seed=1, start=True), p.Seated)
        while "answer" not in (await ann.prompt()).legal:
            await ann.move()
        asked = ann.view.asked

        async def marks():
            report = await ann.ask(p.AskReport(ann.code), p.Report)
            assert report.names == ("Ann", "Bob")
            return [(a.name, a.question, a.given, a.right) for a in report.answers]

        await ann.move("answer", "no idea")
        expected = ann.view.names[asked.seat], asked.text, "no idea"
        assert await marks() == [(*expected, False)]
        await ann.ask(p.Verdict(True), p.Answered)
        assert await marks() == [(*expected, True)]
        await ann.ask(p.Undo(), p.Seated)
        assert await marks() == []
