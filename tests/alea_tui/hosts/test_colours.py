import pytest

from alea_tui.hosts.colours import reduce_colours

BOLD_RED_ON_BLACK = "\x1b[2;5H\x1b[1;38;2;255;0;0;48;2;0;0;0m38;5;1m\x1b[0m"


@pytest.mark.parametrize(
    ("depth", "style"),
    [
        ("true", "1;38;2;255;0;0;48;2;0;0;0"),
        ("256", "1;38;5;196;48;5;16"),
        ("16", "1;31;40"),
        ("none", "1"),
    ],
)
def test_only_colours_change(depth, style):
    assert reduce_colours(BOLD_RED_ON_BLACK, depth) == f"\x1b[2;5H\x1b[{style}m38;5;1m\x1b[0m"


def test_a_style_of_colour_alone_does_not_become_a_reset():
    assert reduce_colours("\x1b[31;48;5;20mx", "none") == "x"
