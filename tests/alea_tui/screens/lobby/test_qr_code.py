"""The QR code, as a scanner reads it."""

import numpy as np
import pytest
import zxingcpp
from msgspec.structs import replace

from alea import protocol as p
from alea_tui.kit.terminal import Terminal
from tests.alea_tui.monkey import press
from tests.alea_tui.pages import SMALL, USUAL, Script, sees, showing
from tests.alea_tui.screens.lobby.scenes import WAITING, WELCOME

LINK = "http://192.168.100.200:8080"


def waiting(link, **how):
    return showing(Script(replace(WELCOME, link=link), p.Seated(WAITING, (0,), ())), **how)


@pytest.mark.parametrize("size", [SMALL, USUAL, (200, 70)])
async def test_it_scans(size):
    async with waiting(LINK, size=size) as app:
        await sees(app, f"{LINK}/join/K7QM2X")
        press(app, "k")
        await sees(app, "█▀▀▀▀▀█" if size[0] < 200 else "█" * 14)
        grid = app.page.canvas.grid
        dark = [[char in half for char in row] for row in grid.chars for half in ("▀█", "▄█")]
        picture = np.kron(~np.array(dark), np.full((4, 4), 255)).astype(np.uint8)
        assert zxingcpp.read_barcode(picture).text == f"{LINK}/join/K7QM2X" and not grid.clipped


@pytest.mark.parametrize(
    ("how", "cause"),
    [({"size": SMALL}, "a larger window"), ({"terminal": Terminal(ascii=True)}, "more than ASCII")],
)
async def test_it_says_when_it_cannot_be_drawn(how, cause):
    async with waiting(f"https://{'long.' * 10}example", **how) as app:
        await sees(app, "QR code")
        press(app, "k")
        await sees(app, f"A QR code needs {cause}")
