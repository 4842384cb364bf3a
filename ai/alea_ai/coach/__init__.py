"""Hints and reviews. Chances and costs are parts of 1; people read them as points out of 100."""

from alea_ai.coach.grades import BLUNDER, accuracy, grade, known_cost
from alea_ai.coach.hints import Advice, Outcome, Ranked, advise, rank
from alea_ai.coach.reviews import Mistake, Review, choices_of, review

__all__ = [
    "BLUNDER",
    "Advice",
    "Mistake",
    "Outcome",
    "Ranked",
    "Review",
    "accuracy",
    "advise",
    "choices_of",
    "grade",
    "known_cost",
    "rank",
    "review",
]
