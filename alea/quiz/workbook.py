"""The sheets of an .xlsx or .ods workbook, as rows of text.

calamine holds a sheet as one block, so a tiny file with a cell far away, or with a long text that
many cells share, could ask for any amount of memory. The XML is therefore measured first.
"""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from alea.quiz.cells import MERGED_LEFT, MergedAbove
from alea.quiz.csv_rows import NumberedRow
from alea.quiz.limits import MOST_COLUMNS, MOST_ROWS, FileError
from alea.quiz.looks import Block, Looks, SheetLooks, place_of
from alea.quiz.number_formats import as_shown
from alea.text import quoted

MOST_UNPACKED = 20_000_000
LAST_ROW = 2 * MOST_ROWS  # Titles and empty rows count here.
_MOST_CELLS = 2_000_000  # of all sheets, with the empty ones between
_MOST_CHARACTERS = 200_000_000  # if every filled cell held the longest text
_TOO_LARGE = "the workbook is too large: copy the questions into a new one, or save them as CSV"
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError)
_XLSX_ERROR = re.compile(rb'(<(?:\w+:)?c\b[^<>]* t=)"e"')
_ODS_ERROR = b' office:string-value="" calcext:value-type="error"'  # as LibreOffice writes it
_SHEET_FILE = re.compile(r"(?<=worksheets/)[^/]+\.xml$")


def read_sheets(data: bytes) -> dict[str, list[NumberedRow]]:
    """Returns each visible sheet that has something in it, by its name."""
    try:
        looks = Looks()
        with _panics_as_errors():
            book = CalamineWorkbook.from_filelike(_measured(data, _SizeChecker(looks)))
        sheets = {
            sheet.name: list(_rows(book, sheet.name, looks.of(sheet.name)))
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        }
    # zipfile raises RuntimeError for a password, and for a compression that it lacks.
    except (*_DAMAGED, RuntimeError, ValueError, LookupError):
        raise FileError(
            "this is not an .xlsx or .ods workbook, or is damaged or has a password: "
            "in the spreadsheet choose File, then Save As, then CSV UTF-8"
        ) from None
    return {name: rows for name, rows in sheets.items() if rows}


@contextmanager
def _panics_as_errors() -> Iterator[None]:
    """Raises CalamineError for a panic in calamine's Rust, whose class cannot be imported."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ == "PanicException":
            raise CalamineError from error
        raise


def _values(book: CalamineWorkbook, name: str) -> Sequence[Sequence[object]]:
    with _panics_as_errors():
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    try:
        # It warns of a time that rounds to a leap second, and we read no times.
        with _panics_as_errors(), warnings.catch_warnings(action="ignore"):
            return sheet.to_python(False)
    except (CalamineError, OverflowError):
        raise FileError(
            f"sheet {quoted(name)} has a number that is formatted as a date or a time, and is too "
            "large to be one: format the cell as text and retype it"
        ) from None


def _rows(book: CalamineWorkbook, name: str, looks: SheetLooks) -> Iterator[NumberedRow]:
    rows = {}
    for number, values in enumerate(_values(book, name), 1):
        cells = [
            looks.texts.get((number, at)) or as_shown(value, looks.formats.get((number, at), ""))
            for at, value in enumerate(values, 1)
        ]
        if "".join(cells).strip():
            rows[number] = cells
    _merge(rows, looks.merged)
    yield from rows.items()


def _merge(rows: dict[int, list[str]], blocks: list[Block]) -> None:
    """Gives a merged cell's text to each row that it reaches, and marks the cells to its right."""
    cells = characters = 0
    for block in blocks:
        if block.top not in rows or not 1 <= block.left <= len(rows[block.top]):
            continue
        text = rows[block.top][block.left - 1]
        below = MergedAbove(text)
        numbers = range(block.top, min(block.bottom, LAST_ROW) + 1)
        covered = [MERGED_LEFT] * (min(block.right, len(rows[block.top])) - block.left)
        cells += len(numbers) * (1 + len(covered))
        characters += len(numbers) * len(text)
        if cells > _MOST_CELLS or characters > _MOST_CHARACTERS:
            raise FileError(_TOO_LARGE)
        for number in rows.keys() & numbers:
            first = text if number == block.top else below
            rows[number][block.left - 1 : block.left + len(covered)] = [first, *covered]


