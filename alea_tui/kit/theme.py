"""The inks, and how each looks in the Roman palettes or in a terminal's own colours."""

from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from rich.style import Style

from alea_tui.kit.terminal import Terminal


class Ink(IntEnum):
    """What a cell is for. The theme decides how that looks."""

    TEXT = 0
    STRONG = auto()
    MUTED = auto()
    FAINT = auto()  # frames and empty places
    GOLD = auto()  # keys, and whatever wants the eye
    GOOD = auto()
    BAD = auto()
    BANNER = auto()
    CHOSEN = auto()  # a cursor, or the square in question
    MARKED = auto()
    TILE = auto()  # a place on a sheet or a card
    # Quiet colours, for a chart.
    GAIN = auto()
    LOSS = auto()
    QUIZ = auto()
    # A die is engraved in the first ink; the second draws its rim against the background.
    DIE = auto()
    DIE_RIM = auto()
    GOLD_DIE = auto()
    GOLD_RIM = auto()
    BUST_DIE = auto()
    BUST_RIM = auto()
    OLD_DIE = auto()
    OLD_RIM = auto()
    SEAT_1 = auto()
    SEAT_2 = auto()
    SEAT_3 = auto()
    SEAT_4 = auto()
    SEAT_5 = auto()
    SEAT_6 = auto()


SEAT_INKS = tuple(ink for ink in Ink if ink >= Ink.SEAT_1)


class Palette(NamedTuple):
    background: str
    panel: str
    text: str
    muted: str
    faint: str
    gold: str
    good: str
    bad: str
    porphyry: str
    ivory: str
    gilt: str
    stone: str
    seats: tuple[str, ...]


DARK = Palette(
    background="#191716",
    panel="#332f2c",
    text="#e9dfcc",
    muted="#a59c8d",
    faint="#5c554d",
    gold="#e8b64c",
    good="#9cc774",
    bad="#f0705e",
    porphyry="#8c1f28",
    ivory="#f5edd3",  # with less green, 256 colours would make it pink
    gilt="#f2c55c",
    stone="#8a8378",
    seats=("#e8b64c", "#6fb7d9", "#d98bc0", "#9cc774", "#f09460", "#a9a0f0"),
)
LIGHT = Palette(
    background="#faf6ec",  # with less blue, 256 colours would make it yellow
    panel="#e2d7bf",
    text="#2e2620",
    muted="#6e6458",
    faint="#b8ad99",
    gold="#945a00",
    good="#2a751e",
    bad="#b5271c",
    porphyry="#8c1f28",
    ivory="#e4d2a6",
    gilt="#eab640",
    stone="#d2ccc0",
    seats=("#945a00", "#17648c", "#9c2f7a", "#2a751e", "#b54a10", "#5646b5"),
)


def theme_name(choice: str, terminal: Terminal) -> str:
    """Returns the theme for a setting. With few colours only the terminal's own look right."""
    return f"alea-{choice}" if terminal.colours in ("true", "256") else "alea-terminal"


@cache
def ink_styles(theme: str, coloured: bool = True) -> tuple[Style, ...]:
    """Returns the style of each ink, in order."""
    palette = {"alea-dark": DARK, "alea-light": LIGHT}.get(theme)
    if not coloured:
        return tuple(Style.parse(_COLOURLESS.get(ink, "none")) for ink in Ink)
    if palette is None:
        return tuple(Style.parse(_TERMINAL_INKS.get(ink, "none")) for ink in Ink)
    ground, inks = Style(color=palette.text, bgcolor=palette.background), _roman_inks(palette)
    return tuple(ground + Style.parse(inks[ink]) for ink in Ink)


def _roman_inks(palette: Palette) -> dict[Ink, str]:
    return {
        Ink.TEXT: palette.text,
        Ink.STRONG: "bold",
        Ink.MUTED: palette.muted,
        Ink.FAINT: palette.faint,
        Ink.GOLD: f"bold {palette.gold}",
        Ink.GOOD: f"bold {palette.good}",
        Ink.BAD: f"bold {palette.bad}",
        Ink.BANNER: f"bold {DARK.ivory} on {palette.porphyry}",
        Ink.CHOSEN: f"bold {DARK.background} on {palette.gilt}",
        Ink.MARKED: f"{DARK.ivory} on {palette.porphyry}",
        Ink.TILE: f"on {palette.panel}",
        Ink.GAIN: palette.good,
        Ink.LOSS: palette.bad,
        Ink.QUIZ: palette.seats[1],
        Ink.DIE: f"bold {palette.porphyry} on {palette.ivory}",
        Ink.DIE_RIM: palette.ivory,
        Ink.GOLD_DIE: f"bold {palette.porphyry} on {palette.gilt}",
        Ink.GOLD_RIM: palette.gilt,
        Ink.BUST_DIE: f"bold {DARK.ivory} on {LIGHT.bad}",
        Ink.BUST_RIM: LIGHT.bad,
        Ink.OLD_DIE: f"{DARK.background} on {palette.stone}",
        Ink.OLD_RIM: palette.stone,
    } | dict(zip(SEAT_INKS, palette.seats, strict=True))


_COLOURLESS = {
    Ink.STRONG: "bold",
    Ink.FAINT: "dim",
    Ink.GOLD: "bold",
    Ink.GOOD: "bold",
    Ink.BAD: "bold",
    Ink.BANNER: "bold reverse",
    Ink.CHOSEN: "bold reverse",
    Ink.MARKED: "reverse",
    Ink.DIE: "reverse",
    Ink.GOLD_DIE: "reverse",
    Ink.BUST_DIE: "reverse",
    Ink.OLD_DIE: "reverse",
}
_TERMINAL_INKS = (
    _COLOURLESS
    | {
        Ink.GOLD: "bold yellow",
        Ink.GOOD: "bold green",
        Ink.BAD: "bold red",
        Ink.BANNER: "bold bright_white on red",
        Ink.CHOSEN: "black on bright_yellow",
        Ink.MARKED: "bright_white on red",
        Ink.GAIN: "green",
        Ink.LOSS: "red",
        Ink.QUIZ: "cyan",
        Ink.GOLD_DIE: "reverse yellow",
        Ink.GOLD_RIM: "yellow",
        Ink.BUST_DIE: "reverse red",
        Ink.BUST_RIM: "red",
        Ink.OLD_DIE: "white on bright_black",
        Ink.OLD_RIM: "bright_black",
    }
    | dict(zip(SEAT_INKS, ("yellow", "cyan", "magenta", "green", "red", "blue"), strict=True))
)
