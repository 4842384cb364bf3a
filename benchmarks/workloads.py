"""What against.py compares. In a command or a program, the word SIZE stands for its size."""

import shlex
from dataclasses import dataclass
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
CHASER = shlex.quote(f"py:{EXAMPLES / 'chaser.py'}:choose")
NODE = shlex.quote(f"exec:node {shlex.quote(str(EXAMPLES / 'bot.js'))}")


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


def evaluation(bot: str) -> list[str]:
    return alea(f"evaluate centurion {bot} -o target=SIZE")


CLASS = """
import json, os, shutil, sys
from alea_tui.tournament import run_tournament
os.mkdir("class")
for student in ("Ada", "Bo"):
    shutil.copy(sys.argv[1], f"class/{student}.py")
report = run_tournament("centurion", ["class"], games=SIZE, seed=1, jobs=1, adjust=False)
print(json.dumps({"moves": report.moves}))
"""

FOUR_TABLES = "table table table table --seats 4"
ONE_TABLE = "table ev ev ev --seats 4"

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

# The agent rolls until its hand reads 20, and then takes its last legal action.
VECTOR_STEPS = """
import json, sys, alea_ai, numpy as np
envs = alea_ai.vector_env(sys.argv[1], 1024, vs=sys.argv[2])
(seen, info), highest = envs.reset(seed=1), envs.features["readings"].stop - 1
for _ in range(SIZE):
    last = len(envs.actions) - 1 - info["action_mask"][:, ::-1].argmax(1)
    seen, _, _, _, info = envs.step(np.where(seen[:, highest] >= 20, last, 0))
print(json.dumps({"moves": SIZE * 1024}))
"""
SINGLE_STEPS = """
import json, sys, alea_ai
env = alea_ai.env(sys.argv[1], vs=sys.argv[2])
env.reset(1)
highest = env.features["readings"].stop - 1
for _ in range(SIZE * 32):
    seen, _, terminated, _, _ = env.last()
    if terminated:
        env.reset()
    else:
        env.step(seen["action_mask"].nonzero()[0][-1] if seen["observation"][highest] >= 20 else 0)
print(json.dumps({"moves": SIZE * 32}))
"""


def adjusted(game: str, size: int) -> Workload:
    """It is a default tournament, which takes the luck out."""
    line = f"tournament {game} table ev --games SIZE --seed 1 --jobs 1 --json"
    return Workload(f"adjusted-{game}", alea(line), size, tiny=2)


def vector(game: str, rival: str, size: int, target: float | None = None) -> Workload:
    """It steps 1,024 games at once, where the baseline steps its only environment."""
    ours, earlier = ([*program(text), game, rival] for text in (VECTOR_STEPS, SINGLE_STEPS))
    return Workload(f"vector-{game}-{rival}", ours, size, target, "steps", earlier)


WORKLOADS = [
    Workload("python-bots", tournament(f"centurion {CHASER} {CHASER}"), 400, target=2),
    Workload("python-entries", [*program(CLASS), str(EXAMPLES / "chaser.py")], 400, target=2),
    Workload("own-program", tournament(f"centurion {NODE} ev"), 1000),
    Workload("own-program-evaluated", evaluation(NODE), 35, unit="points", tiny=10),
    # Four seats, and the levels.
    Workload("four-seats-centurion", tournament(f"centurion {FOUR_TABLES}"), 400, target=3),
    Workload("four-seats-romanoff", tournament(f"romanoff {FOUR_TABLES}"), 400, target=3),
    Workload("four-seats-tributum", tournament(f"tributum {FOUR_TABLES}"), 200, target=3),
    # Four of `table` repeat one game in each rotation. Among other bots, every turn is new.
    Workload("one-of-four-centurion", tournament(f"centurion {ONE_TABLE}"), 400, target=3),
    Workload("one-of-four-romanoff", tournament(f"romanoff {ONE_TABLE}"), 400, target=3),
    Workload("one-of-four-tributum", tournament(f"tributum {ONE_TABLE}"), 200, target=3),
    Workload("levels-centurion", tournament("centurion hard medium"), 2000, target=2),
    Workload("levels-romanoff", tournament("romanoff hard medium"), 2000, target=2),
    Workload("levels-tributum", tournament("tributum hard medium"), 2000, target=2),
    # Bots so quick that the time is mostly the rules'.
    Workload("rules-centurion", tournament("centurion random random"), 3000),
    Workload("rules-romanoff", tournament("romanoff random random"), 3000),
    Workload("rules-tributum", tournament("tributum random random"), 3000),
    Workload("rules-lotto", tournament("lotto random random"), 1000),
    Workload("rules-alea-romana", tournament("alea-romana random random"), 800),
    Workload("rules-dado-romano", tournament("dado-romano random random"), 150),
    # The worst that everything.py finds.
    adjusted("dado-romano", 12),
    adjusted("lotto", 100),
    adjusted("alea-romana", 30),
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
    # The vector environment. Against `ev`, thirty times the baseline is about a million steps.
    *(vector(game, "ev", 1500, target=30) for game in ("centurion", "romanoff", "tributum")),
    *(vector(game, "table", 1500) for game in ("centurion", "romanoff", "tributum")),
    vector("centurion", "medium", 300),
]
