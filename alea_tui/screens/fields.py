"""A form's fields on the canvas: how each kind is painted, and which keys change it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from alea_tui.kit.grid import Pane, fit, text_width
from alea_tui.kit.line_editor import LineEditor
from alea_tui.kit.theme import Ink
from alea_tui.places.form import Pick, TextField

Step = Callable[[int], None]  # for a click: moves so many values on

_STEPS = {"left": -1, "right": 1, "space": 1}


def step_pick(pick: Pick[Any], by: int) -> None:
    values = list(pick.choices)
    pick.value = values[(values.index(pick.value) + by) % len(values)]


def press_pick(pick: Pick[Any], name: str, typed: str) -> bool:
    """Takes an arrow, or a label of one character. Returns whether the key meant something."""
    if name in _STEPS:
        step_pick(pick, _STEPS[name])
        return True
    for value, label in pick.choices.items():
        if label == typed:
            pick.value = value
            return True
    return False


def paint_pick(pane: Pane, pick: Pick[Any], is_focused: bool, step: Step) -> int:
    """Draws every choice, or only the chosen one if they do not fit. Returns the next column."""
    if sum(text_width(label) + 4 for label in pick.choices.values()) <= pane.width:
        return _paint_every_choice(pane, pick, is_focused, step)
    arrows = Ink.GOLD if is_focused else Ink.FAINT
    shown = f" {fit(pick.choices[pick.value], pane.width - 4)} "
    value = (shown, Ink.CHOSEN if is_focused else Ink.TEXT)
    end = pane.spans(0, 0, ("◂", arrows), value, ("▸", arrows))
    pane.part(0, 0, end + 1).on_click(partial(step, 1))
    pane.part(0, 0, 2).on_click(partial(step, -1))
    return end


def _paint_every_choice(pane: Pane, pick: Pick[Any], is_focused: bool, step: Step) -> int:
    x, chosen = 0, list(pick.choices).index(pick.value)
    for index, label in enumerate(pick.choices.values()):
        spans = ("○", Ink.FAINT), (f" {label} ", Ink.MUTED)
        if index == chosen:
            spans = ("●", Ink.GOLD), (f" {label} ", Ink.CHOSEN if is_focused else Ink.STRONG)
        end = pane.spans(x, 0, *spans)
        pane.part(x, 0, end - x).on_click(partial(step, index - chosen))
        x = end + 1
    return x - 1


def paint_text_field(pane: Pane, field: TextField, editor: LineEditor | None) -> int:
    """Only the focused field has an editor. Returns the column after the field."""
    inside = pane.part(2, 0, pane.width - 4)
    end = editor.paint(inside) if editor else inside.line(0, 0, (field.text, Ink.TEXT))
    if not field.text:
        end = inside.line(end, 0, (field.empty, Ink.MUTED))
    brackets = Ink.GOLD if editor else Ink.FAINT
    pane.write(0, 0, "[", brackets)
    return pane.write(min(max(end, 4) + 3, pane.width - 1), 0, "]", brackets)
