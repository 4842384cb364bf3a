import io
import re
import zipfile
from pathlib import Path

import pytest

from alea.quiz import Item, PackError
from alea.quiz.reader import parse

SHEET = "xl/worksheets/sheet1.xml"


def packed(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(more_rows="", **more_parts):
    with zipfile.ZipFile(Path(__file__).with_name("packs") / "workbook.xlsx") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts[SHEET] = parts[SHEET].replace("</sheetData>", f"{more_rows}</sheetData>")
    return packed(parts | more_parts)


def cell(value, kind="string", times=1):
    attribute = {"string": "string-value", "date": "date-value"}.get(kind, "value")
    return (
        f'<table:table-cell table:number-columns-repeated="{times}" office:value-type="{kind}" '
        f'office:{attribute}="{value}"/>'
    )


def row(*cells, times=1):
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'  # as LibreOffice pads
    start = f'<table:table-row table:number-rows-repeated="{times}">'
    return f"{start}{''.join(cells)}{rest}</table:table-row>"


def ods(**sheets):
    tables = "".join(f'<table:table table:name="{n}">{s}</table:table>' for n, s in sheets.items())
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )


HEADER = row(cell("Question"), cell("Answer"))


def test_the_sheet_with_a_header_is_read_and_the_others_are_named():
    rows = row(cell("When?"), cell(476, "float")) + row(cell("Half?"), cell(0.5, "float"))
    data = ods(Notes=row(cell("Read me")), Rome=HEADER + rows + row(times=1_000_000))
    reading = parse(data, "", "")
    assert reading.pack.items == (
        Item("question", "When?", ("476",)),
        Item("question", "Half?", ("0.5",)),
    )
    assert reading.sheet.notes == ["Only one sheet is read. Left out: 'Notes'."]


def xlsx_with_number(number, number_format):
    styles = f'<styleSheet><cellXfs><xf/><xf numFmtId="{number_format}"/></cellXfs></styleSheet>'
    return xlsx(f'<row><c s="1"><v>{number}</v></c></row>', **{"xl/styles.xml": styles})


def xlsx_listing_twice(part, tag):
    text = zipfile.ZipFile(io.BytesIO(xlsx())).read(part).decode()
    entry = re.search(f"{tag}[^>]*>", text)[0]
    return xlsx(**{part: text.replace(entry, entry + entry.replace('"Sheet"', '"Twin"'))})


def xlsx_with_wrong_choice(choice):
    texts = '<c t="str"><v>{}</v></c>' * 2
    header = texts.format("text", "answer") + '<c t="str"><v>wrong1</v></c>'
    rows = f"<row>{header}</row><row>{texts.format('Who?', 'Numa')}{choice}</row>"
    return xlsx(**{SHEET: f"<worksheet><sheetData>{rows}</sheetData></worksheet>"})


