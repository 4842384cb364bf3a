"""The coach's accuracy and luck for each player of an event's finished games."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from sqlite3 import Connection
from threading import Event
from typing import NamedTuple

import msgspec

from alea_server import clock
from alea_server.errors import StoreError
from alea_server.hub.tables import history
from alea_server.store import Store, games, results
from alea_server.table.saved_table import SavedTable

log = logging.getLogger("alea")

CPU_SHARE = 1 / 3  # of one core, for all events together
ROUND_SECONDS = 5  # between two looks for games that nobody has told of, or that had to wait
PATIENCE_SECONDS = 600  # for a game's strategy, after which the coach grades by its estimate
_BATCH_GAMES = 10
_STINT_SECONDS = 0.002  # of work between two rests, so that the event loop never waits long

_thread = ThreadPoolExecutor(1, "grading")


class Grade(NamedTuple):
    """One seat's play in one game. Moves that a stand-in made for it are not counted."""

    choices: int
    accuracy: float | None  # None without a choice
    luck: float | None


_GRADES = msgspec.json.Decoder(Grade)


def grade_of(result: results.StoredResult) -> Grade:
    """Returns a result's grade, which is empty until the coach has made it."""
    return _GRADES.decode(result.grade or results.NO_GRADE)


class Grader:
    """The grader's queue is the results that have no grade, so a restart loses none of it."""

    def __init__(self, store: Store, on_graded: Callable[[str], None]) -> None:
        self._store = store
        self._on_graded = on_graded  # It is given the event's code.
        self._has_news = asyncio.Event()

    def wake(self) -> None:
        """Says that a game has ended."""
        self._has_news.set()

    async def keep_grading(self) -> None:
        while True:
            self._has_news.clear()
            with suppress(StoreError):  # The next round tries again.
                await self._grade_a_batch()
            with suppress(TimeoutError):
                async with asyncio.timeout(ROUND_SECONDS):
                    await self._has_news.wait()

    async def _grade_a_batch(self) -> None:
        """Grades the most urgent games. Others may have become more urgent by its end."""
        graded = 0
        for game_code, event_code in await self._store.run(results.ungraded):
            if await self._grade(game_code, event_code):
                graded += 1
            if graded == _BATCH_GAMES:
                self.wake()
                return

    async def _grade(self, game_code: str, event_code: str) -> bool:
        """Grades a game, or returns False if it has to wait. One that is gone or fails is empty."""
        saved, moves = await self._store.run(_game, game_code)
        try:
            grades = await grade_game(saved, moves) if saved else []
        except Exception:
            log.exception("grading %s of the event %s failed", game_code, event_code)
            grades = []
        if grades is None:
            return False
        by_seat = dict(enumerate(map(msgspec.json.encode, grades)))
        await self._store.run(results.keep_grades, game_code, by_seat)
        self._on_graded(event_code)
        return True


def _game(db: Connection, code: str) -> tuple[SavedTable | None, list[str]]:
    return games.find(db, code), games.moves_of(db, code)


async def grade_game(saved: SavedTable, moves: list[str]) -> list[Grade] | None:
    """Returns each seat's grade, or None while the game's strategy is still being built."""
    pace = _Pace()
    try:
        return await asyncio.wrap_future(_thread.submit(_review, saved, moves, pace))
    finally:
        pace.stop()


class _StoppedError(Exception):
    """Nobody waits for the grade any more."""


class _Pace:
    """A pace holds the grading thread to its share of the CPU, and ends its work when asked."""

    def __init__(self) -> None:
        self._stopped = Event()
        self._stint_began = 0.0  # by the thread's own CPU time

    def begin(self) -> None:
        self._stint_began = time.thread_time()

    def rest(self, done: float) -> None:
        """Rests if a stint is over, or the game is done."""
        worked = time.thread_time() - self._stint_began
        if worked >= _STINT_SECONDS or done == 1:
            if self._stopped.wait(worked * (1 / CPU_SHARE - 1)):
                raise _StoppedError
            self.begin()

    def stop(self) -> None:
        self._stopped.set()


def _review(saved: SavedTable, moves: list[str], pace: _Pace) -> list[Grade] | None:
    from alea_ai.coach import review  # With NumPy this is slow, so it waits for the thread.
    from alea_ai.strategies import is_ready

    if not is_ready(saved.new_game()) and clock.now() < saved.updated + PATIENCE_SECONDS:
        return None
    pace.begin()
    found = review(history.record_of(saved, moves), wait=False, explain=False, progress=pace.rest)
    pace.rest(done=1)
    return list(map(Grade, found.choices, found.accuracy, found.luck))
