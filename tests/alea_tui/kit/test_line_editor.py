from hypothesis import given
from hypothesis import strategies as st

from alea_tui.kit.grid import Grid
from alea_tui.kit.line_editor import LineEditor


@given(st.lists(st.sampled_from([*"aé漢", "left", "right", "home", "end", "backspace", "delete"])))
def test_a_line_of_text_edits_like_two_stacks(keys):
    editor, before, after = LineEditor(12), [], []
    for key in keys:
        editor.press(key, key if len(key) == 1 else "")
        match key:
            case "left" | "home":
                for _ in before[: 1 if key == "left" else None]:
                    after.append(before.pop())
            case "right" | "end":
                for _ in after[: 1 if key == "right" else None]:
                    before.append(after.pop())
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[:-1]
            case _ if len(before + after) < 12:
                before.append(key)
    assert editor.text == "".join(before + after[::-1])
    grid = Grid(10, 1)
    editor.paint(grid.pane)
    assert grid.clipped == []


def test_a_paste_is_one_line_that_keeps_its_joiners():
    editor = LineEditor(20)
    editor.press("paste", " 👩\u200d🔬\nمی\u200cرود\x1b")
    assert editor.text == "👩\u200d🔬 می\u200cرود"
