"""Keys as the screen offers them. A click on one is the same as pressing it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from alea_tui.kit.grid import Pane, Span, fit, span_width, text_width
from alea_tui.kit.layout import key_cap, key_name
from alea_tui.kit.theme import Ink


class Key(NamedTuple):
    name: str
    label: str | None  # None keeps it off the screen
    run: Callable[[], object]


class Bar(NamedTuple):
    """The choices that matter now, after a few words on them."""

    caption: str = ""
    keys: Sequence[Key] = ()


def draw_bar(pane: Pane, bar: Bar) -> int:
    """Draws against the bottom of a pane, and gives the number of rows that it took."""
    items = list(_items(bar, pane.width, pane.grid.ascii))
    rows = min((_flow(items, pane.width, gap) for gap in (3, 2, 1)), key=len)
    for y, row in enumerate(rows, pane.height - len(rows)):
        pane.clear_row(y)
        for x, item in row:
            pane.spans(x, y, *item.spans)
            pane.part(x, y, item.width, 1).on_click(item.key)
    return len(rows)


class _Item(NamedTuple):
    key: str
    spans: tuple[Span, ...]
    width: int


def _items(bar: Bar, width: int, ascii: bool) -> Iterator[_Item]:
    if bar.caption:
        caption = fit(bar.caption, width), Ink.TEXT if bar.keys else Ink.MUTED
        yield _Item("", (caption,), span_width(caption))
    for key in bar.keys:
        if key.label is not None:
            cap = key_cap(key.name, ascii)
            label = key.label and fit(f" {key.label}", width - span_width(cap)), Ink.STRONG
            yield _Item(key.name, (cap, label), span_width(cap, label))


def _flow(items: list[_Item], width: int, gap: int) -> list[list[tuple[int, _Item]]]:
    """Rows of items, each with its column."""
    rows: list[list[tuple[int, _Item]]] = [[]]
    x = 0
    for item in items:
        if x + item.width > width:
            rows.append([])
            x = 0
        rows[-1].append((x, item))
        x += item.width + gap
    return rows


def draw_footer(pane: Pane, keys: Sequence[Key], always: Sequence[Key]) -> None:
    """One line: `always` on the right, and on the left as many of `keys` as there is room for."""
    gap = 3 if pane.width > 60 else 2

    def width(key: Key) -> int:
        return len(key_name(key.name)) + 1 + text_width(key.label or "") + gap

    def draw(key: Key, x: int) -> int:
        end = pane.spans(x, 0, (key_name(key.name), Ink.GOLD), (f" {key.label}", Ink.MUTED))
        pane.part(x, 0, end - x, 1).on_click(key.name)
        return end + gap

    x = right = pane.width - sum(map(width, always)) + gap
    for key in always:
        x = draw(key, x)
    x = 0
    for key in keys:
        if key.label and x + width(key) <= right:
            x = draw(key, x)
