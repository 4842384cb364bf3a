"""Reads a pack as a spreadsheet, a quiz tool or a person saves it, and names its faults."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from alea.errors import AleaError
from alea.quiz.header import REQUIRED, Header, column_names, keyword, read_header
from alea.quiz.limits import MOST_BYTES, MOST_ROWS, FileError
from alea.quiz.pack import Pack
from alea.quiz.right_choice import common_way
from alea.quiz.row import Row, is_comment
from alea.quiz.sheet import SAVE_AS_CSV, Sheet, find_sheet
from alea.text import clean, counted, listed

_INSTRUCTIONS = "textofthequestion"  # the second row of Quizizz's template


class PackError(AleaError):
    """A pack that cannot be used. `faults` has a line for each thing to mend."""

    def __init__(self, source: str, faults: list[str]) -> None:
        super().__init__(source, faults)
        self.source = source
        self.faults = faults

    def __str__(self) -> str:
        first, *others = self.faults
        more = f" (and {counted(len(others), 'more fault')}: alea quiz FILE lists them)"
        return f"{self.source}: {first}{more if others else ''}"


@dataclass(frozen=True)
class Reading:
    """A pack, and how its file was understood."""

    pack: Pack
    sheet: Sheet
    header: Header


@cache
def builtin_pack() -> Pack:
    return builtin_reading().pack


def builtin_reading() -> Reading:
    return parse(files(__package__).joinpath("bank.csv").read_bytes(), "built-in", "bank.csv")


def read_pack(path: Path, encoding: str = "") -> Pack:
    """The pack in a CSV file or a workbook. Raises `PackError`, also when the file has gone."""
    return parse(read_file(path), path.stem, str(path), encoding).pack


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        fault = f"cannot read the file: {getattr(error, 'strerror', None) or error}"
        if isinstance(error, IsADirectoryError) and path.suffix == ".numbers":
            fault = SAVE_AS_CSV
        raise PackError(clean(str(path), 200), [fault]) from None


def parse(data: bytes, name: str, source: str, encoding: str = "") -> Reading:
    """`name` is for the pack, and `source` for a `PackError`."""
    source = clean(source, 200)
    try:
        sheet = find_sheet(data, encoding)
        rows = [row for row in _rows(sheet) if not row.is_blank]
    except FileError as fault:
        raise PackError(source, [str(fault)]) from None
    if rows and rows[-1].is_total:
        sheet.notes.append(f"Row {rows.pop().number} holds totals, and is left out.")
    if unmarked := [row.number for row in rows if row.is_unmarked]:
        numbers = listed([*unmarked[:10], *(["others"] if unmarked[10:] else [])])
        sheet.notes.append(f"Polls and open questions have no answer. Rows left out: {numbers}.")
    way = common_way([row.meanings for row in rows])
    read = {row.number: row.read(way) for row in rows if not row.is_unmarked}
    faults = [f"row {number}: {'; '.join(found)}" for number, (_, found) in read.items() if found]
    if not read:
        faults = ["there is nothing below the header: add a row for each question or riddle"]
    if faults:
        raise PackError(source, faults)
    pack = Pack(clean(name, 40), tuple(item for item, _ in read.values()))
    return Reading(pack, sheet, rows[0].header)


def _rows(sheet: Sheet) -> Iterator[Row]:
    header = None if sheet.has_header else read_header(0, list(REQUIRED))
    for count, (number, cells) in enumerate(sheet.rows, not sheet.has_header):
        if count > MOST_ROWS:
            raise FileError(f"row {number}: a pack holds at most {MOST_ROWS:,} rows: split it")
        if header is None or _is_another_header(cells, header):
            header = read_header(number, cells)
        elif keyword(header.cell(cells, "text")) == _INSTRUCTIONS:
            header.answers_by = "place"
        elif not is_comment(cells, header):
            yield Row(number, cells, header)


def _is_another_header(cells: list[str], header: Header) -> bool:
    """Files that were joined repeat their header."""
    names = column_names(cells)
    is_alike = all(header.cell(names, column) == column for column in REQUIRED)
    return is_alike or {"kind", *REQUIRED} <= set(names)
