"""Building a strategy in a process of its own, which writes it to its standard output."""

import atexit
import json
import sys
from contextlib import closing

from alea.game import AnyGame
from alea.games import new_game
from alea_ai.games import brain_for
from alea_ai.processes.child import run_function
from alea_ai.strategies.disk_cache import pack

_LONGEST_SECONDS = 1800


def build_elsewhere(game: AnyGame) -> bytes:
    """The packed strategy. If the builder dies, whatever it had written."""
    order = json.dumps([game.name, game.seats, dict(game.options)])
    with closing(run_function(_build, order, background=True)) as builder:
        builder.allow(_LONGEST_SECONDS)
        atexit.register(builder.kill)  # Windows has no reaper.
        try:
            return builder.output.read()
        finally:
            atexit.unregister(builder.kill)


def _build(order: str) -> None:
    brain = brain_for(new_game(*json.loads(order)))
    sys.stdout.buffer.write(pack(brain, brain.solve(lambda done: None)))
