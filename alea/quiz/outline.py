"""The top of a file, column by column, for a teacher who is to say what each holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from alea.quiz.header import Header
from alea.quiz.layout import LETTERS, Doubt
from alea.quiz.sheet import Sheet
from alea.text import clean

_ROWS = 4
_LONGEST_CELL = 60


@dataclass(frozen=True)
class Column:
    letter: str
    role: str  # empty if it is in doubt
    cells: list[str]


@dataclass(frozen=True)
class Outline:
    first_row: int
    has_header: bool | None
    columns: list[Column]  # without the empty ones
    unsettled: list[str]  # the fields of `Layout` that are in doubt
    advice: list[str]  # how flags settle them


def outline(sheet: Sheet, header: Header, doubts: Sequence[Doubt] = ()) -> Outline:
    in_doubt = {at for doubt in doubts for at in doubt.columns}
    columns = []
    for at, letter in enumerate(LETTERS):
        cells = [row[at] if at < len(row) else "" for _, row in sheet.rows]
        if any(map(str.strip, cells)):
            role = "" if at in in_doubt else header.role(at)
            columns.append(Column(letter, role, [clean(c, _LONGEST_CELL) for c in cells[:_ROWS]]))
    unsettled = sorted({doubt.setting for doubt in doubts})
    advice = list(dict.fromkeys(doubt.advice for doubt in doubts))
    return Outline(sheet.rows[0][0], sheet.has_header, columns, unsettled, advice)
