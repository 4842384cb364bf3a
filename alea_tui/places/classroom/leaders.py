"""The part of a class's standings that everybody may see."""

from collections.abc import Sequence

from alea.protocol import Standing
from alea.protocol.classes import PODIUM

NO_LEADERS = "A right answer is a point, and so is a win."


def leaders(rows: Sequence[Standing], are_all: bool) -> list[Standing]:
    """Returns the first few who have scored. In a small class, it leaves out whoever is last.

    `are_all` says that the rows are the whole class's, and not only its first few.
    """
    scorers = [row for row in rows[:PODIUM] if row.points]
    if are_all:
        return [row for row in scorers if row.place == 1 or row.place < rows[-1].place]
    return scorers
