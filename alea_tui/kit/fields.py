"""The rows of a form."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from alea.text import clean
from alea_tui.kit.grid import Pane, fit, text_width
from alea_tui.kit.line_editor import LineEditor
from alea_tui.kit.theme import Ink

T = TypeVar("T")
Step = Callable[[int], None]  # for a click: moves so many values on


class Field(ABC):
    def __init__(self, label: str, help: str) -> None:
        self.label = label
        self.help = help
        self.error = ""

    @abstractmethod
    def press(self, name: str, typed: str) -> bool:
        """Takes a key, and says whether it meant something here."""

    @abstractmethod
    def paint(self, pane: Pane, focused: bool, step: Step) -> int:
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

    def press(self, name: str, typed: str) -> bool:
        if by := {"left": -1, "right": 1, "space": 1}.get(name):
            self.step(by)
            return True
        for value, label in self.choices.items():
            if label == typed:
                self.value = value
                return True
        return False

    def paint(self, pane: Pane, focused: bool, step: Step) -> int:
        if sum(text_width(label) + 4 for label in self.choices.values()) <= pane.width:
            return self._paint_all(pane, focused, step)
        arrows = Ink.GOLD if focused else Ink.FAINT
        shown = f" {fit(self.choices[self.value], pane.width - 4)} "
        value = (shown, Ink.CHOSEN if focused else Ink.TEXT)
        end = pane.spans(0, 0, ("◂", arrows), value, ("▸", arrows))
        pane.part(0, 0, end + 1).on_click(partial(step, 1))
        pane.part(0, 0, 2).on_click(partial(step, -1))
        return end

    def _paint_all(self, pane: Pane, focused: bool, step: Step) -> int:
        x, chosen = 0, list(self.choices).index(self.value)
        for index, label in enumerate(self.choices.values()):
            spans = ("○", Ink.FAINT), (f" {label} ", Ink.MUTED)
            if index == chosen:
                spans = ("●", Ink.GOLD), (f" {label} ", Ink.CHOSEN if focused else Ink.STRONG)
            end = pane.spans(x, 0, *spans)
            pane.part(x, 0, end - x).on_click(partial(step, index - chosen))
            x = end + 1
        return x - 1


def switch(label: str, help: str, value: bool) -> Pick[bool]:
    return Pick(label, help, {True: "on", False: "off"}, value)


class TextField(Field):
    """A line of text. It is selected on arrival, so that typing replaces it."""

    def __init__(self, label: str, help: str, value: Any, limit: int, empty: str = "") -> None:
        super().__init__(label, help)
        self.editor = LineEditor(limit, clean(str(value), limit))
        self.empty = empty  # shown while there is no text
        self.focus()

    @property
    def value(self) -> str:
        return self.editor.text.strip()

    def focus(self) -> None:
        self.editor.select()

    def press(self, name: str, typed: str) -> bool:
        return self.editor.press(name, typed)

    def paint(self, pane: Pane, focused: bool, step: Step) -> int:
        inside, text = pane.part(2, 0, pane.width - 4), self.editor.text
        end = self.editor.paint(inside) if focused else inside.line(0, 0, (text, Ink.TEXT))
        if not text:
            end = inside.line(end, 0, (self.empty, Ink.MUTED))
        brackets = Ink.GOLD if focused else Ink.FAINT
        pane.write(0, 0, "[", brackets)
        return pane.write(min(max(end, 4) + 3, pane.width - 1), 0, "]", brackets)
