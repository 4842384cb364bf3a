"""Dice and big figures, in half-block pixels or, for ASCII, in strokes."""

from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from alea_tui.kit.grid import Pane, Span
from alea_tui.kit.shared import recurring, shared
from alea_tui.kit.theme import Ink


class DieSize(NamedTuple):
    width: int
    height: int


SMALL, MEDIUM, BIG, HUGE = DieSize(5, 3), DieSize(7, 4), DieSize(9, 5), DieSize(13, 7)

_RIMS = {
    Ink.DIE: Ink.DIE_RIM,
    Ink.GOLD_DIE: Ink.GOLD_RIM,
    Ink.BUST_DIE: Ink.BUST_RIM,
    Ink.OLD_DIE: Ink.OLD_RIM,
}

_HALF_BLOCKS = {"..": " ", ".#": "▄", "#.": "▀", "##": "█"}  # by the upper and the lower pixel

# Each glyph is its rows, with spaces between. A lower-case i is the I of II, III, IV and VI.
_PIXELS = {
    "I": "### .#. .#. .#. ###",
    "i": "# # # # #",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "A": ".###. #...# ##### #...# #...#",
    "E": "##### #.... ####. #.... #####",
    "L": "#.... #.... #.... #.... #####",
    "C": ".#### #.... #.... #.... .####",
    "F": "##### #.... ####. #.... #....",
    "N": "#...# ##..# #.#.# #..## #...#",
    "S": ".### #... .##. ...# ###.",
    "B": "##. #.# ##. #.# ##.",
    "U": "#.# #.# #.# #.# ###",
    "T": "### .#. .#. .#. .#.",
    "D": "###. #..# #..# #..# ###.",
    "G": ".#### #.... #..## #...# .###.",
    "H": "#..# #..# #### #..# #..#",
    "J": "...# ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "M": "#...# ##.## #.#.# #...# #...#",
    "P": "###. #..# ###. #... #...",
    "Q": ".###. #...# #.#.# #..#. .##.#",
    "R": "###. #..# ###. #.#. #..#",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "##### ...#. ..#.. .#... #####",
    "?": ".###. #...# ..##. ..... ..#..",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "+": "... .#. ### .#. ...",
    "-": "... ... ### ... ...",
}
_HUGE_PIXELS = {
    "I": "##### .###. .###. .###. .###. .###. #####",
    "i": "## ## ## ## ## ## ##",
    "V": "##...## ##...## ##...## .##.##. .##.##. ..###.. ...#...",
    "X": "###...### .##...##. ..##.##.. ...###... ..##.##.. .##...##. ###...###",
    "C": "..####. .##..## ##..... ##..... ##..... .##..## ..####.",
    "F": "####### ##..... ##..... #####.. ##..... ##..... ##.....",
    "N": "##...## ###..## ####.## ##.#### ##..### ##...## ##...##",
    "S": ".#####. ##...## ##..... .#####. .....## ##...## .#####.",
    "?": ".#####. ##...## ....##. ..###.. ..###.. ....... ..###..",
}
_STROKES = {
    "I": "=== .I. ===",
    "i": "I I I",
    "V": r"\.../ .\./. ..V..",
    "X": r"\./ .X. /.\ ",
}


def draw_die(pane: Pane, x: int, y: int, face: str, size: DieSize, ink: Ink = Ink.DIE) -> None:
    """Draws a die that shows a numeral or, with no face, the empty place for one."""
    rows = _die(face, size, ink, pane.grid.ascii)
    _draw_rows(pane.part(x, y, size.width, len(rows)), rows)


@shared
def _draw_rows(pane: Pane, rows: tuple[tuple[Span, ...], ...]) -> None:
    for y, spans in enumerate(rows):
        pane.spans(0, y, *spans)


@recurring
def draw_dice(pane: Pane, dice: tuple[tuple[int, str, Ink], ...], size: DieSize) -> None:
    """Draws a row of dice, each given by its column, its face and its ink."""
    for x, face, ink in dice:
        draw_die(pane, x, 0, face, size, ink)


def draw_word(pane: Pane, word: str, size: DieSize, gap: int = 1, gilded: int = 0) -> None:
    """Draws a die for each letter, centred along the top of a pane. The first `gilded` are gold."""
    step = size.width + gap
    left = (pane.width - step * len(word) + gap) // 2
    for index, letter in enumerate(word):
        ink = Ink.GOLD_DIE if index < gilded else Ink.DIE
        draw_die(pane, left + index * step, 0, letter, size, ink)


