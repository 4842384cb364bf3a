"""A report's answers, counted by pupil and by question, and as sheets for a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from alea.games import GAMES
from alea.protocol import Answer, Report

_FORMULA_SIGNS = tuple("=+-@")

Rows = Iterator[tuple[str | float, ...]]


class Marks(NamedTuple):
    """The answers of one pupil, or to one question."""

    title: str
    answers: list[Answer]

    @property
    def wrong(self) -> list[Answer]:
        return [answer for answer in self.answers if not answer.right]

    @property
    def wrong_by_occasion(self) -> dict[str, list[Answer]]:
        return _by_occasion(self.wrong)

    @property
    def right(self) -> int:
        return len(self.answers) - len(self.wrong)

    @property
    def share(self) -> float:
        return self.right / len(self.answers) if self.answers else 0

    @property
    def commonest_error(self) -> tuple[str, int]:
        errors = Counter(answer.given for answer in self.wrong if answer.given)
        return errors.most_common(1)[0] if errors else ("", 0)


def by_pupil(report: Report) -> list[Marks]:
    marks = {name: Marks(name, []) for name in sorted(report.names, key=str.casefold)}
    for answer in report.answers:
        marks[answer.name].answers.append(answer)
    return list(marks.values())


def by_question(report: Report) -> list[Marks]:
    """The most missed first."""
    marks: dict[tuple[str, str], Marks] = {}
    for each in report.answers:
        key = each.question, each.answer
        marks.setdefault(key, Marks(each.question, [])).answers.append(each)
    return sorted(marks.values(), key=lambda question: (-len(question.wrong), question.share))


def _day(answer: Answer) -> str:
    return str(date.fromtimestamp(answer.at)) if answer.at else ""


def _by_occasion(answers: list[Answer]) -> dict[str, list[Answer]]:
    """Groups answers under their game and day. An old answer may have neither."""
    groups: dict[str, list[Answer]] = {}
    for each in answers:
        title = GAMES[each.game].title if each.game else ""
        number = f"game {each.game_number}" if each.game_number else ""
        groups.setdefault(", ".join(filter(None, (title, number, _day(each)))), []).append(each)
    return groups


def _counts(marks: Marks) -> tuple[int, int, int | str]:
    return len(marks.answers), marks.right, round(100 * marks.share) if marks.answers else ""


def _pupils(report: Report) -> Rows:
    yield "name", "asked", "right", "percent"
    for pupil in by_pupil(report):
        yield pupil.title, *_counts(pupil)


def _questions(report: Report) -> Rows:
    yield "question", "answer", "asked", "right", "percent", "commonest_error", "times"
    for each in by_question(report):
        yield each.title, each.answers[0].answer, *_counts(each), *each.commonest_error


def _answers(report: Report) -> Rows:
    yield "name", "round", "question", "answer", "given", "right", "game", "game_number", "day"
    for each in report.answers:
        asked = each.name, each.round, each.question, each.answer
        occasion = each.game, each.game_number or "", _day(each)
        yield *asked, each.given, int(each.right), *occasion


SHEETS: dict[str, Callable[[Report], Rows]] = {
    "pupils": _pupils,
    "questions": _questions,
    "answers": _answers,
}


def as_csv(report: Report, sheet: str) -> str:
    return csv_of(SHEETS[sheet](report))


def csv_of(rows: Rows) -> str:
    """Returns the rows as CSV, after the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(map(inert, row) for row in rows)
    return f"\ufeff{text.getvalue()}"


def inert(cell: str | float) -> str | float:
    """An apostrophe keeps a spreadsheet from running what somebody typed."""
    if not isinstance(cell, str):
        return cell
    parts = cell.split(";")  # In much of Europe, Excel starts a new cell there.
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in parts
    )
