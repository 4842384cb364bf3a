"""Sheets in the layouts of other quiz tools. The questions in packs/ are model-written."""

import csv
import io
from pathlib import Path

import pytest

from alea.quiz import Item, PackError, read_pack
from alea.quiz.layout import Layout
from alea.quiz.markup import without_markup
from alea.quiz.reader import parse
from alea.quiz.report import report

PACKS = Path(__file__).with_name("packs")
THREE = [
    ("Which river runs through Rome?", "Tiber", ("Po", "Arno", "Nile")),
    ("In which year did the Western Empire end?", "476", ("410", "312", "753")),
    ('Who said "the die is cast"?', "Caesar", ("Cicero", "Nero", "Cato")),
]
CHOSEN = tuple(Item("question", text, (answer,), wrong) for text, answer, wrong in THREE)
TYPED = tuple(Item("question", text, (answer,)) for text, answer, _ in THREE)
FILES = {
    "answer-by-letter.csv": (";", CHOSEN),
    "answer-by-number.csv": (",", CHOSEN),
    "correct-and-incorrect.csv": (",", CHOSEN),
    "html.csv": (",", CHOSEN),
    "options.csv": (",", CHOSEN),
    "two-columns.csv": (",", TYPED),
    "no-header.txt": ("\t", TYPED),
}


def reading(text):
    return parse(text.encode(), "pack", "pack.csv")


def choices(text):
    return [(item.answers, item.wrong) for item in reading(text).pack.items]


def faults(text):
    with pytest.raises(PackError) as error:
        reading(text)
    return error.value.faults


@pytest.mark.parametrize("name", FILES)
def test_each_layout_however_it_is_saved(name):
    own, items = FILES[name]
    assert read_pack(PACKS / name).items == items
    rows = list(csv.reader((PACKS / name).read_text("utf-8-sig").splitlines(), delimiter=own))
    for separator in ",;\t|":
        for encoding, end in [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]:
            text = io.StringIO()
            csv.writer(text, delimiter=separator, lineterminator=end).writerows(rows)
            assert parse(text.getvalue().encode(encoding), "", "").pack.items == items


def test_a_workbook_with_titles_and_numbers():
    assert read_pack(PACKS / "workbook.xlsx").items == CHOSEN


def test_an_encoding_by_its_name():
    first = read_pack(PACKS / "polish-cp1250.csv", Layout("cp1250")).items[0]
    assert first.text == "Która rzeka płynie przez Rzym?"


AMBIGUOUS = (PACKS / "ambiguous.csv").read_text()


def test_an_answer_that_is_both_a_number_and_a_text_is_refused():
    second, third = faults(AMBIGUOUS)
    assert second.startswith("row 2: the answer '2' could be") and third.startswith("row 3: ")
    assert "column F ('Correct Answer') does not say which" in second


@pytest.mark.parametrize(
    ("heading", "more", "answers"),
    [
        ("Answer number", "", ["1", "4"]),
        ("Answer text", "", ["2", "3"]),
        ("Correct answer(s) - choose at least one", "", ["1", "4"]),
        ('"Correct Answer(s)\n(Only include Answer #)"', "", ["1", "4"]),
        ("Correct", "Who?,I,You,,,2\n" * 2, ["1", "4", "You", "You"]),
        ("Correct", "Who?,I,You,,,you\n" * 2, ["2", "3", "You", "You"]),
    ],
)
def test_the_heading_or_the_other_rows_settle_it(heading, more, answers):
    found = choices(AMBIGUOUS.replace("Correct Answer", heading) + more)
    assert [right[0] for right, _ in found] == answers


def test_rows_that_are_few_or_disagree_settle_nothing():
    assert len(faults(AMBIGUOUS + "Twice 3?,5,4,6,7,6")) == 2
    assert len(faults(AMBIGUOUS + "Who?,I,You,,,2\nWho else?,I,You,,,You")) == 2


def test_a_letter_may_be_a_numeral():
    (fault,) = faults("Question,A,B,C,D,Answer\nWhat is 100?,C,D,L,M,C")
    assert "the choice with that letter, which reads 'L', or the choice that reads 'C'" in fault