def draw_figure(pane: Pane, figure: str, ink: Ink, caption: str = "") -> None:
    """Draws a number or a short word, as large as fits in the middle of a pane, over a caption."""
    rows = _figure(figure, 2)
    if len(rows) >= pane.height or len(rows[0]) > pane.width:
        rows = _figure(figure, 1)
    if pane.grid.ascii or len(rows[0]) > pane.width:
        rows = (figure,)
    caption_rows = 1 if caption else 0
    pane = pane.middle(pane.width, len(rows) + caption_rows)
    for y, text in enumerate(rows):
        pane.centre(y, (text, ink))
    pane.centre(len(rows), (caption, Ink.MUTED))


def _lettering(word: str, font: dict[str, str]) -> list[str]:
    """Returns a word's rows of pixels. In a word of several letters, an I is a narrow one."""
    letters = word.replace("I", "i") if len(word) > 1 else word
    glyphs = (font[char].split() for char in letters)
    return [".".join(row) for row in zip(*glyphs, strict=True)]


@lru_cache(256)
def _figure(figure: str, scale: int) -> tuple[str, ...]:
    """Returns a figure as rows of half blocks, with each pixel `scale` times its size."""
    glyphs = _lettering(figure, _PIXELS)
    rows = ["".join(pixel * scale for pixel in row) for row in glyphs for _ in range(scale)]
    blank = "." * len(rows[0])
    rows = [blank, *rows]  # half a row down, as the dice are
    if len(rows) % 2:
        rows.append(blank)
    return tuple(
        "".join(_HALF_BLOCKS[top + low] for top, low in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )


@cache
def _die(face: str, size: DieSize, ink: Ink, ascii: bool) -> tuple[tuple[Span, ...], ...]:
    """Returns the rows of a die that shows a face, or of an empty place for one."""
    rim = _RIMS[ink]
    if not face:
        return _outline([], size, "    " if ascii else "╭╮╰╯", "." if ascii else "╌", Ink.FAINT)
    if ascii:
        has_strokes = size.height >= BIG.height and set(face) <= set(_STROKES)
        rows = _lettering(face, _STROKES) if has_strokes else [face]
        return _outline([row.replace(".", " ") for row in rows], size, "..''", "-", rim)
    if size == SMALL or (size == MEDIUM and face in ("IV", "VI")):
        edge = size.width
        return ((("▄" * edge, rim),), ((f"{face:^{edge}}", ink),), (("▀" * edge, rim),))
    return _engraved(_lettering(face, _HUGE_PIXELS if size == HUGE else _PIXELS), size, ink)


def _outline(
    rows: list[str], size: DieSize, corners: str, rule: str, ink: Ink
) -> tuple[tuple[Span, ...], ...]:
    """Returns rows of text centred in a box, whose top and bottom are made of `rule`."""
    inner, spare = size.width - 2, size.height - 2 - len(rows)
    side = {"-": "|", ".": ":", "╌": "╎"}[rule]
    rows = [""] * (spare // 2) + rows + [""] * (spare - spare // 2)
    lines = [
        corners[0] + rule * inner + corners[1],
        *(side + row.center(inner) + side for row in rows),
        corners[2] + rule * inner + corners[3],
    ]
    return tuple(((line, ink),) for line in lines)


def _engraved(glyph: list[str], size: DieSize, ink: Ink) -> tuple[tuple[Span, ...], ...]:
    """Returns the rows of a die with a glyph engraved on it, in half blocks.

    Pixels are "#" for the engraving, "." for the die and " " for what is around it.
    """
    side = size.width
    margin = ["." * side] * ((side - len(glyph)) // 2)
    pixels = [*margin, *(row.center(side, ".") for row in glyph), *margin]
    if size != MEDIUM:
        pixels[0] = pixels[-1] = "." * (side - 2)
    pixels = [row.center(side) for row in ("", *pixels)]
    cells: dict[str, Span] = {
        "..": (" ", ink),
        "##": ("█", ink),
        "#.": ("▀", ink),
        ".#": ("▄", ink),
        " .": ("▄", _RIMS[ink]),
        ". ": ("▀", _RIMS[ink]),
        "  ": (" ", Ink.TEXT),
    }
    rows = (
        [cells[top + low] for top, low in zip(*pair, strict=True)]
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    )
    return tuple(
        tuple(
            ("".join(char for char, _ in run), run_ink)
            for run_ink, run in groupby(row, key=lambda cell: cell[1])
        )
        for row in rows
    )
