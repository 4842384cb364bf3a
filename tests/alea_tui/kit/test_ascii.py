from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from alea_tui.kit.ascii import to_ascii


def test_ascii_keeps_what_it_can():
    assert to_ascii("╭─ Zoë ▸ 日…") == "+- Zoe > ??."
    assert to_ascii("Bjørn\nŁukasz: ½ Zoe\u0308") == "Bjorn\nLukasz: ? Zoe"


@given(st.text(st.characters(categories=("L", "N", "P", "So"), max_codepoint=0x9FFF)))
def test_ascii_fills_the_same_cells(text):
    assert to_ascii(text).isascii()
    assert len(to_ascii(text)) == cell_len(text)
