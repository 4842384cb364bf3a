"""Any workbook gives a sound pack or a refusal in our own words."""

import io
import re
import zipfile
from collections import Counter
from xml.sax.saxutils import escape

import pytest

from alea.quiz import PackError
from alea.quiz.reader import parse
from alea.quiz.report import report
from tests.alea.quiz.test_workbook import HEADER, SHEET, cell, ods, packed, row, xlsx
from tests.fuzzing import damaged, examples

COUNTS = [0, 1, 2, 3, 9, 100, 101, 9999, 16_384, 2**20, 2**31, 2**32 - 1, 2**32, 2**64, -1, ""]
NUMBERS = [*COUNTS, 0.5, -0.0, 59.5, 60, 46_000.25, 2_958_466, -1e15, 1e308, "1e999", "NaN", "inf"]
DATES = [
    *("2026-03-15", "0000-01-01", "-0044-03-15", "9999-12-31T23:59:60", "99999-01-01"),
    *("2026-02-30", "12:30:00", "PT12H30M00S", "PT999999999999H", "-PT1H", "P1Y"),
]
ERRORS = ["#N/A", "#DIV/0!", "#REF!", "#NAME?", "#VALUE!", "#SPILL!", "#CALC!"]
TEXTS = [
    *("Who?", "Numa", " ", "a|b", "A", "true", "riddle", "question", "answer"),
    *("=1+1", "<b>é</b>", "😀\u202e", "_x0000_", "_xD800_", "_x001B_[2J", "x" * 400),
]
# An attribute's value, a text, an empty element, a whole element, an attribute.
PIECES = [r'(?<==")[^"]*', "(?<=>)[^<]+", "<[^<>]*/>", r"<([\w:]+)[^<>]*>.*?</\1>", r' \S+=".*?"']
STYLES = (
    '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts><cellXfs>'
    + "".join(f'<xf numFmtId="{number}"/>' for number in (0, 9, 14, 21, 22, 46, 164, 999))
    + "</cellXfs></styleSheet>"
)


def value(rng):
    return escape(str(rng.choice(rng.choice([NUMBERS, DATES, ERRORS, TEXTS]))))


def seldom(rng, text):
    return text if rng.random() < 0.08 else ""


def place(rng):
    return f"{rng.choice(['A', 'B', 'c', 'CV', 'XFD', 'Z' * 9, '', '$A$'])}{rng.choice(COUNTS)}"


def span(rng):
    return f"{place(rng)}:{place(rng)}"


def xlsx_cell(rng):
    kind = rng.choice(["n", "n", "n", "str", "str", "inlineStr", "b", "d", "e"])
    kind = seldom(rng, rng.choice(["s", "other"])) or kind
    fitting = {"n": NUMBERS, "s": COUNTS, "b": [0, 1], "d": DATES, "e": ERRORS}.get(kind, TEXTS)
    text = seldom(rng, value(rng)) or escape(str(rng.choice(fitting)))
    content = f"<is><r><t>{text}</t></r></is>" if kind == "inlineStr" else f"<v>{text}</v>"
    formula = f'<f t="shared" si="{rng.choice(COUNTS)}" ref="{span(rng)}">A1+1</f>'
    style = seldom(rng, rng.choice(COUNTS)) or rng.randrange(8)
    where = seldom(rng, f' r="{place(rng)}"')
    content = seldom(rng, formula) + content * rng.choice([0, 1, 1, 1, 1, 1, 1, 1, 1, 2])
    return f'<c t="{kind}" s="{style}"{where}>{content}</c>'


def random_xlsx(rng):
    rows = '<row><c t="str"><v>question</v></c><c t="str"><v>answer</v></c></row>'
    for _ in range(rng.randint(1, 3)):
        where = seldom(rng, f' r="{rng.choice(COUNTS)}"')
        rows += f"<row{where}>{''.join(xlsx_cell(rng) for _ in range(rng.randint(1, 3)))}</row>"
    extent = f'<dimension ref="{span(rng)}"/>' * (rng.random() < 0.3)
    merged = f'<mergeCells count="{rng.choice(COUNTS)}"><mergeCell ref="{span(rng)}"/></mergeCells>'
    sheet = f"<worksheet>{extent}<sheetData>{rows}</sheetData>{seldom(rng, merged)}</worksheet>"
    return xlsx(**{SHEET: sheet, "xl/styles.xml": STYLES})


def ods_cell(rng):
    kind, holder, fitting = rng.choice(
        [
            *[("string", "string-value", TEXTS), ("float", "value", NUMBERS)] * 3,
            *[("percentage", "value", NUMBERS), ("currency", "value", NUMBERS)],
            *[("date", "date-value", DATES), ("time", "time-value", DATES)],
            ("boolean", "boolean-value", ["true", "false"]),
        ]
    )
    text = seldom(rng, value(rng)) or escape(str(rng.choice(fitting)))
    attributes = f'office:value-type="{kind}"' + f' office:{holder}="{text}"' * (rng.random() < 0.8)
    for name in ("columns-repeated", "columns-spanned", "rows-spanned"):
        attributes += seldom(rng, f' table:number-{name}="{rng.choice(COUNTS)}"')
    attributes += seldom(rng, ' table:formula="of:=1/0"')
    inside = [f'<text:s text:c="{rng.choice(COUNTS)}"/>', "<office:annotation/>", row(cell("x"))]
    content = f"<text:p>{text}{seldom(rng, rng.choice(inside))}</text:p>"
    tag = seldom(rng, "table:covered-table-cell") or "table:table-cell"
    return f"<{tag} {attributes}>{content}</{tag}>"


def random_ods(rng):
    rows = HEADER
    for _ in range(rng.randint(1, 3)):
        cells = [seldom(rng, "<table:table-cell/>") or ods_cell(rng) for _ in range(3)]
        rows += row(*cells[: rng.randint(0, 3)], times=seldom(rng, str(rng.choice(COUNTS))) or 1)
    return ods(S=rows)


def damaged_archive(rng):
    return damaged(rng, rng.choice([xlsx(), ods(S=HEADER + row(cell("Who?"), cell("Numa")))]))


def damaged_part(rng):
    """The archive is sound, and so mostly is its XML, but a part or a piece of one is amiss."""
    with zipfile.ZipFile(io.BytesIO(rng.choice([xlsx(), random_ods(rng)]))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    name = rng.choice(sorted(parts))
    text = parts.pop(name)
    if found := list(re.finditer(rng.choice(PIECES), text)):
        start, end = rng.choice(found).span()
        text = text[:start] + rng.choice(["", value(rng), text[start:end] * 2]) + text[end:]
    return packed(parts | ({} if rng.random() < 0.1 else {name: text}))


@pytest.mark.parametrize("make", [random_xlsx, random_ods, damaged_archive, damaged_part])
def test_any_workbook_gives_a_pack_or_our_own_error(make):
    outcomes = Counter()
    for rng in examples(200):
        try:
            reading = parse(make(rng), "", "")
        except PackError as error:
            outcomes["refused"] += 1
            assert all(line.isprintable() for line in (str(error), *error.faults))
        else:
            outcomes["read"] += 1
            assert all(map(str.isprintable, report(reading).split("\n")))
            assert all(item.accepts(item.answers[0]) for item in reading.pack.items)
    assert outcomes["refused"] and outcomes["read"]
