"""A file that could be read in two ways is not read until the teacher says which."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alea.errors import AleaError
from alea.quiz import Item, Pack, PackError
from alea.quiz.layout import Layout, read_roles
from alea.quiz.reader import builtin_pack, parse
from alea.quiz.report import report
from alea.quiz.writer import as_csv
from tests.alea.quiz.test_other_tools import PACKS


def reading(sheet, columns="", **said):
    data = (PACKS / sheet).read_bytes() if sheet.endswith((".csv", ".txt")) else sheet.encode()
    return parse(data, "pack", "pack.csv", Layout(roles=read_roles(columns), **said))


def key(sheet, **said):
    """Gives each item as its right answers and, after a slash, its wrong ones."""
    items = reading(sheet, **said).pack.items
    return [f"{'|'.join(item.answers)}/{'|'.join(item.wrong)}" for item in items]


# The sheet, words of the question, what the teacher then says, and the key.
IN_DOUBT = [
    (
        "Question,I,II,III,Answer\nRiver?,Po,Tiber,Nile,II\nKing?,Numa,Cato,Livy,I",
        "the answer 'II' in row 2 may name a choice",
        {"columns": "B-D=choice"},
        ["Tiber/Po|Nile", "Numa/Cato|Livy"],
    ),
    (
        "Question,Choice one,Choice two,Answer\nRiver?,Po,Tiber,Choice two",
        "unused columns B-C ('Choice one', 'Choice two')",
        {"columns": "B-C=choice"},
        ["Tiber/Po"],
    ),
    (
        "question,option0,option1,option2,answer\nRiver?,Tiber,Po,Nile,0\nKing?,Cato,Numa,Livy,1",
        "has a 0 in row 2",
        {"answer_by": "place-from-0"},
        ["Tiber/Po|Nile", "Numa/Cato|Livy"],
    ),
    (
        "question,option0,option1,option2,answer\nRiver?,Po,Tiber,Nile,1\nKing?,Cato,Livy,Numa,2",
        "may count the choices from 0",
        {"answer_by": "place-from-0"},
        ["Tiber/Po|Nile", "Numa/Cato|Livy"],
    ),
    (
        "choice-headings.csv",
        "unused columns B-E ('opt1', 'opt2', 'opt3', 'opt4')",
        {"columns": "B-E=choice"},
        ["Tiber/Po|Arno|Adige", "Hannibal/Scipio|Pyrrhus|Sulla", "Vesuvius/Etna|Stromboli|Vulcano"],
    ),
    (
        "answers-and-correct.csv",
        "column C ('correct') is not used",
        {"columns": "B=choice-list,C=answer"},
        ["seven/five|six|nine", "Augustus/Nero|Trajan"],
    ),
    (
        "from-zero.csv",
        "column F ('correct_answer') has a 0 in row 2",
        {"answer_by": "place-from-0"},
        [
            "Romulus/Numa|Tarquin|Brutus",
            "Carthage/Athens|Sparta|Troy",
            "fifty/five|ten|five hundred",
        ],
    ),
    ("vocab-header.csv", "may be a header", {"has_header": True}, ["dog/", "table/", "sailor/"]),
    ("ambiguous.csv", "column F", {"answer_by": "place"}, ["1/3|2|4", "4/2|3|1"]),
    ("ambiguous.csv", "column F", {"answer_by": "text"}, ["2/3|1|4", "3/2|4|1"]),
    ("front\tfrons\nback\ttergum", "row 1", {"has_header": False}, ["frons/", "tergum/"]),
    (
        "via,road,1\nmagnus,big; great,1",
        "may be a header",
        {"columns": "A=question,B=answer", "has_header": False},
        ["road/", "big; great|big|great/"],
    ),
    ("latin,english\nvia,road", "may be a header", {"has_header": True}, ["road/"]),
    ("Event,Year\nActium,31\nCannae,216", "row 1", {"has_header": True}, ["31/", "216/"]),
    ("question,x,y,answer\nRiver?,Etna,Po,Po", "B-C", {"columns": "B-C=choice"}, ["Po/Etna"]),
    ("question,x,y,answer\nConsuls?,easy,Rome,2", "B-C", {"columns": "B-C=ignore"}, ["2/"]),
    (
        "question,pick,answer\nRiver?,Etna;Po,B",
        "column B",
        {"columns": "B=choice-list"},
        ["Po/Etna"],
    ),
    (
        "question,x,y,answer\nRiver?,Etna,Po,2\nHill?,Aventine,Po,1\n" + "Who?,,,Numa\n" * 3,
        "B-C",
        {"columns": "B-C=choice"},
        ["Po/Etna", "Aventine/Po", *["Numa/"] * 3],
    ),
    (
        "question,answers,no.\nRiver?,Etna|Po,2\nHill?,Aventine|Po,1",
        "column C ('no.') is not used",
        {"columns": "B=choice-list,C=answer"},
        ["Po/Etna", "Aventine/Po"],
    ),
    (
        "Nr.;Frage;Eins;Zwei;Richtig\n1;Wer?;Remus;Numa;B",
        "no column is named answer",
        {"columns": "C-D=choice,E=answer"},
        ["Numa/Remus"],
    ),
    (
        "MC,1,River?,2,Etna,Po\nMC,1,Hill?,1,Aventine,Po",
        "may be a header",
        {"columns": "C=question,D=answer,E-F=choice", "has_header": False},
        ["Po/Etna", "Aventine/Po"],
    ),
    (
        "question,choices,answer\nRiver?,\"['Etna', 'Po']\",1",
        "may count the choices from 0",
        {"answer_by": "place-from-0"},
        ["Po/Etna"],
    ),
    (
        "question,A,B,C,answer\nI - I?,0,5,9,0\nRiver?,Etna,Po,Capri,1",
        "has a 0",
        {"answer_by": "place-from-0"},
        ["0/5|9", "Po/Etna|Capri"],
    ),
    (
        "question,A,B,C,answer,\nRivers?,Po,Etna,Nile,A,C",
        "column F may hold more right answers",
        {"columns": "F=also-right"},
        ["Po|Nile/Etna"],
    ),
    ("question,answer,Alt 1\nRiver?,Po,Etna", "column C", {"columns": "C=wrong"}, ["Po/Etna"]),
    (
        "question,Choices,,answer\nRiver?,Etna,Po,1",
        "may go on in column C",
        {"columns": "B-C=choice"},
        ["Etna/Po"],
    ),
    (
        "question,word,answer\nTranslate.,via,road\nTranslate.,rex,king",
        "column B ('word') may tell them apart",
        {"columns": "B=question"},
        ["road/", "king/"],
    ),
    ("question,A,B,answer\nConsuls?,,,2", "names no choice", {"answer_by": "text"}, ["2/"]),
    (
        "question,answer\nWho?,B\nWhen?,A\nWhere?,C",
        "column B ('answer') names no choice",
        {"answer_by": "text"},
        ["B/", "A/", "C/"],
    ),
]


@pytest.mark.parametrize(("sheet", "words", "said", "expected"), IN_DOUBT)
def test_a_doubt_is_named_and_the_teacher_settles_it(sheet, words, said, expected):
    with pytest.raises(PackError) as error:
        reading(sheet)
    assert error.value.is_doubt and words in error.value.faults[0]
    assert key(sheet, **said) == expected
    pack = reading(sheet, **said).pack
    assert parse(as_csv(pack), "pack", "").pack == pack


def test_a_number_among_answers_by_text_may_be_a_slip():
    with pytest.raises(PackError, match="row 3: the answer '3' may be a slip"):
        reading("question,A,B,C,answer\nRiver?,Po,Etna,Capri,Po\nHills?,5,6,8,3")


def test_naming_only_some_choices_does_not_shift_the_key():
    with pytest.raises(PackError, match=r"column B \('opt1'\) may hold a choice too"):
        reading("choice-headings.csv", "C-E=choice")


def test_a_place_needs_choices():
    with pytest.raises(PackError, match="names a choice, but the row has none"):
        reading("question,x,y,answer\nRiver?,Etna,Po,2", "B-C=ignore", answer_by="place")


CLEAR = [
    ("blooket-typing.csv", ["XIV/", "XC/", "2000/"]),
    ("cards-like-headings.txt", ["tergum/", "manus/", "quaestio/", "responsum/"]),
    ("lettered-choices.csv", ["Via Appia/Route 66|Silk Road|Ridgeway", "July/May|June|April"]),
    (
        "Question,Answer,Topic,Marks\nV-III?,2,sums,1\nX+X?,20,sums,1\nL?,50,signs,2",
        ["2/", "20/", "50/"],
    ),
    ("question,A,B,answer\nI - I?,0,5,0\nX - V?,0,5,5", ["0/5", "5/0"]),
    ("question,A,B,answer\nRiver?,Po,Etna,1\nConsuls?,,,2|", ["Po/Etna", "2/"]),
    ("question,A,B,answer\nRiver?,Po,Etna,Po\nHill?,Po,Aventine,B", ["Po/Etna", "Aventine/Po"]),
    ("question,A,B,answer\nRiver?,Etna,Po,B) Po", ["Po/Etna"]),
    ("question,A,B,answer\nWho?,A. Gellius,C. Marius,A", ["A. Gellius/C. Marius"]),
    (
        'question,choices,answer\nRiver?,"a. Etna\nb. Po",b\nHill?,A) Po B) Oppian,B',
        ["Po/Etna", "Oppian/Po"],
    ),
    ("Question,Answer (number)\nV?,5", ["5/"]),
    ("| Question | Answer |\n|---|:---|\n| River? | Po |", ["Po/"]),
]


@pytest.mark.parametrize(("sheet", "expected"), CLEAR)
def test_a_clear_file_is_read_with_no_question(sheet, expected):
    assert key(sheet) == expected


def test_a_label_and_a_text_that_disagree_name_no_choice():
    with pytest.raises(PackError, match="none of the choices"):
        reading("question,A,B,answer\nRiver?,Etna,Po,A) Po")


@pytest.mark.parametrize(
    "choices",
    [
        "Po,Tiber,Both A and B,Neither A nor B",
        "A river,A lake,A sea,a & c",
        'Po,Tiber,Nile,"A, B, and C are correct"',
        "Po,Tiber,Options A or B,None of the above",
    ],
)
def test_a_choice_may_not_name_the_letters_of_others(choices):
    with pytest.raises(PackError, match=r"row 2: .* choices are shuffled: write out"):
        reading(f"question,A,B,C,D,answer\nWhich?,{choices},D")


@pytest.mark.parametrize(
    "row",
    [
        "Which?,Po,Tiber,All of the above,None of the above",
        "Which antigens?,A,B,Both A and B,Neither",
        "Which vitamins?,A and D,B and C,A and C,None",
        "Is A or B longer?,The first,The second,Both A and B,Neither",
    ],
)
def test_choices_that_can_be_answered_in_any_order_pass(row):
    assert len(reading(f"question,A,B,C,D,answer number\n{row},4").pack.items[0].wrong) == 3


def test_a_bare_number_is_typed_where_no_row_has_choices():
    assert key("question,answer\nHow many consuls?,2\nRiver?,Po") == ["2/", "Po/"]


def test_cards_with_other_separators_are_not_cut_at_a_stray_comma():
    with pytest.raises(PackError):
        reading("rex - king\nlex - law\nvia - road, way")


def test_a_long_explanation_is_whole():
    (item,) = reading("long-explanation.csv").pack.items
    assert item.answers == ("Tiber",) and item.explanation.endswith("look after its banks.")


def test_the_report_says_that_the_first_row_is_asked():
    words = report(reading("Province,Seat\nSyria,Antioch\nAsia,Ephesus"), with_flags=True)
    assert "row 1 is taken for a question" in words and "--header" in words


def test_any_meaning_in_a_list_of_words_counts():
    read = reading("vocab-meanings.csv")
    via, magnus, _ = read.pack.items
    assert all(map(via.accepts, ["road", "the way", "road, way"])) and not via.accepts("gate")
    assert magnus.answers == ("big, large; great", "big", "large", "great")
    assert via.key == Item("question", "via viae f.", ("road, way",)).key
    assert "counts, and so does the whole:\n  via viae f.: road | way\n" in report(read)


@pytest.mark.parametrize(
    ("text", "answer", "part"),
    [
        ("mille", "1,000", "1"),
        ("Caesar at Zela", "Veni, vidi, vici", "vidi"),
        ("veni, vidi, vici", "I came, I saw, I conquered", "I saw"),
        ("I came, I saw, I conquered", "veni, vidi, vici", "vidi"),
        ("Which colours has the flag?", "red, yellow", "red"),
        ("aqueduct", "a channel that carries water, often raised", "often raised"),
        ("eo", "go (on foot, by horse)", "by horse"),
        ("good", "bonus, -a, -um", "a"),
        ("via", "road, way|", "road"),
        ("Colosseum", "Rome, Italy", "Italy"),
    ],
)
def test_a_part_of_a_number_a_saying_or_a_sentence_does_not_count(text, answer, part):
    item = reading(f"rex\tking\nlex\tlaw\n{text}\t{answer}").pack.items[-1]
    assert item.accepts(answer.rstrip("|")) and not item.accepts(part)


@pytest.mark.parametrize(
    ("text", "answer", "part"),
    [
        ("Via", "Road, way", "road"),
        ("via", "Weg, Straße", "Straße"),
        ("cur?", "why?, what for?", "why"),
    ],
)
def test_a_meaning_of_one_word_counts_despite_a_capital_or_a_question_mark(text, answer, part):
    assert reading(f"rex\tking\nlex\tlaw\n{text}\t{answer}").pack.items[-1].accepts(part)


def test_the_teacher_may_say_what_commas_mean():
    cards = "via lata\tWeg, Straße\nrex\tking, ruler\nmille\t1,000"
    assert "count only whole:\n  via lata: Weg, Straße\n" in report(reading(cards))
    assert key(cards, commas="any")[::2] == ["Weg, Straße|Weg|Straße/", "1,000/"]
    pack = reading(cards, commas="whole").pack
    assert pack.items[1].answers == ("king, ruler",)
    assert parse(as_csv(pack), "pack", "").pack == pack


@pytest.mark.parametrize("text", ["B", "B=choices", "2=choice", "A-B-C=choice", "A-B=answer"])
def test_roles_that_cannot_be(text):
    with pytest.raises(AleaError):
        read_roles(text)


def test_the_bank_is_saved_unchanged():
    assert parse(as_csv(builtin_pack()), "built-in", "").pack == builtin_pack()


CELL = st.sampled_from(["question", "answer", "0", "B", "a, b", "|x|", "&amp;", "<b>x</b>", "#1"])


@given(st.lists(st.tuples(CELL, st.lists(CELL, min_size=1, unique=True, max_size=3)), min_size=1))
def test_a_saved_copy_is_read_as_it_was_written(rows):
    items = [Item("question", text, (right,), tuple(wrong)) for text, (right, *wrong) in rows]
    pack = Pack("pack", tuple(items))
    assert parse(as_csv(pack), "pack", "").pack == pack


ROLE = st.sampled_from(["question", "answer", "also-right", "choice", "wrong-list", "ignore"])


@given(
    st.lists(st.lists(CELL | st.sampled_from(["", " ", "choices"]), max_size=5), max_size=5),
    st.dictionaries(st.integers(0, 6), ROLE, max_size=4),
    st.sampled_from([None, True, False]),
)
def test_any_layout_gives_a_pack_or_our_own_error(rows, roles, has_header):
    sheet = "\n".join("\t".join(cells) for cells in rows)
    columns = ",".join(f"{'ABCDEFG'[at]}={role}" for at, role in roles.items())
    try:
        read = reading(sheet, columns, has_header=has_header)
    except AleaError as error:
        assert str(error).isprintable()
    else:
        assert "no faults" in report(read) and read.outline.columns
