"""Which pupil each table of a class is waiting for, and since when."""

from typing import NamedTuple

from alea.protocol import Pupil, Teaching

SLOW_SECONDS = 30  # of one turn, after which a pupil is holding the table up


class Wait(NamedTuple):
    pupil: Pupil
    table: int  # its number, from 1
    round: int
    since: float

    def holds_up(self, now: float) -> bool:
        return not self.pupil.present or now >= self.since + SLOW_SECONDS


def waits_of(teaching: Teaching, earlier: list[Wait], now: float) -> list[Wait]:
    """Lists them table by table. One that is among the `earlier` keeps its beginning."""
    if teaching.status != "playing" or teaching.paused:
        return []
    pupils = {pupil.id: pupil for pupil in teaching.pupils}
    began = {(wait.pupil.id, wait.round): wait.since for wait in earlier}
    waits = []
    for number, table in enumerate(teaching.tables, 1):
        if table.turn is None or table.winners:
            continue
        if pupil := pupils.get(table.seats[table.turn].pupil):
            waits.append(Wait(pupil, number, table.round, began.get((pupil.id, table.round), now)))
    return waits
