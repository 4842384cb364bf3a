"""Reads a pack from a CSV as a spreadsheet or a person saves it, and names what is wrong in it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from itertools import islice
from pathlib import Path

from alea.errors import AleaError
from alea.quiz import csv_rows
from alea.quiz.pack import Item, Pack
from alea.quiz.row import COLUMNS, is_comment, keyword, read_row
from alea.text import clean, counted, decode, listed, quoted

MOST_BYTES = 4_000_000
MOST_ROWS = 5_000
MOST_COLUMNS = 100
MOST_TITLE_ROWS = 50
_MOST_GUESSED = 16  # Columns searched for a misspelt heading, which is slow.
_REQUIRED = ("kind", "text", "answer")
_SYNONYMS = {
    "type": "kind",
    "question": "text",
    "answers": "answer",
    "correctanswer": "answer",
    "rightanswer": "answer",
    "wrong": "wrong1",
    "wronganswer1": "wrong1",
    "wronganswer2": "wrong2",
    "wronganswer3": "wrong3",
}
_CHOICES = re.compile(
    r"(wrong|incorrect|false|distractor|choice|option)(answer|choice)?s?(\d+|[a-f])?"
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"<?xml", b"<html", b"%PDF", b"{\\rtf")
_SAVE_AS_CSV = (
    "this is a workbook or a document, not a CSV file: in the spreadsheet choose File, "
    "then Save As (or Download, or Export), then CSV UTF-8"
)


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


class _FileError(Exception):
    """What is wrong, before the file's name is put to it."""


@cache
def builtin_pack() -> Pack:
    return _parse(files(__package__).joinpath("bank.csv").read_bytes(), "built-in", "bank.csv")


def read_pack(path: Path) -> Pack:
    """The pack in a CSV file. Raises `PackError`, also when the file has gone."""
    source = clean(str(path), 200)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        if isinstance(error, IsADirectoryError) and path.suffix == ".numbers":
            raise PackError(source, [_SAVE_AS_CSV]) from None
        cause = getattr(error, "strerror", None) or error
        raise PackError(source, [f"cannot read the file: {cause}"]) from None
    return _parse(data, clean(path.stem, 40), source)


def _parse(data: bytes, name: str, source: str) -> Pack:
    items: list[Item] = []
    faults: list[str] = []
    try:
        for number, cells, header in _body(_text(data)):
            item, problems = read_row(cells, header)
            items.append(item)
            if problems:
                faults.append(f"row {number}: {'; '.join(problems)}")
    except _FileError as fault:
        faults.append(str(fault))
    if not items and not faults:
        faults.append("there is nothing below the header: add a row for each question or riddle")
    if faults:
        raise PackError(source, faults)
    return Pack(name, tuple(items))


def _text(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise _FileError(_SAVE_AS_CSV)
    if len(data) > MOST_BYTES:
        raise _FileError(f"the file is larger than the limit of {MOST_BYTES:,} bytes: split it")
    # Old Windows tools end a file with Ctrl+Z.
    return decode(data).rstrip("\x1a\x00")


def _body(text: str) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each row below the header: its number, its cells, and the names of their columns."""
    declared, text = csv_rows.split_declaration(text)
    separator, start = _find_header(text[:200_000], declared + csv_rows.SEPARATORS)
    header: list[str] = []
    body = (row for row in csv_rows.rows(text, separator) if row[0] >= start)
    for count, (number, cells) in enumerate(body):
        if count > MOST_ROWS:
            raise _FileError(f"row {number}: a pack holds at most {MOST_ROWS:,} rows: split it")
        # Files that were joined repeat their header.
        if number == start or set(_REQUIRED) <= set(_names(cells)):
            header = _header(number, cells)
        elif not is_comment(cells, header):
            yield number, cells, header


def _find_header(text: str, separators: str) -> tuple[str, int]:
    """The separator and row that name the most columns."""
    best, found = 1, None
    for separator in separators:
        for number, cells in islice(csv_rows.rows(text, separator), MOST_TITLE_ROWS + 1):
            names = set(_names(cells))
            if names >= set(_REQUIRED):
                return separator, number
            if (known := len(names & COLUMNS.keys())) > best:
                best, found = known, (separator, number)
    if found is None:
        raise _FileError(f"no header: begin with a row that names the columns {listed(_REQUIRED)}")
    return found


def _names(cells: list[str]) -> list[str]:
    return [_SYNONYMS.get(word, word) for word in map(keyword, cells[:MOST_COLUMNS])]


def _header(number: int, cells: list[str]) -> list[str]:
    """The columns' names. Others, such as a teacher's notes, are ignored unless they look meant."""
    names = _names(cells)
    absent = [column for column in COLUMNS if column not in names]
    problems = [f"two columns are named {name}" for name in COLUMNS if names.count(name) > 1]
    for name, cell in zip(names[:_MOST_GUESSED], cells, strict=False):
        if name in COLUMNS:
            continue
        if _CHOICES.fullmatch(name):
            problems.append(f"column {quoted(cell)}: the wrong choices are wrong1 to wrong3")
        elif close := get_close_matches(name, absent, n=1, cutoff=0.8):
            problems.append(f"column {quoted(cell)} is unknown: did you mean {close[0]}?")
    if missing := [column for column in _REQUIRED if column in absent]:
        problems.append(f"the header needs a column named {listed(missing, 'and one named')}")
    if problems:
        raise _FileError(f"row {number}: {'; '.join(problems)}")
    return names
