"""A podium of up to three steps, each with its numeral, under the names of those who won it."""

from collections.abc import Sequence

from alea.protocol import Standing
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.theme import Ink
from alea_tui.places.podium import Step, podium_steps

PODIUM_ROWS = 10  # with one name on each step; it makes do with 5
_WIDEST_STEP = 22
_INKS = {  # of a step's face, and of its top
    1: (Ink.GOLD_DIE, Ink.GOLD_RIM),
    2: (Ink.DIE, Ink.DIE_RIM),
    3: (Ink.OLD_DIE, Ink.OLD_RIM),
}


def paint_podium(pane: Pane, rows: Sequence[Standing]) -> None:
    """It stands on the pane's bottom row."""
    steps = podium_steps(rows)
    width = min(_WIDEST_STEP, pane.width // max(len(steps), 1))
    left = (pane.width - width * len(steps)) // 2
    is_tall = all(pane.height > _height(step, 2) + len(step.names) + 1 for step in steps)
    for index, step in enumerate(steps):
        column = pane.part(left + index * width, 0, width)
        _paint_step(column, step, _height(step, 2 if is_tall else 1))


def _height(step: Step, rise: int) -> int:
    return rise * (len(_INKS) + 1 - step.place)


def _paint_step(column: Pane, step: Step, height: int) -> None:
    face, rim = _INKS[step.place]
    width, top = column.width - 1, column.height - height
    column.write(0, top - 1, ("_" if column.grid.ascii else "▄") * width, rim)
    words = [step.numeral, step.points] if height > 1 else [f"{step.numeral} · {step.points}"]
    if len(words[-1]) > width:
        words[-1] = words[-1].removesuffix("s").removesuffix(" point")
    lines = [""] * ((height - len(words)) // 2) + words + [""] * height
    for y, line in enumerate(lines[:height], top):
        column.write(0, y, fit(line, width).center(width), face)
    above = column.part(0, 0, width, top - 1)
    names = step.names
    if len(names) > above.height:
        names = (", ".join(names),)
    y = above.height - len(names)
    if step.place == 1 and y > 0:
        above.centre(y - 1, ("»» ★ ««", Ink.GOOD))
    for row, name in enumerate(names, y):
        above.centre(row, (fit(name, width), Ink.GOLD if step.place == 1 else Ink.STRONG))
