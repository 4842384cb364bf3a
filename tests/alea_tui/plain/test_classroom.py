import re
from contextlib import asynccontextmanager

import pytest

from alea.protocol import Join
from alea.quiz import Item, Pack
from tests.alea_tui.plain.consoles import play, visit
from tests.server.harness import server_hub
from tests.server.hub.test_classes import enrol

FOUR = Pack("four", (Item("question", "What number is IV?", ("4",), ("1", "2", "3")),))


async def test_a_lesson_in_lines_of_text(tmp_path):
    async with server_hub(tmp_path, {"four": FOUR}) as hub, visit(hub, "magistra") as teacher:
        said = await teacher.type("teach quiz=four", "The code is")
        code = re.search(r"The code is (\w+)", said)[1]
        async with visit(hub, "titus", opening=Join(code)) as pupil:
            await pupil.expect("What is your first name?")
            await pupil.type("Rules", "Salve, Rules! You are in.")
            await teacher.expect("In the class: Rules.")
            await teacher.type("class rename", "Which pupil?")
            await teacher.type("1", "Rename Rules:")
            await teacher.type("Ann", "Choose")
            await teacher.type("class start", "playing")
            await pupil.expect("Round 1, for everybody: What number is IV?")
            await pupil.type("5", "is not an answer here")
            await pupil.type("4", "Right.")
            await teacher.type("class tables", "Table 1, round 1: Ann 0, Livia (medium) 0.")
            await teacher.type("report", "Ann: 1 of 1 right.")
            await teacher.type("class end", "Type yes or no")
            await teacher.type("yes", "finished")
            await pupil.expect("You are in place 1, with 1 point. You answered 1 of 1 rightly.")
        await teacher.type("class delete", "Type yes or no")
        await teacher.type("yes", "The class is deleted.")


async def test_a_game_at_one_keyboard_saves_its_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (pack := tmp_path / "pack.csv").write_text("text,answer\nWho?,Caesar\n")
    lines = ["roll", "4", "4", "Caesar", "report", "report save"]  # The pair IV-IV asks.
    terms = {"friends": ("Bob",), "manual_dice": True, "quiz": str(pack)}
    text, _ = await play(tmp_path, lines, "dado-romano", **terms)
    assert "Livia: 1 of 1 right." in text
    (saved,) = tmp_path.glob("pupils-*.csv")
    assert saved.read_text("utf-8-sig").splitlines()[1:] == ["Bob,0,0,", "Livia,1,1,100"]


async def test_a_number_that_is_a_choice_is_not_taken_for_a_place(tmp_path):
    (pack := tmp_path / "pack.csv").write_text("text,answer,wrong1,wrong2\nV?,5,1,2\n")
    terms = {"manual_dice": True, "quiz": str(pack)}
    text, _ = await play(tmp_path, ["roll", "4", "4", "3", "5", "report"], "dado-romano", **terms)
    assert "'3' is not an answer here" in text and "Livia: 1 of 1 right." in text


async def test_a_larger_number_may_be_typed_in_a_numbered_menu(tmp_path):
    (pack := tmp_path / "pack.csv").write_text("text,answer,wrong1\nXV?,15,14\n")
    terms = {"manual_dice": True, "quiz": str(pack)}
    text, _ = await play(tmp_path, ["roll", "4", "4", "15", "report"], "dado-romano", **terms)
    assert "3. Pass" in text and "Livia: 1 of 1 right." in text


WORDS = ["pass", "p", "quit", "help", "signout", "2", "say", "answer", "leave", "right"]
WORDS += ["answer the phone", "say goodbye", "/"]


def one_question(answer, *wrong):
    return {"words": Pack("words", (Item("question", "Which word?", (answer,), wrong),))}


@asynccontextmanager
async def at_the_first_question(hub, teach="teach centurion quiz=words"):
    async with visit(hub, "magistra") as teacher:
        code = re.search(r"The code is (\w+)", await teacher.type(teach, "The code is"))[1]
        async with visit(hub, "titus", opening=Join(code)) as pupil:
            await pupil.type("Ann", "You are in.")
            await teacher.type("class start", "playing")
            yield teacher, pupil, code


@pytest.mark.parametrize("wrong", [(), ("road", "way")])
@pytest.mark.parametrize("word", WORDS)
async def test_any_word_may_be_the_rounds_right_answer(tmp_path, word, wrong):
    async with (
        server_hub(tmp_path, one_question(word, *wrong)) as hub,
        at_the_first_question(hub) as (_, pupil, _),
    ):
        await pupil.expect("Which word?")
        await pupil.type(word, "Right.")


