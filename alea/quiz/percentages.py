"""Which cells of a workbook show a percentage. calamine gives 50% as 0.5, and no format."""

import re
from collections.abc import Iterable
from contextlib import suppress

_LITERAL = re.compile(r'"[^"]*"|\\.')  # In a format, a % so written multiplies nothing.


class Percentages:
    """Reads along in the XML, the styles first."""

    def __init__(self) -> None:
        self.cells: set[tuple[int, int, float]] = set()  # row, column and value, of any sheet
        self._formats = {"9", "10"}  # built into .xlsx
        self._styles: list[bool] = []
        self._in_cell = self._in_value = False

    def take_tag(self, tag: str, attributes: dict[str, str]) -> None:
        """Of an .xlsx."""
        self._in_value = self._in_cell and tag == "v"
        match tag:
            case "numFmt" if "%" in _LITERAL.sub("", attributes.get("formatCode", "")):
                self._formats.add(attributes.get("numFmtId", ""))
            case "cellXfs":
                self._styles = []
            case "xf":
                self._styles.append(attributes.get("numFmtId") in self._formats)
            case "c":
                style = int(attributes.get("s", 0))
                self._in_cell = any(self._styles[style : style + 1])

    def take_text(self, text: str, row: int, column: int) -> None:
        if self._in_value:
            with suppress(ValueError):  # A formula may give a word.
                self.cells.add((row, column, float(text)))

    def take_block(self, attributes: dict[str, str], places: Iterable[tuple[int, int]]) -> None:
        """Of an .ods, where one cell stands for its like beside and below it."""
        if attributes.get("office:value-type") == "percentage":
            value = float(attributes.get("office:value", 0))
            self.cells.update((row, column, value) for row, column in places)
