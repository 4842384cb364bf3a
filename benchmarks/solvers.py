"""How fast the strategies are built, and how fast the bots decide. All times are CPU time.

    python benchmarks/solvers.py [plain] [builds] [decisions]

With no argument it runs all three, in about three minutes.
"""

import sys
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean, median
from time import process_time
from typing import TypeVar

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

from value_iteration import duel, lotto_alone

from alea import CHANCE, OVER, Dice, new_game
from alea.games import GAMES
from alea.games.lotto import Lotto
from alea_ai.bots import make_bot
from alea_ai.games import brain_for

T = TypeVar("T")

SMALL = (
    new_game("centurion", 2, {"target": 10}),
    new_game("romanoff", 2, {"target": 20}),
    new_game("tributum", 2, {"turns": 1}),
    Lotto(2, {"pattern": "quincunx"}),
)
GAMES_TIMED = 20


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = process_time()
    result = work()
    return process_time() - began, result


def plain() -> None:
    """Each solver beside plain value iteration, and how far their answers differ."""
    for game in SMALL:
        brain, start = brain_for(game), game.start()
        runs = [timed(partial(brain.solve, lambda done: None)) for _ in range(5)]
        fast, strategy = median(seconds for seconds, _ in runs), runs[0][1]
        if isinstance(game, Lotto):
            slow, values = timed(partial(lotto_alone, game))
            gap = strategy["moments"][0, -1] + values[start]
        else:
            slow, values = timed(partial(duel, game))
            gap = brain.evaluator(strategy).shares(start)[0] - values[start]
        print(
            f"{game.title}, {game.goal}: {len(values):,} states in {slow:.1f} s; the solver takes"
            f" {1000 * fast:.1f} ms, {slow / fast:,.0f} times less, and differs by {abs(gap):.0e}"
        )


def builds() -> None:
    """The strategies of the default options. Only Centurion has another for more seats."""
    for game in (*map(new_game, GAMES), new_game("centurion", 3)):
        seconds, strategy = timed(partial(brain_for(game).solve, lambda done: None))
        megabytes = sum(array.nbytes for array in strategy.values()) / 1e6
        print(f"{game.name:<12} {game.seats} seats: built in {seconds:.2f} s, {megabytes:.1f} MB")


def decisions() -> None:
    """The time of `table` for a move, against itself."""
    for name in GAMES:
        for seats in (2, 6):
            game, dice, times, unforced = new_game(name, seats), Dice(1), [], []
            choose = make_bot("table", game, Random(1)).choose
            for _ in range(GAMES_TIMED):
                state = game.start()
                while state.to_move != OVER:
                    if state.to_move == CHANCE:
                        move = dice.throw(game.odds(state))
                    else:
                        seconds, move = timed(partial(choose, state))
                        times.append(1000 * seconds)
                        unforced += times[-1:] if len(game.legal(state)) > 1 else []
                    state = game.apply(state, move)
            print(
                f"{name:<12} {seats} seats: mean {fmean(times):.3f} ms"
                f" ({fmean(unforced):.3f} where there is a choice), worst {max(times):.1f} ms"
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (plain, builds, decisions)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"no part {unknown.pop()}: choose from {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
