"""The key map. A key is declared once; the key bar and clicks follow from that."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from alea_tui.kit.grid import Pane, Span, fit, span_width
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import Ink

_CAPTIONS = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_FAR = 1_000_000


class Key(NamedTuple):
    names: str  # between spaces: characters, or Textual's names. The first is the one on show.
    label: str | None  # None keeps it off the key bar
    run: Callable[[], object]
    when: bool = True  # Otherwise it does nothing, and is not shown.

    @property
    def name(self) -> str:
        return self.names.partition(" ")[0]


class Button(NamedTuple):
    """A key on show, as plain data."""

    name: str
    label: str
    is_choice: bool


class KeyMap(NamedTuple):
    """What a page takes just now. Of two keys with one name, the earlier counts."""

    keys: Sequence[Key] = ()
    choices: Sequence[Key] = ()  # lit, above the others: what the player has to decide
    caption: str = ""  # a few words on the choices
    pinned: Sequence[Key] = ()  # with any, the foot is one row, and `keys` get what is left of it

    def find(self, name: str) -> Key | None:
        every = (*self.choices, *self.pinned, *self.keys)
        return next((key for key in every if key.when and name in key.names.split()), None)

    def shows_all(self, width: int) -> bool:
        """Says whether a foot of that width has room for every one of `keys` beside the pinned."""
        keys, pinned = _buttons(self.keys), _buttons(self.pinned)
        return len(_lay_out("", (), keys, pinned, width, False)[-1]) == len(keys) + len(pinned)

    def paint(self, pane: Pane) -> int:
        """Draws the key bar against the bottom of a pane, and gives the rows that it took."""
        shown = _buttons(self.choices, True), _buttons(self.keys), _buttons(self.pinned)
        height = len(_lay_out(self.caption, *shown, pane.width, pane.grid.ascii))
        for y in range(pane.height - height, pane.height):
            pane.clear_row(y)
        _paint_bar(pane.part(0, pane.height - height), self.caption, *shown)
        return height


def moving_keys(move: Callable[[int], object], page: int, letters: bool = True) -> list[Key]:
    """Returns the keys of anything that scrolls, `page` rows at a time."""
    steps = {
        "up wheelup k" if letters else "up wheelup": -1,
        "down wheeldown j" if letters else "down wheeldown": 1,
        "pageup": -page,
        "pagedown": page,
        "home": -_FAR,
        "end": _FAR,
    }
    return [Key(names, None, partial(move, rows)) for names, rows in steps.items()]


def key_caption(name: str) -> str:
    """Returns a key's name as a keyboard has it."""
    return _CAPTIONS.get(name) or (name.capitalize() if name[1:] else name)


def key_cap(name: str, ascii: bool) -> Span:
    """Returns the lit cap of a key that is set before the player."""
    return f"[{key_caption(name)}]" if ascii else f" {key_caption(name)} ", Ink.CHOSEN


class _Item(NamedTuple):
    name: str
    spans: tuple[Span, ...]
    width: int


_Buttons = tuple[Button, ...]
_Row = list[tuple[int, _Item]]  # each item after its column


def _item(name: str, *spans: Span) -> _Item:
    return _Item(name, spans, span_width(*spans))


def _buttons(keys: Sequence[Key], is_choice: bool = False) -> _Buttons:
    shown = [key for key in keys if key.when and key.label is not None]
    return tuple([_button(key.names, key.label, is_choice) for key in shown])


@lru_cache(1024)
def _button(names: str, label: str, is_choice: bool) -> Button:
    """Returns a key's button, which is quicker to find again than to make at each painting."""
    return Button(names.partition(" ")[0], label, is_choice)


@recurring
def _paint_bar(
    pane: Pane, caption: str, choices: _Buttons, keys: _Buttons, pinned: _Buttons
) -> None:
    rows = _lay_out(caption, choices, keys, pinned, pane.width, pane.grid.ascii)
    for y, row in enumerate(rows, pane.height - len(rows)):
        for x, item in row:
            pane.spans(x, y, *item.spans)
            pane.part(x, y, item.width, 1).on_click(item.name)


@lru_cache(1024)
def _lay_out(
    caption: str, choices: _Buttons, keys: _Buttons, pinned: _Buttons, width: int, ascii: bool
) -> list[_Row]:
    items = [*map(_plain, keys)]
    if pinned:
        foot = [_pin(items, [*map(_plain, pinned)], width, gap=3 if width > 60 else 2)]
    else:
        foot = _flow(items, width, gap=2)
    if not (pinned or choices or caption):
        return foot
    lit = [_lit(button, width, ascii) for button in choices]
    if caption:
        lit.insert(0, _item("", (fit(caption, width), Ink.TEXT if choices else Ink.MUTED)))
    return min((_flow(lit, width, gap) for gap in (3, 2, 1)), key=len) + foot


def _lit(button: Button, width: int, ascii: bool) -> _Item:
    cap = key_cap(button.name, ascii)
    label = button.label and fit(f" {button.label}", width - span_width(cap))
    return _item(button.name, cap, (label, Ink.STRONG))


def _plain(button: Button) -> _Item:
    cap = key_caption(button.name), Ink.GOLD
    if not button.label:
        return _item(button.name, cap)
    return _item(button.name, cap, (f" {button.label}", Ink.MUTED))


def _flow(items: list[_Item], width: int, gap: int) -> list[_Row]:
    rows: list[_Row] = [[]]
    x = 0
    for item in items:
        if x + item.width > width:
            rows.append([])
            x = 0
        rows[-1].append((x, item))
        shares_label = item.name and len(item.spans) == 1  # with the key after it
        x += item.width + (1 if shares_label else gap)
    return rows


def _pin(items: list[_Item], pinned: list[_Item], width: int, gap: int) -> _Row:
    right = width + gap - sum(item.width + gap for item in pinned)
    row = [(right + x, item) for x, item in _flow(pinned, width, gap)[0]]
    x = 0
    for item in items:
        if x + item.width + gap <= right:
            row.append((x, item))
            x += item.width + gap
    return row
