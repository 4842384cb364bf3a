import pytest
from rich.color import ColorSystem

from alea_tui.kit.terminal import Terminal
from alea_tui.kit.theme import Ink, ink_styles, theme_name


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [part / 255 for part in colour.get_truecolor()]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])
@pytest.mark.parametrize("theme", ["alea-dark", "alea-light"])
def test_every_ink_for_words_is_easy_to_read(theme, system):
    for ink, style in zip(Ink, ink_styles(theme), strict=True):
        if ink != Ink.FAINT and not ink.name.endswith("RIM"):
            dark, light = sorted(
                luminance(c.downgrade(system)) for c in (style.color, style.bgcolor)
            )
            assert (light + 0.05) / (dark + 0.05) >= (3 if style.bold else 4), ink.name


def test_few_colours_mean_the_terminals_own():
    assert theme_name("light", Terminal("256")) == "alea-light"
    assert theme_name("light", Terminal("16")) == "alea-terminal"
