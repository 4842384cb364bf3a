"""Measures how far each estimate is out on the gap between two moves: `Evaluator.error`.

    python benchmarks/errors.py [--game GAME] [--seats N] [--positions N] [--seed N]

It takes close choices from the games of `table` against itself. After the best move and after the
next best, `table` plays on for two rounds with the same dice, and the estimate is read again with
the luck taken out. The gap then found differs from the gap first given by a fault and by noise.
Doing it twice with other dice, and multiplying the two, leaves the fault's square on average.

The error is twice the root of that mean. The rough estimate's is found in the same way, from the
gap that it gives. Copy the figures into `alea_ai/estimate_errors.py`, rounded up.
"""

import argparse
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from time import process_time
from typing import Any

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

import numpy as np

from alea.dice import Dice
from alea.game import CHANCE, OVER, SEATS, AnyGame
from alea.games import GAMES, new_game
from alea_ai.bots import make_bot
from alea_ai.coach.grades import BLUNDER, GRADES
from alea_ai.estimate_errors import errors_for
from alea_ai.games import brain_for
from alea_ai.luck import luck_of
from alea_ai.play_out import play_out
from alea_ai.strategies import evaluator_for

ROUNDS = 2
FROM_A_GAME = 10
OPEN = 0.02, 0.98  # the mover's chances in a game that is not yet decided


class Trial:
    def __init__(self, game: AnyGame, seed: int) -> None:
        self._game, self._rng = game, Random(seed)
        self._best, self._rough = evaluator_for(game, wait=True), brain_for(game).evaluator(None)
        self._choose = make_bot("table", game, self._rng).choose
        self._shares = lru_cache(256)(self._best.shares)

    def close_choices(self) -> Iterator[tuple[Any, str, str]]:
        """Yields positions with their two best moves, where the second is no blunder."""
        game = self._game
        while True:
            moves, _, _ = play_out(game, [self._choose] * game.seats, Dice(self._new_seed()))
            states = [state for state, _, _ in game.steps(moves) if state.to_move != CHANCE]
            self._rng.shuffle(states)
            yield from islice(filter(None, map(self._if_close, states)), FROM_A_GAME)

    def _if_close(self, state: Any) -> tuple[Any, str, str] | None:
        if len(self._game.legal(state)) == 1:
            return None
        chances = self._best.chances(state)
        best, second = sorted(chances, key=chances.__getitem__, reverse=True)[:2]
        is_close = chances[best] - chances[second] < GRADES[BLUNDER]
        return (state, best, second) if is_close and OPEN[0] < chances[best] < OPEN[1] else None

    def squared_faults(self, state: Any, best: str, second: str) -> list[float]:
        """Returns an unbiased sample of the squared fault, for the best estimate and the rough."""
        given = [each.chances(state) for each in (self._best, self._rough)]
        gaps = [chances[best] - chances[second] for chances in given]
        if self._best.exact:
            return [0.0, (gaps[1] - gaps[0]) ** 2]
        once, again = (
            self._played_on(state, best, seed) - self._played_on(state, second, seed)
            for seed in (self._new_seed(), self._new_seed())
        )
        return [(once - gap) * (again - gap) for gap in gaps]

    def _played_on(self, state: Any, move: str, seed: str) -> float:
        """Returns the mover's chance some rounds after a move, less the luck of those rounds."""
        game, dice, seat = self._game, Dice(seed), state.to_move
        luck, turns = 0.0, 0
        while True:
            before, state = state, game.apply(state, move)
            turns += state.turn != before.turn
            if state.to_move == OVER or turns > ROUNDS * game.seats:
                return float(self._shares(state)[seat] - luck)
            if state.to_move == CHANCE:
                move = dice.throw(game.odds(state))
                luck += luck_of(game, self._shares, state, move)[seat]
            else:
                move = self._choose(state)

    def _new_seed(self) -> str:
        return str(self._rng.random())


def report(game: AnyGame, positions: int, seed: int) -> None:
    trial, began = Trial(game, seed), process_time()
    choices = islice(trial.close_choices(), positions)
    squares = np.array([trial.squared_faults(*choice) for choice in choices])
    means, doubts = squares.mean(axis=0), 2 * squares.std(axis=0) / positions**0.5
    best, rough = (
        f"{200 * max(mean, 0) ** 0.5:.1f} (at most {200 * max(mean + doubt, 0) ** 0.5:.1f})"
        for mean, doubt in zip(means, doubts, strict=True)
    )
    used = " and ".join(f"{100 * error:.1f}" for error in errors_for(game.name, game.seats))
    print(
        f"{game.name} for {game.seats}, in {process_time() - began:.0f} s:"
        f" {best} points, rough {rough}; in use: {used}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--seats", action="append", type=int, choices=SEATS)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for name in args.game or GAMES:
        for seats in args.seats or SEATS:
            report(new_game(name, seats), args.positions, args.seed)


if __name__ == "__main__":
    main()
