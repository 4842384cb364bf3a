"""Reads a pack as a spreadsheet, a quiz tool or a person saves it, and names its faults."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from alea.errors import AleaError
from alea.quiz import word_lists
from alea.quiz.doubts import find_doubts
from alea.quiz.header import REQUIRED, Header, column_names, keyword, read_header
from alea.quiz.layout import Doubt, Layout
from alea.quiz.limits import MOST_BYTES, FileError
from alea.quiz.outline import Outline, outline
from alea.quiz.pack import KINDS, Item, Pack
from alea.quiz.right_choice import common_way
from alea.quiz.row import Row, is_comment
from alea.quiz.sheet import SAVE_AS_CSV, Sheet, find_sheet
from alea.text import clean, counted, listed, quoted

AS_FOUND = Layout()
_INSTRUCTIONS = "textofthequestion"  # the second row of Quizizz's template


class PackError(AleaError):
    """A pack that cannot be used. `faults` has a line for each thing to mend or to settle."""

    def __init__(self, source: str, faults: list[str], outline: Outline | None = None) -> None:
        super().__init__(source, faults, outline)
        self.source = source
        self.faults = faults
        self.outline = outline  # none if no table was found

    @property
    def is_doubt(self) -> bool:
        """Returns whether the file may be sound, once the teacher says how to read it."""
        return bool(self.outline and self.outline.advice)

    def __str__(self) -> str:
        first, *others = self.faults
        if self.is_doubt:
            return f"{self.source}: {first} (alea quiz FILE says how to settle it)"
        more = f" (and {counted(len(others), 'more fault')}: alea quiz FILE lists them)"
        return f"{self.source}: {first}{more if others else ''}"


@dataclass(frozen=True)
class Reading:
    """A pack, and how its file was understood."""

    pack: Pack
    sheet: Sheet
    header: Header
    way: str  # how the answers name their choices, if all do so alike
    divided: list[Item]  # of whose answer any part counts
    undivided: list[Item]  # whose answer has commas, and counts only whole

    @property
    def outline(self) -> Outline:
        return outline(self.sheet, self.header)


@cache
def builtin_pack() -> Pack:
    return builtin_reading().pack


def builtin_reading() -> Reading:
    data = files(__package__).joinpath("bank.csv").read_bytes()
    return parse(data, "built-in", "bank.csv", Layout(encoding="UTF-8"))


def read_pack(path: Path, layout: Layout = AS_FOUND) -> Pack:
    """Reads the pack in a CSV file or a workbook. Raises `PackError`, also if the file has gone."""
    return parse(read_file(path), path.stem, str(path), layout).pack


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        fault = f"cannot read the file: {getattr(error, 'strerror', None) or error}"
        if isinstance(error, IsADirectoryError) and path.suffix == ".numbers":
            fault = SAVE_AS_CSV
        raise PackError(clean(str(path), 200), [fault]) from None


def parse(data: bytes, name: str, source: str, layout: Layout = AS_FOUND) -> Reading:
    """Reads a file's bytes as a pack called `name`. A `PackError` names the file as `source`."""
    source = clean(source, 200)
    try:
        sheet = find_sheet(data, layout)
        header = _first_header(sheet, layout)
        doubts = [*_header_in_doubt(sheet), *header.doubts]
        rows = [] if doubts else _item_rows(sheet, header, layout)
    except FileError as fault:
        raise PackError(source, [str(fault)]) from None
    header = rows[0].header if rows else header
    way = common_way([row.meanings for row in rows])
    doubts = doubts or find_doubts(rows, way, layout)
    if doubts:
        raise PackError(source, [doubt.words for doubt in doubts], outline(sheet, header, doubts))
    read = {row: row.read(way) for row in rows}
    faults = [f"row {row.number}: {'; '.join(found)}" for row, (_, found) in read.items() if found]
    if not read:
        faults = ["there is nothing below the header: add a row for each question or riddle"]
    if faults:
        raise PackError(source, faults, outline(sheet, header))
    items = {row: item for row, (item, _) in read.items()}
    divided, undivided = _divide_answers(items, layout)
    pack = Pack(clean(name, 40), tuple((items | divided).values()))
    return Reading(pack, sheet, header, header.answers_by or way, [*divided.values()], undivided)


