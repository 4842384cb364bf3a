"""A link as a QR code, as large as the window allows."""

from collections.abc import Sequence
from functools import lru_cache

from alea_tui.kit.grid import Pane
from alea_tui.kit.layout import centred
from alea_tui.kit.theme import Ink
from alea_tui.places.waiting import QrCodePlace
from alea_tui.screens.page import PlacePage

_HALVES = " ▄▀█"  # by which of a cell's two squares are dark
_BORDERS = (4, 3, 2)  # The standard asks for four squares, and phones read with two.


class QrCodePage(PlacePage[QrCodePlace]):
    def paint_window(self, window: Pane) -> None:
        """It has no heading, since the code needs all but one row of the smallest window."""
        room = window.part(0, 0, height=window.height - self.key_map().paint(window.part(1, 0)))
        room.on_click("q")
        rows = qr_rows(self.place.link, room)
        if room.grid.ascii or not rows:
            needs = "more than ASCII" if room.grid.ascii else "a larger window"
            centred(room, f"A QR code needs {needs}. The link is {self.place.link}")
            return
        block = room.middle(room.width, len(rows) + 2)
        for y, row in enumerate(rows):
            block.centre(y, (row, Ink.DIE))
        if block.height > len(rows):
            block.centre(block.height - 1, (self.place.link, Ink.STRONG))


def qr_rows(link: str, room: Pane) -> list[str]:
    """Returns the code as rows of text, or no rows if there is no room for it."""
    return _rows(link, min(room.width, 2 * room.height))


@lru_cache(16)
def _rows(link: str, side: int) -> list[str]:
    import segno

    code = segno.make_qr(link)
    for border in _BORDERS:
        if scale := side // int(code.symbol_size(border=border)[0]):
            return _in_half_blocks([tuple(row) for row in code.matrix_iter(scale, border)])
    return []


def _in_half_blocks(squares: list[Sequence[int]]) -> list[str]:
    lower = [*squares[1::2], [0] * len(squares)]
    return [
        "".join(_HALVES[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
        for pair in zip(squares[::2], lower, strict=False)
    ]
