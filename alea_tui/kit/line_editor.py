"""A line being typed: chat, or the answer to a quiz item."""

from collections.abc import Callable
from dataclasses import dataclass

from alea.protocol import Prompt
from alea_tui.kit.grid import Pane, text_width
from alea_tui.kit.theme import Ink


@dataclass
class Entry:
    caption: str
    limit: int
    submit: Callable[[str], None]
    prompt: Prompt | None = None  # what it answers, and does not outlive
    text: str = ""

    def add(self, typed: str) -> None:
        plain = "".join(" " if char.isspace() else char for char in typed[: self.limit])
        self.text = (self.text + "".join(filter(str.isprintable, plain))).lstrip()[: self.limit]

    def edit(self, key: str) -> None:
        if key == "backspace":
            self.text = self.text[:-1]
        elif key == "ctrl+w":
            self.text = self.text[: self.text.rstrip().rfind(" ") + 1]
        elif key == "ctrl+u":
            self.text = ""

    def draw(self, pane: Pane) -> None:
        x = pane.write(0, 0, f"{self.caption} ", Ink.GOLD)
        tail = self.text[x - pane.width :]
        while text_width(tail) >= pane.width - x:
            tail = tail[1:]
        pane.spans(x, 0, (tail, Ink.STRONG), (" ", Ink.CHOSEN))
