import json
import re
from unittest.mock import ANY

import pytest

from alea.quiz import Item, read_pack


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "gaul.csv"


def test_checks_the_built_in_bank(alea):
    code, out, _ = alea("quiz")
    assert code == 0
    assert re.match(r"built-in: \d{3} questions and \d{3} riddles, no faults", out)


def test_sums_up_a_pack(alea, pack):
    pack.write_text("kind,text,answer,wrong1\nriddle,Who?,Me,You\nriddle,Where?,Here\n")
    out = alea("quiz", pack)[1]
    assert out.splitlines() == [
        "gaul: 0 questions and 2 riddles, no faults.",
        "1 with choices, 1 with a typed answer.",
        "With only one kind, the pack serves for both questions and riddles.",
        "",
        "Read as UTF-8, separated by commas.",
        "Columns:",
        "  kind: 'kind'",
        "  text: 'text'",
        "  answer: 'answer'",
        "  wrong choices: 'wrong1'",
        "",
        "Who?",
        ANY,
        ANY,
        "",
        "Where?",
        "  Typed: Here",
    ]
    assert re.search(r"Who\?\n(  1  Me  \(right\)\n  2  You|  1  You\n  2  Me  \(right\))\n", out)


POLISH = "text;answer\n" + "Kto?;Ja\nCo?;To\nGdzie?;Tu\n" + "Która rzeka płynie przez Rzym?;Tyber\n"


def test_a_wrong_encoding_shows_however_far_down(alea, pack):
    pack.write_text(POLISH, encoding="cp1250")
    code, out, _ = alea("quiz", pack)
    assert code == 0
    assert "Read as Windows-1252" in out and "rzeka p³ynie" in out and "cp1250" in out


def test_a_named_encoding_gives_a_copy_to_play(alea, pack, tmp_path):
    pack.write_text(POLISH, encoding="cp1250")
    out = alea("quiz", pack, "--encoding", "cp1250")[1]
    assert "Read as cp1250" in out and "rzeka płynie" in out and "--save" in out
    words = ("quiz", pack, "--encoding", "cp1250", "--save", copy := tmp_path / "copy.csv")
    assert alea(*words)[0] == 0
    assert read_pack(copy).items[3].text == "Która rzeka płynie przez Rzym?"
    assert "exists already" in alea(*words)[2]


@pytest.mark.parametrize("name", ["polish", "hex", "idna"])
def test_an_unknown_encoding(alea, pack, name):
    pack.write_text(POLISH, encoding="cp1250")
    code, _, err = alea("quiz", pack, "--encoding", name)
    assert code == 1 and f"there is no encoding '{name}'" in err


def test_json_is_one_object_a_line(alea, pack):
    rows = "kind;text;answer;wrong1;about\nquestion;Où?;Nîmes|Nemausus;;Titus\nriddle;Who?;Me;You"
    pack.write_text(rows, encoding="cp1252")
    code, out, err = alea("quiz", pack, "--json")
    first, second = map(json.loads, out.splitlines())
    assert (code, err, second["wrong"]) == (0, "", ["You"])
    assert first == {
        "kind": "question",
        "text": "Où?",
        "answer": "Nîmes",
        "wrong": [],
        "accepted": ["Nîmes", "Nemausus"],
        "explanation": "",
        "about": "Titus",
    }


def test_names_every_faulty_row(alea, pack):
    pack.write_text("kind,text,answer\nriddle,Who?,\nriddle,Fine?,Yes\nriddle,,Me\n")
    code, out, err = alea("quiz", "--json", pack)
    assert (code, out) == (1, "")
    assert err.splitlines() == [
        "row 2: answer is empty",
        "row 4: text is empty",
        f"alea: {pack}: mend the 2 faults above",
    ]


def test_a_missing_file_gets_one_line(alea, pack):
    code, _, err = alea("quiz", pack)
    assert (code, err) == (1, f"alea: {pack}: cannot read the file: No such file or directory\n")


OPTIONS = "question,opt1,opt2,answer\nRiver?,Etna,Po,2\n"


def test_a_doubt_shows_the_columns_and_the_flag_that_settles_it(alea, pack, tmp_path):
    pack.write_text(OPTIONS)
    code, out, err = alea("quiz", pack)
    assert (code, out) == (1, "")
    assert "  B  ?            opt1 / Etna\n" in err and "--column B-C=choice" in err
    copy = tmp_path / "clean.csv"
    assert "Po  (right)" in alea("quiz", pack, "--column", "b-c=choice", "--save", copy)[1]
    assert read_pack(copy).items == (Item("question", "River?", ("Po",), ("Etna",)),)


def test_a_role_that_there_is_not(alea, pack):
    code, _, err = alea("quiz", pack, "--column", "B=option")
    assert code == 2 and "a column holds question, answer" in err
