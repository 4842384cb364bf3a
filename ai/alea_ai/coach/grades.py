"""What to call a move by the chance of winning that it gives away."""

from statistics import fmean

DOUBTFUL, BAD, BLUNDER = "doubtful", "bad", "blunder"
GRADES = {BLUNDER: 0.06, BAD: 0.03, DOUBTFUL: 0.015}  # each from this cost up


def known_cost(gap: float, error: float) -> float:
    """Returns the cost of a move that is so far behind the best: none, if within the error.

    Every cost that the coach grades, adds up or shows comes from here.
    """
    return gap if gap > error else 0.0


def grade(cost: float) -> str | None:
    """Returns the grade of a move that gives away so much, or None if it is no mistake."""
    return next((name for name, least in GRADES.items() if cost >= least), None)


def accuracy(costs: list[float]) -> float | None:
    """Returns the mean mark of some moves: 1 for the best, 0 for a blunder, and in proportion."""
    return fmean(max(0.0, 1 - cost / GRADES[BLUNDER]) for cost in costs) if costs else None


def probability(chance: float) -> float:
    """Clamps a chance to the range from 0 to 1."""
    return min(1.0, max(0.0, float(chance)))