def _first_header(sheet: Sheet, layout: Layout) -> Header:
    headings = sheet.rows[0][1] if sheet.has_header else [""] * sheet.width
    if sheet.width == 2 and not "".join(headings[2:]).strip():
        headings = headings[:2]
    return read_header(headings, layout)


def _header_in_doubt(sheet: Sheet) -> Iterator[Doubt]:
    if sheet.has_header is None:
        number, cells = sheet.rows[0]
        shown = ", ".join(quoted(cell) for cell in cells[:3] if cell.strip())
        words = f"row {number} ({shown}) may be a header, or the first question"
        yield Doubt(words, "has_header", "--header or --no-header")


def _item_rows(sheet: Sheet, header: Header, layout: Layout) -> list[Row]:
    """Returns the rows that hold items, and notes on the sheet which others are left out."""
    rows = [row for row in _rows(sheet, header, layout) if not row.is_blank]
    if rows and rows[-1].is_total:
        sheet.notes.append(f"Row {rows.pop().number} holds totals, and is left out.")
    for left_out, reason in (
        ([row for row in rows if row.is_unmarked], "Polls and open questions have no answer."),
        ([row for row in rows if row.is_title], "A cell merged across the table is a title."),
    ):
        if numbers := [row.number for row in left_out]:
            shown = listed([*numbers[:10], "others"] if len(numbers) > 10 else numbers)
            sheet.notes.append(f"{reason} Rows left out: {shown}.")
    return [row for row in rows if not (row.is_unmarked or row.is_title)]


def _rows(sheet: Sheet, header: Header, layout: Layout) -> Iterator[Row]:
    """Yields each row that is no header, instruction or comment, with the header above it."""
    for number, cells in sheet.rows[1:] if sheet.has_header else sheet.rows:
        if cells == header.headings:
            continue
        if layout.has_header is not False and _is_another_header(cells, header):
            header = read_header(cells, layout)
            if header.doubts:
                raise FileError(f"row {number}: {header.doubts[0].words}")
        elif keyword(header.cell(cells, "text")) == _INSTRUCTIONS:
            header.answers_by = layout.answer_by or "place"
        elif not is_comment(cells, header):
            yield Row(number, cells, header)


def _is_another_header(cells: list[str], header: Header) -> bool:
    """Returns whether a row is a header too, as in files that were joined."""
    names = column_names(cells)
    is_alike = all(header.cell(names, column) == column for column in REQUIRED)
    has_kind = header.cell(cells, "kind") in KINDS
    return (is_alike and not has_kind) or {"kind", *REQUIRED} <= set(names)


def _divide_answers(items: dict[Row, Item], layout: Layout) -> tuple[dict[Row, Item], list[Item]]:
    """Lets any part of a typed answer such as "road, way" count, where the layout allows it.

    Returns the items that were changed so, by row, and those whose answers still count only whole.
    """
    is_word_list = layout.commas != "whole" and word_lists.is_word_list(list(items.values()))
    divided, undivided = {}, []
    for row, item in items.items():
        if item.wrong or len(item.answers) != 1 or "|" in row.answer:
            continue
        answer = "; ".join(row.answer_lines) or item.answers[0]
        parts = word_lists.parts(answer)
        counting = parts if layout.commas == "any" else []
        if is_word_list and word_lists.lists_meanings(replace(item, answers=(answer,))):
            counting = word_lists.meanings(answer)
        if counting:
            divided[row] = replace(item, answers=tuple(dict.fromkeys([*item.answers, *counting])))
        elif parts:
            undivided.append(item)
    return divided, undivided
