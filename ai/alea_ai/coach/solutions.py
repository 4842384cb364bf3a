"""The coach's advice as the solution of a position that was set to somebody."""

from msgspec.structs import replace

from alea.protocol import Solution
from alea_ai.coach.grades import grade, known_cost
from alea_ai.coach.hints import Advice


def best_solution(advice: Advice) -> Solution:
    """Returns what somebody is told who makes the best move."""
    return Solution(
        advice.best,
        True,
        dict(advice.moves),
        advice.exact,
        advice.why,
        outcomes=dict(advice.outcomes),
        error=advice.error,
    )


def judge(best: Solution, move: str) -> tuple[Solution, float]:
    """Returns the verdict on a legal move, and what it costs. Only a mistake counts as wrong."""
    cost = known_cost(best.chances[best.move] - best.chances[move], best.error)
    return replace(best, move=move, right=not grade(cost)), cost
