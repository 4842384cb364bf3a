"""A class as its teacher sees it, and as one pupil does."""

from collections.abc import Container, Mapping

from alea import protocol as p
from alea_server.hub.client import Client
from alea_server.hub.events.classes.dealing import MOST_ROUNDS_ASKED
from alea_server.hub.tables.runner import TableRunner
from alea_server.store.classes import SavedClass
from alea_server.table.saved_table import SavedTable

Live = Mapping[str, TableRunner]


def teaching(
    saved: SavedClass, present: Container[int | None], live: Live, keep_days: float, fault: str
) -> p.Teaching:
    """Returns the teacher's view. `fault` says why the class cannot play, if it cannot."""
    lesson = saved.lesson
    return p.Teaching(
        saved.code,
        lesson.table.game,
        lesson.pack_name,
        lesson.status,
        lesson.paused,
        lesson.last_round,
        tuple(p.Pupil(x.id, x.name, x.account in present, x.asked, x.right) for x in saved.pupils),
        tuple(_table(saved, table, live.get(table.code)) for table in saved.tables),
        keep_days,
        lesson.closed,
        fault,
    )


def _table(saved: SavedClass, table: SavedTable, runner: TableRunner | None) -> p.ClassTable:
    """Returns one table's line in the teacher's view. Only a live one has a round and a turn."""
    progress = table.progress
    seats = []
    for seat, (holder, shown) in enumerate(zip(table.seats, table.info().seats, strict=True)):
        pupil = saved.pupil_with(holder.account)
        score = progress.scores[seat] if progress.scores else 0
        seats.append(p.ClassSeat(shown.label, pupil.id if pupil else 0, score))
    turn = runner.table.log.state.turn if runner and not progress.winners else None
    round_ = runner.table.round if runner else 0
    return p.ClassTable(table.code, tuple(seats), round_, turn, progress.winners)


def attending(saved: SavedClass, client: Client, question: p.RoundQuestion | None) -> p.Attending:
    """Returns a pupil's view, or that of somebody who has yet to give their name."""
    pupil = saved.pupil_with(client.account.id)
    status = saved.lesson.status
    if pupil is None:
        return p.Attending(saved.code, status, closed=saved.lesson.closed)
    return p.Attending(saved.code, status, pupil.name, pupil.asked, pupil.right, question)


def round_due(saved: SavedClass, client: Client, live: Live) -> int:
    """Returns the round whose question the client has to answer, or 0 if there is none."""
    lesson = saved.lesson
    pupil = saved.pupil_with(client.account.id)
    if not (lesson.each_round and pupil and client.table in live) or lesson.paused:
        return 0
    reached = min(live[client.table].table.round, MOST_ROUNDS_ASKED)
    return pupil.round + 1 if pupil.round < reached else 0
