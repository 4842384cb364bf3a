"""The daily five and the deck: the hub poses each puzzle, judges the answer and stores it.

The hub imports this on a thread, when it is first needed: with NumPy, that is slow.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from sqlite3 import Connection

import fsrs
import msgspec
from msgspec.structs import replace

from alea import protocol as p
from alea.protocol import DAILY_PUZZLES, Refusal
from alea.records import write_record
from alea.text import listed, quoted
from alea_ai.coach import advise, grade, known_cost
from alea_ai.coach.daily import daily_five
from alea_ai.coach.lessons import Lessons, Problem, lessons
from alea_ai.strategies import is_ready
from alea_server.errors import RefusalError
from alea_server.hub.tables import history
from alea_server.store import Store, dailies, decks
from alea_server.store.decks import StoredPuzzle
from alea_server.table.opening import MAX_PRACTICE_MOVES
from alea_server.table.saved_table import SavedTable

_SOON = [timedelta(minutes=10)]  # after a wrong answer
_SCHEDULER = fsrs.Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)

# A thread each, so that neither waits for the other, and a day's five are found only once.
_DAILY = ThreadPoolExecutor(1, "daily")
_GRADER = ThreadPoolExecutor(1, "lessons")


async def pose_daily(store: Store, account: int, day: date) -> p.Puzzle:
    """Returns the account's next puzzle of a day's five, or an empty one after the last."""
    number = len(await store.run(dailies.marks_of, account, day))
    if number == DAILY_PUZZLES:
        return p.Puzzle()
    five = await asyncio.wrap_future(_DAILY.submit(_five, day))
    return p.Puzzle(five[number].record, number, DAILY_PUZZLES - number)


async def solve_daily(
    store: Store, account: int, day: date, solve: p.Solve, now: float, is_home: bool
) -> p.Solution:
    """Judges and stores an answer to one of the five. A wrong one goes into the deck."""
    if solve.number not in range(DAILY_PUZZLES):
        raise _not_open()
    puzzle = (await asyncio.wrap_future(_DAILY.submit(_five, day)))[solve.number]
    solution, cost = _judge(puzzle, solve.move)

    def keep(db: Connection) -> None:
        dailies.begin(db, account, day, now, is_home)
        if not dailies.add(db, account, day, solve.number, solution.right, cost, now):
            raise _not_open()
        if not solution.right:
            decks.add(db, account, puzzle, now)

    await store.run(keep)
    return solution


@lru_cache(2)
def _five(day: date) -> list[StoredPuzzle]:
    """Returns a day's five puzzles, with their solutions."""
    records = daily_five(day)
    return [_puzzle(Problem(each, advise(each.game, each.state, wait=True))) for each in records]


def pose_due(db: Connection, account: int, now: float) -> p.Puzzle:
    """Returns the deck's puzzle that has been due longest, or an empty one if none is due."""
    due = decks.due(db, account, now)
    return p.Puzzle(decks.get(db, due[0]).record, due[0], len(due)) if due else p.Puzzle()


def solve_due(db: Connection, account: int, solve: p.Solve, now: float) -> p.Solution:
    """Judges an answer to a puzzle of the deck, and schedules when it comes again."""
    if solve.number not in decks.due(db, account, now):
        raise _not_open()
    puzzle = decks.get(db, solve.number)
    solution, _ = _judge(puzzle, solve.move)
    memory, _ = _SCHEDULER.review_card(
        fsrs.Card.from_json(puzzle.memory) if puzzle.memory else fsrs.Card(solve.number),
        fsrs.Rating.Good if solution.right else fsrs.Rating.Again,
        datetime.fromtimestamp(now, UTC),
    )
    decks.put_off(db, solve.number, memory.to_json(), memory.due.timestamp())
    return replace(solution, again_in=memory.due.timestamp() - now)


def _puzzle(problem: Problem) -> StoredPuzzle:
    """Returns the puzzle with its solution, so that no answer has to wait for the coach."""
    record, advice = problem
    solution = p.Solution(
        advice.best,
        True,
        dict(advice.moves),
        advice.exact,
        advice.why,
        outcomes=dict(advice.outcomes),
        error=advice.error,
    )
    game = record.game
    state = record.state
    position = repr((game.name, game.options, state.to_move, game.view(state)))
    return StoredPuzzle(position, write_record(record), msgspec.json.encode(solution).decode())


def _judge(puzzle: StoredPuzzle, move: str) -> tuple[p.Solution, float]:
    """Returns the verdict and the chance that the move loses. Only a mistake counts as wrong."""
    best = msgspec.json.decode(puzzle.solution, type=p.Solution)
    if move not in best.chances:
        allowed = listed(sorted(best.chances), "or")
        raise RefusalError(Refusal.ILLEGAL, f"{quoted(move)} is not allowed here, only {allowed}.")
    cost = known_cost(best.chances[best.move] - best.chances[move], best.error)
    return replace(best, move=move, right=not grade(cost)), cost


def _not_open() -> RefusalError:
    return RefusalError(Refusal.STALE, "That puzzle is not open: only the first answer counts.")


async def grade_a_game(store: Store, account: int, now: float) -> None:
    """Grades the account's oldest ungraded game whose strategy is built, if there is one."""
    for code in await store.run(decks.ungraded, account):
        saved, moves = await store.run(history.own_game, account, code)
        if found := await asyncio.wrap_future(_GRADER.submit(_study, saved, moves, account)):
            await store.run(_keep_lessons, account, code, *found, now)
            return


def _study(
    saved: SavedTable, moves: list[str], account: int
) -> tuple[Lessons, list[StoredPuzzle]] | None:
    """Returns a game's lessons and puzzles, or None if its strategy is not built yet.

    Practice yields none, nor does a game with several people at one keyboard.
    """
    seat, *others = (seat for seat in saved.seats_of(account) if not saved.seats[seat].bot)
    if others or saved.config.practice or len(moves) > MAX_PRACTICE_MOVES:
        return Lessons([], [], []), []
    if not is_ready(saved.new_game()):
        return None
    found = lessons(history.record_of(saved, moves), seat)
    return found, [*map(_puzzle, found.problems)]


def _keep_lessons(
    db: Connection, account: int, code: str, found: Lessons, puzzles: list[StoredPuzzle], now: float
) -> None:
    """Stores a game's grade and adds its puzzles to the deck, unless it is graded already."""
    if decks.add_grade(db, account, code, found.costs, found.habits):
        for puzzle in puzzles:
            decks.add(db, account, puzzle, now)
