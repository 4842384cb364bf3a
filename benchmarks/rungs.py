"""Measures the ladder's fixed ratings, and writes them to alea/rungs.json.

    python benchmarks/rungs.py [--game GAME] [--scale 10] [--jobs N]

The shares have the luck taken out. Seeds are fixed, so the figures do not depend on the machine.
Run it when a level's play has changed, and copy its figures to docs/strength.md. Each offered level
should win about 0.55 against the one below, and `table` about 0.53 against `hard`.
"""

import argparse
import json
from math import hypot, log, log10
from pathlib import Path

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

from alea.games import GAMES
from alea.ladder import FIRST_RATING, LEVELS, offered_levels, usual_options
from alea_ai.tournament import run_tournament

FILE = Path(__file__).parents[1] / "alea" / "rungs.json"
SEED = 2
GAMES_A_MATCH = {
    "centurion": 2000,
    "romanoff": 1200,
    "lotto": 800,
    "tributum": 1200,
    "alea-romana": 300,
    "dado-romano": 800,
}


def gap(share: float) -> float:
    """The difference in Elo at which this share of games is won."""
    return 400 * log10(share / (1 - share))


def measure(game: str, games: int, jobs: int | None) -> dict[str, int]:
    """Prints and returns each level's rating, from a match with the offered level below it."""
    options, below = usual_options(GAMES[game]), LEVELS[0]
    ratings, errors = {below: float(FIRST_RATING)}, {below: 0.0}
    for seed, level in enumerate(LEVELS[1:], SEED):
        bots = [level, below]
        report = run_tournament(game, bots, games=games, options=options, seed=seed, jobs=jobs)
        (won,) = (standing.adjusted for standing in report.standings if standing.bot == level)
        error = (won.high - won.low) / 2
        slope = 400 / log(10) / (won.share * (1 - won.share))  # of the gap; `high` may be 1
        ratings[level] = ratings[below] + gap(won.share)
        errors[level] = hypot(errors[below], slope * error)
        print(
            f"{game:<12}{level:>7} against {below:<7}{won.share:.3f} ± {error:.3f}"
            f" in {report.games:,} games: {ratings[level]:.0f} ± {errors[level]:.0f}",
            flush=True,
        )
        if level in offered_levels(game):
            below = level
    return {level: round(rating) for level, rating in ratings.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    rungs = json.loads(FILE.read_text(encoding="utf-8"))
    for game in given.game or GAMES:
        rungs[game] = measure(game, round(GAMES_A_MATCH[game] * given.scale), given.jobs)
    FILE.write_text(json.dumps(rungs, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
