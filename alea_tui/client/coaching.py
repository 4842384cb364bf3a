"""The coach's work, done away from the event loop.

Each import of the coach waits for a thread: with NumPy, it is too slow for the loop.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event
from time import sleep, thread_time
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from alea.game import AnyGame
from alea.protocol import Solution
from alea.records import Record
from alea_ai.course.syllabus import Lesson, lessons_of
from alea_tui.client.chances_so_far import ChancesSoFar

if TYPE_CHECKING:
    from alea_ai.coach import Advice, Review

# Threads of their own, or on a server reviews could keep the bots of live tables waiting.
_REVIEWERS = ThreadPoolExecutor(2, "reviewer")
_GRADER = ThreadPoolExecutor(1, "grader")
_CHRONICLER = ThreadPoolExecutor(1, "chronicler")
_REST = 4  # times as long as the grader or the chronicler has worked
_LOOKS, _SECONDS_BETWEEN_LOOKS = 60, 1


class Study(NamedTuple):
    review: Review
    states: list[Any]  # [n] is the position after n moves
    stops: list[int]  # each n at which a player is to move, and the last
    provisional: bool  # the game's strategy is still being built
    lessons: tuple[Lesson, ...]  # of the game's course


async def readiness(game: AnyGame) -> AsyncIterator[bool]:
    """Whether the game's strategy is built: at once, and again if it comes within a minute."""
    yield (ready := await is_prepared(game))
    for _ in range(0 if ready else _LOOKS):
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if await is_prepared(game):
            yield True
            return


async def is_prepared(game: AnyGame) -> bool:
    """Says whether the game's strategy is built. If it is not, this asks for the build."""
    return await asyncio.to_thread(_is_ready, game)


async def advice(game: AnyGame, state: Any) -> Advice:
    return await asyncio.to_thread(_advise, game, state)


async def solution(game: AnyGame, state: Any, move: str) -> Solution | None:
    """Judges a lesson's move, or returns None if the game's strategy is not built yet.

    A lesson may be about a small gain, so any move that is known to cost something is wrong.
    """
    return await asyncio.to_thread(_solve, game, state, move) if await is_prepared(game) else None


async def study(record: Record) -> Study:
    """Waits for a free reviewer. A caller who leaves stops the work at the next move."""
    left = Event()
    try:
        return await asyncio.wrap_future(_REVIEWERS.submit(_study, record, left))
    finally:
        left.set()


async def grade(record: Record, seat: int) -> float | None:
    """A seat's accuracy, as its review would give it, for a small part of a review's work.

    Nobody waits for this, so all callers together get a fifth of the interpreter at most, and
    one who leaves stops the work at the next choice.
    """
    choices = await asyncio.to_thread(_choices, record, seat)
    costs = [
        await asyncio.wrap_future(_GRADER.submit(_cost, record.game, *choice)) for choice in choices
    ]
    return await asyncio.to_thread(_accuracy, costs)


async def chances_after(game: AnyGame, known: ChancesSoFar, moves: tuple[str, ...]) -> ChancesSoFar:
    """Brings the chances so far up to date. All callers get a fifth of the interpreter at most."""
    return await asyncio.wrap_future(_CHRONICLER.submit(_chances_after, game, known, moves))


def _is_ready(game: AnyGame) -> bool:
    from alea_ai.strategies import is_ready

    return is_ready(game)


def _advise(game: AnyGame, state: Any) -> Advice:
    from alea_ai.coach import advise

    return advise(game, state, wait=False)


def _solve(game: AnyGame, state: Any, move: str) -> Solution:
    from alea_ai.coach.solutions import best_solution, judge

    verdict, cost = judge(best_solution(_advise(game, state)), move)
    return replace(verdict, right=not cost)


def _study(record: Record, left: Event) -> Study:
    from alea_ai.coach import review

    def stop_if_unwanted(done: float) -> None:
        if left.is_set():
            raise CancelledError

    game, provisional = record.game, not _is_ready(record.game)
    states = [game.start(), *(after for _, _, after in game.steps(record.moves))]
    stops = [n for n, state in enumerate(states[:-1]) if state.to_move >= 0]
    found = review(record, wait=False, progress=stop_if_unwanted)
    return Study(found, states, [*stops, len(record.moves)], provisional, lessons_of(game.name))


def _chances_after(game: AnyGame, known: ChancesSoFar, moves: tuple[str, ...]) -> ChancesSoFar:
    from alea_ai.strategies import evaluator_for

    is_final = _is_ready(game)
    evaluator, began = evaluator_for(game, wait=False), thread_time()
    if known.is_final != is_final:
        known = ChancesSoFar()
    found = known.extended(game, moves, evaluator.shares)
    sleep(_REST * (thread_time() - began))
    return found._replace(is_exact=evaluator.exact, is_final=is_final)


def _choices(record: Record, seat: int) -> list[tuple[Any, str]]:
    from alea_ai.coach import choices_of

    return [(state, record.moves[index]) for index, state in choices_of(record, seat)]


def _cost(game: AnyGame, state: Any, move: str) -> float:
    from alea_ai.coach import rank

    began = thread_time()
    cost = rank(game, state, wait=False).cost(move)
    sleep(_REST * (thread_time() - began))
    return cost


def _accuracy(costs: list[float]) -> float | None:
    from alea_ai.coach import accuracy

    return accuracy(costs)
