"""The daily five and the deck: the hub poses each puzzle, judges the answer and stores it.

The hub imports this on a thread, when it is first needed: with NumPy, that is slow.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from random import Random
from sqlite3 import Connection

import fsrs
import msgspec
from msgspec.structs import replace

from alea import protocol as p
from alea.game import AnyGame
from alea.protocol import DAILY_PUZZLES, Refusal
from alea.records import Record, read_records, write_record
from alea.text import listed, quoted
from alea_ai.coach import advise
from alea_ai.coach.daily import daily_five
from alea_ai.coach.solutions import best_solution, judge
from alea_ai.coach.study import Problem, study
from alea_ai.coach.variations import variation
from alea_ai.strategies import is_ready, is_settled
from alea_server.errors import RefusalError
from alea_server.hub.tables import history
from alea_server.store import Store, dailies, decks
from alea_server.store.decks import Card, Grade, Question, StoredMistake
from alea_server.table.opening import MAX_PRACTICE_MOVES
from alea_server.table.saved_table import SavedTable

_SOON = [timedelta(minutes=10)]  # after a wrong answer
_SCHEDULER = fsrs.Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)
_TURNED = 0.25  # of the questions after a card's first, in which its wrong move is the right one
_PAUSES, _SECONDS_IN_A_PAUSE = 100, 0.2  # for a strategy that is being built

# A thread each, so that none waits for another, and a day's five are found only once.
_DAILY = ThreadPoolExecutor(1, "daily")
_GRADER = ThreadPoolExecutor(1, "grader")
_SEARCHER = ThreadPoolExecutor(1, "variations")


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
    question = (await asyncio.wrap_future(_DAILY.submit(_five, day)))[solve.number]
    solution, cost = _judge(question, solve.move)

    def keep(db: Connection) -> None:
        dailies.begin(db, account, day, now, is_home)
        if not dailies.add(db, account, day, solve.number, solution.right, cost, now):
            raise _not_open()
        if not solution.right:
            decks.add(db, account, _stored(Problem(_read(question.record), solve.move)), now)

    await store.run(keep)
    return solution


@lru_cache(2)
def _five(day: date) -> list[Question]:
    return [_question(record, wait=True) for record in daily_five(day)]


async def pose_due(store: Store, account: int, now: float) -> p.Puzzle:
    """Returns a question for the card that has been due longest, or an empty one if none is."""
    while found := await store.run(_first_due, account, now):
        number, card, left = found
        if card.is_ready:
            return p.Puzzle(card.question.record, number, left)
        record = await asyncio.to_thread(_read, card.mistake.record)
        await _wait_for_strategy(record.game)
        question = await asyncio.wrap_future(_SEARCHER.submit(_new_question, card, record))
        await store.run(decks.prepare, number, question)
    return p.Puzzle()


def _first_due(db: Connection, account: int, now: float) -> tuple[int, Card, int] | None:
    """Returns the number of the card to ask, that card, and how many are due."""
    due = decks.due(db, account, now)
    return (due[0], decks.get(db, due[0]), len(due)) if due else None


async def _wait_for_strategy(game: AnyGame) -> None:
    """Raises RefusalError if it takes long, since a rough estimate is only the last resort."""
    for _ in range(_PAUSES):
        if await asyncio.to_thread(is_settled, game):
            return
        await asyncio.sleep(_SECONDS_IN_A_PAUSE)
    raise RefusalError(Refusal.NOT_NOW, f"The coach is studying {game.title}: try in a minute.")


def _new_question(card: Card, mistake: Record) -> Question:
    """Returns a position that the player has not seen, of the same kind as the card's mistake."""
    rng = Random(card.question.record + card.memory)
    turned = bool(card.memory) and rng.random() < _TURNED
    problem, last = Problem(mistake, card.mistake.played), _read(card.question.record)
    return _question(variation(problem, last, rng, turned=turned), wait=False)


def solve_due(db: Connection, account: int, solve: p.Solve, now: float) -> p.Solution:
    """Judges an answer to a card of the deck, and schedules when it comes again."""
    if solve.number not in decks.due(db, account, now):
        raise _not_open()
    card = decks.get(db, solve.number)
    if not card.is_ready:
        raise _not_open()
    solution, _ = _judge(card.question, solve.move)
    memory, _ = _SCHEDULER.review_card(
        fsrs.Card.from_json(card.memory) if card.memory else fsrs.Card(solve.number),
        fsrs.Rating.Good if solution.right else fsrs.Rating.Again,
        datetime.fromtimestamp(now, UTC),
    )
    decks.put_off(db, solve.number, memory.to_json(), memory.due.timestamp())
    return replace(solution, again_in=memory.due.timestamp() - now)


def _question(record: Record, *, wait: bool) -> Question:
    """Returns a position with its solution, so that no answer has to wait for the coach."""
    advice = advise(record.game, record.state, wait=wait)
    solution = best_solution(advice)
    return Question(write_record(record), msgspec.json.encode(solution).decode())


def _stored(problem: Problem) -> StoredMistake:
    game, state = problem.record.game, problem.record.state
    position = repr((game.name, game.options, state.to_move, game.view(state)))
    return StoredMistake(position, write_record(problem.record), problem.played)


def _read(text: str) -> Record:
    return next(read_records(text))


def _judge(question: Question, move: str) -> tuple[p.Solution, float]:
    """Returns the verdict and the chance that the move loses. Only a mistake counts as wrong."""
    best = msgspec.json.decode(question.solution, type=p.Solution)
    if move not in best.chances:
        allowed = listed(sorted(best.chances), "or")
        raise RefusalError(Refusal.ILLEGAL, f"{quoted(move)} is not allowed here, only {allowed}.")
    return judge(best, move)


def _not_open() -> RefusalError:
    return RefusalError(Refusal.STALE, "That puzzle is not open: only the first answer counts.")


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
    return graded, [*map(_stored, problems)]


def _keep_grade(
    db: Connection, account: int, code: str, graded: Grade, worst: list[StoredMistake], now: float
) -> None:
    """Stores a game's grade and adds its worst mistakes to the deck, unless it is graded."""
    if decks.add_grade(db, account, code, graded):
        for mistake in worst:
            decks.add(db, account, mistake, now)
