"""What a cell may hold besides one plain text: a list, an error, or a part of a merged cell."""

import re
from string import ascii_lowercase

DATE = "#DATE!"  # stands for a workbook's date or time, which does not say how it was typed
FORMULA_ERRORS = frozenset(
    {"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#ERROR!", "#NUM!", "#SPILL!", "#CALC!"}
)
MERGED_LEFT = "\x1f"  # stands for a cell merged with the one to its left; `str.strip` removes it
_BAR = re.compile(r"(?<!\\)\|")
_LABEL = re.compile(r"\(?([a-i](?=[).:])|[1-9](?=\)))(?:\) ?|[.:] )(?=\S)", re.IGNORECASE)
_LATER_LABEL = re.compile(r"[,;]? (?=\(?[b-i][).] )", re.IGNORECASE)
_QUOTED = r"""'[^'\\]*'|"[^"\\]*\""""
_PROGRAMS_LIST = re.compile(rf"\[ ?(?:(?:{_QUOTED}),? ?)+\]")


class MergedAbove(str):
    """The text of a cell that is merged with the one above it."""


def without_errors(cells: list[str]) -> list[str]:
    """Returns the cells with formula errors emptied. A blank row's formulas often show one."""
    return ["" if cell in FORMULA_ERRORS else cell for cell in cells]


def split_at_bars(cell: str) -> list[str]:
    r"""Returns the parts between bars. `\|` stands for a bar that separates nothing."""
    return [part.strip().replace("\\|", "|") for part in _BAR.split(cell) if part.strip()]


def is_programs_list(cell: str) -> bool:
    """Returns whether a list is written as Python or JSON writes one."""
    return bool(_PROGRAMS_LIST.fullmatch(cell))


def marked_list(cell: str) -> list[str]:
    """Returns the parts of a list that bars, quotation marks or labels divide beyond doubt."""
    if is_programs_list(cell):
        return [part[1:-1].strip() for part in re.findall(_QUOTED, cell)]
    if "|" in cell:
        return split_at_bars(cell)
    parts = _LATER_LABEL.split(cell)
    return parts if without_labels(parts) != parts else []


def split_list(cell: str) -> list[str]:
    """Returns the parts of a cell that is taken for a list, even if only commas divide it."""
    parts = marked_list(cell) or cell.split(";" if ";" in cell else ",")
    return [part.strip() for part in parts if part.strip()]


def split_label(text: str) -> tuple[str, str]:
    """Returns "B" and "Tiber" for `B) Tiber`. The label is empty if there is none."""
    found = _LABEL.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)


def without_labels(choices: list[str]) -> list[str]:
    """Drops `A) `, `B) ` and so on if every choice has its own, since choices are shuffled."""
    labels = [split_label(choice)[0] or "?" for choice in choices if choice]
    order = "".join(labels).lower()
    if len(labels) > 1 and (ascii_lowercase.startswith(order) or "123456789".startswith(order)):
        return [split_label(choice)[1] for choice in choices]
    return choices
