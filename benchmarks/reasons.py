"""Are the coach's reasons true, do they matter, and do neighbouring positions agree on them?

    python benchmarks/reasons.py [--game GAME] [--positions 500]

This is the long run of tests/ai/reasons, for two to six seats. A `close` reason says that the
moves hardly differ, and a `weak` one accounts for under half of the margin. `reweighed` were
weighed by a second method. `opposites` are neighbouring positions with different advice. It prints
each wrong reason, and then exits with 1.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from alea import new_game
from alea.game import SEATS
from alea.games import GAMES
from alea_ai.strategies import evaluator_for
from tests.ai.reasons.positions import audit, positions

COLUMNS = ("reasons", "close", "weak", "reweighed", "opposites")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--positions", type=int, default=500, help="for each number of seats")
    args = parser.parse_args()
    print(f"{'':14}{'seats':>6}" + "".join(f"{name:>11}" for name in (*COLUMNS, "wrong")))
    has_failed = False
    for name in [args.game] if args.game else GAMES:
        for seats in SEATS:
            game = new_game(name, seats)
            states = positions(game, args.positions, seed=2)
            counts, wrong = audit(evaluator_for(game, wait=True), states)
            figures = (*(counts[column] for column in COLUMNS), len(wrong))
            row = f"{name:14}{seats:6}" + "".join(f"{figure:11}" for figure in figures)
            print(row, *wrong, sep="\n  ")
            has_failed |= bool(wrong)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
