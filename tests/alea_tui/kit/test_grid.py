from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from alea_tui.kit.grid import Grid, fit, text_width, wrap

TEXTS = st.text("ab 日é\u0301\x1b\t😀\u200d\ufe0f", max_size=14)


def test_a_pane_draws_nothing_outside_itself_and_says_what_it_cut():
    grid = Grid(8, 2)
    pane = grid.pane.part(2, 0, 3, 1)
    pane.write(0, 0, "abcdef")
    pane.write(0, 1, "below")
    assert grid.text == "  abc\n"
    assert grid.clipped == ["abcdef", "below"]


def test_text_cannot_steer_the_terminal():
    grid = Grid(20, 1)
    grid.pane.write(0, 0, "\x1b[2J[b]x\x07\u202e")
    assert grid.text == "[2J[b]x"


@given(st.lists(st.tuples(st.integers(-2, 11), TEXTS)))
def test_a_row_keeps_its_width_whatever_is_written_over_it(writes):
    grid = Grid(10, 1)
    for x, text in writes:
        grid.pane.write(x, 0, text)
    assert cell_len("".join(grid.chars[0])) == len(grid.chars[0]) == 10


def test_a_wide_character_and_a_combining_one_do_not_pass_for_two_plain_cells():
    grid = Grid(4, 1)
    grid.pane.write(0, 0, "日e\u0301x")
    grid.pane.write(2, 0, "o")
    assert grid.text == "日ox"


@given(TEXTS, st.integers(2, 12))
def test_fit_and_wrap_keep_to_their_width(text, width):
    assert text_width(fit(text, width)) <= width
    assert all(text_width(line) <= width for line in wrap(text, width))


def test_a_frame_is_blank_inside_whatever_was_written_in_another_like_it():
    first, second = Grid(9, 3), Grid(9, 3)
    first.pane.frame("Hi").write(0, 0, "mine")
    second.pane.write(1, 1, "stale")
    second.pane.frame("Hi")
    assert first.text == "╭─ Hi ──╮\n│ mine  │\n╰───────╯"
    assert second.text == "╭─ Hi ──╮\n│       │\n╰───────╯"


def test_fit_and_wrap():
    assert fit("日本語の名前", 6) == "日本…"
    assert wrap("veni vidi  victoriously", 9) == ("veni vidi", "victoriou", "sly")
    assert wrap("👩\u200d🔬👩\u200d🔬", 5) == ("👩🔬", "👩🔬")
    assert wrap("می\u200cخواهم", 4) == ("می\u200cخو", "اهم")


def test_the_last_thing_drawn_gets_the_click():
    grid = Grid(10, 3)
    grid.pane.on_click("board")
    grid.pane.part(2, 1, 3, 1).on_click("key")
    grid.pane.clear_row(2)
    assert [grid.target_at(*at) for at in ((4, 1), (5, 1), (0, 2))] == ["key", "board", ""]


def test_a_band_is_painted_again_alone_until_a_row_of_it_is_cleared():
    grid, words = Grid(8, 3), ["long", "no"]
    grid.pane.write(0, 0, "stays")
    grid.pane.part(1, 1).band("word", lambda pane: pane.write(0, 1, words.pop(0)))
    assert grid.retouched(["word"]).text == "stays\n\n no"
    assert grid.text == "stays\n\n long"
    grid.pane.clear_row(0)
    assert "word" in grid.bands
    grid.pane.clear_row(2)
    assert not grid.bands
