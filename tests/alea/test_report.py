import csv
import io
from datetime import datetime

import pytest

from alea.client.report import SHEETS, as_csv
from alea.protocol import Answer, Report

NOON = datetime(2031, 9, 22, 12).timestamp()


def rows(report, sheet, delimiter=","):
    text = as_csv(report, sheet).encode().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def test_the_sheets_count_by_pupil_and_by_question():
    answers = (
        Answer("Zoë", 1, "V?", "5", "5", True),
        Answer("Al", 1, "V?", "5", "5", True),
        Answer("Zoë", 2, "49?", "XLIX", "IL", False, "lotto", NOON, 2),
        Answer("Al", 2, "49?", "XLIX", "IL", False),
        Answer("Al", 3, "49?", "XLIX", "XLIX", True),
    )
    report = Report("ABCDE", ("Zoë", "Al", "bo"), answers)
    assert rows(report, "pupils")[1:] == [
        ["Al", "3", "2", "67"],
        ["bo", "0", "0", ""],
        ["Zoë", "2", "1", "50"],
    ]
    assert rows(report, "questions")[1:] == [
        ["49?", "XLIX", "3", "1", "33", "IL", "2"],
        ["V?", "5", "2", "2", "100", "", "0"],
    ]
    assert rows(report, "answers")[3][:6] == ["Zoë", "2", "49?", "XLIX", "IL", "0"]
    assert rows(report, "answers")[3][6:] == ["lotto", "2", "2031-09-22"]
    assert rows(report, "answers")[1][-3:] == ["", "", ""]


@pytest.mark.parametrize("typed", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "x;=1+1", 'x;"=1,"', "a, =b"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula(typed, delimiter):
    report = Report("ABCDE", (typed,), (Answer(typed, 1, typed, typed, typed, False),))
    for sheet in SHEETS:
        cells = [cell for row in rows(report, sheet, delimiter)[1:] for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert rows(report, "pupils")[1][0].replace("'", "") == typed
