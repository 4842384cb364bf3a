"""Paragraphs, for any pane."""

from alea_tui.kit.grid import Pane, fit, wrap
from alea_tui.kit.theme import Ink


def clamp(value: int, count: int) -> int:
    """Returns the nearest index into so many things."""
    return max(0, min(value, count - 1))


def centred(pane: Pane, text: str, ink: Ink = Ink.MUTED) -> None:
    lines = wrap(text, pane.width - 2)[: pane.height]
    for y, line in enumerate(lines, (pane.height - len(lines)) // 2):
        pane.centre(y, (line, ink))


def paragraph(pane: Pane, text: str, ink: Ink = Ink.TEXT) -> int:
    """Wraps text into a pane, with an ellipsis if it is too long. Returns the rows used."""
    lines = wrap(text, pane.width)
    for y, line in enumerate(lines[: pane.height]):
        rest = " ".join(lines[y:]) if y == pane.height - 1 else line
        pane.write(0, y, fit(rest, pane.width), ink)
    return min(len(lines), pane.height)
