"""A quiz item and then its verdict, with the scores in view."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from alea.client.choices import are_numbers, keys_for
from alea.protocol import Answered, Asked
from alea_tui.games.painter import AnyPainter, panel
from alea_tui.kit.grid import Pane, Span, span_width, wrap
from alea_tui.kit.keys import Key, key_cap
from alea_tui.kit.listing import Scroll
from alea_tui.kit.theme import Ink
from alea_tui.screens.table.scores import paint_scores

_WIDEST = 68
_LOWEST, _HIGHEST = 14, 17  # rows of a card that has the players' panel under it


class CardLine(NamedTuple):
    spans: tuple[Span, ...] = ()
    key: str = ""


def answer_keys(choices: Sequence[str], send: Callable[[str], None]) -> tuple[str, list[Key]]:
    """Returns a caption and the choices' keys. A letter has a label, so as to be a button."""
    is_lettered = are_numbers(choices)
    keys = [
        Key(key, text if is_lettered else None, partial(send, text))
        for key, text in zip(keys_for(choices), choices, strict=True)
    ]
    caption = f"Choose 1 to {len(choices)}, or" if choices and not is_lettered else ""
    return caption, keys


def paint_quiz(
    pane: Pane, painter: AnyPainter, asked: Asked, answered: Answered | None, scroll: Scroll
) -> int:
    """Draws the card over the scores, and returns the rows that they took."""
    players = painter.players_height() + painter.border
    if pane.height - players >= _LOWEST:
        card = min(pane.height - players, _HIGHEST)
        painter.paint_players(pane.part(0, card, height=players))
        used = card + players
    else:
        card, used = pane.height - paint_scores(pane, painter), pane.height
    title = f"A {asked.kind} for {painter.short_name(asked.seat)}"
    if not painter.compact:
        title += f" · {painter.stakes}"
    footnote = painter.stakes if painter.compact else ""
    paint_item(
        pane.part(0, 0, height=card), title, footnote, painter.compact, asked, answered, scroll
    )
    return used


def paint_item(
    pane: Pane,
    title: str,
    footnote: str,
    compact: bool,
    asked: Asked,
    answered: Answered | None,
    scroll: Scroll,
) -> None:
    inside = panel(pane, title, compact, lit=True)
    width = min(inside.width, _WIDEST)
    blocks = [_paragraph(asked.text, width, Ink.MUTED if answered else Ink.STRONG)]
    if answered:
        blocks += _verdict(answered, width)
    else:
        keys = keys_for(asked.choices)
        blocks += (_choice(keys[n], choice, width, pane) for n, choice in enumerate(asked.choices))
        if footnote:
            blocks.append(_paragraph(footnote, width, Ink.MUTED))
    rows = _spaced([block for block in blocks if block], inside.height)
    hidden = max(0, len(rows) - inside.height)
    top = scroll.shown(inside, len(rows)).start
    if hidden:
        pane.right(0, (" ↑↓ more ", Ink.GOLD))
        pane.part(pane.width - 9, 0, height=1).on_click("pagedown" if top < hidden else "pageup")
    # Of a verdict too long to show whole, the question is what can best be spared.
    first = hidden - top if answered else top
    page = inside.middle(max(span_width(*row.spans) for row in rows), len(rows))
    for y, row in enumerate(rows[first : first + page.height]):
        page.spans(0, y, *row.spans)
        if row.key:
            page.part(0, y, height=1).on_click(row.key)


def _spaced(blocks: list[list[CardLine]], height: int) -> list[CardLine]:
    """Puts a blank row after each block, from the first on, for as long as there is room."""
    spare = height - sum(map(len, blocks))
    gaps = spare if spare >= len(blocks) - 1 else min(spare, 1)
    rows = list(blocks[0]) if blocks else [CardLine()]
    for index, block in enumerate(blocks[1:]):
        if index < gaps:
            rows.append(CardLine())
        rows += block
    return rows


def _paragraph(text: str, width: int, ink: Ink) -> list[CardLine]:
    return [CardLine(((line, ink),)) for line in wrap(text, width)]


def _hanging(lead: Span, text: str, width: int, ink: Ink, key: str = "") -> list[CardLine]:
    indent = span_width(lead) + 1
    first, *rest = wrap(text, width - indent) or ("",)
    return [
        CardLine((lead, (" ", Ink.TEXT), (first, ink)), key),
        *(CardLine(((" " * indent, Ink.TEXT), (line, ink)), key) for line in rest),
    ]


def _choice(key: str, text: str, width: int, pane: Pane) -> list[CardLine]:
    return _hanging(key_cap(key, pane.grid.ascii), text, width, Ink.TEXT, key)


def _verdict(answered: Answered, width: int) -> list[list[CardLine]]:
    mark = ("✓ Right:", Ink.GOOD) if answered.right else ("✗ Wrong:", Ink.BAD)
    if not answered.given:
        mark = ("✓ Right", Ink.GOOD) if answered.right else ("✗ Not answered rightly", Ink.BAD)
    rows = _hanging(mark, answered.given, width, Ink.STRONG)
    if answered.given != answered.answer:
        rows += _hanging(("The answer:", Ink.GOLD), answered.answer, width, Ink.STRONG)
    return [rows, _paragraph(answered.explanation, width, Ink.TEXT)]
