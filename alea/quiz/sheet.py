"""Finds the table of questions in a file: its encoding, separator or sheet, and its header."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import dropwhile, islice

from alea.quiz import csv_rows
from alea.quiz.cells import without_errors
from alea.quiz.csv_rows import NumberedRow
from alea.quiz.header import REQUIRED, column_names, keyword, known_columns
from alea.quiz.layout import Layout
from alea.quiz.limits import MOST_BYTES, MOST_ROWS, MOST_TITLE_ROWS, FileError
from alea.text import decode, encoding_of, listed, quoted

SAVE_AS_CSV = (
    "this is not a CSV file, nor an .xlsx or .ods workbook: in the spreadsheet choose File, "
    "then Save As (or Download, or Export), then CSV UTF-8"
)
_ZIP = b"PK\x03\x04"
_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"<?xml", b"<html", b"%PDF", b"{\\rtf")
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # rarest in text first
# These say nothing of a column's role, but a first row with one may well be a header.
_OVER_A_LIST = re.compile(
    "words?|meanings?|translations?|vocab(ulary)?|english|latin|greek|french|german|italian|spanish"
    "|country|capital"
)


@dataclass
class Sheet:
    form: str  # "UTF-8, separated by tabs"
    rows: list[NumberedRow]  # from the header on
    has_header: bool | None  # none if the first row may be either
    width: int  # in columns
    encoding: str = ""  # none for a workbook
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Table:
    """Where the questions are: under which separator or in which sheet, and from which row."""

    name: str
    start: int
    has_header: bool | None
    is_pairs: bool = False


def find_sheet(data: bytes, layout: Layout) -> Sheet:
    if data.startswith(_DOCUMENTS):
        raise FileError(SAVE_AS_CSV)
    if len(data) > MOST_BYTES:
        raise FileError(f"the file is larger than the limit of {MOST_BYTES:,} bytes: split it")
    return _in_workbook(data, layout) if data.startswith(_ZIP) else _in_text(data, layout)


def _in_workbook(data: bytes, layout: Layout) -> Sheet:
    from alea.quiz.workbook import read_sheets

    sheets = read_sheets(data)
    table = _best(sheets, layout)
    sheet = _sheet(f"a workbook, sheet {quoted(table.name)}", sheets[table.name], table, layout)
    if others := [quoted(other) for other in sheets if other != table.name]:
        sheet.notes.append(f"Only one sheet is read. Left out: {listed(others[:10])}.")
    return sheet


def _in_text(data: bytes, layout: Layout) -> Sheet:
    encoding = layout.encoding or encoding_of(data)
    try:
        text = decode(data, encoding).rstrip("\x1a\x00")  # Old Windows tools end with Ctrl+Z.
    except (LookupError, ValueError):
        raise FileError(
            f"there is no encoding {quoted(encoding)}: name one such as utf-8, cp1250 or cp1251"
        ) from None
    declared, text = csv_rows.split_declaration(text)
    separators = [*declared, *_SEPARATORS]
    table = _best({each: csv_rows.rows(text[:200_000], each) for each in separators}, layout)
    form = f"{encoding}, separated by {_SEPARATORS.get(table.name, quoted(table.name))}"
    sheet = _sheet(form, csv_rows.rows(text, table.name), table, layout)
    sheet.encoding = encoding
    return sheet


def _sheet(form: str, all_rows: Iterable[NumberedRow], table: _Table, layout: Layout) -> Sheet:
    """Returns the table's rows from its header on. Raises FileError if there are too many."""
    top = list(islice(all_rows, MOST_TITLE_ROWS + MOST_ROWS + 2))
    rows = list(dropwhile(lambda row: row[0] < table.start, top))
    has_header = table.has_header if layout.has_header is None else layout.has_header
    header_rows = 1 if has_header else 0
    if beyond := rows[MOST_ROWS + header_rows :]:
        raise FileError(f"row {beyond[0][0]}: a pack holds at most {MOST_ROWS:,} rows: split it")
    width = 2 if table.is_pairs else max(len(cells) for _, cells in rows)
    sheet = Sheet(form, rows, has_header, width)
    if len(rows) < len(top):
        sheet.notes.append(f"What stands above row {table.start} is taken for a title.")
    return sheet


