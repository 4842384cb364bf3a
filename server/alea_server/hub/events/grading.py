"""The coach's accuracy and luck for each seat of a finished game."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import NamedTuple

from alea_server.hub.tables import history
from alea_server.table.saved_table import SavedTable

CPU_SHARE = 1 / 3  # of one core, for all events together
_STINT_SECONDS = 0.002  # of work between two rests, so that the event loop never waits long

_thread = ThreadPoolExecutor(1, "grading")


class Grade(NamedTuple):
    """One seat's play in one game. Moves that a stand-in made for it are not counted."""

    choices: int
    accuracy: float | None  # None without a choice
    luck: float


async def grade_game(saved: SavedTable, moves: list[str]) -> list[Grade] | None:
    """Returns each seat's grade, or None while the game's strategy is still being built."""
    pace = _Pace()
    try:
        return await asyncio.wrap_future(_thread.submit(_grade, saved, moves, pace))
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


def _grade(saved: SavedTable, moves: list[str], pace: _Pace) -> list[Grade] | None:
    from alea_ai.coach import review  # With NumPy this is slow, so it waits for the thread.
    from alea_ai.strategies import is_ready

    if not is_ready(saved.new_game()):
        return None
    pace.begin()
    found = review(history.record_of(saved, moves), wait=False, progress=pace.rest)
    pace.rest(done=1)
    return list(map(Grade, found.choices, found.accuracy, found.luck))
