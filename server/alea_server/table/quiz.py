"""The quiz item that is before a person. Its answer stays here until the verdict."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from alea.protocol import Answered, Asked
from alea.quiz import Pack
from alea_server.table.corrections import ShownItem

MAX_ANSWER = 100

Learner = tuple[int, str]  # an account and, where several people share it, a name


class Reply(NamedTuple):
    """A reply is what a report keeps of an answer."""

    round: int
    question: str
    answer: str
    given: str
    right: bool


@dataclass
class Question:
    shown: ShownItem
    asked: Asked
    after: int  # this many moves
    round: int
    answered: Answered | None = None
    read_by: float = inf

    def correct(self, pack: Pack) -> None:
        """Takes this question's new key and choices from a pack that was uploaded again."""
        self.shown = self.shown.corrected_by(pack)
        if self.shown.choices != self.asked.choices:
            self.asked = replace(self.asked, choices=self.shown.choices)

    def reveal(self, given: str, right: bool, read_by: float) -> Reply:
        """Records the verdict, which is shown until `read_by`, and returns it for the report."""
        item = self.shown.item
        self.answered = Answered(self.asked.seat, given, right, item.answers[0], item.explanation)
        self.read_by = read_by
        return Reply(self.round, item.text, item.answers[0], given, right)
