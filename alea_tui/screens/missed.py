"""The page that tells what has happened at a player's tables in their absence."""

from collections.abc import Iterator

from alea_tui.kit.grid import Pane, Span, wrap
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.listing import Scroll, scroll_bar
from alea_tui.kit.theme import Ink
from alea_tui.places.missed import MissedPlace, headline, what_happened, what_was_said
from alea_tui.places.navigator import Navigator
from alea_tui.screens.page import PlacePage

_PAGE = 10
_INDENT = "  "


class MissedPage(PlacePage[MissedPlace]):
    key_order = "x space * q"

    def __init__(self, navigator: Navigator, place: MissedPlace) -> None:
        super().__init__(navigator, place)
        self._scroll = Scroll()
        self._shown = list(self.state.missed)

    def catch_up(self) -> None:
        """Further news is shown from its top."""
        super().catch_up()
        if self._shown != self.state.missed:
            self._scroll, self._shown = Scroll(), list(self.state.missed)

    def own_keys(self) -> list[Key]:
        read_on = Key("space", "Read on", lambda: self._scroll.move(_PAGE))
        return [*moving_keys(self._scroll.move, _PAGE), read_on]

    @property
    def back_key(self) -> Key:
        return Key("q escape enter", None, lambda: self.tell("Press x once you have read this."))

    def paint_place(self, pane: Pane) -> None:
        inside = pane.frame()
        rows = list(self._rows(inside.width))
        shown = self._scroll.shown(inside, len(rows))
        for y, index in enumerate(shown):
            inside.spans(0, y, rows[index])
        scroll_bar(pane, shown, len(rows), self._scroll.move)

    def _rows(self, width: int) -> Iterator[Span]:
        for number, missed in enumerate(self.state.missed):
            if number:
                yield "", Ink.TEXT
            yield from ((row, Ink.GOLD) for row in wrap(headline(missed), width))
            for text in what_happened(missed):
                yield from ((row, Ink.STRONG) for row in wrap(text, width))
            for line in what_was_said(missed):
                # Only a line's first row starts at the margin, so nobody can pose as another.
                first, *rest = wrap(line, width - len(_INDENT))
                yield first, Ink.TEXT
                yield from ((_INDENT + row, Ink.TEXT) for row in rest)
