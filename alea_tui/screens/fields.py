"""The rows of a form."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from alea.text import clean
from alea_tui.kit.grid import Pane, fit, text_width
from alea_tui.kit.theme import Ink

T = TypeVar("T")


class Field(ABC):
    def __init__(self, label: str, help: str) -> None:
        self.label = label
        self.help = help
        self.error = ""

    @abstractmethod
    def press(self, key: str, character: str | None) -> bool:
        """Takes a key, and says whether it meant something here."""

    @abstractmethod
    def paint(self, pane: Pane, focused: bool, row: int) -> int:
        """Draws the value, and gives the column after it."""

    def focus(self) -> None:  # noqa: B027
        """The cursor has come to this row."""


class Pick(Field, Generic[T]):
    """One of a few values, each with its label."""

    def __init__(self, label: str, help: str, choices: Mapping[T, str], value: T) -> None:
        super().__init__(label, help)
        self.choices = choices
        self.value = value if value in choices else next(iter(choices))

    def step(self, by: int) -> None:
        values = list(self.choices)
        self.value = values[(values.index(self.value) + by) % len(values)]

    def press(self, key: str, character: str | None) -> bool:
        if by := {"left": -1, "right": 1, "space": 1}.get(key):
            self.step(by)
            return True
        for value, label in self.choices.items():
            if label == character:
                self.value = value
                return True
        return False

    def paint(self, pane: Pane, focused: bool, row: int) -> int:
        if sum(text_width(label) + 4 for label in self.choices.values()) <= pane.width:
            return self._paint_all(pane, focused, row)
        arrows = Ink.GOLD if focused else Ink.FAINT
        shown = f" {fit(self.choices[self.value], pane.width - 4)} "
        value = (shown, Ink.CHOSEN if focused else Ink.TEXT)
        end = pane.spans(0, 0, ("◂", arrows), value, ("▸", arrows))
        pane.part(0, 0, end + 1).on_click(f"step({row}, 1)")
        pane.part(0, 0, 2).on_click(f"step({row}, -1)")
        return end

    def _paint_all(self, pane: Pane, focused: bool, row: int) -> int:
        x, chosen = 0, list(self.choices).index(self.value)
        for index, label in enumerate(self.choices.values()):
            spans = ("○", Ink.FAINT), (f" {label} ", Ink.MUTED)
            if index == chosen:
                spans = ("●", Ink.GOLD), (f" {label} ", Ink.CHOSEN if focused else Ink.STRONG)
            end = pane.spans(x, 0, *spans)
            pane.part(x, 0, end - x).on_click(f"step({row}, {index - chosen})")
            x = end + 1
        return x - 1


def switch(label: str, help: str, value: bool) -> Pick[bool]:
    return Pick(label, help, {True: "on", False: "off"}, value)


class TextField(Field):
    """A line of text. It is selected on arrival, so that typing replaces it."""

    def __init__(self, label: str, help: str, value: Any, limit: int, empty: str = "") -> None:
        super().__init__(label, help)
        self.text = clean(str(value), limit)
        self.limit = limit
        self.empty = empty  # shown while there is no text
        self.focus()

    @property
    def value(self) -> str:
        return self.text.strip()

    def focus(self) -> None:
        self.caret, self.selected = len(self.text), bool(self.text)

    def insert(self, typed: str) -> None:
        if self.selected:
            self._cut(0, len(self.text))
        typed = "".join(filter(str.isprintable, typed))[: self.limit - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def press(self, key: str, character: str | None) -> bool:
        caret, end = self.caret, len(self.text)
        places = {"left": max(caret - 1, 0), "right": min(caret + 1, end), "home": 0, "end": end}
        cuts = {"backspace": (places["left"], caret), "delete": (caret, caret + 1)}
        if key in places:
            self.caret, self.selected = places[key], False
        elif key == "ctrl+u" or (key in cuts and self.selected):
            self._cut(0, end)
        elif key in cuts:
            self._cut(*cuts[key])
        elif character and character.isprintable():
            self.insert(character)
        else:
            return False
        return True

    def _cut(self, start: int, stop: int) -> None:
        self.text = self.text[:start] + self.text[stop:]
        self.caret, self.selected = start, False

    def paint(self, pane: Pane, focused: bool, row: int) -> int:
        inside = pane.part(2, 0, pane.width - 4)
        if not focused:
            end = inside.write(0, 0, fit(self.text, inside.width))
        elif self.selected:
            end = inside.write(0, 0, fit(self.text, inside.width), Ink.CHOSEN)
        else:
            end = self._paint_caret(inside)
        if not self.text:
            end = inside.write(end, 0, fit(self.empty, inside.width - end), Ink.MUTED)
        brackets = Ink.GOLD if focused else Ink.FAINT
        pane.write(0, 0, "[", brackets)
        return pane.write(min(max(end, 4) + 3, pane.width - 1), 0, "]", brackets)

    def _paint_caret(self, pane: Pane) -> int:
        before, after = self.text[: self.caret][-pane.width :], self.text[self.caret + 1 :]
        under = self.text[self.caret : self.caret + 1] or " "
        while text_width(before + under) > pane.width:
            before = before[1:]
        x = pane.spans(0, 0, (before, Ink.STRONG), (under, Ink.CHOSEN))
        return pane.write(x, 0, fit(after, pane.width - x), Ink.STRONG)
