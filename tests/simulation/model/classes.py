"""A class and its marks: docs/teaching.md."""

from collections import Counter

from alea.protocol import DAY
from tests.simulation.model.calendar import Lease

CLASS_DAYS = 30


class Class:
    def __init__(self, teacher, calendar):
        self.teacher = teacher
        self.lease = Lease(calendar, CLASS_DAYS * DAY)
        self.is_deleted = False  # by its teacher
        self.pack = ""  # its name
        self.key = {}  # the right answer to each question of any pack that it has had
        self.pupils = {}  # the account of each name
        self.answers = Counter()  # the name, question and answer of each that was marked

    def remove_pupil(self, name):
        self.pupils.pop(name, None)
        self.answers = Counter({row: n for row, n in self.answers.items() if row[0] != name})

    def check_report(self, report):
        reported = Counter((row.name, row.question, row.given) for row in report.answers)
        assert not self.answers - reported, f"The report lacks {self.answers - reported}."
        for row in report.answers:
            check_mark(self.key, row.question, row.given, row)


def check_mark(key, question, given, verdict):
    """Returns whether the question is one of the crowd's, since only those have a known key."""
    if question not in key:
        return False
    marked, expected = (verdict.answer, verdict.right), (key[question], given == key[question])
    assert marked == expected, f"{given!r} to {question!r} is marked {marked}, not {expected}."
    return True
