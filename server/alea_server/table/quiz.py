"""The quiz item that is before a person. Its answer stays here until the verdict."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from alea.protocol import Answered, Asked
from alea.quiz import Item

MAX_ANSWER = 100

Learner = tuple[int, str]  # an account and, where several people share it, a name


class Reply(NamedTuple):
    """What a report keeps of an answer."""

    round: int
    question: str
    answer: str
    given: str
    right: bool


@dataclass
class Question:
    item: Item
    asked: Asked
    after: int  # this many moves
    round: int
    answered: Answered | None = None
    read_by: float = inf

    def reveal(self, given: str, right: bool, read_by: float) -> Reply:
        answer, explanation = self.item.answers[0], self.item.explanation
        self.answered = Answered(self.asked.seat, given, right, answer, explanation)
        self.read_by = read_by
        return Reply(self.round, self.item.text, answer, given, right)
