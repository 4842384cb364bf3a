"""Who is entered from a folder or a zip, with which files, and what is left out."""

import io
import json
import stat
import sys
import zipfile
from pathlib import Path

import pytest

from alea import AleaError
from alea_ai.external.hand_ins import files, reading
from alea_ai.external.hand_ins.reading import read_hand_ins, submission_of

BOT = "def choose(prompt): return prompt.legal[-1]\n"
CLUTTER = "hidden, or made by a tool"
IF_A_GROUP = " (if this is a group of students, name each group's folder in the command)"
NO_BOT = "it has no file with a function choose"
NOT_USED = "it is no bot, and no bot imports or names it"

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def zipped(contents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_zip(contents):
    Path("class.zip").write_bytes(zipped(contents))
    return Path("class.zip")


def as_folder(contents):
    for name, content in contents.items():
        path = Path("class", name)
        if name.endswith("/"):
            path.mkdir(parents=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path("class")


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My bot!"}, *code]})


def read(source):
    """Returns each student's files, the main one first, and what was left out."""
    submissions, left_out = read_hand_ins(source)
    return {
        each.name: [str(each.main), *sorted(str(at) for at in each.files if at != each.main)]
        for each in submissions
    }, left_out


both_ways = pytest.mark.parametrize("hand_in", [as_folder, as_zip])
EXPORTS = {
    "Moodle": (
        {
            "Zoë Müller_101_assignsubmission_file_/mine.py": BOT,
            "Zoë Müller_101_assignsubmission_file_/params.json": "",
            "Bo Li_102_assignsubmission_file/work.zip": zipped({"work/mine.py": BOT}),
            "Bo Li_103_assignsubmission_file_mine.py": BOT,
            "Cy_104_assignsubmission_onlinetext_/onlinetext.html": "Sorry",
        },
        {
            "Zoë Müller": ["mine.py", "params.json"],
            "Bo Li 102": ["work/work/mine.py"],
            "Bo Li 103": ["mine.py"],
        },
        {"Cy": NO_BOT},
    ),
    "Canvas": (
        {
            "lovelaceada_4711_900001_mine-1.py": BOT,
            "lovelaceada_4711_900002_odds-2.py": "",
            "libo_LATE_4712_900003_work.zip": zipped({"mine.py": BOT}),
            "cy_4713_900004_essay.pdf": "",
        },
        {"lovelaceada": ["mine.py", "odds.py"], "libo": ["work/mine.py"]},
        {"cy": NO_BOT},
    ),
    "Blackboard": (
        {
            "Lab_3_a_smith_attempt_2026-03-01-09-00-00_old.py": BOT,
            "Lab_3_a_smith_attempt_2026-03-02-09-00-00_new.py": BOT,
            "Lab_3_a_smith_attempt_2026-03-02-09-00-00.txt": "Name: A Smith",
            "Lab_3_b_smith_attempt_2026-03-01-10-00-00_my_bot.py": BOT,
        },
        {"a_smith": ["new.py", "receipt.txt"], "b_smith": ["my_bot.py"]},
        {"Lab_3_a_smith_attempt_2026-03-01-09-00-00_old.py": "a later attempt replaces it"},
    ),
    "GitHub Classroom": (
        {
            "dice-lab-submissions/dice-lab-ada-l/src/mine.py": BOT,
            "dice-lab-submissions/dice-lab-ada-l/.git/config": "",
            "dice-lab-submissions/dice-lab-bo/mine.py": BOT,
        },
        {"ada-l": ["src/mine.py"], "bo": ["mine.py"]},
        {"dice-lab-submissions/dice-lab-ada-l/.git": CLUTTER},
    ),
    "Google Classroom": (
        {"Lab/Ada L - mine.py": BOT, "Lab/Ada L - odds.py": "", "Lab/Bo - mine.py": BOT},
        {"Ada L": ["mine.py", "odds.py"], "Bo": ["mine.py"]},
        {},
    ),
    "Google Forms": (
        {"mine - Ada L.py": BOT, "mine - Bo.py": BOT},
        {"Ada L": ["mine.py"], "Bo": ["mine.py"]},
        {},
    ),
    "by hand, on a Mac": (
        {
            "4b/Ada.py": BOT,
            "4b/Bo/mine.py": BOT,
            "4b/Bo/model.zip": zipped({"weights": ""}),
            "4b/Cy.zip": zipped({"mine.py": BOT, "__MACOSX/._mine.py": ""}),
            "4b/Di.ipynb": notebook(BOT),
            "4b/Ed/": "",
            "4b/Flo.zip": "not a zip",
            "4b/Gus.ipynb": "{",
            "4b/Hal.rar": "",
            "4b/Ivy/a.py": BOT,
            "4b/Ivy/b.py": BOT,
            "__MACOSX/4b/._Ada.py": "",
        },
        {"Ada": ["Ada.py"], "Bo": ["mine.py", "model.zip"], "Cy": ["mine.py"], "Di": ["Di.ipynb"]},
        {
            "Cy.zip/__MACOSX": CLUTTER,
            "Ed": NO_BOT,
            "Flo.zip": "the zip is damaged (File is not a zip file)",
            "Gus.ipynb": "the notebook is damaged (Input data was truncated)",
            "Hal.rar": NOT_USED,
            "Ivy": "a.py and b.py each have a choose: call the right one bot.py" + IF_A_GROUP,
            "__MACOSX": CLUTTER,
        },
    ),
    "one student": ({"Ada/mine.py": BOT, "Ada/odds.py": ""}, {"Ada": ["mine.py", "odds.py"]}, {}),
}


@both_ways
@pytest.mark.parametrize("platform", EXPORTS)
def test_an_export_is_named_by_student_and_nothing_vanishes(hand_in, platform):
    contents, entered, left_out = EXPORTS[platform]
    assert read(hand_in(contents)) == (entered, left_out)


@both_ways
def test_a_loose_bot_gets_the_helpers_that_it_imports_and_the_data_that_it_names(hand_in):
    contents = {
        "Ada.py": f"import odds\nopen('data/a.txt')\n{BOT}",
        "Bo.py": f"import Ada, Cy\nfrom lib.x import y\nopen(f'bo_{{game}}.npy')\n{BOT}",
        "Bo.json": "",
        "Cy/mine.py": f"import odds\nopen('marks.csv')\n{BOT}",
        "Di/mine.py": f"import odds\n{BOT}",
        "Di/odds.py": "",
        "bo_lotto.npy": "",
        "data/a.txt": "",
        "lib/x.py": "",
        "marks.csv": "",
        "odds.py": 'TABLE = open("odds.txt")',
        "odds.txt": "",
    }
    entered = {
        "Ada": ["Ada.py", "data/a.txt", "odds.py", "odds.txt"],
        "Bo": ["Bo.py", "Bo.json", "bo_lotto.npy", "lib/x.py"],
        "Cy": ["mine.py", "odds.py", "odds.txt"],
        "Di": ["mine.py", "odds.py"],
    }
    assert read(hand_in(contents)) == (entered, {"marks.csv": NOT_USED})


@pytest.mark.parametrize(
    "use",
    ["from numbers import LIMIT", "import numbers\nnumbers.LIMIT", "import numbers as n\nn.LIMIT"],
)
def test_a_helper_named_like_a_library_goes_only_to_those_who_mean_it(use):
    contents = {
        "Ada.py": f"{use}\n{BOT}",
        "Bo.py": f"import numbers\nLIMIT = numbers.Real\n{BOT}",
        "numbers.py": "LIMIT = 20",
    }
    assert read(as_folder(contents)) == ({"Ada": ["Ada.py", "numbers.py"], "Bo": ["Bo.py"]}, {})


@pytest.mark.parametrize(
    ("own", "main"),
    [
        ({"bot.py": BOT, "old.py": BOT}, "bot.py"),
        ({"a.py": BOT, "b.py": "from a import choose"}, "b.py"),
        ({"a.ipynb": notebook(BOT), "b.py": BOT}, "b.py"),
        ({"bot.py": BOT, "command.txt": "node bot.js"}, "command.txt"),
    ],
)
def test_which_of_a_students_files_is_the_bot(own, main):
    entered, _ = read(as_folder({f"Ada/{name}": own[name] for name in own} | {"Bo.py": BOT}))
    assert entered["Ada"][0] == main


def test_a_notebook_is_its_code_cells_without_the_magic():
    cells = [
        "!pip install x\nif True:\n    %time 1\nA = (7\n  % 4)",
        "%%bash\nrm x",
        f"%%time\n{BOT}",
    ]
    copy = submission_of(as_zip({"Ada.ipynb": notebook(*cells)}), "Ada").copy_to(Path("copy"))
    exec(copy.read_text(), names := {})
    assert (names["A"], callable(names["choose"])) == (3, True)


def test_no_member_lands_outside_its_folder():
    outside = ["../x.py", "Ada/../../y.py", "Ada\\..\\..\\z.py", "C:/w.py", f"{Path.cwd()}/v.py"]
    link = zipfile.ZipInfo("Ada/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    contents = {"Ada\\mine.py": BOT, link: "../..", **dict.fromkeys(outside, BOT)}
    [ada], left_out = read_hand_ins(as_zip(contents))
    ada.copy_to(Path("deep/copy"))
    assert [path.as_posix() for path in Path().rglob("*.py")] == ["deep/copy/mine.py"]
    assert sorted(left_out.values()) == [
        "a link or a device",
        *["its path leads out of the zip"] * 5,
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="makes a link")
def test_a_students_link_is_not_followed():
    Path("marks.csv").write_text("Ada,1")
    source = as_folder({"Ada/mine.py": BOT})
    Path("class/Ada/data.csv").symlink_to("../../marks.csv")
    assert read(source) == ({"Ada": ["mine.py"]}, {"Ada/data.csv": "a link or a device"})


def test_a_name_from_a_mac_keeps_its_accents():
    Path("class.zip").write_bytes(zipped({"Zoe__.py": BOT}).replace(b"Zoe__", "Zoe\u0308".encode()))
    assert list(read(Path("class.zip"))[0]) == ["Zoë"]


def test_the_limits_of_a_student_and_of_a_zip(monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 5000)
    monkeypatch.setattr(reading, "MAX_FILES_OF_ONE", 3)
    contents = {
        "Ada.py": BOT,
        "Big.zip": zipped({"mine.py": BOT, "zeros": "0" * 5000}),
        "Deep.zip": zipped({"a.zip": zipped({"b.zip": zipped({"mine.py": BOT})})}),
        "Many.zip": zipped(dict.fromkeys(["mine.py", "a", "b", "c"], BOT)),
    }
    assert read(as_zip(contents))[1] == {
        "Big.zip": "it is larger than 200 MB",
        "Deep.zip": "it lies inside 3 other zips",
        "Many.zip": "it has 4 files, and the limit is 3",
    }
    monkeypatch.setattr(files, "MAX_FILES", 3)
    with pytest.raises(AleaError, match=r"cannot read 'class\.zip': it has over 3 files"):
        read(Path("class.zip"))


def test_a_wrong_zip_or_student_is_named():
    with pytest.raises(AleaError, match=r"cannot read 'none\.zip': No such file"):
        read(Path("none.zip"))
    with pytest.raises(AleaError, match=r"no entry 'Bo' in 'class\.zip': it has Ada"):
        submission_of(as_zip({"Ada.py": BOT}), "Bo")


@pytest.mark.parametrize("packed", [as_folder, as_zip])
def test_a_stray_file_beside_the_class_does_not_make_one_student_of_it(packed):
    source = packed({"index.html": "", "all/Ada/bot.py": BOT, "all/Bo/mine.py": BOT})
    entered = {"Ada": ["bot.py"], "Bo": ["mine.py"]}
    assert read(source) == (entered, {"index.html": "it lies outside all"})


def test_a_bot_that_is_passed_over_is_listed():
    own = {"Ada/old/bot.py": f"import base\n{BOT}", "Ada/old/base.py": BOT, "Ada/final.py": BOT}
    _, left_out = read(as_folder(own | {"Bo.py": BOT}))
    assert left_out == {"Ada/final.py": "it has a choose too, but old/bot.py plays" + IF_A_GROUP}


@pytest.mark.parametrize("form", ["{student} - {file}.py", "{file} - {student}.py"])
def test_the_side_of_a_google_name_that_holds_bot_is_the_file(form):
    handed_in = [("Ada", "bot"), ("Ada", "bot2"), ("Ada", "bot_old"), ("Talbot", "bot")]
    contents = {form.format(student=student, file=file): BOT for student, file in handed_in}
    entered, left_out = read(as_folder(contents))
    assert entered == {"Ada": ["bot.py", "bot2.py", "bot_old.py"], "Talbot": ["bot.py"]}
    assert list(left_out) == ["Ada/bot2.py", "Ada/bot_old.py"]


def test_google_names_that_read_both_ways_are_refused():
    contents = dict.fromkeys(["Ada - new.py", "Ada - old.py", "Bob - mine.py"], BOT)
    with pytest.raises(AleaError, match=r"which side of 'Ada - new.py' is the student"):
        read(as_folder(contents))
    Path("class/Ada - new.py").rename("class/Ada - bot.py")
    assert list(read(Path("class"))[0]) == ["Ada", "Bob"]


def test_a_dash_in_the_name_from_another_platform_is_not_googles():
    assert read(as_folder({"ada_123_4567_bot - Copy.py": BOT}))[0] == {"ada": ["bot - Copy.py"]}


def test_a_folder_with_several_bots_may_be_a_group():
    names = ["Monday/Ada.py", "Monday/Bo.py", "Tuesday/bot.py", "Tuesday/Cy.py"]
    assert read(as_folder(dict.fromkeys(names, BOT)))[1] == {
        "Monday": "Ada.py and Bo.py each have a choose: call the right one bot.py" + IF_A_GROUP,
        "Tuesday/Cy.py": "it has a choose too, but bot.py plays" + IF_A_GROUP,
    }
    assert list(read(Path("class/Monday"))[0]) == ["Ada", "Bo"]
