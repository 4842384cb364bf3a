"""Rows and cells of a CSV, numbered as a spreadsheet numbers them."""

import csv
import io
import re
from collections.abc import Iterator

SEPARATORS = ",;\t|"
_DECLARATION = re.compile(r'\s*"?sep ?=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_NOT_A_QUOTE = "\ufeff"  # Decoded text has none of its own.

NumberedRow = tuple[int, list[str]]


def split_declaration(text: str) -> tuple[str, str]:
    """Returns the separator that a leading `sep=` line declares, or '', and the remaining text."""
    if declared := _DECLARATION.match(text):
        return declared[1], text[declared.end() :]
    return "", text


def rows(text: str, separator: str) -> Iterator[NumberedRow]:
    """Yields each row that is not empty, with its number. A quoted cell may hold line breaks."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * len(text)))
    reader = csv.reader(io.StringIO(_with_strict_quotes(text, separator)), delimiter=separator)
    for number, cells in enumerate(reader, 1):
        if "".join(cells).strip():
            yield number, [cell.removeprefix(_NOT_A_QUOTE) for cell in cells]


def _with_strict_quotes(text: str, separator: str) -> str:
    """Hides from `csv` each opening quotation mark that is not around a whole cell.

    It would drop those of `"Veni" means what?`, and let an unclosed one swallow the rows below.
    """
    end = f"{re.escape(separator)}\n"
    opening = rf'(?<![^{end}])(?: *+("(?:[^"]++|"")*+") *+(?![^{end}])|(?="))'
    return re.sub(opening, lambda found: found[1] or _NOT_A_QUOTE, text)
