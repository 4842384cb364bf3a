"""Every table of a class at a glance: a card for each, with a line for each seat."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from alea.client.classroom import stage
from alea.protocol import ClassTable, Pupil, Teaching
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.listing import Scroll
from alea_tui.kit.theme import Ink

_NARROWEST, _WIDEST = 20, 30  # of a card
_UNSEATED_A_CARD = 4
_WON = "★"


class Place(NamedTuple):
    name: str
    pupil: Pupil | None  # None for a bot
    table: str = ""
    score: str = ""
    mark: str = " "


class Card(NamedTuple):
    title: str
    places: list[Place]


def cards_of(teaching: Teaching) -> list[Card]:
    pupils = {pupil.id: pupil for pupil in teaching.pupils}
    cards = [
        Card(f"{number} · {stage(table)}", list(_places(table, pupils)))
        for number, table in enumerate(teaching.tables, 1)
    ]
    seated = {seat.pupil for table in teaching.tables for seat in table.seats}
    rest = [Place(pupil.name, pupil) for pupil in teaching.pupils if pupil.id not in seated]
    starts = range(0, len(rest), _UNSEATED_A_CARD)
    return cards + [Card("no table yet", rest[at : at + _UNSEATED_A_CARD]) for at in starts]


def _places(table: ClassTable, pupils: dict[int, Pupil]) -> Iterator[Place]:
    for number, seat in enumerate(table.seats):
        mark = _WON if number in table.winners else "▸" if number == table.turn else " "
        yield Place(seat.name, pupils.get(seat.pupil), table.code, str(seat.score), mark)


def paint_cards(
    pane: Pane,
    cards: list[Card],
    chosen: Place | None,
    scroll: Scroll,
    point: Callable[[Place], None],
) -> None:
    columns = max(1, min(pane.width // _NARROWEST, len(cards)))
    width = min(pane.width // columns, _WIDEST)
    bands = [cards[at : at + columns] for at in range(0, len(cards), columns)]
    heights = [1 + max(len(card.places) for card in band) for band in bands]
    gap = sum(heights) + len(bands) <= pane.height
    tops = [sum(heights[:n]) + gap * (n + 1) for n in range(len(bands) + 1)]
    lines: list[tuple[int, int, str | Place]] = [
        (column * width, top + y, card.places[y - 1] if y else card.title)
        for band, top in zip(bands, tops, strict=False)
        for column, card in enumerate(band)
        for y in range(1 + len(card.places))
    ]
    keep = [row for _, y, line in lines if line is chosen for row in (max(0, y - 6), y)]
    shown = scroll.shown(pane, tops[-1] - gap, *keep)
    for x, y, line in lines:
        if y in shown:
            row = pane.part(x, y - shown.start, width - 1, 1)
            if isinstance(line, str):
                end = row.spans(1, 0, (f"{line} ", Ink.MUTED))
                row.write(end, 0, "─" * (row.width - end), Ink.FAINT)
            else:
                _paint_place(row, line, line is chosen)
                row.on_click(partial(point, line))


def _paint_place(row: Pane, place: Place, is_chosen: bool) -> None:
    pupil = place.pupil
    marks = f"{pupil.right}/{pupil.asked}" if pupil and pupil.asked else ""
    is_away = pupil is not None and not pupil.present
    end = row.right(
        0, (place.score, Ink.STRONG), (f" {marks:>5}" if place.table or marks else "", Ink.MUTED)
    )
    row.write(0, 0, *(("!", Ink.BAD) if is_away and place.mark != _WON else (place.mark, Ink.GOLD)))
    ink = Ink.CHOSEN if is_chosen else Ink.TEXT if pupil and not is_away else Ink.MUTED
    row.write(1, 0, fit(place.name, end - 2), ink)
