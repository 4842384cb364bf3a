"""How strong the bots are, beside the least that each figure should be.

    python benchmarks/strength.py [PART...] [--game GAME] [--scale 0.1] [--jobs N]

All the parts take about 40 minutes of CPU time. Seeds are fixed, so the figures do not depend on
the machine. It fails if a target is missed.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

from alea.games import GAMES
from alea.records import Record
from alea_ai.bots import FALLIBLE_LEVELS
from alea_ai.strategies import evaluator_for
from alea_ai.tournament import play_game, run_tournament

SEED = 1
GAMES_A_MATCH = {
    "centurion": 1600,
    "romanoff": 6000,
    "lotto": 1000,
    "tributum": 1600,
    "alea-romana": 300,
    "dado-romano": 800,
}
PERFECT = {  # against random and ev
    "centurion": (0.974, 0.803),
    "romanoff": (0.964, 0.551),
    "tributum": (0.857, 0.564),
}
AGAINST_RANDOM = {"lotto": 0.89, "dado-romano": 0.69}
CALIBRATION = 0.05
STRIDE = 5  # moves between the positions that are sampled, which are much alike within a game
_VERDICTS = {True: "met", False: "MISSED", None: "too close to tell"}
_THUMB = f"py:{Path(__file__).with_name('rules_of_thumb.py')}"
RULES_OF_THUMB = {
    "centurion": "threshold:20",
    "romanoff": "threshold:40",  # always roll
    "lotto": "threshold:1",  # mark the first open number
    "tributum": f"{_THUMB}:tributum",
    "alea-romana": "threshold:25",
    "dado-romano": f"{_THUMB}:dado_romano",
}


class Figure(NamedTuple):
    what: str
    value: float
    error: float  # half of the 95% interval
    target: str = ""
    is_met: bool | None = True  # None where the target is within the error


class Bench(NamedTuple):
    game: str
    games: int
    jobs: int | None

    def match(self, bot: str, rival: str, seats: int = 2, times: float = 1) -> Figure:
        """One seat's share among rivals. Where the game is solved, the luck is taken out."""
        games = max(2 * seats, round(self.games * times))
        report = run_tournament(
            self.game,
            [bot, rival],
            games=games,
            seats=seats,
            gauntlet=True,
            seed=SEED,
            jobs=self.jobs,
        )
        (own,) = (standing.fairest for standing in report.standings if standing.bot == bot)
        what = f"{bot.rpartition('/')[2]} against {seats - 1} {rival}, {report.games:,} games"
        return Figure(what, own.share, (own.high - own.low) / 2)


def above(figure: Figure, least: float) -> Figure:
    is_met = figure.value > least if abs(figure.value - least) > figure.error else None
    return figure._replace(target=f"> {least:.3f}", is_met=is_met)


def table(bench: Bench) -> Iterator[Figure]:
    """`table` and `ev` against `random`."""
    if bench.game in PERFECT:
        for rival, exact in zip(("random", "ev"), PERFECT[bench.game], strict=True):
            figure = bench.match("table", rival, times=3)
            is_met = abs(figure.value - exact) < figure.error + 0.0005
            yield figure._replace(target=f"= {exact}", is_met=is_met)
    elif least := AGAINST_RANDOM.get(bench.game):
        figure = bench.match("table", "random", times=20)
        yield figure._replace(target=f">= {least}", is_met=figure.value >= least)
    else:
        yield above(bench.match("table", "random"), 0.5)
    yield above(bench.match("ev", "random"), 0.5)


def seats(bench: Bench) -> Iterator[Figure]:
    """One `table` among `ev`s."""
    for count in (2, 3, 6):
        yield above(bench.match("table", "ev", count), 1 / count)


def levels(bench: Bench) -> Iterator[Figure]:
    """Each level against the one below, and a newcomer against `easy`."""
    for weaker, stronger in pairwise(("random", *FALLIBLE_LEVELS, "table")):
        yield above(bench.match(stronger, weaker), 0.5)
    yield above(bench.match(RULES_OF_THUMB[bench.game], "easy"), 0.5)


def self_play(bench: Bench) -> Iterator[Figure]:
    """How true the estimates of `table` come against itself."""
    if bench.game in PERFECT:
        return
    records = [play_game(bench.game, ["table"] * 2, seed) for seed in range(3 * bench.games)]
    games = [list(_surprises(record, first % STRIDE)) for first, record in enumerate(records)]
    for fifth in range(5):
        by_game = [[surprise for at, surprise in game if at == fifth] for game in games]
        if positions := fmean(map(len, by_game)):
            totals = [sum(surprises) / positions for surprises in by_game]
            what = (
                f"wins less estimates of {20 * fifth} to {20 * fifth + 20}%, {len(games):,} games"
            )
            gap = fmean(totals)
            yield Figure(what, gap, _error(totals), f"within {CALIBRATION}", abs(gap) < CALIBRATION)


def _surprises(record: Record, first: int) -> Iterator[tuple[int, float]]:
    """For some positions: the fifth that the mover's estimate is in, and the result less that."""
    game = record.game
    evaluator, winners = evaluator_for(game, wait=True), game.winners(record.state)
    for state, _, _ in islice(game.steps(record.moves), first, None, STRIDE):
        chance = evaluator.shares(state)[state.turn]
        yield min(int(5 * chance), 4), (state.turn in winners) / len(winners) - chance


def _error(by_game: Sequence[float]) -> float:
    return float(1.96 * stdev(by_game) / len(by_game) ** 0.5)


def main() -> int:
    parts = {part.__name__: part for part in (table, seats, levels, self_play)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"no part {unknown.pop()}: choose from {', '.join(parts)}")
    missed = 0
    for game in given.game or GAMES:
        bench = Bench(game, max(2, round(GAMES_A_MATCH[game] * given.scale)), given.jobs)
        for part in given.parts or parts:
            for what, value, error, target, is_met in parts[part](bench):
                verdict = f"{target} {_VERDICTS[is_met]}"
                print(f"{game:<12}{what:<62}{value:8.3f} +- {error:.3f}  {verdict}", flush=True)
                missed += is_met is False
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
