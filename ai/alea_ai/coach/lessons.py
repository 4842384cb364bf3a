"""What one seat can learn from a game: the kinds of its mistakes, and those to try again."""

from typing import Any, NamedTuple

from alea.protocol import Habit
from alea.records import Record
from alea_ai.coach.grades import grade
from alea_ai.coach.hints import Advice, advise, rank
from alea_ai.coach.reviews import choices_of

PUZZLES_FROM_A_GAME = 5


class Problem(NamedTuple):
    record: Record  # It ends at the position.
    advice: Advice


class Lessons(NamedTuple):
    costs: list[float]  # of each choice
    habits: list[Habit]  # of each mistake
    problems: list[Problem]  # the costliest mistakes, the worst first


def lessons(record: Record, seat: int) -> Lessons:
    """Grades one seat's choices, and picks its worst mistakes to be tried again."""
    game = record.game
    found = Lessons([], [], [])
    mistakes = []
    for index, state in choices_of(record, seat):
        move = record.moves[index]
        advice = rank(game, state, wait=False)
        cost = advice.cost(move)
        found.costs.append(cost)
        if grade(cost):
            found.habits.append(_habit(state, move, advice.best))
            if not game.topic(state):  # A quiz item cannot be put again.
                mistakes.append((-cost, index))
    for _, index in sorted(mistakes)[:PUZZLES_FROM_A_GAME]:
        position = Record(game, record.players, record.moves[:index])
        found.problems.append(Problem(position, advise(game, position.state, wait=False)))
    return found


def _habit(state: Any, move: str, better: str) -> Habit:
    """Returns the kind of a mistake: the two moves' verbs, and how the scores stood."""
    seat, scores = state.to_move, state.scores
    lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
    verbs = move.partition(":")[0], better.partition(":")[0]
    if lead == 0:
        return Habit(*verbs, "level")
    return Habit(*verbs, "ahead" if lead > 0 else "behind")
