"""What to call a move by the chance of winning that it gives away."""

from statistics import fmean

DOUBTFUL, BAD, BLUNDER = "doubtful", "bad", "blunder"
GRADES = {BLUNDER: 0.06, BAD: 0.03, DOUBTFUL: 0.015}  # each from this cost up


def grade(cost: float) -> str | None:
    """What to call a move that gives away so much; None if it is no mistake."""
    return next((name for name, least in GRADES.items() if cost >= least), None)


def accuracy(costs: list[float]) -> float | None:
    """The best move counts 1, a blunder 0, and those between in proportion."""
    return fmean(max(0.0, 1 - cost / GRADES[BLUNDER]) for cost in costs) if costs else None


def probability(chance: float) -> float:
    return min(1.0, max(0.0, float(chance)))
