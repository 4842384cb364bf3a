"""A picture made of cells, and the panes that draw on it. Text here is never markup."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from rich.cells import get_character_cell_size

from alea_tui.kit.ascii import to_ascii
from alea_tui.kit.theme import Ink

Span = tuple[str, Ink]
# One string if each cell is one character, as most are: that is quick to copy, compare and collect.
Cells = str | tuple[str, ...]
Row = tuple[Cells, bytes]  # with the ink of each cell
Target = str | Callable[[], object]  # of a click: a key's name or a move, or what to call

_NON_JOINER = "\u200c"  # Persian needs it drawn.
_INK_BYTES = [bytes([ink]) for ink in Ink]


class Spot(NamedTuple):
    """A place that can be clicked, and what a click there means."""

    x: int
    y: int
    width: int
    height: int
    target: Target


class Band(NamedTuple):
    """A pane that nothing else is drawn over, which can be painted again by itself."""

    x: int
    y: int
    width: int
    height: int
    paint: Callable[["Pane"], object]


class Grid:
    """Rows of cells. The cell after a double-width character holds an empty string."""

    def __init__(self, width: int, height: int, ascii: bool = False) -> None:
        self.width, self.height, self.ascii = width, height, ascii
        self.chars: list[Cells] = [" " * width] * height
        self.inks = [_INK_BYTES[Ink.TEXT] * width] * height
        self.spots: list[Spot] = []
        self.bands: dict[str, Band] = {}
        self.scrolled: dict[Any, range] = {}  # the rows on show of each Scroll
        self.clipped: list[str] = []  # whatever did not fit its pane, for tests to see

    @property
    def pane(self) -> "Pane":
        return Pane(self, 0, 0, self.width, self.height)

    @property
    def rows(self) -> Iterator[Row]:
        return zip(self.chars, self.inks, strict=True)

    @property
    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.chars)

    def spans(self, y: int) -> Iterator[Span]:
        """Yields a row in pieces of one ink."""
        start = 0
        for ink, cells in groupby(self.inks[y]):
            end = start + len(list(cells))
            yield "".join(self.chars[y][start:end]), Ink(ink)
            start = end

    def put(self, x: int, y: int, cells: Cells, inks: bytes) -> None:
        """Writes over cells that are all within the grid."""
        row, row_inks, stop = self.chars[y], self.inks[y], x + len(cells)
        self.inks[y] = row_inks[:x] + inks + row_inks[stop:]
        if isinstance(row, str) and isinstance(cells, str):
            self.chars[y] = f"{row[:x]}{cells}{row[stop:]}"
            return
        chars = list(row)
        # Half of a double-width character cannot stay.
        if not chars[x]:
            chars[x - 1] = " "
        if stop < len(chars) and not chars[stop]:
            chars[stop] = " "
        chars[x:stop] = cells
        self.chars[y] = _packed(chars)

    def retouched(self, names: Iterable[str]) -> "Grid":
        """Returns a copy in which some of its bands are painted anew."""
        grid = Grid(self.width, self.height, self.ascii)
        grid.chars, grid.inks = self.chars.copy(), self.inks.copy()
        grid.spots, grid.bands, grid.scrolled = self.spots, self.bands, self.scrolled
        for name in names:
            x, y, width, height, paint = self.bands[name]
            rows, columns = range(y, y + height), range(x, x + width)
            grid.spots = [
                spot for spot in grid.spots if spot.y not in rows or spot.x not in columns
            ]
            pane = Pane(grid, x, y, width, height)
            pane.paste(Grid(width, height))
            paint(pane)
        return grid

    def target_at(self, x: int, y: int) -> Target:
        for spot in reversed(self.spots):
            if 0 <= x - spot.x < spot.width and 0 <= y - spot.y < spot.height:
                return spot.target
        return ""


class Pane:
    """A rectangle of a grid, with its own coordinates. Nothing is drawn outside it."""

    __slots__ = ("grid", "height", "left", "top", "width")

    def __init__(self, grid: Grid, left: int, top: int, width: int, height: int) -> None:
        self.grid, self.left, self.top, self.width, self.height = grid, left, top, width, height

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Pane":
        """Returns a rectangle within this one, which by default reaches the far edges."""
        # Spelt out, since `min` and `max` would take a tenth of a painting's time.
        x = 0 if x < 0 else x if x < self.width else self.width
        y = 0 if y < 0 else y if y < self.height else self.height
        across, down = self.width - x, self.height - y
        width = across if width is None or width > across else width if width > 0 else 0
        height = down if height is None or height > down else height if height > 0 else 0
        return Pane(self.grid, self.left + x, self.top + y, width, height)

    def middle(self, width: int, height: int) -> "Pane":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def write(self, x: int, y: int, text: str, ink: Ink = Ink.TEXT) -> int:
        """Writes one line, and gives the column after it."""
        cells = _cells(text, self.grid.ascii)
        end = x + len(cells)
        if not cells:
            return end
        if x < 0 or end > self.width or not 0 <= y < self.height:
            self.grid.clipped.append(text)
            if not (0 <= x < self.width and 0 <= y < self.height):
                return end
            room = self.width - x
            cells = cells[:room] if cells[room] else (*cells[: room - 1], " ")
        self.grid.put(self.left + x, self.top + y, cells, _INK_BYTES[ink] * len(cells))
        return end

    def paste(self, picture: Grid) -> None:
        """Covers the pane with a grid of its own size, and takes over what can be clicked there."""
        grid, left, top = self.grid, self.left, self.top
        if self.width == grid.width:
            grid.chars[top : top + self.height] = picture.chars
            grid.inks[top : top + self.height] = picture.inks
        elif self.width:
            for y, cells in enumerate(picture.chars):
                grid.put(left, top + y, cells, picture.inks[y])
        for x, y, width, height, target in picture.spots:
            grid.spots.append(Spot(left + x, top + y, width, height, target))
        grid.clipped += picture.clipped

    def band(self, name: str, paint: Callable[["Pane"], object]) -> None:
        """Paints a pane that nothing else is drawn over, and keeps `paint` for `Canvas.retouch`."""
        paint(self)
        self.grid.bands[name] = Band(self.left, self.top, self.width, self.height, paint)

    def spans(self, x: int, y: int, *spans: Span) -> int:
        if end := self._write_whole(x, y, spans):
            return end
        for text, ink in spans:
            x = self.write(x, y, text, ink)
        return x

    def line(self, x: int, y: int, *spans: Span) -> int:
        """Writes spans that may be too long, in which case they end in an ellipsis."""
        if end := self._write_whole(x, y, spans):
            return end
        for text, ink in spans:
            x = self.write(x, y, fit(text, self.width - x), ink)
        return x

    def _write_whole(self, x: int, y: int, spans: tuple[Span, ...]) -> int:
        """Writes spans in one go and returns the column after them, or 0 if they do not fit."""
        cells, inks = _joined(spans, self.grid.ascii)
        end = x + len(cells)
        if not (0 <= x < end <= self.width and 0 <= y < self.height):
            return 0
        self.grid.put(self.left + x, self.top + y, cells, inks)
        return end

    def centre(self, y: int, *spans: Span) -> int:
        return self.line(max(0, (self.width - span_width(*spans)) // 2), y, *spans)

    def right(self, y: int, *spans: Span) -> int:
        """Writes against the right edge, and gives the column where the text starts."""
        x = max(0, self.width - span_width(*spans))
        self.spans(x, y, *spans)
        return x

    def clear_row(self, y: int) -> None:
        """Blanks a row from edge to edge of the grid, so that clicks there mean nothing too."""
        grid, y = self.grid, max(0, self.top + y)
        if y < grid.height:
            grid.chars[y], grid.inks[y] = " " * grid.width, _INK_BYTES[Ink.TEXT] * grid.width
            grid.spots.append(Spot(0, y, grid.width, 1, ""))
            grid.bands = {n: b for n, b in grid.bands.items() if not b.y <= y < b.y + b.height}

    def frame(self, title: str = "", ink: Ink = Ink.FAINT, title_ink: Ink = Ink.MUTED) -> "Pane":
        """Draws a border, and gives the blank pane inside, less a column of margin on each side."""
        self.paste(_framed(self.width, self.height, self.grid.ascii, ink))
        if title:
            self.write(2, 0, f" {fit(title, self.width - 6)} ", title_ink)
        return self.part(2, 1, self.width - 4, self.height - 2)

    def on_click(self, target: Target) -> None:
        """Makes the whole pane clickable."""
        self.grid.spots.append(Spot(self.left, self.top, self.width, self.height, target))


@lru_cache(128)
def _framed(width: int, height: int, ascii: bool, ink: Ink) -> Grid:
    pane, rule = Grid(width, height, ascii).pane, "─" * (width - 2)
    pane.write(0, 0, f"╭{rule}╮", ink)
    for y in range(1, height - 1):
        pane.write(0, y, "│", ink)
        pane.write(width - 1, y, "│", ink)
    pane.write(0, height - 1, f"╰{rule}╯", ink)
    return pane.grid


@lru_cache(4096)
def _cells(text: str, ascii: bool) -> Cells:
    cells: list[str] = []
    for char in to_ascii(text) if ascii else text:
        size = get_character_cell_size(char)
        if char.isspace():
            cells += " " * max(size, 1)
        elif not (char.isprintable() or char == _NON_JOINER) or "\ufe00" <= char <= "\ufe0f":
            continue  # Terminals disagree on the width of emoji that are joined or varied.
        elif size:
            cells += (char, "")[:size]
        elif cells:
            cells[-1 if cells[-1] else -2] += char
    return _packed(cells)


@lru_cache(2048)
def _joined(spans: tuple[Span, ...], ascii: bool) -> Row:
    cells: Cells = ""
    inks = b""
    for text, ink in spans:
        more = _cells(text, ascii)
        is_plain = isinstance(cells, str) and isinstance(more, str)
        cells = f"{cells}{more}" if is_plain else (*cells, *more)
        inks += _INK_BYTES[ink] * len(more)
    return cells, inks


def _packed(cells: list[str]) -> Cells:
    text = "".join(cells)
    return text if len(text) == len(cells) and all(cells) else tuple(cells)


def text_width(text: str) -> int:
    return len(_cells(text, False))


def span_width(*spans: Span) -> int:
    return sum([len(_cells(text, False)) for text, _ in spans])


def fit(text: str, width: int) -> str:
    """Returns the text, cut with an ellipsis if it is wider than `width` cells."""
    cells = _cells(text, False)
    if len(cells) <= width:
        return text
    if width < 1:
        return ""
    return "".join(cells[: width - 1 if cells[width - 1] else width - 2]).rstrip() + "…"


@lru_cache(1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Returns lines of at most `width` cells, broken between words where that can be done."""
    lines: list[str] = []
    width = max(width, 2)
    for word in text.split():
        if lines and text_width(lines[-1]) + 1 + text_width(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += _chopped(word, width) if text_width(word) > width else [word]
    return tuple(lines)


def _chopped(word: str, width: int) -> Iterator[str]:
    """Cuts a word into lines by the grid's own cells, since rich counts joined emoji as one."""
    cells = _cells(word, False)
    while len(cells) > width:
        cut = width if cells[width] else width - 1
        yield "".join(cells[:cut])
        cells = cells[cut:]
    yield "".join(cells)
