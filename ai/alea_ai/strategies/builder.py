"""Building a strategy in a process of its own, one at a time for each cache folder."""

import atexit
import json
import sys
from contextlib import ExitStack, closing, suppress

from alea.game import AnyGame
from alea.games import new_game
from alea.paths import cache_dir
from alea_ai.games import brain_for
from alea_ai.processes.child import run_function
from alea_ai.strategies import disk_cache

LOCK = "building.lock"
_LONGEST_SECONDS = 1800


def build_elsewhere(game: AnyGame, room: int) -> bytes:
    """Builds the strategy in another process, saves it, and returns it packed as well.

    Gives nothing if another process has built it, and a part at most if the builder dies.
    """
    order = json.dumps([game.name, game.seats, dict(game.options)])
    with closing(run_function(_build, order, str(room), background=True)) as builder:
        builder.allow(_LONGEST_SECONDS)
        atexit.register(builder.kill)  # Windows has no reaper.
        try:
            return builder.output.read()
        finally:
            atexit.unregister(builder.kill)


def _build(order: str, room: str) -> None:
    """Builds and saves a strategy in the child process, and writes it to standard output."""
    from filelock import FileLock  # slow to import

    brain = brain_for(new_game(*json.loads(order)))
    with ExitStack() as turn:
        with suppress(OSError, NotImplementedError):  # Not every folder takes a lock.
            turn.enter_context(FileLock(cache_dir() / LOCK))
        if disk_cache.load(brain) is not None:
            return
        data = disk_cache.pack(brain, brain.solve(lambda done: None))
        disk_cache.save(brain, data, int(room))
    sys.stdout.buffer.write(data)
