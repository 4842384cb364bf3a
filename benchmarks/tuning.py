"""Alea Romana's `table` against another tuning of itself: by default, one that plays for points.

    python benchmarks/tuning.py [NAME=VALUE...] [--deals N]

A deal is a game from each seat, with the same dice for each turn. The luck of every die, as the
mover estimates it, is taken off the result: it averages zero, however wrong the estimate is.
"""

import argparse
from statistics import fmean, stdev

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

from alea import CHANCE, OVER, Dice, new_game
from alea_ai.games import brain_for
from alea_ai.games.alea_romana import race, solitaire
from alea_ai.judgement import best_move

GAME = new_game("alea-romana")
BRAIN = brain_for(GAME)
FOR_POINTS = {"PATIENCE": 0.965, "FILLING_BONUS": 0, "DOUBT": 2.6, "RISK": 7.5, "CARD_USE": 6}
MODULES = {name: race if hasattr(race, name) else solitaire for name in FOR_POINTS}
OURS = {name: getattr(module, name) for name, module in MODULES.items()}
FIRST_SEED = 1000  # The tuning was chosen on lower ones.


class Tuning:
    def __init__(self, constants: dict[str, float]) -> None:
        self._constants = constants
        self.take_over()
        self.evaluator = BRAIN.evaluator(BRAIN.solve(lambda done: None))

    def take_over(self) -> None:
        for name, value in self._constants.items():
            setattr(MODULES[name], name, value)


def play(seats: tuple[Tuning, Tuning], seed: int) -> tuple[float, float]:
    """The first seat's share of the win, and its luck."""
    state, turn, luck = GAME.start(), None, 0.0
    while state.to_move != OVER:
        if turn != (state.round, state.turn):
            turn = state.round, state.turn
            dice, evaluator = Dice(f"{seed} {turn}"), seats[state.turn].evaluator
            seats[state.turn].take_over()
        if state.to_move == CHANCE:
            odds = GAME.odds(state)
            after = {face: evaluator.shares(GAME.apply(state, face))[0] for face, _ in odds}
            move = dice.throw(odds)
            luck += after[move] - sum(chance * after[face] for face, chance in odds)
        else:
            move = best_move(BRAIN, state, evaluator.chances(state))
        state = GAME.apply(state, move)
    return evaluator.shares(state)[0], luck


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("changes", nargs="*", metavar="NAME=VALUE", help=", ".join(OURS))
    parser.add_argument("--deals", type=int, default=600)
    given = parser.parse_args()
    changes = {name: float(value) for name, value in (c.split("=") for c in given.changes)}
    ours, other = Tuning(OURS), Tuning(OURS | (changes or FOR_POINTS))
    plain, adjusted = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + given.deals):
        won, own_luck = play((ours, other), seed)
        lost, rivals_luck = play((other, ours), seed)
        plain.append((won + 1 - lost) / 2)
        adjusted.append(plain[-1] - (own_luck - rivals_luck) / 2)
    for what, shares in (("as played", plain), ("with the luck taken out", adjusted)):
        error = 1.96 * stdev(shares) / len(shares) ** 0.5
        print(f"Ours wins {fmean(shares):.3f} +- {error:.3f} of {2 * len(shares):,} games, {what}")


if __name__ == "__main__":
    main()
