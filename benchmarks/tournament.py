"""Tournament speed beside OpenSpiel's Pig, and how jobs, memory and intervals scale.

    pip install open_spiel      # only for the comparison; Alea does not depend on it
    python benchmarks/tournament.py [speed] [evaluation] [games] [jobs] [memory]

With no argument it runs all six, in about five minutes. `jobs` needs two idle cores; the first
three use CPU time. `speed`, `evaluation` and `memory` need Unix.
"""

import json
import os
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from statistics import median
from time import process_time
from unittest.mock import patch

from alea.games import GAMES
from alea_ai import evaluate
from alea_ai.tournament import run_tournament

ROUNDS = 3  # Interleaved, so that a change in the machine's load meets both sides.
MATCH = ["ev", "random"]
CHASER = Path(__file__).parents[1] / "examples" / "chaser.py"
MOVE_BY_MOVE = patch("alea_ai.tournament.bulk_deals.suits_bulk", lambda plan: False)


def pig_rate(games: int) -> float:
    """Moves a CPU second, in the loop of OpenSpiel's own examples."""
    pyspiel = import_module("pyspiel")
    game, moves = pyspiel.load_game("pig"), 0
    began = process_time()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes())  # noqa: B905 (strict is slower)
                action = random.choices(outcomes, chances)[0]
            else:
                action = random.choice(state.legal_actions())
            state.apply_action(action)
        moves += state.move_number()
    return moves / (process_time() - began)


def alea_rate(game: str, games: int, bots: list[str] = MATCH, adjust: bool = False) -> float:
    """Moves a CPU second of a whole tournament, from its plan to its report."""
    began = process_time()
    report = run_tournament(game, bots, games=games, jobs=1, adjust=adjust)
    return report.moves / (process_time() - began)


def pig() -> None:
    try:
        pig_rate(10)
    except ImportError:
        print("pig: skipped, since OpenSpiel is missing (pip install open_spiel)")
        return
    alea_rate("centurion", 10)
    pairs = [(alea_rate("centurion", 100_000, ["ev", "ev"]), pig_rate(2000)) for _ in range(ROUNDS)]
    print_pairs("Centurion, ev against ev, to OpenSpiel's Pig", "moves a CPU second", pairs)


def bulk() -> None:
    """With the luck taken out. The path that goes move by move plays fewer games."""
    bots, pairs = ["table", "ev"], []
    alea_rate("tributum", 10, bots)
    for _ in range(ROUNDS):
        with MOVE_BY_MOVE:
            slow = alea_rate("tributum", 2000, bots, adjust=True)
        pairs.append((alea_rate("tributum", 200_000, bots, adjust=True), slow))
    print_pairs("Tributum, table against ev, to move by move", "moves a CPU second", pairs)


def game_cost(bot: str, games: int, whole_games: bool = False) -> float:
    """CPU microseconds a game against `ev`, of Alea and the bot together, with the bot's start."""
    began = sum(os.times()[:4])
    with MOVE_BY_MOVE:
        run_tournament(
            "centurion", [bot, "ev"], games=games, jobs=1, adjust=False, whole_games=whole_games
        )
    return (sum(os.times()[:4]) - began) / games * 1e6


def python() -> None:
    """A bot's moves cost what its games take over those of `ev`, which are about as long."""
    bot = f"py:{CHASER}:choose"
    rounds = [
        (game_cost(bot, 1500), game_cost(bot, 10_000, whole_games=True), game_cost("ev", 3000))
        for _ in range(ROUNDS)
    ]
    moves = [(slow - bare, quick - bare) for slow, quick, bare in rounds]
    print_pairs("A Python bot's moves, by message to in whole games", "CPU us a game", moves)
    print_pairs("  with the dice and the rival", "CPU us a game", [each[:2] for each in rounds])


def speed() -> None:
    pig()
    bulk()
    python()


def evaluation() -> None:
    for rival in ("ev", "table"):
        began = sum(os.times()[:4])
        share = evaluate("centurion", f"py:{CHASER}:choose", rival).share
        print(
            f"chaser.py wins {share:.6f} against {rival}: {sum(os.times()[:4]) - began:.1f} CPU s"
        )


def games() -> None:
    for game in GAMES:
        alea_rate(game, 40)  # Fills the bots' caches.
        trial = run_tournament(game, MATCH, games=40, jobs=1, adjust=False)
        count = max(40, round(trial.games / trial.seconds))
        rate = median(alea_rate(game, count) for _ in range(3))
        print(f"{game:<12} {rate:>10,.0f} moves a CPU second")


def job_rate(count: int) -> float:
    report = run_tournament("centurion", MATCH, games=15_000 * count, jobs=count, adjust=False)
    return report.moves / report.seconds


def jobs() -> None:
    """Two tournaments that share nothing show what the machine's second core is worth."""
    with ProcessPoolExecutor(2) as apart:
        rounds = [(job_rate(2), job_rate(1), sum(apart.map(job_rate, (1, 1)))) for _ in range(9)]
    print_ratios("two jobs to one", [(two, one) for two, one, _ in rounds])
    print_ratios("two separate processes to one", [(both, one) for _, one, both in rounds])


def memory() -> None:
    """The peak of the largest process of each run."""
    script = (
        "from resource import *; from alea_ai.tournament import run_tournament\n"
        "run_tournament('centurion', {match}, games={games}, jobs=2, adjust=False)\n"
        "print([getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN)])"
    )
    peaks = []
    for count in (100_000, 1_000_000):
        command = [sys.executable, "-c", script.format(match=MATCH, games=count)]
        peaks.append(max(json.loads(subprocess.check_output(command))))
        megabytes = peaks[-1] / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{count:>9,} games: {megabytes:.1f} MB")
    print(f"ten times the games take {peaks[1] / peaks[0]:.2f} times the memory")


def print_pairs(what: str, unit: str, pairs: list[tuple[float, float]]) -> None:
    first, second = map(median, zip(*pairs, strict=True))
    print_ratios(f"{what} ({first:,.0f} and {second:,.0f} {unit})", pairs)


def print_ratios(what: str, pairs: list[tuple[float, float]]) -> None:
    ratios = sorted(first / second for first, second in pairs)
    print(f"{what}: {median(ratios):.2f} times (from {ratios[0]:.2f} to {ratios[-1]:.2f})")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, evaluation, games, jobs, memory)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"no part {unknown.pop()}: choose from {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
