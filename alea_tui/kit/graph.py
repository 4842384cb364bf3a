"""Bar graphs, to an eighth of a row."""

from collections.abc import Sequence

from alea_tui.kit.grid import Pane
from alea_tui.kit.theme import Ink

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_ASCII_EIGHTHS = " ___===##"


def paint_scale(pane: Pane) -> Pane:
    """Marks 0, 100 and a line at half way, and returns the room for the columns."""
    pane.write(0, 0, "100", Ink.MUTED)
    pane.write(2, pane.height - 1, "0", Ink.MUTED)
    plot = pane.part(4, 0)
    halfway = "┄" if plot.height % 2 else "▁"  # in the middle of a row, or between two
    plot.write(0, (plot.height - 1) // 2, halfway * plot.width, Ink.FAINT)
    return plot


def paint_columns(pane: Pane, values: Sequence[float], ink: Ink) -> None:
    """Draws a column for each value from 0 to 1, as high as the pane at 1."""
    blocks = _ASCII_EIGHTHS if pane.grid.ascii else _EIGHTHS
    for x, value in enumerate(values):
        eighths = max(1, round(value * 8 * pane.height))
        for y in range(pane.height - 1, -1, -1):
            if eighths > 0:
                pane.write(x, y, blocks[min(eighths, 8)], ink)
            eighths -= 8
