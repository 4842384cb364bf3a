"""The terminal codes that turn one grid into the next.

A true colour costs about three times the bytes of a cursor move. So the changed cells are sent
ink by ink, each colour stated once, and not from left to right.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual.geometry import Offset

from alea_tui.kit.grid import Grid, Row

_SHORTEST_JUMP = 5  # Moving the cursor costs about as many bytes as this many cells.


class Patch:
    """False if the two grids look the same."""

    def __init__(self, old: Grid, new: Grid, styles: tuple[Style, ...], at: Offset) -> None:
        self._styles = styles
        self._pieces: defaultdict[int, list[tuple[int, int, str]]] = defaultdict(list)
        grounds = _grounds(styles)
        for y, (was, now) in enumerate(zip(old.rows, new.rows, strict=True)):
            if was != now:
                for ink, x, text in _changes(was, now, grounds):
                    self._pieces[ink].append((at.y + y, at.x + x, text))

    def __bool__(self) -> bool:
        return bool(self._pieces)

    def render_segments(self, console: Console) -> str:
        system = COLOR_SYSTEMS[console.color_system or "truecolor"]
        codes, pen, row = [], None, None
        for ink, pieces in sorted(self._pieces.items()):
            codes.append(_switch(pen, self._styles[ink], system))
            pen = self._styles[ink]
            for y, x, text in pieces:
                codes += f"\x1b[{x + 1}G" if y == row else f"\x1b[{y + 1};{x + 1}H", text
                row = y
        return "".join(codes) + "\x1b[0m"


@cache
def _grounds(styles: tuple[Style, ...]) -> tuple[int, ...]:
    """For each ink, the first one in which a space looks the same."""
    looks = [style if style.reverse else style.bgcolor for style in styles]
    return tuple(map(looks.index, looks))


@lru_cache(1024)
def _changes(old: Row, new: Row, grounds: tuple[int, ...]) -> list[tuple[int, int, str]]:
    """Each piece's ink, column and text. Most rows change alike for all who see one event."""
    chars, _ = new
    return [(ink, x, "".join(chars[x:stop])) for ink, x, stop in _stretches(old, new, grounds)]


def _stretches(old: Row, new: Row, grounds: tuple[int, ...]) -> Iterator[tuple[int, int, int]]:
    """The ink, first column and end of each stretch of a row that must be written again."""
    (was, was_inks), (chars, inks) = old, new

    def takes(ink: int, x: int) -> bool:
        return inks[x] == ink or (chars[x] == " " and grounds[inks[x]] == grounds[ink])

    differing = [x for x in range(len(chars)) if was[x] != chars[x] or was_inks[x] != inks[x]]
    ink = start = stop = 0
    for x in differing:
        if was[x] == chars[x] and takes(was_inks[x], x):
            continue
        joins = stop and x - stop <= _SHORTEST_JUMP and (inks[x] == ink or takes(ink, x))
        if not (joins and (x == stop or all(takes(ink, gap) for gap in range(stop, x)))):
            if stop:
                yield ink, start, stop
            ink, start = inks[x], x - (not chars[x])  # A wide character is written whole.
        stop = x + 1
    if stop:
        yield ink, start, stop


@lru_cache(4096)
def _switch(old: Style | None, new: Style, system: ColorSystem) -> str:
    """The shortest code that turns one style into another."""
    if old is None or (old.color and not new.color) or (old.bgcolor and not new.bgcolor):
        codes, old = ["0"], Style()
    else:
        codes = []
    if (old.bold, old.dim) != (new.bold, new.dim):
        codes += ["22"] * bool(old.bold or old.dim) + ["1"] * bool(new.bold) + ["2"] * bool(new.dim)
    if old.reverse != new.reverse:
        codes.append("7" if new.reverse else "27")
    if new.color and new.color != old.color:
        codes += new.color.downgrade(system).get_ansi_codes()
    if new.bgcolor and new.bgcolor != old.bgcolor:
        codes += new.bgcolor.downgrade(system).get_ansi_codes(foreground=False)
    return f"\x1b[{';'.join(codes)}m" if codes else ""