@pytest.mark.parametrize(
    "answer", ["2,4", "２, ４", "2.4", "b d", "B and D", "Po|Nile", "Po, Nile"]
)
def test_several_right_answers(answer):
    sheet = f"kind;text;A;B;C;D;answer\n;A river?;Etna;Po;Capri;Nile;{answer}"
    assert choices(sheet) == [(("Po", "Nile"), ("Etna", "Capri"))]


@pytest.mark.parametrize("answer", ["3", "E", "Tiber", "1,5"])
def test_an_answer_that_is_no_choice(answer):
    (fault,) = faults(f"text;A;B;C;answer\nA river?;Etna;Po;;{answer}")
    assert fault.startswith(f"row 2: the answer '{answer}' is none of the choices")


def test_a_template_with_instructions_and_types():
    sheet = (
        "Question Text,Question Type,Option 1,Option 2,Option 3,Option 4,Option 5,Correct Answer\n"
        '"Text of the question\n\n(required)\n",Question Type,Text for option 1,,,,,Its number\n'
        "What is II?,Multiple Choice,2,3,4,5,6,1\n"
        "What is III?,Checkbox,2,3,,,,2\n"
        "Rome is on the ___.,Fill-in-the-Blank,Tiber,Tevere,,,,\n"
        "Did you enjoy it?,Poll,Yes,No,,,,\n"
        ",Multiple Choice,,,,,,\n"
    )
    assert choices(sheet) == [
        (("2",), ("3", "4", "5", "6")),
        (("3",), ("2",)),
        (("Tiber", "Tevere"), ()),
    ]
    assert "Rows left out: 6." in report(reading(sheet))


def test_wrong_choices_in_one_cell_need_bars():
    (fault,) = faults('question,answer,incorrect_answers\nA river?,Po,"Etna, Capri"')
    assert "may be one choice or several" in fault


def test_cards_with_commas_in_them():
    assert choices("Week 3\nrex, regis\tking\namo\tI love, I like") == [
        (("king",), ()),
        (("I love, I like", "I love", "I like"), ()),
    ]
    assert faults("rex\tking\nlex\nnox\tnight") == ["row 2: answer is empty"]


def test_an_answer_that_reads_like_a_heading():
    assert choices("kind,text,answer\nquestion,What follows a question?,Answer") == [
        (("Answer",), ())
    ]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<p>Who <SPAN style="a: b">won</span>?</p><p>Say.</p>', "Who won? Say."),
        ("One<br>two<br />three", "One two three"),
        ("N&icirc;mes &amp; C&#230;sar&#x27;s", "Nîmes & Cæsar's"),
        ("&lt;b&gt;bold&lt;/b&gt; &amp;amp;", "<b>bold</b> &amp;"),
        ("10<sup>2</sup> of H<sub>2</sub>O", "10² of H₂O"),
    ],
)
def test_markup_is_dropped(cell, text):
    assert " ".join(without_markup(cell).split()) == text


@pytest.mark.parametrize(
    "text",
    ["3 < 5 > 4", "a<b and b>c", "R&D &notes; x&copy", "What does <b> do?", "<br>", "Ave <name>!"],
)
def test_what_only_looks_like_markup_stays(text):
    assert without_markup(text) == text


def test_choices_that_are_markup_stay():
    assert choices("text,answer,wrong\nWhich is bold?,<b>x</b>,<i>x</i>") == [
        (("<b>x</b>",), ("<i>x</i>",))
    ]


def test_an_entity_cannot_steer_a_terminal():
    assert reading("text,answer\na&#x202e;b&#155;&#27;,c").pack.items[0].text == "ab›"


@pytest.mark.parametrize("last", ["Total,12,3", "TOTAL:,,3", "Sum,12,"])
def test_a_last_row_of_totals_is_no_question(last):
    read = reading(f"Question,Answer,Points\nV?,5,1\nVII?,7,2\n{last}")
    assert [item.text for item in read.pack.items] == ["V?", "VII?"]
    assert "Row 4 holds totals" in report(read)


def test_a_word_for_a_total_may_be_asked():
    assert len(choices("es\tyou are\nsum\tI am")) == 2


def test_a_number_names_its_choice_with_or_without_noughts():
    assert choices("Question,A,B,C,Answer\nHalf?,0.25,0.50,1.00,0.5")[0][0] == ("0.50",)
    (fault,) = faults("Question,A,B,C,Answer\nHalf of 6?,3.0,1.0,2.0,3")
    assert "or the choice that reads '3.0'" in fault
