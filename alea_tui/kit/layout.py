"""Paragraphs, keys and scrolling lists, for any pane."""

from alea_tui.kit.grid import Pane, Span, fit, wrap
from alea_tui.kit.theme import Ink

SMALLEST = (48, 18)


def clamp(value: int, count: int) -> int:
    """The nearest index into so many things."""
    return max(0, min(value, count - 1))


def centred(pane: Pane, text: str, ink: Ink = Ink.MUTED) -> None:
    lines = wrap(text, pane.width - 2)[: pane.height]
    for y, line in enumerate(lines, (pane.height - len(lines)) // 2):
        pane.centre(y, (line, ink))


def ask_for_room(window: Pane) -> bool:
    """Says so if the window is too small, and gives whether it is."""
    width, height = SMALLEST
    if too_small := window.width < width or window.height < height:
        size = f"{window.width}x{window.height}"
        centred(window, f"This window is too small: Alea needs {width}x{height}, not {size}.")
    return too_small


def key_name(key: str) -> str:
    """Textual's name for a key, as a keyboard has it."""
    return "Esc" if key == "escape" else key.capitalize() if key[1:] else key


def key_cap(key: str, ascii: bool) -> Span:
    """A key that is set before the player."""
    return f"[{key_name(key)}]" if ascii else f" {key_name(key)} ", Ink.CHOSEN


def paragraph(pane: Pane, text: str, ink: Ink = Ink.TEXT) -> int:
    """Wraps text into a pane, with an ellipsis if it is too long. Gives the rows used."""
    lines = wrap(text, pane.width)
    for y, line in enumerate(lines[: pane.height]):
        rest = " ".join(lines[y:]) if y == pane.height - 1 else line
        pane.write(0, y, fit(rest, pane.width), ink)
    return min(len(lines), pane.height)


class Window:
    """The part of a list that is on show. It moves only when the cursor would leave it."""

    def __init__(self) -> None:
        self.top = 0

    def rows(self, cursor: int, count: int, room: int) -> range:
        self.top = clamp(max(min(self.top, cursor), cursor - room + 1), count - room + 1)
        return range(self.top, min(count, self.top + room))


def scroll_bar(frame: Pane, shown: range, count: int) -> None:
    """Thickens the right side of a frame beside the rows on show, unless all are."""
    room = frame.height - 2
    if 0 < len(shown) < count:
        size = max(1, room * len(shown) // count)
        top = round((room - size) * shown.start / (count - len(shown)))
        for y in range(top, top + size):
            frame.write(frame.width - 1, 1 + y, "█", Ink.MUTED)
        frame.part(frame.width - 2, 0, 2, 1 + top).on_click(f"move({-len(shown)})")
        frame.part(frame.width - 2, 1 + top + size).on_click(f"move({len(shown)})")
