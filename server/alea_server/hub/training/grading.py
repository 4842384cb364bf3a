"""Grades a player's finished games, and puts their worst mistakes into the deck."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from sqlite3 import Connection

from alea_ai.coach.study import study
from alea_ai.strategies import is_ready
from alea_server.hub.tables import history
from alea_server.hub.training.puzzles import (
    stored_mistake,
)
from alea_server.store import Store, decks
from alea_server.store.decks import Grade, StoredMistake
from alea_server.table.opening import MAX_PRACTICE_MOVES
from alea_server.table.saved_table import SavedTable

_GRADER = ThreadPoolExecutor(1, "grader")


async def grade_a_game(store: Store, account: int, now: float) -> None:
    """Grades the account's oldest ungraded game whose strategy is built, if there is one."""
    for code in await store.run(decks.ungraded, account):
        saved, moves = await store.run(history.own_game, account, code)
        if found := await asyncio.wrap_future(_GRADER.submit(_study, saved, moves, account)):
            await store.run(_keep_grade, account, code, *found, now)
            return


def _study(
    saved: SavedTable, moves: list[str], account: int
) -> tuple[Grade, list[StoredMistake]] | None:
    """Returns a game's grade and worst mistakes, or None if its strategy is not built yet.

    Practice yields none, nor does a game with several people at one keyboard.
    """
    seat, *others = (seat for seat in saved.seats_of(account) if not saved.seats[seat].bot)
    if others or saved.config.practice or len(moves) > MAX_PRACTICE_MOVES:
        return Grade(0, 0, [], []), []
    if not is_ready(saved.new_game()):
        return None
    costs, mistakes, occasions, problems = study(history.record_of(saved, moves), seat)
    graded = Grade(sum(costs), len(costs), mistakes, [*occasions.items()])
    return graded, [*map(stored_mistake, problems)]


def _keep_grade(
    db: Connection, account: int, code: str, graded: Grade, worst: list[StoredMistake], now: float
) -> None:
    """Stores a game's grade and adds its worst mistakes to the deck, unless it is graded."""
    if decks.add_grade(db, account, code, graded):
        for mistake in worst:
            decks.add(db, account, mistake, now)
