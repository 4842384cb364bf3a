"""Takes the requests about the daily five and the deck. Those that need no coach end here."""

import asyncio
from datetime import UTC, date, datetime
from importlib import import_module
from sqlite3 import Connection

from alea import protocol as p
from alea.games import GAMES
from alea_server import clock
from alea_server.errors import RefusalError
from alea_server.store import Store, dailies, decks

TrainingRequest = p.AskDaily | p.AskPuzzle | p.Solve | p.AskTraining

LATE_SECONDS = 3600  # Whoever is at the five at midnight may finish them.


async def answer(store: Store, account: int, request: TrainingRequest, invite: str) -> p.Event:
    now = clock.now()
    match request:
        case p.AskDaily():
            return await store.run(_daily, account, _day(request.date, now), invite)
        case p.AskTraining(grade=False):
            return await store.run(_training, account, now)
    await asyncio.to_thread(import_module, f"{__package__}.puzzles")
    from alea_server.hub import puzzles

    match request:
        case p.AskPuzzle(date=""):
            return await store.run(puzzles.pose_due, account, now)
        case p.AskPuzzle():
            return await puzzles.pose_daily(store, account, _day(request.date, now))
        case p.Solve(date=""):
            return await store.run(puzzles.solve_due, account, request, now)
        case p.Solve():
            return await puzzles.solve_daily(store, account, _day(request.date, now), request, now)
    await puzzles.grade_a_game(store, account, now)
    return await store.run(_training, account, now)


def _day(asked: str, now: float) -> date:
    for moment in (now, now - LATE_SECONDS):
        day = datetime.fromtimestamp(moment, UTC).date()
        if asked in ("", day.isoformat()):
            return day
    raise RefusalError(p.Refusal.NOT_NOW, "Only today's five are open: go back, and begin them.")


def _daily(db: Connection, account: int, day: date, invite: str) -> p.Daily:
    number = day.toordinal()
    marks, streak = dailies.marks_of(db, account, number), dailies.streak(db, account, number)
    return p.Daily(day.isoformat(), marks, streak, *dailies.board(db, account, number), invite)


def _training(db: Connection, account: int, now: float) -> p.Training:
    trends = tuple(filter(None, (decks.trend(db, account, game) for game in GAMES)))
    return p.Training(*decks.counts(db, account, now), len(decks.ungraded(db, account)), trends)
