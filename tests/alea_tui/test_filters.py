from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.filter import Monochrome

from alea_tui.kit.ascii import to_ascii
from alea_tui.kit.filters import ASCII, COLOURLESS, line_filters
from alea_tui.kit.terminal import Terminal


def test_ascii_keeps_what_it_can():
    assert to_ascii("╭─ Zoë ▸ 日…") == "+- Zoe > ??."
    assert to_ascii("Bjørn\nŁukasz: ½ Zoe\u0308") == "Bjorn\nLukasz: ? Zoe"


@given(st.text(st.characters(categories=("L", "N", "P", "So"), max_codepoint=0x9FFF)))
def test_ascii_fills_the_same_cells(text):
    assert to_ascii(text).isascii()
    assert len(to_ascii(text)) == cell_len(text)


def test_without_colour_a_background_becomes_reverse_video():
    segments = [
        Segment("a", Style.parse("bold red on default")),
        Segment("b", Style(bgcolor="red")),
    ]
    plain, cursor = (style for _, style, _ in COLOURLESS.apply(segments, None))
    assert plain.render("a") == "\x1b[1ma\x1b[0m"
    assert cursor.render("b") == "\x1b[7mb\x1b[0m"


def test_filters_follow_the_players_terminal_and_not_the_hosts():
    assert line_filters([Monochrome()], Terminal(), ascii=False) == []
    assert line_filters([], Terminal("none"), ascii=True) == [COLOURLESS, ASCII]
