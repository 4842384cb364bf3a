"""How a workbook's cells look, which calamine does not tell: their formats and merges."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from pathlib import PurePosixPath
from typing import NamedTuple

Place = tuple[int, int]  # row and column, counted from 1
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}
_SHOWN_FRACTION = re.compile(r"-?(?:\d+ )?\d+/\d+")
_LONGEST_FORMAT = 100


class Block(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def places(self) -> list[Place]:
        return list(product(range(self.top, self.bottom + 1), range(self.left, self.right + 1)))


@dataclass
class SheetLooks:
    formats: dict[Place, str] = field(default_factory=dict)
    texts: dict[Place, str] = field(default_factory=dict)  # An .ods stores what a cell shows.
    merged: list[Block] = field(default_factory=list)


def place_of(cell: str) -> Place:
    """Reads a cell's name, such as B7."""
    found = re.fullmatch(r"([A-Z]{1,9})(\d+)", cell.upper())
    if not found:
        raise ValueError(cell)
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]), column


class Looks:
    """Reads along in the XML of an .xlsx or .ods, the styles first."""

    def __init__(self) -> None:
        self._sheets: dict[str, SheetLooks] = defaultdict(SheetLooks)  # by file, or by .ods name
        self._sheet = SheetLooks()
        self._file = ""
        self._id_of_sheet: dict[str, str] = {}
        self._file_of_id: dict[str, str] = {}
        self._formats = dict(_BUILT_IN_FORMATS)
        self._styles: list[str] = []
        self._cell = Block(0, 0, 0, 0)
        self._cell_format = ""
        self._shown: list[str] | None = None  # the text of the open .ods number or date

    def of(self, sheet: str) -> SheetLooks:
        return self._sheets[self._file_of_id.get(self._id_of_sheet.get(sheet, ""), sheet)]

    def begin_file(self, name: str) -> None:
        self._file = PurePosixPath(name).name

    def take_tag(self, tag: str, attributes: dict[str, str], cell: Block) -> None:
        """Notes what an opening XML tag says of formats and merges.

        `cell` is the latest cell. In an .ods, it also covers its repeats beside and below it.
        """
        match tag:
            case "sheet":
                ids = [value for name, value in attributes.items() if name.endswith(":id")]
                self._id_of_sheet[attributes.get("name", "")] = "".join(ids)
            case "Relationship" if self._file == "workbook.xml.rels":
                target = PurePosixPath(attributes.get("Target", ""))
                self._file_of_id[attributes.get("Id", "")] = target.name
            case "numFmt":
                code = attributes.get("formatCode", "")[:_LONGEST_FORMAT]
                self._formats[attributes.get("numFmtId", "")] = code
            case "cellXfs":
                self._styles = []
            case "xf":
                self._styles.append(self._formats.get(attributes.get("numFmtId", ""), ""))
            case "sheetData":
                self._sheet = self._sheets[self._file]
            case "c":
                style = int(attributes.get("s", 0))
                is_known = 0 <= style < len(self._styles)
                self._cell_format = self._styles[style] if is_known else ""
            case "v" if self._cell_format:
                self._sheet.formats[cell.bottom, cell.right] = self._cell_format
            case "mergeCell":
                first, _, last = attributes.get("ref", "").partition(":")
                self._sheet.merged.append(Block(*place_of(first), *place_of(last or first)))
            case "table":
                self._sheet = self._sheets[attributes.get("table:name", "")]
            case "table-cell":
                self._take_ods_cell(attributes, cell)

    def _take_ods_cell(self, attributes: dict[str, str], cell: Block) -> None:
        """Notes an .ods cell's percentage or merge, and gets ready for the text that it shows."""
        kind = attributes.get("office:value-type")
        self._cell = cell
        self._shown = [] if kind in ("float", "date") else None
        if kind == "percentage":
            self._sheet.formats |= dict.fromkeys(cell.places(), "0%")
        rows = int(attributes.get("table:number-rows-spanned", 1))
        columns = int(attributes.get("table:number-columns-spanned", 1))
        if rows > 1 or columns > 1:
            bottom, right = cell.top + rows - 1, cell.left + columns - 1
            self._sheet.merged.append(Block(cell.top, cell.left, bottom, right))

    def take_text(self, text: str) -> None:
        if self._shown is not None:
            self._shown.append(text)

    def end_tag(self, tag: str) -> None:
        """Keeps what an .ods cell shows once the cell ends, if that is a fraction."""
        if self._shown is None:
            return
        if tag == "office:annotation":  # A comment comes before the cell's own text.
            self._shown = []
        elif tag == "table:table-cell":
            shown = " ".join(" ".join(self._shown).split())
            self._shown = None
            if _SHOWN_FRACTION.fullmatch(shown):
                self._sheet.texts |= dict.fromkeys(self._cell.places(), shown)
