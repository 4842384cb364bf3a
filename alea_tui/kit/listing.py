"""Rows that scroll, and a list with a cursor."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from alea_tui.kit.grid import Pane
from alea_tui.kit.layout import clamp
from alea_tui.kit.theme import Ink

T = TypeVar("T")


class Scroll:
    """How far some rows have been scrolled.

    Only a painting knows how many fit. It notes the rows on show in its grid, and the page
    passes them to `resume_from` before the next input.
    """

    def __init__(self) -> None:
        self.top = self.room = 0

    def move(self, rows: int) -> None:
        self.top = max(0, self.top + rows)

    def resume_from(self, shown: range) -> None:
        self.top, self.room = shown.start, len(shown)

    def shown(self, pane: Pane, count: int, *keep: int) -> range:
        """Returns the rows that fit a pane, having scrolled just enough to show `keep`."""
        top = self.top
        for row in keep:
            top = max(min(top, row), row - pane.height + 1)
        top = clamp(top, count - pane.height + 1)
        shown = pane.grid.scrolled[self] = range(top, min(count, top + pane.height))
        return shown


def scroll_bar(frame: Pane, shown: range, count: int, move: Callable[[int], None]) -> None:
    """Thickens the right side of a frame beside the rows on show, unless all are."""
    room = frame.height - 2
    if 0 < len(shown) < count:
        size = max(1, room * len(shown) // count)
        top = round((room - size) * shown.start / (count - len(shown)))
        for y in range(top, top + size):
            frame.write(frame.width - 1, 1 + y, "█", Ink.MUTED)
        frame.part(frame.width - 2, 0, 2, 1 + top).on_click(partial(move, -len(shown)))
        frame.part(frame.width - 2, 1 + top + size).on_click(partial(move, len(shown)))


class Listing(Generic[T]):
    """A list whose cursor, once moved, follows its item as others come and go.

    A click points at an item, and a second one calls `on_open`.
    """

    def __init__(
        self,
        items: Sequence[T] = (),
        *,
        identity: Callable[[T], object] = lambda item: item,
        on_move: Callable[[], object] = lambda: None,
        on_open: Callable[[], object] = lambda: None,
    ) -> None:
        self.items, self.index = items, 0
        self._identity, self._on_move, self._on_open = identity, on_move, on_open
        self._chosen: object = None
        self._scroll = Scroll()

    def __len__(self) -> int:
        return len(self.items)

    @property
    def item(self) -> T:
        return self.items[self.index]

    @property
    def has_lost_its_item(self) -> bool:
        """Says whether the chosen item has gone, so that the cursor rests on another."""
        return self._chosen is not None and self._chosen != self._identity(self.item)

    def fill(self, items: Sequence[T]) -> None:
        self.items, self.index = items, clamp(self.index, len(items))
        if self._chosen is not None:
            found = (n for n, item in enumerate(items) if self._identity(item) == self._chosen)
            self.index = next(found, self.index)

    def point(self, index: int) -> None:
        if self.items:
            self.index = clamp(index, len(self.items))
            self._chosen = self._identity(self.item)
            self._on_move()

    def move(self, rows: int) -> None:
        self.point(self.index + rows)

    def _click(self, index: int) -> None:
        if self.items and index == self.index:
            self._on_open()
        self.point(index)

    def rows(
        self,
        pane: Pane,
        frame: Pane,
        titled: Sequence[T | str] = (),
        *,
        title_ink: Ink = Ink.GOLD,
        marked: bool = True,
    ) -> Iterator[tuple[Pane, T, bool]]:
        """Draws the cursor and the frame's scroll bar, and leaves the rest to the caller.

        Gives each row on show, its item and whether that is the chosen one. `titled` is the
        items again, with titles between them.
        """
        lines = titled or self.items
        places = [n for n, line in enumerate(lines) if not isinstance(line, str)]
        at = places[self.index] if places else 0
        title = (at - 1,) if titled else ()  # It comes into view with its first item.
        shown = self._scroll.shown(pane, len(lines), *title, at)
        for y, n in enumerate(shown):
            row, line = pane.part(0, y, height=1), lines[n]
            if isinstance(line, str):
                row.line(0, 0, (line, title_ink))
                continue
            chosen = marked and n == at
            row.on_click(partial(self._click, places.index(n)))
            row.write(0, 0, "▸" if chosen else " ", Ink.GOLD)
            yield row, line, chosen
        scroll_bar(frame, shown, len(lines), self.move)
