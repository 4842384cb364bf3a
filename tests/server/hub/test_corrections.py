"""Every answer is marked by the pack as it is stored, and only by its own question's key."""

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.errors import AleaError
from alea.protocol import Refusal
from alea.quiz import Item, Pack
from alea_server.hub.events.classes import classroom
from alea_server.hub.tables import tables
from alea_server.port import Visitor
from alea_server.store import packs
from tests.server.harness import arrive, server_hub
from tests.server.hub.test_classes import done, enrol, follow_link, open_class, order, place

MAGISTRA = Visitor("magistra", "key-magistra")
ASKS_AT_ONCE = 2  # With this seed, the first roll of Dado Romano leads to a question.


def river(answer, *wrong, name="rome"):
    return Pack(name, (Item("question", "Which river?", (answer,), wrong),))


FAULTY, MENDED = river("Po", "Tiber", "Arno"), river("Tiber", "Po", "Arno")
HILL = Pack("rome", (Item("question", "Which hill?", ("Palatine",), ("Po", "Etna")),))


def seed_the_dice(monkeypatch):
    def seeded(saved):
        saved.config = replace(saved.config, seed=ASKS_AT_ONCE)
        return saved

    deal, new_table = classroom.deal, tables.new_table
    monkeypatch.setattr(classroom, "deal", lambda *given: [*map(seeded, deal(*given))])
    monkeypatch.setattr(tables, "new_table", lambda *given: seeded(new_table(*given)))


@pytest.fixture(autouse=True)
def quick_questions(monkeypatch):
    monkeypatch.setattr("alea_server.hub.events.room.BATCH_SECONDS", 0.02)
    seed_the_dice(monkeypatch)


async def lesson(hub, pack, *names, game="centurion", **terms):
    """A class under way. Outside Dado Romano it is asked the pack in each round."""
    await hub.keep_pack(MAGISTRA, pack)
    terms = {"quiz": pack.name, "each_round": game != "dado-romano"} | terms
    teacher, code = await open_class(hub, game, {}, **terms)
    pupils = [await enrol(hub, code, name) for name in names]
    await order(teacher, p.Start)
    for pupil in pupils:
        await pupil.expect(p.Seated)
    return teacher, code, *pupils


async def question(pupil):
    """The round's question as it stands, once all that the hub has sent is read."""
    await done(pupil, p.Hurry(request_id=4))
    return place(pupil).question


async def answer(pupil, given, round_=1):
    return await pupil.ask(p.AnswerRound(round_, given), p.Marked)


async def own_question(pupil):
    await pupil.move("roll")
    await pupil.prompt()
    return pupil.view.asked


async def marks(teacher, code):
    report = await teacher.ask(p.AskReport(code), p.Report)
    return [(each.name, each.given, each.answer, each.right) for each in report.answers]


async def finish_round(pupil):
    """Plays until the next round's question comes."""
    while not await question(pupil):
        if prompt := pupil.view.prompt:
            await pupil.ask(p.Act(prompt.id, prompt.legal[-1]), (p.Moved, p.Refused))
        else:
            await pupil.next()
    return place(pupil).question


@pytest.mark.parametrize(
    ("name", "by_class_page"), [("rome", False), ("rome", True), ("rome (1)", True)]
)
async def test_a_correction_marks_earlier_and_open_answers(tmp_path, name, by_class_page):
    async with server_hub(tmp_path) as hub:
        teacher, code, ann, bob, cy = await lesson(hub, FAULTY, "Ann", "Bob", "Cy")
        assert not (await answer(ann, "Tiber")).right
        assert (await answer(bob, "Po")).right
        before = await question(cy)
        await hub.keep_pack(MAGISTRA, Pack(name, MENDED.items), code if by_class_page else "")
        assert await question(cy) == before
        assert await answer(cy, "Tiber") == p.Marked(True, "Tiber", "")
        assert await marks(teacher, code) == [
            ("Ann", "Tiber", "Tiber", True),
            ("Bob", "Po", "Tiber", False),
            ("Cy", "Tiber", "Tiber", True),
        ]
        await question(ann)
        assert place(ann).right == 1


