"""The deck of a player's mistakes: the hub poses each card when due, and schedules its return."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from random import Random
from sqlite3 import Connection

import fsrs
from msgspec.structs import replace

from alea import protocol as p
from alea.game import AnyGame
from alea.protocol import Refusal
from alea.records import Record
from alea_ai.coach.study import Problem
from alea_ai.coach.variations import variation
from alea_ai.strategies import is_settled
from alea_server.errors import RefusalError
from alea_server.hub.training.puzzles import (
    judge_answer,
    not_open,
    question_at,
    read_position,
)
from alea_server.store import Store, decks
from alea_server.store.decks import Card, Question

_SOON = [timedelta(minutes=10)]  # after a wrong answer
_SCHEDULER = fsrs.Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)
_TURNED = 0.25  # of the questions after a card's first, in which its wrong move is the right one
_PAUSES, _SECONDS_IN_A_PAUSE = 100, 0.2  # for a strategy that is being built

_SEARCHER = ThreadPoolExecutor(1, "variations")


async def pose_due(store: Store, account: int, now: float) -> p.Puzzle:
    """Returns a question for the card that has been due longest, or an empty one if none is."""
    while found := await store.run(_first_due, account, now):
        number, card, left = found
        if card.is_ready:
            return p.Puzzle(card.question.record, number, left)
        record = await asyncio.to_thread(read_position, card.mistake.record)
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
    problem, last = Problem(mistake, card.mistake.played), read_position(card.question.record)
    return question_at(variation(problem, last, rng, turned=turned), wait=False)


def solve_due(db: Connection, account: int, solve: p.Solve, now: float) -> p.Solution:
    """Judges an answer to a card of the deck, and schedules when it comes again."""
    if solve.number not in decks.due(db, account, now):
        raise not_open()
    card = decks.get(db, solve.number)
    if not card.is_ready:
        raise not_open()
    solution, _ = judge_answer(card.question, solve.move)
    memory, _ = _SCHEDULER.review_card(
        fsrs.Card.from_json(card.memory) if card.memory else fsrs.Card(solve.number),
        fsrs.Rating.Good if solution.right else fsrs.Rating.Again,
        datetime.fromtimestamp(now, UTC),
    )
    decks.put_off(db, solve.number, memory.to_json(), memory.due.timestamp())
    return replace(solution, again_in=memory.due.timestamp() - now)
