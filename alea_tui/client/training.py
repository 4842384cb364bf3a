"""Puzzles as a client goes through them, whether a day's five or those due from its deck."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from alea.game import put
from alea.protocol import (
    AskDaily,
    AskPuzzle,
    AskTraining,
    Daily,
    Open,
    Puzzle,
    Refusal,
    Solution,
    Solve,
    Training,
)
from alea.records import Record, read_records
from alea_tui.client.session import RefusedError, Session

_PAUSES, _SECONDS_IN_A_PAUSE = 10, 0.5  # for strategies that are being built


class Posed(NamedTuple):
    date: str  # of the daily five; empty for the deck
    puzzle: Puzzle
    record: Record
    state: Any


async def daily_of(session: Session, date: str) -> Daily | None:
    """Returns None if that date's five have closed. With no date, the hub chooses it."""
    try:
        return await session.ask(AskDaily(date), Daily)
    except RefusedError as error:
        if error.code != Refusal.NOT_NOW:
            raise
        return None


async def pose(session: Session, date: str) -> Posed | None:
    """The next puzzle, with the player in the seat that is to move."""
    puzzle = await session.ask(AskPuzzle(date), Puzzle)
    if not puzzle.record:
        return None
    record = await asyncio.to_thread(lambda: next(read_records(puzzle.record)))
    state = record.state
    players = put(record.players, state.to_move, session.state.welcome.name)
    return Posed(date, puzzle, Record(record.game, players, record.moves), state)


async def solve(session: Session, posed: Posed, move: str) -> Solution | None:
    """Returns None if another window has answered it first."""
    try:
        return await session.ask(Solve(posed.date, posed.puzzle.number, move), Solution)
    except RefusedError as error:
        if error.code != Refusal.STALE:
            raise
        return None


async def catch_up(session: Session) -> AsyncIterator[Training]:
    """Has the hub grade the latest games one by one, and gives how things stand after each."""
    yield (training := await session.ask(AskTraining(), Training))
    pauses = 0
    while training.ungraded and pauses < _PAUSES:
        before, training = training, await session.ask(AskTraining(grade=True), Training)
        yield training
        if training.ungraded >= before.ungraded:
            pauses += 1
            await asyncio.sleep(_SECONDS_IN_A_PAUSE)


def practice(session: Session, record: Record, moves: int) -> Open:
    """A table that plays on from so many moves of a record, against bots of the usual level."""
    game, level = record.game, session.state.settings.last.level
    options, start = dict(game.options), record.moves[:moves]
    return Open(game.name, options, game.seats, (level,), start=True, private=True, moves=start)