async def test_a_correction_marks_earlier_answers_though_a_wrong_file_came_between(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code, ann = await lesson(hub, FAULTY, "Ann")
        await answer(ann, "Tiber")
        await hub.keep_pack(MAGISTRA, HILL)
        await hub.keep_pack(MAGISTRA, MENDED)
        assert await marks(teacher, code) == [("Ann", "Tiber", "Tiber", True)]


async def test_a_respelt_choice_is_offered_at_once_and_costs_nobody_a_mark(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code, ann, bob = await lesson(hub, river("Tibre", "Po"), "Ann", "Bob")
        await answer(ann, "Tibre")
        await hub.keep_pack(MAGISTRA, river("Tiber", "Po"))
        assert sorted((await question(bob)).choices) == ["Po", "Tiber"]
        assert await marks(teacher, code) == [("Ann", "Tibre", "Tiber", True)]


async def test_a_question_that_leaves_the_pack_keeps_its_own_key(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code, ann = await lesson(hub, FAULTY, "Ann")
        await hub.keep_pack(MAGISTRA, HILL)
        assert (await question(ann)).text == "Which river?"
        await answer(ann, "Po")
        assert (await finish_round(ann)).text == "Which hill?"
        assert await marks(teacher, code) == [("Ann", "Po", "Po", True)]


async def test_rows_that_are_added_or_moved_change_no_round_that_has_begun(tmp_path):
    items = [Item("question", f"{n} + 1?", (str(n + 1),)) for n in range(90)]
    async with server_hub(tmp_path) as hub:
        _, code, ann = await lesson(hub, Pack("sums", tuple(items[:60])), "Ann")
        first = await question(ann)
        await hub.keep_pack(MAGISTRA, Pack("sums", tuple(reversed(items))))
    async with server_hub(tmp_path) as hub:
        assert await question(await follow_link(hub, code, "key-Ann")) == first


@pytest.mark.parametrize(("new", "right"), [(MENDED, "Tiber"), (HILL, "Po")])
@pytest.mark.parametrize("in_class", [True, False])
async def test_dado_romanos_open_question_follows_the_pack(tmp_path, in_class, new, right):
    async with server_hub(tmp_path) as hub:
        if in_class:
            _, _, player = await lesson(hub, FAULTY, "Ann", game="dado-romano")
        else:
            await hub.keep_pack(MAGISTRA, FAULTY)
            player = await arrive(hub, "magistra")
            await player.ask(p.Open("dado-romano", quiz="rome", start=True), p.Seated)
        asked = await own_question(player)
        await hub.keep_pack(MAGISTRA, new)
        assert (await player.move("answer", right)).moves[:2] == ("answer", "right")
        assert (await player.expect(p.Answered)).answer == right
        assert player.heard(p.Asked) == [asked]


async def test_dado_romano_asks_the_pack_that_the_class_has_now(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code, ann = await lesson(hub, HILL, "Ann", game="dado-romano")
        await hub.keep_pack(MAGISTRA, Pack("gaul", FAULTY.items), code)
        await answer(ann, "")
        assert (await own_question(ann)).text == "Which river?"
        await ann.move("answer", "Tiber")
        await hub.keep_pack(MAGISTRA, Pack("gaul", MENDED.items))
        assert await marks(teacher, code) == [
            ("Ann", "", "Tiber", False),
            ("Ann", "Tiber", "Tiber", True),
        ]


async def test_a_correction_reaches_a_class_whose_teacher_has_the_name_twice(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code, ann = await lesson(hub, FAULTY, "Ann")
        await answer(ann, "Tiber")
        twice = (
            "INSERT INTO packs (account, name, content) SELECT account, name, content FROM packs"
        )
        await hub.store.run(lambda db: db.execute(twice).close())  # as linking two accounts does
        await hub.keep_pack(MAGISTRA, MENDED)
        assert await marks(teacher, code) == [("Ann", "Tiber", "Tiber", True)]


async def test_a_pack_for_a_class_with_no_question_is_asked_from_that_round_on(tmp_path):
    async with server_hub(tmp_path) as hub:
        _, code, ann = await lesson(hub, HILL, "Ann", quiz="", each_round=False)
        while hub.tables.live[ann.code].table.round < 3:
            await ann.move()
            await ann.prompt()
        await hub.keep_pack(MAGISTRA, MENDED, code)
        asked = await question(ann)
        assert (asked.round, asked.text) == (3, "Which river?")


async def test_a_class_opened_with_a_quiz_and_numerals_is_asked_both(tmp_path):
    async with server_hub(tmp_path) as hub:
        terms = {"game": "dado-romano", "each_round": True, "numerals": 10}
        _, _, ann = await lesson(hub, FAULTY, "Ann", **terms)
        await hub.keep_pack(MAGISTRA, MENDED)
        await answer(ann, "")
        assert (await own_question(ann)).text == "Which river?"
        assert "river" not in next(x.question.text for x in ann.heard(p.Attending) if x.question)


async def test_a_pack_cannot_be_removed_from_under_a_class(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code, _ = await lesson(hub, MENDED, "Ann")
        with pytest.raises(AleaError, match=f"'rome' is the pack of class {code}"):
            await hub.remove_pack(MAGISTRA, "rome")
        await teacher.ask(p.DeleteClass(), p.LeftClass)
        await hub.remove_pack(MAGISTRA, "rome")
        assert await hub.packs_of(MAGISTRA) == ()


@pytest.mark.parametrize("game", ["centurion", "dado-romano"])
async def test_a_stored_class_whose_pack_is_gone_waits_for_it(tmp_path, game):
    async with server_hub(tmp_path) as hub:
        _, code, ann = await lesson(hub, FAULTY, "Ann", game=game)
        if game == "dado-romano":
            await own_question(ann)
        owner = await hub.accounts.named("magistra")
        await hub.store.run(packs.remove, owner.id, "rome")  # as release 1.1.0 allowed
    async with server_hub(tmp_path) as hub:
        ann, teacher = [await follow_link(hub, code, f"key-{x}") for x in ("Ann", "magistra")]
        assert ann.view.table.paused and not await question(ann) and not ann.heard(p.Asked)
        assert "'rome' is gone" in teacher.heard(p.Teaching)[-1].fault
        assert await teacher.refusal(p.Pause(on=False)) == Refusal.NOT_NOW
        await order(teacher, p.EndClass)
        assert "'rome' is gone" in (await teacher.ask(p.Start(), p.Refused)).reason
        await hub.keep_pack(MAGISTRA, MENDED)
        assert not (await order(teacher, p.Start)).fault
        asked = await question(ann) or await own_question(ann)
        assert asked.text == "Which river?"


async def test_a_pause_withholds_dado_romanos_question_until_play_goes_on(tmp_path):
    items = tuple(Item("question", f"{n} + 1?", (str(n + 1),)) for n in range(90))
    async with server_hub(tmp_path) as hub:
        teacher, code, ann = await lesson(hub, Pack("sums", items), "Ann", game="dado-romano")
        asked = await own_question(ann)
        await order(teacher, p.Pause, True)
        ann = await follow_link(hub, code, "key-Ann")
        await done(teacher, p.Watch(ann.code, request_id=5))
        assert not ann.heard(p.Asked) and not teacher.heard(p.Asked)
        await order(teacher, p.Pause, False)
        assert await ann.expect(p.Asked) == asked == teacher.view.asked
