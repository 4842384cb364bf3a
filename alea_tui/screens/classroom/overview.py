"""Every table of a class at a glance: a card for each, with a line for each seat."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from alea.protocol import ClassTable, Pupil, Teaching
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.listing import Scroll
from alea_tui.kit.theme import Ink
from alea_tui.places.classroom.teacher import stage

_NARROWEST, _WIDEST = 20, 30  # of a card
_UNSEATED_A_CARD = 4
_WON = "★"


class CardLine(NamedTuple):
    name: str
    pupil: Pupil | None  # None for a bot
    table: str = ""
    score: str = ""
    mark: str = " "


class Card(NamedTuple):
    title: str
    lines: list[CardLine]


def cards_of(teaching: Teaching) -> list[Card]:
    pupils = {pupil.id: pupil for pupil in teaching.pupils}
    cards = [
        Card(f"{number} · {stage(table)}", list(_lines(table, pupils)))
        for number, table in enumerate(teaching.tables, 1)
    ]
    seated = {seat.pupil for table in teaching.tables for seat in table.seats}
    rest = [CardLine(pupil.name, pupil) for pupil in teaching.pupils if pupil.id not in seated]
    starts = range(0, len(rest), _UNSEATED_A_CARD)
    return cards + [Card("no table yet", rest[at : at + _UNSEATED_A_CARD]) for at in starts]


def _lines(table: ClassTable, pupils: dict[int, Pupil]) -> Iterator[CardLine]:
    for number, seat in enumerate(table.seats):
        mark = _WON if number in table.winners else "▸" if number == table.turn else " "
        yield CardLine(seat.name, pupils.get(seat.pupil), table.code, str(seat.score), mark)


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
        (column * width, top + y, card.lines[y - 1] if y else card.title)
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


def _is_of(line: str | CardLine, pupil: Pupil | None) -> bool:
    return pupil is not None and not isinstance(line, str) and line.pupil is pupil


def _paint_line(row: Pane, line: CardLine, is_chosen: bool) -> None:
    pupil = line.pupil
    marks = f"{pupil.right}/{pupil.asked}" if pupil and pupil.asked else ""
    is_away = pupil is not None and not pupil.present
    end = row.right(
        0, (line.score, Ink.STRONG), (f" {marks:>5}" if line.table or marks else "", Ink.MUTED)
    )
    row.write(0, 0, *(("!", Ink.BAD) if is_away and line.mark != _WON else (line.mark, Ink.GOLD)))
    ink = Ink.CHOSEN if is_chosen else Ink.TEXT if pupil and not is_away else Ink.MUTED
    row.write(1, 0, fit(line.name, end - 2), ink)
