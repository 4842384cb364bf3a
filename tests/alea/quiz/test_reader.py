import csv
import io
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alea.quiz import Item, PackError, csv_rows, read_pack

HEADER = ["kind", "text", "answer", "wrong1", "wrong2", "wrong3", "explanation", "about"]
HEAD = ",".join(HEADER) + "\n"
ROWS = [
    ["question", 'Où est la "Maison", alors?', "Nîmes", "Arles", "1,5", "€", "Si; là.", "Cato"],
    ["riddle", "What runs\nin its bed?", "a river | a stream", "", "", "", "", ""],
]
ITEMS = (
    Item("question", ROWS[0][1], ("Nîmes",), ("Arles", "1,5", "€"), "Si; là.", "Cato"),
    Item("riddle", "What runs in its bed?", ("a river", "a stream")),
)


def saved(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("packs") / "Year 7.csv"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_pack(path)

    return read


def faults(read, content):
    with pytest.raises(PackError) as error:
        read(content)
    return error.value.faults


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_separators_and_encodings(read, separator, encoding):
    pack = read(saved(delimiter=separator).encode(encoding))
    assert (pack.name, pack.items) == ("Year 7", ITEMS)


WAYS = {
    "old Mac line ends": saved().replace("\r\n", "\r"),
    "no last line end": saved().rstrip(),
    "Ctrl+Z": saved() + "\x1a",
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "sep line": "sep=;\r\n" + saved(delimiter=";"),
    "quoted sep line": '"SEP=:"\r\n' + saved(delimiter=":"),
    "title": 'Year 7; "Rome", text\n\n' + saved(),
    "a title like a header": "Questions;Answers\n" + saved(),
    "columns that other tools would read": saved(
        [[*HEADER, "Term", "Correct", "A", "B"], *([*row, "1", "2", "3", "4"] for row in ROWS)]
    ),
    "empty rows": saved([[""] * 8, HEADER, [], ROWS[0], [" "] * 8, ROWS[1], []]),
    "columns reversed": saved(
        [row[::-1][:2] + row[3:6] + row[2::-1] for row in (HEADER, *ROWS)], delimiter=";"
    ),
    "notes and margins": saved([["", *HEADER, "Notes"], *(["", *row, "easy"] for row in ROWS)]),
    "numbered": saved([["No", *HEADER], *(["#1", *row] for row in ROWS)]),
    "headings": "Type,QUESTION,Answer (shown),Wrong 1,wrong_2, Wrong-3 ,Explanation,About\n"
    + saved(ROWS),
    "kinds": saved([HEADER, [" Quéstion.", *ROWS[0][1:]], ["R", *ROWS[1][1:]]]),
    "joined files": saved([HEADER, ROWS[0]]) + "\ufeff" + saved([HEADER[:3], ROWS[1][:3]]),
    "comments and fences": "```csv\n" + saved([HEADER, ["# Week 1"], *ROWS]) + "```\n",
    "spaces after commas": saved(quoting=csv.QUOTE_ALL).replace('","', '", "'),
}


@pytest.mark.parametrize("way", WAYS)
def test_ways_to_save_it(read, way):
    assert read(WAYS[way]).items == ITEMS


def test_quotation_marks_typed_by_hand_are_kept(read):
    (item,) = read(HEAD + 'question,"Veni" means what?,I came').items
    assert item.text == '"Veni" means what?'


@pytest.mark.parametrize("row", ["riddle, Name me, Me, You", "riddle,Name me, Me,You,,,,"])
def test_a_space_before_the_answer_is_no_sign_of_a_stray_comma(read, row):
    assert read(HEAD + row).items == (Item("riddle", "Name me", ("Me",), ("You",)),)


def test_a_workbook_may_be_a_folder(tmp_path):
    (tmp_path / "pack.numbers").mkdir()
    with pytest.raises(PackError, match="Save As"):
        read_pack(tmp_path / "pack.numbers")


def test_joiners_are_shown_and_need_not_be_typed(read):
    (joined,) = read(HEAD + "riddle,چه می\u200cرود؟,علی\u200cرضا").items
    (plain,) = read(HEAD + "riddle,چه میرود؟,علیرضا").items
    assert (joined.text, joined.answers) == ("چه می\u200cرود؟", ("علی\u200cرضا",))
    assert joined.accepts("علیرضا") and plain.accepts("علی\u200cرضا")
    assert joined.key == plain.key  # as it was stored when joiners were dropped


def test_text_cannot_steer_a_terminal(read):
    (item,) = read(HEAD + "riddle,a\x1bb\u202e,c\x07,d\x9b,,,e\x00f,g\x08").items
    assert item == Item("riddle", "ab", ("c",), ("d",), "ef", "g")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("puzzle,Who?,Me", "kind is 'puzzle': write question or riddle"),
        ("#1,Who?,Me", "kind is '#1'"),
        ("riddle,,Me", "text is empty"),
        ("riddle,Who?, | ", "answer is empty"),
        ("riddle,Who?,Me|I,You,I", "'I' is both the answer and a wrong choice"),
        ("riddle,Who?,Me,You,You", "'You' is there twice"),
        (f"riddle,{'x' * 301},Me", "text is longer than 300"),
        (f"riddle,{'x' * 200_000},Me", "text is longer than 300"),
        (f"riddle,Who?,Me|{'x' * 76}", "an answer is longer than 75"),
        (f"riddle,Who?,Me,{'马' * 38}", "wrong1 is longer than 75"),
        (f"riddle,Who?,Me,,,,{'x' * 1001}", "explanation is longer than 1000"),
        ("riddle,Who?,Me,a,b,c,First,second,Titus", "more cells than columns"),
        ("riddle,In Rome, who ruled?,Me", "text seems to run on"),
        ("riddle,I have keys, but no locks,a piano", "text seems to run on"),
        ('riddle,"Who?,Me', "text opens a quotation mark"),
        ("riddle,Who?,#NAME?", "the spreadsheet's error #NAME?"),
        ("riddle,Who?,CÃ©sar", "answer has a damaged character"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_row_is_named_with_its_cause(read, row, cause):
    (fault,) = faults(read, f'{HEAD}{row}\nriddle,"Fine, no?",Yes')
    assert fault.startswith("row 2: ") and cause in fault


def test_cells_at_their_limits_are_whole(read):
    (item,) = read(f"{HEAD}riddle,{'t' * 300},{'a' * 75},{'w' * 75},,,{'e' * 1000}").items
    assert item == Item("riddle", "t" * 300, ("a" * 75,), ("w" * 75,), "e" * 1000)


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    content = f'sep=,\nTitle\n\n{HEAD}riddle,"two\nlines",\n\nriddle,Fine?,Yes\nriddle,,No'
    with pytest.raises(PackError) as error:
        read(content)
    assert error.value.faults == ["row 4: answer is empty", "row 7: text is empty"]
    assert "Year 7.csv: row 4: answer is empty (and 1 more fault" in str(error.value)
    assert pickle.loads(pickle.dumps(error.value)).faults == error.value.faults


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("Who? Me", "no header"),
        (HEAD, "nothing below the header"),
        ("kind;text;about\nriddle;Who?", "no column is named answer"),
        ("kind,text,answer,text", "two columns are named text"),
        ("kind,text,answer,explination", "did you mean explanation?"),
        ("kind,text,answer,Option A", "column D ('Option A') may hold choices"),
        ("text,A,B,D,answer", "number the choices from 1 with no gap"),
        ("Question,A,B,C,D\nWho?,I,You,He,She", "no column is named answer"),
        ("Question,Anwser\nWho?,Me", "may be a header"),
        ('<?xml version="1.0"?>\n<Workbook>', "Save As"),
        ("{\\rtf1\\ansi\nkind,text,answer\\\nriddle,Who?,Me}", "Save As"),
        (b"PK\x03\x04\x14\x00", "Save As"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(400), "Save As"),
        (b" " * 4_000_001, "limit of 4,000,000 bytes"),
        ("kind,text,answer\n" + "r,a,b\n" * 5001, "row 5002: a pack holds at most 5,000 rows"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_faulty_file_is_refused_with_its_cause(read, content, cause):
    (fault,) = faults(read, content)
    assert cause in fault


@pytest.mark.parametrize("name", ["gone.csv", ".", "nul\0.csv"])
def test_a_file_that_cannot_be_opened(tmp_path, name):
    with pytest.raises(PackError, match="cannot read the file"):
        read_pack(tmp_path / name)


@given(
    st.lists(st.lists(st.text('a ,;"\n', max_size=5), min_size=1, max_size=4), max_size=4),
    st.sampled_from(csv_rows.SEPARATORS),
)
def test_rows_read_back_what_the_csv_module_writes(rows, separator):
    text = saved(rows, delimiter=separator, lineterminator="\n")
    filled = [(number, row) for number, row in enumerate(rows, 1) if "".join(row).strip()]
    assert list(csv_rows.rows(text, separator)) == filled


PIECES = st.sampled_from([*',,;\t"\n|#', HEAD, "\nriddle,a,b", "sep=;\n"]) | st.text(max_size=3)


@given(st.binary() | st.lists(PIECES).map(lambda pieces: HEAD + "".join(pieces)))
def test_any_file_gives_a_pack_or_our_own_error(read, content):
    try:
        items = read(content).items
    except PackError as error:
        assert all(line.isprintable() for line in (str(error), *error.faults))
    else:
        assert items
        assert all(item.text.isprintable() and item.accepts(item.answers[0]) for item in items)
