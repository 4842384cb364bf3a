"""A puzzle, with the marks of the day's five in its heading."""

from alea_tui.kit.grid import Pane
from alea_tui.kit.theme import Ink
from alea_tui.places.puzzles import PuzzlePlace
from alea_tui.screens.training.banner import mark_spans
from alea_tui.screens.training.position import PositionPage


class PuzzlePage(PositionPage[PuzzlePlace]):
    def paint_window(self, window: Pane) -> None:
        super().paint_window(window)
        if daily := self.place.daily:
            title = f"{self.place.series} " if self.place.posed and window.width >= 70 else ""
            marks = mark_spans(daily.marks)
            window.middle(110, window.height).right(0, (title, Ink.MUTED), *marks, (" ", Ink.TEXT))
