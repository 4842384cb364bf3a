"""Finds the table of questions in a file: its encoding, separator or sheet, and its header."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import dropwhile, islice

from alea.quiz import csv_rows
from alea.quiz.csv_rows import NumberedRow
from alea.quiz.header import REQUIRED, known_columns
from alea.quiz.limits import MOST_BYTES, MOST_TITLE_ROWS, FileError
from alea.quiz.row import without_errors
from alea.text import decode, encoding_of, listed, quoted

SAVE_AS_CSV = (
    "this is not a CSV file, nor an .xlsx or .ods workbook: in the spreadsheet choose File, "
    "then Save As (or Download, or Export), then CSV UTF-8"
)
_ZIP = b"PK\x03\x04"
_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"<?xml", b"<html", b"%PDF", b"{\\rtf")
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # rarest in text first


@dataclass
class Sheet:
    form: str  # "UTF-8, separated by tabs"
    rows: Iterable[NumberedRow]  # from the header on
    has_header: bool
    encoding: str = ""  # none for a workbook
    notes: list[str] = field(default_factory=list)


def find_sheet(data: bytes, encoding: str) -> Sheet:
    if data.startswith(_DOCUMENTS):
        raise FileError(SAVE_AS_CSV)
    if len(data) > MOST_BYTES:
        raise FileError(f"the file is larger than the limit of {MOST_BYTES:,} bytes: split it")
    return _in_workbook(data) if data.startswith(_ZIP) else _in_text(data, encoding)


def _in_workbook(data: bytes) -> Sheet:
    from alea.quiz.workbook import read_sheets

    sheets = read_sheets(data)
    name, start, has_header = _best(sheets)
    sheet = Sheet(f"a workbook, sheet {quoted(name)}", _from(start, sheets[name]), has_header)
    if others := [quoted(other) for other in sheets if other != name]:
        sheet.notes.append(f"Only one sheet is read. Left out: {listed(others[:10])}.")
    return sheet


def _in_text(data: bytes, encoding: str) -> Sheet:
    encoding = encoding or encoding_of(data)
    try:
        text = decode(data, encoding).rstrip("\x1a\x00")  # Old Windows tools end with Ctrl+Z.
    except (LookupError, ValueError):
        raise FileError(
            f"there is no encoding {quoted(encoding)}: name one such as utf-8, cp1250 or cp1251"
        ) from None
    declared, text = csv_rows.split_declaration(text)
    separators = [*declared, *_SEPARATORS]
    separator, start, has_header = _best({s: csv_rows.rows(text[:200_000], s) for s in separators})
    form = f"{encoding}, separated by {_SEPARATORS.get(separator, quoted(separator))}"
    return Sheet(form, _from(start, csv_rows.rows(text, separator)), has_header, encoding)


def _from(start: int, rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
    return dropwhile(lambda row: row[0] < start, rows)


def _best(tables: Mapping[str, Iterable[NumberedRow]]) -> tuple[str, int, bool]:
    """Which of the tables holds the questions, from which row, and whether that is a header."""
    tops = {name: list(islice(rows, MOST_TITLE_ROWS + 1)) for name, rows in tables.items()}
    known = [(known_columns(cells), name, number) for name in tops for number, cells in tops[name]]
    for wanted in ({"kind", *REQUIRED}, set(REQUIRED)):  # A title may be "Questions, answers".
        for columns, name, number in known:
            if columns >= wanted:
                return name, number, True
    pairs = {name: [row for row in top if _is_pair(row[1])] for name, top in tops.items()}
    name = max(pairs, key=lambda name: len(pairs[name]), default="")
    if pairs.get(name):
        start, first = pairs[name][0]
        below = [row for row in tops[name] if row[0] >= start]
        if len(pairs[name]) >= max(len(below) / 2, len(tops[name]) / 4):
            return name, start, bool(known_columns(first))
    columns, name, number = max(known, key=lambda row: len(row[0]), default=(set(), "", 0))
    if len(columns) > 1 or (columns and len(dict(tops[name])[number]) > 3):
        return name, number, True  # Reading it as a header will say what it lacks.
    raise FileError("no header: begin with a row that names the columns question and answer")


def _is_pair(cells: list[str]) -> bool:
    cells = without_errors(cells)
    return len(cells) > 1 and all(map(str.strip, cells[:2])) and not "".join(cells[2:]).strip()
