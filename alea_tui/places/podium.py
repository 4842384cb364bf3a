"""The podium on which an event or a lesson ends."""

from collections.abc import Sequence
from typing import NamedTuple

from alea.numerals import roman
from alea.protocol import Standing

_PLACES_FROM_THE_LEFT = (2, 1, 3)
_NAMES_ON_A_STEP = 3


class Step(NamedTuple):
    place: int
    names: tuple[str, ...]  # Where too many share the place, the last says how many more.
    points: str

    @property
    def numeral(self) -> str:
        return roman(self.place)


def points_figure(points: float) -> str:
    return f"{round(points, 2):g}"


def points_words(points: float) -> str:
    return "1 point" if points == 1 else f"{points_figure(points)} points"


def podium_steps(rows: Sequence[Standing]) -> list[Step]:
    """Returns them from left to right. Nobody stands there who has neither played nor scored."""
    steps = []
    for place in _PLACES_FROM_THE_LEFT:
        sharers = [row for row in rows if row.place == place and (row.games or row.points)]
        names = [row.name for row in sharers]
        if len(names) > _NAMES_ON_A_STEP:
            shown = _NAMES_ON_A_STEP - 1
            names[shown:] = [f"and {len(names) - shown} more"]
        if sharers:
            steps.append(Step(place, tuple(names), points_words(sharers[0].points)))
    return steps


def podium_sentences(rows: Sequence[Standing]) -> list[str]:
    titles = {1: "First", 2: "Second", 3: "Third"}
    return [
        f"{titles[step.place]}: {', '.join(step.names)}, with {step.points}."
        for step in sorted(podium_steps(rows))
    ]