DIVIDED = (
    '<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value="" '
    'calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
)
REFUSED = {
    "row 4: answer is a date": ods(
        S=HEADER + row(times=2) + row(cell("When?"), cell("2026-03-15", "date"))
    ),
    "row 1048576, column 16384": xlsx('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "row 12, column 101": xlsx(f"<row>{'<c/>' * 100}<c><v>1</v></c></row>"),
    "row 1000001, column 1": ods(S=HEADER + row(cell("x"), times=1_000_000)),
    "row 1, column 9000": ods(S=row(cell("x", times=9000))),
    "too large": ods(S=row(cell("x" * 30_000, times=100), times=9000)),
    "workbook is too large": ods(**dict.fromkeys("ABC", row(times=9000) + row(cell(1, times=100)))),
    "more than 20,000,000 bytes": xlsx(**{"xl/more.xml": " " * 20_000_000}),
    "damaged": xlsx("<row>"),
    "is damaged": xlsx()[:2000],
    "not an .xlsx or .ods": packed({"word/document.xml": "<document/>"}),
    "no header": ods(S=""),
    "too large to be one": xlsx_with_number(1e9, number_format=46),
    "formatted as a date": xlsx_with_number(-2e11, number_format=14),
    "or is damaged": xlsx_listing_twice("xl/workbook.xml", "<sheet "),
    "damaged or": xlsx_listing_twice("xl/_rels/workbook.xml.rels", "<Relationship "),
    "row 2: wrong1 is the spreadsheet's error #REF!": xlsx_with_wrong_choice(
        '<c r="C2" t="e"><f>Z9</f><v>#REF!</v></c>'
    ),
    "row 2: answer is the spreadsheet's error #DIV/0!": ods(S=HEADER + row(cell("Who?"), DIVIDED)),
    "row 2: text is the spreadsheet's error": ods(S=HEADER + row(DIVIDED, DIVIDED)),
}
EMPTY, NUMA = "<table:table-cell/>", (cell("Who?"), cell("Numa"))
WITH_HARMLESS_ERRORS = {
    "dragged down": ods(S=HEADER + row(*NUMA) + row(EMPTY, DIVIDED, times=3)),
    "totals": ods(S=HEADER + row(*NUMA) + row(cell("Total"), EMPTY, DIVIDED)),
    "beside a bare list": ods(S=row(*NUMA, DIVIDED)),
    "on another sheet": ods(Marks=row(DIVIDED, DIVIDED, times=9), S=row(*NUMA)),
}


@pytest.mark.parametrize("where", WITH_HARMLESS_ERRORS)
def test_a_formulas_error_outside_the_questions_is_no_fault(where):
    items = parse(WITH_HARMLESS_ERRORS[where], "", "").pack.items
    assert items == (Item("question", "Who?", ("Numa",)),)


@pytest.mark.parametrize("cause", REFUSED)
def test_a_workbook_is_refused_with_the_cause(cause):
    with pytest.raises(PackError, match=cause):
        parse(REFUSED[cause], "", "")


def test_a_percentage_in_an_ods_stays_one():
    header = row(*map(cell, ("Question", "Answer", "wrong1", "Explanation")))
    half = row(cell("Half?"), cell(0.5, "percentage"), cell(0.07, "percentage", 2), times=2)
    items = parse(
        ods(S=header + half + row(cell("Decimal?"), cell(0.5, "float"))), "", ""
    ).pack.items
    assert items == (
        *[Item("question", "Half?", ("50%",), ("7%",), "7%")] * 2,
        Item("question", "Decimal?", ("0.5",)),
    )


def test_a_percentage_in_an_xlsx_stays_one():
    styles = (
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/>'
        '<numFmt numFmtId="165" formatCode="0&quot;%&quot;"/></numFmts>'
        '<cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs><xf numFmtId="0"/>'
        '<xf numFmtId="9"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>'
    )
    texts = '<c t="str"><v>{}</v></c>' * 5
    sheet = (
        f"<worksheet><sheetData><row>{texts.format('text', 'answer', 'wrong1', 'wrong2', 'wrong3')}"
        '</row><row><c t="str" s="1"><v>Half?</v></c><c s="1"><f>1/2</f><v>0.5</v></c>'
        '<c s="2"><v>0.125</v></c><c s="3"><v>5</v></c><c><v>0.5</v></c></row>'
        "</sheetData></worksheet>"
    )
    (item,) = parse(xlsx(**{SHEET: sheet, "xl/styles.xml": styles}), "", "").pack.items
    assert (item.answers, item.wrong) == (("50%",), ("12.5%", "5", "0.5"))


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (1 / 3, "# ?/?", "1/3"),
        (-1.5, "#\\ ?/?", "-1 1/2"),
        (1.5, "?/?", "3/2"),
        (5 / 12, "# ??/??", "5/12"),
        (0.75, "?/8", "6/8"),
        (2, "# ?/?", "2"),
        (46025, "m/d", "1/3"),  # 3 January 2026, as a spreadsheet takes a typed 1/3
    ],
)
def test_a_fraction_in_an_xlsx_reads_as_it_looks(number, code, shown):
    styles = (
        f'<styleSheet><numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>'
    )
    sheet = xlsx_sheet([["text", "answer"], ["How much?", f'<c s="1"><v>{number}</v></c>']])
    (item,) = parse(xlsx(**{SHEET: sheet, "xl/styles.xml": styles}), "", "").pack.items
    assert item.answers == (shown,)


def xlsx_sheet(rows, merged=""):
    def xml(text):
        return text if text.startswith("<") else f'<c t="str"><v>{text}</v></c>'

    data = "".join(f"<row>{''.join(map(xml, cells))}</row>" for cells in rows)
    merges = "".join(f'<mergeCell ref="{block}"/>' for block in merged.split())
    return f"<worksheet><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"


def test_merged_cells_in_an_xlsx_read_as_they_look():
    rows = [
        ["Question", "Answer", "Wrong answers", "", "Explanation"],
        ["Week 1"],
        ["River?", "Po", "Etna", "Capri, the isle", "See the map."],
        ["Longest river?", "", "Arno", "Tiber"],
    ]
    data = xlsx(**{SHEET: xlsx_sheet(rows, "C1:D1 A2:E2 B3:B4 E3:E4")})
    assert parse(data, "", "").pack.items == (
        Item("question", "River?", ("Po",), ("Etna", "Capri, the isle"), "See the map."),
        Item("question", "Longest river?", ("Po",), ("Arno", "Tiber"), "See the map."),
    )


def test_a_question_merged_over_its_choices_is_not_two_questions():
    sheet = xlsx_sheet([["Question", "Answers"], ["River?", "Etna"], ["", "Po"]], "A2:A3")
    with pytest.raises(PackError, match="row 3: the question is merged with the row above"):
        parse(xlsx(**{SHEET: sheet}), "", "")


def test_merges_that_overlap_without_end_are_refused():
    sheet = xlsx_sheet([["Question", "Answer"], ["River?", "Po"]], "A2:B1048576 " * 200)
    with pytest.raises(PackError, match="too large"):
        parse(xlsx(**{SHEET: sheet}), "", "")


def test_a_merged_fraction_in_an_ods_reads_as_it_looks():
    third = (
        '<table:table-cell table:number-rows-spanned="2" office:value-type="float" '
        'office:value="0.333333333333333"><text:p> 1/3</text:p></table:table-cell>'
    )
    rows = row(cell("Triens?"), third) + row(cell("Four unciae?"), "<table:covered-table-cell/>")
    items = parse(ods(Notes=row(cell("Read me")), S=HEADER + rows), "", "").pack.items
    assert [item.answers for item in items] == [("1/3",), ("1/3",)]
