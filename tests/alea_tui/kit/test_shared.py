from hypothesis import given
from hypothesis import strategies as st

from alea_tui.kit.grid import Grid
from alea_tui.kit.shared import shared
from alea_tui.kit.theme import Ink

PLACES = st.tuples(st.integers(0, 9), st.integers(0, 3), st.integers(0, 9), st.integers(0, 3))
PLACES |= st.just((0, 1, 9, 2))  # whole rows
TEXTS = st.sampled_from(["", "ab", "日本語", "▀é★ and more"])


def label(pane, text, ink):
    pane.part(1, 0, 2, 1).on_click(text)
    return pane.write(0, 0, text, ink)


shared_label = shared(label)


@given(st.booleans(), st.lists(st.tuples(PLACES, TEXTS, st.sampled_from([Ink.GOLD, Ink.BAD]))))
def test_a_shared_picture_equals_a_fresh_one_on_a_blanked_pane(ascii, labels):
    pasted, fresh = Grid(9, 3, ascii), Grid(9, 3, ascii)
    for place, text, ink in labels * 2:
        pane = fresh.pane.part(*place)
        for y in range(pane.height):
            pane.write(0, y, " " * pane.width)
        assert shared_label(pasted.pane.part(*place), text, ink) == label(pane, text, ink)
        assert vars(pasted) == vars(fresh)


def test_it_is_painted_once_and_what_one_viewer_writes_over_it_reaches_no_other():
    paintings = []

    @shared
    def greeting(pane):
        paintings.append(pane.write(0, 0, "Salve"))

    mine, yours = Grid(6, 1), Grid(6, 1)
    greeting(mine.pane)
    mine.pane.write(0, 0, "secret", Ink.BAD)
    greeting(yours.pane)
    assert list(yours.spans(0)) == [("Salve ", Ink.TEXT)]
    assert len(paintings) == 1
