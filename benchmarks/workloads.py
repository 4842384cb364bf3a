"""What against.py compares. In a command or a program, the word SIZE stands for its size."""

import shlex
from dataclasses import dataclass
from pathlib import Path

CHASER = shlex.quote(f"py:{Path(__file__).parents[1] / 'examples' / 'chaser.py'}:choose")


@dataclass(frozen=True)
class Workload:
    name: str
    arguments: list[str]
    size: int
    target: float | None = None  # how many times as fast as release 2792347 it should be
    unit: str = "moves"
    earlier: list[str] | None = None  # what the baseline runs, if that differs
    tiny: int = 4  # a size at which there is little to do but start


def alea(line: str) -> list[str]:
    return ["-m", "alea_tui", *shlex.split(line)]


def program(text: str) -> list[str]:
    return ["-c", text]


def tournament(line: str) -> list[str]:
    return alea(f"tournament {line} --games SIZE --seed 1 --jobs 1 --no-adjust --json")


FOUR_TABLES = "table table table table --seats 4"

PLAYOUTS = """
import random, alea
game = alea.new_game("lotto")
random.seed(1)
for _ in range(SIZE):
    game.playout(game.start())
"""
PLAYOUTS_MOVE_BY_MOVE = """
import random, alea
game, dice = alea.new_game("lotto"), alea.Dice(seed=1)
random.seed(1)
for _ in range(SIZE):
    state = game.start()
    while state.to_move != alea.OVER:
        if state.to_move == alea.CHANCE:
            state = game.play(state, dice.throw(game.odds(state)))
        else:
            state = game.play(state, random.choice(game.legal(state)))
"""

WORKLOADS = [
    Workload("python-bots", tournament(f"centurion {CHASER} {CHASER}"), 400, target=2),
    # Four seats, and the levels.
    Workload("four-seats-centurion", tournament(f"centurion {FOUR_TABLES}"), 400, target=3),
    Workload("four-seats-romanoff", tournament(f"romanoff {FOUR_TABLES}"), 400, target=3),
    Workload("four-seats-tributum", tournament(f"tributum {FOUR_TABLES}"), 200, target=3),
    Workload("levels-centurion", tournament("centurion hard medium"), 2000, target=2),
    Workload("levels-romanoff", tournament("romanoff hard medium"), 2000, target=2),
    Workload("levels-tributum", tournament("tributum hard medium"), 2000, target=2),
    # Records and playouts.
    Workload("records", tournament("centurion table ev --records games.txt"), 8000, target=5),
    Workload(
        "playouts",
        program(PLAYOUTS),
        3000,
        target=3,
        unit="playouts",
        earlier=program(PLAYOUTS_MOVE_BY_MOVE),
    ),
]
