"""How strong the bots are, beside the least that each figure should be.

    python benchmarks/strength.py [PART...] [--game GAME] [--scale 0.1] [--jobs N]

Every share has the luck taken out. The part `saved` says how many times as many games, and as much
CPU time, the same interval would take with the luck left in. Seeds are fixed, so only the times
depend on the machine. It fails if a target is missed. calibration.py checks the chances.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

from alea.games import GAMES
from alea.ladder import usual_options
from alea.options import Value
from alea_ai.tournament import run_tournament
from alea_ai.tournament.entries import field_of
from alea_ai.tournament.intervals import Sample, sample_of, student
from alea_ai.tournament.run import Tournament

SEED = 1
GAMES_A_MATCH = {
    "centurion": 1600,
    "romanoff": 3000,
    "lotto": 400,
    "tributum": 1600,
    "alea-romana": 240,
    "dado-romano": 240,
}
PERFECT = {  # against random and ev
    "centurion": (0.974, 0.803),
    "romanoff": (0.964, 0.551),
    "tributum": (0.857, 0.564),
}
AGAINST_RANDOM = {"lotto": 0.89, "dado-romano": 0.69}
BEATABLE = 0.4  # A newcomer wins at least this share against `easy`.
_VERDICTS = {True: "met", False: "MISSED", None: "too close to tell"}
NEWCOMER = f"py:{Path(__file__).with_name('newcomer.py')}:choose"


class Figure(NamedTuple):
    what: str
    value: float
    error: float  # half of the 95% interval
    target: str = ""
    is_met: bool | None = True  # None where the target is within the error
    remark: str = ""


class Bench(NamedTuple):
    game: str
    games: int
    jobs: int | None
    options: dict[str, Value] | None = None

    def match(self, bot: str, rival: str, seats: int = 2, times: float = 1) -> Figure:
        """One seat's share among rivals, with the luck taken out."""
        games = max(2 * seats, round(self.games * times))
        report = run_tournament(
            self.game,
            [bot, rival],
            games=games,
            options=self.options,
            seats=seats,
            gauntlet=True,
            seed=SEED,
            jobs=self.jobs,
        )
        (own,) = (standing.adjusted for standing in report.standings if standing.bot == bot)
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
        yield above(bench.match("table", "random", times=4), least)
    else:
        yield above(bench.match("table", "random"), 0.5)
    yield above(bench.match("ev", "random"), 0.5)


def seats(bench: Bench) -> Iterator[Figure]:
    """One `table` among `ev`s."""
    for count in (2, 3, 6):
        yield above(bench.match("table", "ev", count), 1 / count)


def levels(bench: Bench) -> Iterator[Figure]:
    """`easy` against `random` and a newcomer, in the ladder's game. rungs.py does the others."""
    bench = bench._replace(options=usual_options(GAMES[bench.game]))
    yield above(bench.match("easy", "random"), 0.5)
    yield above(bench.match(NEWCOMER, "easy"), BEATABLE)


def saved(bench: Bench) -> Iterator[Figure]:
    """What taking the luck out saves and costs, for one `table` among `ev`s, with one job."""
    for count in (2, 4):
        _timed(bench._replace(games=count), count, adjust=True)  # It loads all that is needed.
        raw, raw_seconds = _timed(bench, count, adjust=False)
        adjusted, seconds = _timed(bench, count, adjust=True)
        games, ratio = count * adjusted.deals, raw.variance / adjusted.variance
        interval = student(adjusted)
        yield Figure(
            f"table against {count - 1} ev, {games:,} games",
            interval.share,
            (interval.high - interval.low) / 2,
            remark=f"games saved {ratio:.1f}x, CPU saved {ratio * raw_seconds / seconds:.1f}x"
            f" ({1000 * raw_seconds / games:.2f} -> {1000 * seconds / games:.2f} ms a game)",
        )


def _timed(bench: Bench, seats: int, adjust: bool) -> tuple[Sample, float]:
    """Returns the deals' shares for `table`, and the CPU seconds that they took."""
    entries = field_of(["table", "ev"]).entries
    settings = {"games": bench.games, "seats": seats, "seed": SEED, "adjust": adjust}
    tournament = Tournament(bench.game, entries, gauntlet=True, jobs=1, **settings)
    began = process_time()
    tournament.play()
    (sums,) = tournament.progress.results.adjusted.values()
    return sample_of([(sums, 0)]), process_time() - began


def main() -> int:
    parts = {part.__name__: part for part in (table, seats, levels, saved)}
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
            for what, value, error, target, is_met, remark in parts[part](bench):
                verdict = remark or f"{target} {_VERDICTS[is_met]}"
                print(f"{game:<12}{what:<62}{value:8.3f} +- {error:.3f}  {verdict}", flush=True)
                missed += is_met is False
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
