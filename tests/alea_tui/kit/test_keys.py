from alea_tui.kit.grid import Grid
from alea_tui.kit.keys import Key, KeyMap

KEYS = KeyMap(
    keys=[
        Key("u", "Undo", print, when=False),
        Key("l up", "Log", print),
    ],
    choices=[Key("r space", "Roll", print), Key("1", None, print)],
    pinned=[Key("q escape", "Leave", print)],
)


def test_a_key_is_found_by_any_of_its_names_and_only_while_it_works():
    assert KEYS.find("space").label == "Roll" and KEYS.find("1")
    assert KEYS.find("u") is None and KEYS.find("esc") is None and KEYS.find("") is None


def test_the_bar_shows_the_keys_that_work_and_a_click_names_one():
    grid = Grid(20, 3, ascii=True)
    assert KEYS.paint(grid.pane) == 2
    assert grid.text.splitlines() == ["", "[r] Roll", "l Log        q Leave"]
    assert [grid.target_at(*at) for at in ((5, 1), (0, 2), (9, 2), (19, 2))] == ["r", "l", "", "q"]
