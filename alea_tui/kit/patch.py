"""The terminal codes that turn one grid into the next.

A true colour costs about three times the bytes of a cursor move. So the changed cells are sent
ink by ink, each colour stated once, and not from left to right.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import compress, count
from operator import ne, or_

from rich.color import ColorSystem
from rich.style import Style

from alea_tui.kit.grid import Grid, Row
from alea_tui.kit.terminal import Colours
from alea_tui.kit.theme import ink_styles

_SHORTEST_JUMP = 5  # Moving the cursor costs about as many bytes as this many cells.
_SYSTEMS = {"true": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}


class Pens:
    """The inks of one theme on one kind of terminal. Styles are slow to hash, and inks are not."""

    def __init__(self, styles: tuple[Style, ...], system: ColorSystem) -> None:
        self.styles, self._system = styles, system
        looks = [style if style.reverse else style.bgcolor for style in styles]
        # For each ink, the first one in which a space looks the same.
        self._grounds = bytes(map(looks.index, looks))
        self._switch = cache(self._switch_anew)
        self._codes = lru_cache(128)(self._codes_anew)  # for the viewers of one event

    def patch(self, old: Grid, new: Grid) -> str:
        """Returns the codes that turn one grid into another, or "" if they look the same."""
        rows = zip(old.rows, new.rows, count())
        return self._codes(*compress(rows, map(ne, old.rows, new.rows)))

    def _codes_anew(self, *changed: tuple[Row, Row, int]) -> str:
        pieces: list[tuple[int, str]] = []
        for was, now, y in changed:
            pieces += _changes(was, now, y, self._grounds)
        codes, pen = [], None
        for ink, piece in sorted(pieces):
            if ink != pen:
                codes.append(self._switch(pen, ink))
                pen = ink
            codes.append(piece)
        return "".join(codes) + "\x1b[0m" if codes else ""

    def _switch_anew(self, old: int | None, new: int) -> str:
        return _switch(None if old is None else self.styles[old], self.styles[new], self._system)


@cache
def pens_for(theme: str, colours: Colours) -> Pens:
    return Pens(ink_styles(theme, colours != "none"), _SYSTEMS.get(colours, ColorSystem.STANDARD))


@lru_cache(4096)
def _changes(old: Row, new: Row, y: int, grounds: bytes) -> tuple[tuple[int, str], ...]:
    """Returns what to send in each ink. A row changes alike for many, also at other tables."""
    (chars, _), codes = new, dict[int, str]()
    for ink, x, stop in _stretches(old, new, grounds):
        start = f"{codes[ink]}\x1b[{x + 1}G" if ink in codes else f"\x1b[{y + 1};{x + 1}H"
        codes[ink] = start + "".join(chars[x:stop])
    return tuple(codes.items())


def _stretches(old: Row, new: Row, grounds: bytes) -> Iterator[tuple[int, int, int]]:
    """Yields the ink, first column and end of each stretch of a row that has changed."""
    (was, was_inks), (chars, inks) = old, new

    def reaches(ink: int, first: int, last: int) -> bool:
        """Says whether these cells are few, and look right in this ink."""
        if last - first > _SHORTEST_JUMP:
            return False
        for x in range(first, last + 1):
            if inks[x] != ink and (chars[x] != " " or grounds[inks[x]] != grounds[ink]):
                return False
        return True

    differs = map(or_, map(ne, was, chars), map(ne, was_inks, inks))
    ink = start = stop = 0
    for x in compress(count(), differs):
        if was[x] == chars[x] == " " and grounds[was_inks[x]] == grounds[inks[x]]:
            continue
        if not (stop and ((x == stop and inks[x] == ink) or reaches(ink, stop, x))):
            if stop:
                yield ink, start, stop
            ink, start = inks[x], x - (not chars[x])  # A wide character is written whole.
        stop = x + 1
    if stop:
        yield ink, start, stop


def _switch(old: Style | None, new: Style, system: ColorSystem) -> str:
    """Returns the shortest code that turns one style into another."""
    if old is None or (old.color and not new.color) or (old.bgcolor and not new.bgcolor):
        codes, old = ["0"], Style()
    else:
        codes = []
    if (old.bold, old.dim) != (new.bold, new.dim):
        if old.bold or old.dim:
            codes.append("22")
        if new.bold:
            codes.append("1")
        if new.dim:
            codes.append("2")
    if old.reverse != new.reverse:
        codes.append("7" if new.reverse else "27")
    if new.color and new.color != old.color:
        codes += new.color.downgrade(system).get_ansi_codes()
    if new.bgcolor and new.bgcolor != old.bgcolor:
        codes += new.bgcolor.downgrade(system).get_ansi_codes(foreground=False)
    return f"\x1b[{';'.join(codes)}m" if codes else ""
