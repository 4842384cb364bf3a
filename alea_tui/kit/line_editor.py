"""A line being typed: a field of a form, chat, a code or an answer."""

from alea.text import is_typable
from alea_tui.kit.grid import Pane, fit, text_width
from alea_tui.kit.theme import Ink


class LineEditor:
    def __init__(self, limit: int, text: str = "") -> None:
        self.limit, self.text = limit, text
        self.caret, self.selected = len(text), False

    def select(self) -> None:
        """Selects the text, so that typing replaces it."""
        self.caret, self.selected = len(self.text), bool(self.text)

    def press(self, name: str, typed: str = "") -> bool:
        """Takes a key or a paste, and says whether it meant something here."""
        caret, end = self.caret, len(self.text)
        places = {"left": max(caret - 1, 0), "right": min(caret + 1, end), "home": 0, "end": end}
        cuts = {
            "backspace": (places["left"], caret),
            "delete": (caret, caret + 1),
            "ctrl+w": (self.text[:caret].rstrip().rfind(" ") + 1, caret),
            "ctrl+u": (0, end),
        }
        if typed:
            self._insert(typed)
        elif name in places:
            self.caret, self.selected = places[name], False
        elif name in cuts:
            self._cut(*((0, end) if self.selected else cuts[name]))
        else:
            return False
        return True

    def _insert(self, typed: str) -> None:
        if self.selected:
            self._cut(0, len(self.text))
        spaced = (" " if char.isspace() else char for char in typed[: self.limit])
        typed = "".join(filter(is_typable, spaced))
        typed = (typed if self.caret else typed.lstrip())[: self.limit - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def _cut(self, start: int, stop: int) -> None:
        self.text = self.text[:start] + self.text[stop:]
        self.caret, self.selected = start, False

    def paint(self, pane: Pane) -> int:
        """Draws as much as fits around the caret, and gives the column after it."""
        if self.selected:
            return pane.line(0, 0, (self.text, Ink.CHOSEN))
        before, after = self.text[: self.caret][-pane.width :], self.text[self.caret + 1 :]
        under = self.text[self.caret : self.caret + 1] or " "
        while before and text_width(before + under) > pane.width:
            before = before[1:]
        x = pane.spans(0, 0, (before, Ink.STRONG), (under, Ink.CHOSEN))
        return pane.write(x, 0, fit(after, pane.width - x), Ink.STRONG)