@pytest.mark.parametrize("wrong", ["", "road"])
@pytest.mark.parametrize("word", WORDS[:-1])
async def test_any_word_may_be_dado_romanos_right_answer(tmp_path, word, wrong):
    (pack := tmp_path / "pack.csv").write_text(f"text,answer,wrong1\nWhich?,{word},{wrong}\n")
    terms = {"manual_dice": True, "quiz": str(pack)}
    _, record = await play(tmp_path, ["roll", "4", "4", word], "dado-romano", **terms)
    assert record.moves[3:5] == ("answer", "right")


@pytest.mark.parametrize("wrong", [(), ("quit", "help")])
async def test_a_slash_still_passes_helps_and_quits(tmp_path, wrong):
    async with (
        server_hub(tmp_path, one_question("pass", *wrong)) as hub,
        at_the_first_question(hub) as (teacher, pupil, _),
    ):
        await pupil.expect("Which word?")
        await pupil.type("/help", "quit: leave Alea")
        await pupil.type("/pass", "Wrong. The right answer: pass.")
        await pupil.type("/quit", "Next time")
        await teacher.type("report", "Ann: 0 of 1 right.")


async def test_a_pack_that_would_never_be_asked_is_refused(tmp_path):
    async with server_hub(tmp_path, {"four": FOUR}) as hub, visit(hub, "magistra") as teacher:
        await teacher.type("teach centurion quiz=four each_round=20", "only with each_round=quiz")


async def test_a_move_typed_in_a_pause_is_no_answer_to_the_question_that_returns(tmp_path):
    async with (
        server_hub(tmp_path, one_question("via")) as hub,
        at_the_first_question(hub) as (teacher, pupil, _),
    ):
        await pupil.expect("Which word?")
        await teacher.type("class pause", "paused")
        await pupil.expect("Play is paused.")
        await pupil.type("roll", "is kept")
        await teacher.type("class resume", "playing")
        await pupil.expect("Which word?")
        await pupil.type("via", "Right.")


async def test_a_removal_closes_the_class_until_the_teacher_opens_it(tmp_path):
    async with server_hub(tmp_path) as hub, visit(hub, "magistra") as teacher:
        code = re.search(r"The code is (\w+)", await teacher.type("teach", "The code is"))[1]
        await enrol(hub, code, "Rude")
        await teacher.expect("In the class: Rude.")
        await teacher.type("class remove", "Which pupil?")
        await teacher.type("1", "closes to newcomers")
        await teacher.type("yes", "Closed to newcomers.")
        async with visit(hub, "guest", guest=True, opening=Join(code)) as pupil:
            await pupil.expect("What is your first name?")
            await pupil.type("Ann", "closed to newcomers")
            await teacher.type("class open", "Close to newcomers")
            await pupil.expect("What is your first name?")
            await pupil.type("Ann", "Salve, Ann!")


async def test_a_command_with_a_slash_is_not_taken_for_a_pupils_name(tmp_path):
    async with server_hub(tmp_path) as hub, visit(hub, "magistra") as teacher:
        code = re.search(r"The code is (\w+)", await teacher.type("teach", "The code is"))[1]
        async with visit(hub, "titus", opening=Join(code)) as pupil:
            await pupil.type("/help", "quit: leave Alea")
            await pupil.type("?", "quit: leave Alea")
            await pupil.type("H", "Salve, H!")


async def test_the_teachers_numbers_stay_when_the_first_pupil_comes(tmp_path):
    async with server_hub(tmp_path) as hub, visit(hub, "magistra") as teacher:
        code = re.search(r"The code is (\w+)", await teacher.type("teach", "The code is"))[1]
        await teacher.expect("7. Hear the code")
        await teacher.type("4", "Nobody has answered a question yet.")
        await teacher.type("5", "Nobody has joined yet.")
        async with visit(hub, "titus", opening=Join(code)) as pupil:
            await pupil.type("Ann", "You are in.")
            await teacher.expect("In the class: Ann.")
            assert "1. Start" not in await teacher.type("7", "The code is")


async def test_the_command_answer_with_nothing_after_it_costs_no_mark(tmp_path):
    async with (
        server_hub(tmp_path, one_question("via")) as hub,
        at_the_first_question(hub) as (_, pupil, _),
    ):
        await pupil.expect("Which word?")
        await pupil.type("/answer", "That needs more")
        await pupil.type("/answer via", "Right.")


async def test_a_report_with_no_answers_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, _ = await play(tmp_path, ["report save"], "dado-romano", manual_dice=True)
    assert "Nobody has answered a question yet." in text
    assert not list(tmp_path.glob("*.csv"))