def _measured(data: bytes, checker: "_SizeChecker") -> io.BytesIO:
    """Checks the workbook's size, and returns a copy of only the parts that were checked.

    So calamine reads no byte that was not measured, and no picture.
    """
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        names = [n for n in set(packed.namelist()) if n.endswith((".xml", ".rels", "mimetype"))]
        names.sort(key=lambda name: not name.endswith("styles.xml"))  # The cells refer to it.
        parts = [packed.getinfo(name) for name in names]
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise FileError(f"unpacked to more than {MOST_UNPACKED:,} bytes, {_TOO_LARGE}")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # The others are unpacked whole, whatever is asked for.
            with packed.open(part) as file:
                content = _with_errors_as_text(file.read(part.file_size))
            if content and part.filename != "mimetype":
                checker.measure(part.filename, content)
            unpacked.writestr(part.filename, content)
    copy.seek(0)
    return copy


def _with_errors_as_text(xml: bytes) -> bytes:
    """Marks cells that show an error, such as #REF!, as text. calamine would give them empty."""
    return _XLSX_ERROR.sub(rb'\1"str"', xml).replace(_ODS_ERROR, b"")


class _SizeChecker:
    """Follows the rows and cells of either format, and refuses what is past a limit."""

    def __init__(self, looks: Looks) -> None:
        self._looks = looks
        self._area = self._filled = self._longest = self._length = 0
        self._sheets: set[tuple[str, str]] = set()
        self._begin_sheet()

    def _begin_sheet(self) -> None:
        self._row = self._column = self._height = self._width = 0
        self._rows = self._columns = 1  # how many the open row and cell stand for

    def measure(self, file_name: str, xml: bytes) -> None:
        self._looks.begin_file(file_name)
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._looks.end_tag
        parser.CharacterDataHandler = self._take_text
        parser.buffer_text = True
        parser.Parse(xml, True)

    def _take_text(self, text: str) -> None:
        self._lengthen(len(text))
        self._looks.take_text(text)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        """Follows an opening XML tag, to know which cell it is in and how much that holds."""
        tag = tag.rpartition(":")[2]
        match tag:
            case "sheetData" | "table":
                self._begin_sheet()
            case "row" | "table-row":
                self._rows = _count(attributes, "table:number-rows-repeated")
                self._row = _count(attributes, "r", self._row + self._rows)
                self._column = 0
            case "c" | "table-cell" | "covered-table-cell":
                self._columns = _count(attributes, "table:number-columns-repeated")
                self._column += self._columns
                self._move_to(attributes.get("r", ""))
                self._length = 0
                if any(name.startswith("office:") for name in attributes):
                    self._lengthen(len(attributes.get("office:string-value", "")))
                    self._fill()
            case "v" | "is":
                self._fill()
            case "si":
                self._length = 0
            case "s":
                self._lengthen(_count(attributes, "text:c"))
            case "sst" if _count(attributes, "uniqueCount") > _MOST_CELLS:
                raise FileError(_TOO_LARGE)
            case "sheet":
                self._list_once(tag, [v for name, v in attributes.items() if name.endswith(":id")])
            case "Relationship":
                self._list_once(tag, _SHEET_FILE.findall(attributes.get("Target", "").lower()))
        top, left = self._row - self._rows + 1, self._column - self._columns + 1
        self._looks.take_tag(tag, attributes, Block(top, left, self._row, self._column))

    def _list_once(self, tag: str, sheets: list[str]) -> None:
        """Raises ValueError for a sheet listed twice, which is measured once but read twice."""
        for sheet in sheets:
            if (tag, sheet) in self._sheets:
                raise ValueError(sheet)
            self._sheets.add((tag, sheet))

    def _move_to(self, cell: str) -> None:
        if cell:
            self._row, self._column = place_of(cell)

    def _lengthen(self, characters: int) -> None:
        """Adds to the length of the open cell's text, and checks the limit on characters."""
        self._length += characters
        self._longest = max(self._longest, self._length)
        if self._longest * self._filled > _MOST_CHARACTERS:
            raise FileError(_TOO_LARGE)

    def _fill(self) -> None:
        """Counts the open cell as filled, and checks the limits on a sheet's size."""
        if self._row > LAST_ROW or self._column > MOST_COLUMNS:
            raise FileError(
                f"row {self._row}, column {self._column}: a sheet may reach to row {LAST_ROW:,} "
                f"and column {MOST_COLUMNS}: delete what lies beyond"
            )
        self._area -= self._height * self._width
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        self._area += self._height * self._width
        self._filled += self._rows * self._columns
        self._lengthen(0)
        if self._area > _MOST_CELLS:
            raise FileError(_TOO_LARGE)


def _count(attributes: dict[str, str], name: str, default: int = 1) -> int:
    return abs(int(attributes.get(name, default)))
