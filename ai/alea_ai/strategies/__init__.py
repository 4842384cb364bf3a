"""Strategies: built on first use, then kept in memory and on disk. Safe to call from threads."""

from typing import Any

from alea.game import AnyGame
from alea_ai.brain import Evaluator, Progress
from alea_ai.games import brain_for
from alea_ai.strategies.disk_cache import DISK_BYTES
from alea_ai.strategies.library import MEMORY_BYTES, QUEUED, Library

_library = Library()


def evaluator_for(
    game: AnyGame, *, wait: bool, progress: Progress | None = None
) -> Evaluator[Any, Any]:
    """The game's evaluator. It may read the disk, so an event loop calls it in a thread.

    Without `wait`, a missing strategy is built in another process: the evaluator is a rougher
    one, and a later call gives the real one. `progress` hears only of a build that is waited for.
    """
    return _library.evaluator(game, wait, progress)


def is_ready(game: AnyGame) -> bool:
    """Whether the evaluator is at its best. If not, asks for the build, like `evaluator_for`."""
    return _library.is_ready(game)


def is_solved(game: AnyGame) -> bool:
    """Whether the game's chances are exact once its strategy is built."""
    return brain_for(game).exact


def limit_building(
    *, queued: int = QUEUED, memory_bytes: int = MEMORY_BYTES, disk_bytes: int = DISK_BYTES
) -> None:
    """Sets how many builds may be under way or waiting, and the room that strategies may take.

    With `queued=0` nothing is built in the background: only strategies on disk are used.
    """
    _library.limit(queued, memory_bytes, disk_bytes)
