"""Measures the ladder's fixed ratings, and writes them to alea/rungs.json.

    python benchmarks/rungs.py [--game GAME] [--scale 10] [--jobs N]

The shares have the luck taken out. Seeds are fixed, so the figures do not depend on the machine.
Run it when a level's play has changed, and copy its rows to docs/strength.md.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import pairwise
from math import hypot, log, log10
from pathlib import Path

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

from alea.games import GAMES
from alea.ladder import FIRST_RATING, LEVELS, usual_options
from alea_ai.tournament import run_tournament

FILE = Path(__file__).parents[1] / "alea" / "rungs.json"
SEED = 2
GAMES_A_MATCH = {
    "centurion": 2000,
    "romanoff": 1200,
    "lotto": 800,
    "tributum": 1200,
    "alea-romana": 300,
    "dado-romano": 1200,
}


def gap(share: float) -> float:
    """The difference in Elo at which this share of games is won."""
    return 400 * log10(share / (1 - share))


def measure(game: str, games: int, jobs: int | None) -> Iterator[tuple[int, int]]:
    """Each level's rating and half its 95% interval, from a match with the level below."""
    options = usual_options(GAMES[game])
    rating, error = float(FIRST_RATING), 0.0
    yield FIRST_RATING, 0
    for seed, (weaker, stronger) in enumerate(pairwise(LEVELS), SEED):
        bots = [stronger, weaker]
        report = run_tournament(game, bots, games=games, options=options, seed=seed, jobs=jobs)
        (won,) = (standing.adjusted for standing in report.standings if standing.bot == stronger)
        rating += gap(won.share)
        slope = 400 / log(10) / (won.share * (1 - won.share))  # of the gap; `high` may be 1
        error = hypot(error, slope * (won.high - won.low) / 2)
        yield round(rating), round(error)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    rungs = json.loads(FILE.read_text(encoding="utf-8"))
    for game in given.game or GAMES:
        games = round(GAMES_A_MATCH[game] * given.scale)
        measured = dict(zip(LEVELS, measure(game, games, given.jobs), strict=True))
        rungs[game] = {level: rating for level, (rating, _) in measured.items()}
        cells = (f"{rating} ± {error}" for rating, error in list(measured.values())[1:])
        print(f"| {GAMES[game].title} | {' | '.join(cells)} | {games:,} |", flush=True)
    FILE.write_text(json.dumps(rungs, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
