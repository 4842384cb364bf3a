import re

from alea.protocol import Join
from alea.quiz import Item, Pack
from tests.alea_tui.plain.consoles import play, visit
from tests.server.harness import server_hub

FOUR = Pack("four", (Item("question", "What number is IV?", ("4",), ("1", "2", "3")),))


async def test_a_lesson_in_lines_of_text(tmp_path):
    async with server_hub(tmp_path, {"four": FOUR}) as hub, visit(hub, "magistra") as teacher:
        said = await teacher.type("teach quiz=four each_round=quiz", "The code is")
        code = re.search(r"The code is (\w+)", said)[1]
        async with visit(hub, "titus", opening=Join(code)) as pupil:
            await pupil.expect("What is your first name?")
            await pupil.type("Rules", "Salve, Rules! You are in.")
            await teacher.expect("In the class: Rules.")
            await teacher.type("class rename", "Which pupil?")
            await teacher.type("1", "Type the new name")
            await teacher.type("Ann", "Choose")
            await teacher.type("class start", "playing")
            await pupil.expect("Round 1, for everybody: What number is IV?")
            await pupil.type("5", "is not a choice here")
            await pupil.type("4", "Right.")
            await teacher.type("class tables", "Table 1, round 1: Ann 0, Livia (medium) 0.")
            await teacher.type("report", "Ann: 1 of 1 right.")
            await teacher.type("class end", "Type yes or no")
            await teacher.type("yes", "finished")
            await pupil.expect("The games are over. You answered 1 of 1 rightly.")
        await teacher.type("class delete", "Type yes or no")
        await teacher.type("yes", "The class is deleted.")


async def test_a_game_at_one_keyboard_saves_its_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (pack := tmp_path / "pack.csv").write_text("text,answer\nWho?,Caesar\n")
    lines = ["roll", "4", "4", "Caesar", "report save"]  # The pair IV-IV asks something.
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
