"""What mapping the default strategies saves, beside reading them into each process. For Linux.

    python benchmarks/strategies.py

Two processes hold them all, and `table` weighs the choices of some games. Times are CPU time.
"""

import multiprocessing
from multiprocessing.synchronize import Barrier
from random import Random
from statistics import median
from time import process_time
from typing import Any

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

import psutil

from alea import CHANCE, OVER, Dice, new_game
from alea.game import AnyGame
from alea.games import GAMES
from alea_ai.brain import Evaluator
from alea_ai.games import brain_for
from alea_ai.strategies import disk_cache, evaluator_for

DEFAULTS = (
    *(game for game in map(new_game, GAMES) if brain_for(game).has_strategy),
    new_game("centurion", 3),
)
CHOICES = 200
RUNS = 9


def choices_of(game: AnyGame) -> list[Any]:
    choices: list[Any] = []
    dice, rng, state = Dice(1), Random(1), game.start()
    while len(choices) < CHOICES:
        if state.to_move == OVER:
            state = game.start()
        elif state.to_move == CHANCE:
            state = game.apply(state, dice.throw(game.odds(state)))
        else:
            choices.append(state)
            state = game.apply(state, rng.choice(game.legal(state)))
    return choices


def evaluator_of(game: AnyGame, is_mapped: bool) -> Evaluator[Any, Any]:
    brain = brain_for(game)
    strategy = disk_cache.load(brain)
    assert strategy
    return brain.evaluator(strategy if is_mapped else {k: v.copy() for k, v in strategy.items()})


def seconds_to_weigh(evaluator: Evaluator[Any, Any], choices: list[Any]) -> float:
    began = process_time()
    for state in choices:
        evaluator.chances(state)
    return process_time() - began


def hold(is_mapped: bool, meeting: Barrier) -> None:
    evaluators = [evaluator_of(game, is_mapped) for game in DEFAULTS]
    for evaluator in evaluators:
        seconds_to_weigh(evaluator, choices_of(evaluator.game))
    meeting.wait()
    meeting.wait()  # It has been measured.


def megabytes(is_mapped: bool) -> tuple[float, float]:
    """Of two processes together: their shares of all memory, and what is theirs alone."""
    context = multiprocessing.get_context("spawn")
    meeting = context.Barrier(3, timeout=120)
    pair = [context.Process(target=hold, args=(is_mapped, meeting)) for _ in range(2)]
    for process in pair:
        process.start()
    meeting.wait()
    found = [psutil.Process(process.pid).memory_full_info() for process in pair]
    meeting.wait()
    for process in pair:
        process.join()
    return sum(each.pss for each in found) / 1e6, sum(each.uss for each in found) / 1e6


def build() -> None:
    for game in DEFAULTS:
        evaluator_for(game, wait=True)


def main() -> None:
    builder = multiprocessing.Process(target=build)  # This process must not share in the maps.
    builder.start()
    builder.join()
    size = sum(disk_cache.path_of(brain_for(game)).stat().st_size for game in DEFAULTS)
    print(f"The strategies take {size / 1e6:.1f} MB.")
    for way in ("read", "mapped"):
        pss, uss = megabytes(way == "mapped")
        print(f"{way:<6} by two processes: PSS {pss:.1f} MB, USS {uss:.1f} MB")
    for game in DEFAULTS:
        choices = choices_of(game)
        ratio = median(
            seconds_to_weigh(evaluator_of(game, True), choices)
            / seconds_to_weigh(evaluator_of(game, False), choices)
            for _ in range(RUNS)
        )
        print(f"{game.name:<12} {game.seats} seats: mapped, a move takes {ratio:.2f} times as long")


if __name__ == "__main__":
    main()
