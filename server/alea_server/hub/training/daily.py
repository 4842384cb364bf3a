"""The daily five: the hub poses each, judges the answer and stores it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import lru_cache
from sqlite3 import Connection

from alea import protocol as p
from alea.protocol import DAILY_PUZZLES
from alea_ai.coach.daily import daily_five
from alea_ai.coach.study import Problem
from alea_server.hub.training.puzzles import (
    judge_answer,
    not_open,
    question_at,
    read_position,
    stored_mistake,
)
from alea_server.store import Store, dailies, decks
from alea_server.store.decks import Question

_FINDER = ThreadPoolExecutor(1, "daily")  # one thread, so that a day's five are found only once


async def pose_daily(store: Store, account: int, day: date) -> p.Puzzle:
    """Returns the account's next puzzle of a day's five, or an empty one after the last."""
    number = len(await store.run(dailies.marks_of, account, day))
    if number == DAILY_PUZZLES:
        return p.Puzzle()
    five = await asyncio.wrap_future(_FINDER.submit(_five, day))
    return p.Puzzle(five[number].record, number, DAILY_PUZZLES - number)


async def solve_daily(
    store: Store, account: int, day: date, solve: p.Solve, now: float, is_home: bool
) -> p.Solution:
    """Judges and stores an answer to one of the five. A wrong one goes into the deck."""
    if solve.number not in range(DAILY_PUZZLES):
        raise not_open()
    question = (await asyncio.wrap_future(_FINDER.submit(_five, day)))[solve.number]
    solution, cost = judge_answer(question, solve.move)

    def keep(db: Connection) -> None:
        dailies.begin(db, account, day, now, is_home)
        if not dailies.add(db, account, day, solve.number, solution.right, cost, now):
            raise not_open()
        if not solution.right:
            decks.add(
                db,
                account,
                stored_mistake(Problem(read_position(question.record), solve.move)),
                now,
            )

    await store.run(keep)
    return solution


@lru_cache(2)
def _five(day: date) -> list[Question]:
    return [question_at(record, wait=True) for record in daily_five(day)]
