"""Trains Alea Romana's net from nothing, in self-play. It needs the extra `train`.

    python -m ai.training.alea_romana ai/alea_ai/games/alea_romana/weights.npz

Each position is trained towards what the next few turns made of it, less the luck of their dice.
The same seed gives the same weights wherever NumPy rounds alike.
"""

import argparse
from pathlib import Path
from random import Random
from time import process_time

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

import numpy as np

from ai.training.fitting import Memory, Optimiser, batch_of, first_weights, gradient
from ai.training.self_play import SelfPlay
from alea_ai.games.alea_romana.net import Weights

STEPS = 740  # each a turn of every game
FIRST_GAMES, MOST_GAMES = 400, 2000  # at once; a few learn sooner, and many play faster
LESSONS_PER_UPDATE = 28
FOR_TWO, FOR_MORE = 384, 96  # the lessons that one update draws from memory
REMEMBERED = 0.25  # the part of all the steps so far whose lessons are kept


def train(steps: int, seed: int, path: Path, first_games: int = FIRST_GAMES) -> None:
    """Writes the weights every 20 steps. No step depends on how many are still to come."""
    rng, play = np.random.default_rng(seed), SelfPlay(Random(seed))
    optimiser = Optimiser(first_weights(rng))
    memories: dict[int, Memory] = {}
    errors, count = [], 0
    for step in range(1, steps + 1):
        youth = 1 / (1 + (step / 300) ** 2)  # from 1 towards 0
        games = min(first_games + 3 * step, MOST_GAMES)
        lessons = list(play.step(optimiser.average, games, hindsight=0.5 + 0.45 / (1 + step / 100)))
        count += len(lessons)
        for seats in {len(lesson.shares) for lesson in lessons}:
            batch = batch_of([lesson for lesson in lessons if len(lesson.shares) == seats])
            memories.setdefault(seats, Memory()).add(batch, round(10 + REMEMBERED * step))
            if seats == 2:
                errors += gradient(optimiser.average, batch)[1][0].tolist()

        if 2 in memories:
            for seats in rng.choice(sorted(memories), len(lessons) // LESSONS_PER_UPDATE):
                batches = memories[2].sample(FOR_TWO, rng), memories[seats].sample(FOR_MORE, rng)
                gradients = [gradient(optimiser.weights, batch)[0] for batch in batches]
                optimiser.step(gradients, rate=1.4e-3 * youth + 1e-4)

        if step % 20 == 0 or step == steps:
            save(optimiser.average, path)
            news = f"{count:,} lessons in {process_time():.0f} s, off by {np.std(errors):.4f}"
            print(f"step {step}: {news}", flush=True)
            errors = []


def save(weights: Weights, path: Path) -> None:
    halved = {name: each.astype(np.float16) for name, each in weights._asdict().items()}
    np.savez_compressed(path, allow_pickle=False, **halved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the file to write, ending in .npz")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    train(given.steps, given.seed, given.weights)


if __name__ == "__main__":
    main()
