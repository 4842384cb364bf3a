"""Draws phones.png for the README: the real pages in Chromium, on the tests' made-up events."""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from alea.protocol import Games, Lobby
from tests.alea_tui.browser.staging import stage_in_tab
from tests.alea_tui.places.scenes import WELCOME, at_table
from tests.alea_tui.screens.lobby.scenes import PEOPLE, TABLES
from tests.server.gateway.web.harness import PHONE, browser_tab, web_serving

SCENES = (
    ("dark", (WELCOME, Lobby(PEOPLE, TABLES, 8, 2), Games(False, 0, (), False))),
    (
        "light",
        (
            WELCOME,
            *at_table("centurion", "roll X roll X stop:20 roll V stop:5 roll X roll I roll V"),
        ),
    ),
    ("dark", (WELCOME, *at_table("lotto", "roll X roll X stop:20 roll V stop:5 roll X roll V"))),
)
BEZEL, GAP, CORNER = 10, 24, 26
SECONDS_TO_SETTLE = 1  # for the dice


async def photograph() -> list[Image.Image]:
    pictures = []
    async with web_serving() as server, browser_tab(PHONE) as tab:
        for theme, events in SCENES:
            await tab.page.emulate_media(color_scheme=theme)
            await stage_in_tab(server, tab, *events)
            await asyncio.sleep(SECONDS_TO_SETTLE)
            pictures.append(Image.open(BytesIO(await tab.page.screenshot())))
    return pictures


def as_phones(pictures: list[Image.Image]) -> Image.Image:
    width, height = (side + 2 * BEZEL for side in pictures[0].size)
    sheet = Image.new("RGBA", (len(pictures) * (width + GAP) - GAP, height))
    glass = Image.new("L", pictures[0].size)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, *glass.size), CORNER - BEZEL, fill=255)
    for number, picture in enumerate(pictures):
        left = number * (width + GAP)
        case = (left, 0, left + width - 1, height - 1)
        ImageDraw.Draw(sheet).rounded_rectangle(case, CORNER, fill="#0b0a0a", outline="#5c554d")
        sheet.paste(picture, (left + BEZEL, BEZEL), glass)
    return sheet


if __name__ == "__main__":
    as_phones(asyncio.run(photograph())).save(Path(__file__).with_name("phones.png"), optimize=True)
