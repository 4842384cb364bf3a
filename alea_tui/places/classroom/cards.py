"""Every table of a class at a glance: a card for each, with a line for each seat."""

from collections.abc import Iterator
from typing import NamedTuple

from alea.protocol import ClassTable, Pupil, Teaching
from alea_tui.places.classroom.teacher import stage

_UNSEATED_A_CARD = 4


class CardLine(NamedTuple):
    name: str
    pupil: Pupil | None  # None for a bot
    score: str = ""  # empty for a pupil with no table
    has_won: bool = False
    has_turn: bool = False

    @property
    def is_away(self) -> bool:
        return self.pupil is not None and not self.pupil.present


class Card(NamedTuple):
    number: int  # 0 for a card of pupils who have no table
    stage: str
    lines: list[CardLine]


def cards_of(teaching: Teaching) -> list[Card]:
    pupils = {pupil.id: pupil for pupil in teaching.pupils}
    cards = [
        Card(number, stage(table), list(_lines(table, pupils)))
        for number, table in enumerate(teaching.tables, 1)
    ]
    seated = {seat.pupil for table in teaching.tables for seat in table.seats}
    rest = [CardLine(pupil.name, pupil) for pupil in teaching.pupils if pupil.id not in seated]
    starts = range(0, len(rest), _UNSEATED_A_CARD)
    return cards + [Card(0, "no table yet", rest[at : at + _UNSEATED_A_CARD]) for at in starts]


def _lines(table: ClassTable, pupils: dict[int, Pupil]) -> Iterator[CardLine]:
    for number, seat in enumerate(table.seats):
        has_won, has_turn = number in table.winners, number == table.turn
        yield CardLine(seat.name, pupils.get(seat.pupil), str(seat.score), has_won, has_turn)