def _best(tables: Mapping[str, Iterable[NumberedRow]], layout: Layout) -> _Table:
    """Finds which of the tables holds the questions."""
    tops = {name: list(islice(rows, MOST_TITLE_ROWS + 1)) for name, rows in tables.items()}
    known = [(known_columns(cells), name, number) for name in tops for number, cells in tops[name]]
    if layout.has_header is False:
        known = []
    for wanted in ({"kind", *REQUIRED}, set(REQUIRED)):  # A title may be "Questions, answers".
        for columns, name, number in known:
            if columns >= wanted:
                return _Table(name, number, has_header=True)
    shapes = Counter(
        (name, len(cells)) for name in tops for _, cells in tops[name] if len(cells) > 1
    )
    if not shapes:
        raise FileError("no header: begin with a row that names the columns question and answer")
    fullest, width = max(shapes, key=lambda shape: (shapes[shape], shape[1]))
    pairs = {name: [row for row in top if _is_pair(row[1])] for name, top in tops.items()}
    name = max(pairs, key=lambda name: len(pairs[name]))
    # The semicolons or bars in the cells of a wider table make no cards of its rows.
    is_within_cells = (
        name in (";", "|")
        and fullest != name
        and width > 2
        and shapes[fullest, width] > len(pairs[name])
    )
    if _are_cards(pairs[name], tops[name]) and not is_within_cells:
        has_header = _begins_with_header([cells for _, cells in pairs[name]])
        return _Table(name, pairs[name][0][0], has_header, is_pairs=True)
    return _unknown_table(fullest, tops[fullest])


def _are_cards(pairs: list[NumberedRow], rows: list[NumberedRow]) -> bool:
    """Returns whether the rows of two cells are the table, and those above them only titles."""
    if not pairs:
        return False
    above = [cells for number, cells in rows if number < pairs[0][0]]
    titles = [cells for cells in above if not cells[0].startswith("#")]
    is_under_header = any(len(known_columns(cells)) > 1 for cells in titles)
    return len(pairs) >= max((len(rows) - len(above)) / 2, len(titles)) and not is_under_header


def _unknown_table(name: str, rows: list[NumberedRow]) -> _Table:
    """Finds where a table with unknown headings begins, for the teacher to name its columns."""
    filled = {number: sum(bool(cell.strip()) for cell in cells) for number, cells in rows}
    usual = sorted(filled.values())[len(filled) // 2]
    start, first = next(row for row in rows if filled[row[0]] > usual / 2)
    # One heading might be a card's word, or the kind "question", but no header asks anything.
    is_header = bool(known_columns(first)) and all(
        _kind_of_text(cell) != "number" and "?" not in cell for cell in first if cell.strip()
    )
    return _Table(name, start, True if is_header else None)


def _begins_with_header(pairs: list[list[str]]) -> bool | None:
    """Returns None if the first of these rows of two cells could be a header or a card."""
    first, *others = [cells[:2] for cells in pairs]
    asked, answer = column_names(first)
    if asked == "text" or answer in REQUIRED:
        return None
    if any(_OVER_A_LIST.fullmatch(keyword(cell)) for cell in first):
        return None
    kind = _kind_of_text(first[0])
    if kind != _kind_of_text(first[1]) or kind in ("number", "sentence") or len(others) < 2:
        return False
    alike = min(sum(_kind_of_text(cells[at]) == kind for cells in others) for at in (0, 1))
    return None if alike < len(others) / 4 else False


def _kind_of_text(cell: str) -> str:
    """Classifies a cell as a number or a sentence, or else by its letter case."""
    cell = cell.strip()
    if cell[0].isdigit():
        return "number"
    if "?" in cell or len(cell.split()) > 3:
        return "sentence"
    if cell.isupper():
        return "capitals"
    return "capitalised" if cell[0].isupper() else "small"


def _is_pair(cells: list[str]) -> bool:
    cells = without_errors(cells)
    return len(cells) > 1 and all(map(str.strip, cells[:2])) and not "".join(cells[2:]).strip()
