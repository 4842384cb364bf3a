"""Paints the cards of a class's tables, as many side by side as fit."""

from collections.abc import Callable
from functools import partial

from alea.protocol import Pupil
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.listing import Scroll
from alea_tui.kit.theme import Ink
from alea_tui.places.classroom.cards import Card, CardLine

_NARROWEST, _WIDEST = 20, 30  # of a card


def paint_cards(
    pane: Pane,
    cards: list[Card],
    chosen: Pupil | None,
    scroll: Scroll,
    point: Callable[[Pupil], None],
) -> None:
    columns = max(1, min(pane.width // _NARROWEST, len(cards)))
    width = min(pane.width // columns, _WIDEST)
    bands = [cards[at : at + columns] for at in range(0, len(cards), columns)]
    heights = [1 + max(len(card.lines) for card in band) for band in bands]
    gap = sum(heights) + len(bands) <= pane.height
    tops = [sum(heights[:n]) + gap * (n + 1) for n in range(len(bands) + 1)]
    placed: list[tuple[int, int, str | CardLine]] = [
        (column * width, top + y, card.lines[y - 1] if y else _title(card))
        for band, top in zip(bands, tops, strict=False)
        for column, card in enumerate(band)
        for y in range(1 + len(card.lines))
    ]
    keep = [row for _, y, line in placed if _is_of(line, chosen) for row in (max(0, y - 6), y)]
    shown = scroll.shown(pane, tops[-1] - gap, *keep)
    for x, y, line in placed:
        if y in shown:
            row = pane.part(x, y - shown.start, width - 1, 1)
            if isinstance(line, str):
                end = row.spans(1, 0, (f"{line} ", Ink.MUTED))
                row.write(end, 0, "─" * (row.width - end), Ink.FAINT)
            else:
                _paint_line(row, line, _is_of(line, chosen))
                if line.pupil:
                    row.on_click(partial(point, line.pupil))


def _title(card: Card) -> str:
    return f"{card.number} · {card.stage}" if card.number else card.stage


def _is_of(line: str | CardLine, pupil: Pupil | None) -> bool:
    return pupil is not None and not isinstance(line, str) and line.pupil is pupil


def _paint_line(row: Pane, line: CardLine, is_chosen: bool) -> None:
    end = row.right(0, (line.score, Ink.STRONG), (" ", Ink.MUTED))
    if line.has_won:
        row.write(0, 0, "★", Ink.GOLD)
    elif line.is_away:
        row.write(0, 0, "!", Ink.BAD)
    else:
        row.write(0, 0, "▸" if line.has_turn else " ", Ink.GOLD)
    ink = Ink.CHOSEN if is_chosen else Ink.TEXT if line.pupil and not line.is_away else Ink.MUTED
    row.write(1, 0, fit(line.name, end - 2), ink)
