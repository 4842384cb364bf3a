"""A class as its teacher sees it, and as one pupil does."""

from collections.abc import Container, Mapping

from alea import protocol as p
from alea.protocol.classes import leaders
from alea_server.hub.client import Client
from alea_server.hub.events import standings
from alea_server.hub.events.classes import lesson_time
from alea_server.hub.events.classes.dealing import MOST_ROUNDS_ASKED
from alea_server.hub.tables.runner import TableRunner
from alea_server.store.classes import SavedClass, SavedPupil
from alea_server.table.saved_table import SavedTable

Live = Mapping[str, TableRunner]
Rows = tuple[p.Standing, ...]


def ranked(saved: SavedClass, present: Container[int | None]) -> Rows:
    """Returns every pupil's standing, the best first. A right answer is a point, as a win is."""
    pupils = (
        standings.Entrant(pupil.id, pupil.name, pupil.account in present, pupil.right)
        for pupil in saved.pupils
    )
    earned = (standings.Result(result.entrant, result.share) for result in saved.results)
    return standings.rank(pupils, earned).rows


def _row_of(pupil: SavedPupil, rows: Rows) -> p.Standing:
    return next(row for row in rows if row.id == pupil.id)


def as_event(saved: SavedClass, rows: Rows, pupil: SavedPupil | None) -> p.Standings:
    """Returns the standings for the teacher or, cut to the podium and their own row, a pupil."""
    own_row = None
    if pupil:
        own = _row_of(pupil, rows)
        rows = tuple(dict.fromkeys([*leaders(rows), own]))
        own_row = rows.index(own)
    lesson = saved.lesson
    return p.Standings(
        saved.code,
        lesson.status,
        rows,
        lesson.name,
        games=(lesson.table.game,),
        round=lesson.games,
        seats=lesson.seats,
        is_host=pupil is None,
        own_row=own_row,
    )


def teaching(saved: SavedClass, rows: Rows, live: Live, keep_days: float, fault: str) -> p.Teaching:
    """Returns the teacher's view. `fault` says why the class cannot play, if it cannot."""
    lesson = saved.lesson
    present = {row.id for row in rows if row.is_here}
    return p.Teaching(
        saved.code,
        lesson.table.game,
        lesson.pack_name,
        lesson.status,
        lesson.paused,
        lesson.last_round,
        tuple(p.Pupil(x.id, x.name, x.id in present, x.asked, x.right) for x in saved.pupils),
        tuple(_table(saved, table, live.get(table.code)) for table in saved.tables),
        keep_days,
        lesson.closed,
        fault,
        lesson.name,
        rows,
        lesson_time.minutes_left(saved),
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


def attending(
    saved: SavedClass, rows: Rows, client: Client, question: p.RoundQuestion | None
) -> p.Attending:
    """Returns a pupil's view, or that of somebody who has yet to give their name."""
    pupil = saved.pupil_with(client.account.id)
    lesson = saved.lesson
    if pupil is None:
        return p.Attending(saved.code, lesson.status, closed=lesson.closed, class_name=lesson.name)
    return p.Attending(
        saved.code,
        lesson.status,
        pupil.name,
        pupil.asked,
        pupil.right,
        question,
        class_name=lesson.name,
        podium=leaders(rows),
        own=_row_of(pupil, rows),
        gentle_seconds=lesson.table.gentle_seconds,
        game=lesson.table.game,
    )


def round_due(saved: SavedClass, client: Client, live: Live) -> int:
    """Returns the round whose question the client has to answer, or 0 if there is none."""
    lesson = saved.lesson
    pupil = saved.pupil_with(client.account.id)
    if not (lesson.each_round and lesson.is_running and pupil and client.table in live):
        return 0
    table = live[client.table].table
    last_played = table.round - 1 if table.saved.progress.is_time_up else table.round
    reached = min(last_played, MOST_ROUNDS_ASKED)
    return pupil.round + 1 if pupil.round < reached else 0
