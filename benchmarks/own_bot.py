"""What a user's own bot gets: its CPU time in each game, by each way of entering it. Needs Node.

    OPENBLAS_NUM_THREADS=1 python benchmarks/own_bot.py [tournaments] [evaluations]

The time includes every process, and leaves out starting them. The bot is examples/bot.js, or the
same bot in Python. The variable is as the command `alea` sets it.
"""

import resource
import shlex
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path

from alea.games import GAMES
from alea_ai import evaluate
from alea_ai.tournament import run_tournament

BOT = """
def choose(prompt):
    for move in prompt.legal:
        number = move.partition(":")[2].partition("@")[0]
        if number.isdigit() and int(number) >= 16:
            return move
    return prompt.legal[0]
"""
SCRIPT = Path(__file__).parents[1] / "examples" / "bot.js"
WAYS = {
    "py:": "py:class/bot.py:choose",
    "entry:": "entry:class:bot",
    "exec:": f"exec:node {shlex.quote(str(SCRIPT))}",
}
SIZES = {"lotto": 120, "alea-romana": 60, "dado-romano": 60}  # games; 600 of the others
SOLVED = {"centurion": {"target": 25}, "romanoff": {"target": 25}, "tributum": {"turns": 2}}


def cpu_of(work: Callable[[], object]) -> float:
    def so_far() -> float:
        processes = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
        return sum(sum(resource.getrusage(each)[:2]) for each in processes)

    began = so_far()
    work()
    return so_far() - began


def milliseconds_a_game(game: str, bot: str, adjust: bool) -> float:
    def play(games: int) -> None:
        run_tournament(game, [bot, "ev"], games=games, seed=1, jobs=1, adjust=adjust)

    games = SIZES.get(game, 600)
    start = cpu_of(partial(play, 6))  # A class's first six games are also reviewed.
    return 1000 * (cpu_of(partial(play, 6 + games)) - start) / games


def tournaments() -> None:
    print("ms a game against ev:", *WAYS, "and py: with the luck taken out")
    for game in GAMES:
        run_tournament(game, ["ev", "random"], games=2, jobs=1)  # It loads the strategy.
        times = [milliseconds_a_game(game, bot, adjust=False) for bot in WAYS.values()]
        times.append(milliseconds_a_game(game, WAYS["py:"], adjust=True))
        print(f"{game:12}", *(f"{time:7.1f}" for time in times), flush=True)


def evaluations() -> None:
    print("seconds for an evaluation, starting included:", *WAYS)
    for game, options in SOLVED.items():
        evaluate(game, "ev", options=options)
        times = [cpu_of(partial(evaluate, game, bot, options=options)) for bot in WAYS.values()]
        print(f"{game:12}", *(f"{time:7.1f}" for time in times), options, flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("class").mkdir()
        Path("class/bot.py").write_text(BOT)
        for part in (tournaments, evaluations):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part()
