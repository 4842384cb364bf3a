"""What one seat can learn from a game: the kinds of its mistakes, and those to train on."""

from collections import Counter
from typing import Any, NamedTuple

from alea.protocol import Habit
from alea.records import Record
from alea_ai.coach.grades import grade
from alea_ai.coach.hints import Advice, rank
from alea_ai.coach.reasons.choice import verb_of
from alea_ai.coach.reviews import choices_of

PUZZLES_FROM_A_GAME = 5


class Problem(NamedTuple):
    record: Record  # It ends at the position.
    played: str  # the wrong move


class Study(NamedTuple):
    costs: list[float]  # of each choice
    mistakes: list[Habit]  # the kind of each
    occasions: Counter[Habit]  # for each kind of mistake, the choices in which it could be made
    problems: list[Problem]  # the costliest mistakes, the worst first


def study(record: Record, seat: int) -> Study:
    """Grades one seat's choices, and picks its worst mistakes to train on."""
    game = record.game
    found = Study([], [], Counter(), [])
    worst = []
    for index, state in choices_of(record, seat):
        move = record.moves[index]
        advice = rank(game, state, wait=False)
        cost = advice.cost(move)
        found.costs.append(cost)
        kinds = {wrong: _kind(state, wrong, advice.best) for wrong in wrong_moves(advice)}
        found.occasions.update(set(kinds.values()))
        if move in kinds:
            found.mistakes.append(kinds[move])
            if not game.topic(state):  # A quiz item cannot be put again.
                worst.append((-cost, index))
    for _, index in sorted(worst)[:PUZZLES_FROM_A_GAME]:
        position = Record(game, record.players, record.moves[:index])
        found.problems.append(Problem(position, record.moves[index]))
    return found


def wrong_moves(advice: Advice) -> list[str]:
    """Returns the moves that the coach calls mistakes, the mildest first."""
    return [move for move, _ in advice.moves if grade(advice.cost(move))]


def _kind(state: Any, move: str, better: str) -> Habit:
    """Returns the kind of a mistake: the two moves' verbs, and how the scores stood."""
    seat, scores = state.to_move, state.scores
    lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
    verbs = verb_of(move), verb_of(better)
    if lead == 0:
        return Habit(*verbs, "level")
    return Habit(*verbs, "ahead" if lead > 0 else "behind")
