"""How true the chances of winning come when `table` plays itself, beside the target of 3 points.

    python benchmarks/calibration.py [--game GAME] [--seats N] [--games N] [--seed N] [-o KEY=VALUE]

Predictions are sorted into bands, and each band's mean is set against the share then won. The luck
of every later throw is taken out of that share, which leaves its mean as it is and narrows its
interval. The positions of one game rise and fall together, so a game counts as one sample.

`--game` and `--seats` may be repeated. Without them, it measures every game for two to six seats,
except where the chances are exact. It fails if a band is surely off by more than the target.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from time import process_time
from typing import Any, NamedTuple

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

import numpy as np

from alea.dice import Dice
from alea.errors import AleaError
from alea.game import CHANCE, OVER, SEATS, AnyGame
from alea.games import GAMES
from alea_ai.bots import make_bot
from alea_ai.brain import Evaluator
from alea_ai.luck import luck_of
from alea_ai.play_out import play_out
from alea_ai.strategies import evaluator_for
from alea_ai.tournament.intervals import student_quantile

TARGET = 0.03
BANDS = 10
FEWEST_GAMES = 10  # that reach a band, for it to be judged
# A hint shows the first of these, and a review's chart the other two.
MOVE, MOVER, OTHERS = KINDS = ("the move chosen", "the seat to move", "the other seats")


class Action(NamedTuple):
    game: int
    state: Any
    move: str
    shares: Sequence[float]  # as predicted in that state
    won: Any  # by each seat in the end, with the later luck taken out


class Prediction(NamedTuple):
    kind: str
    chance: float
    won: float


class Band(NamedTuple):
    kind: str
    tenth: int
    games: int
    predicted: float
    gap: float  # the share won, less the share predicted
    error: float  # half of the gap's 95% interval

    def __str__(self) -> str:
        low, high = (100 * edge // BANDS for edge in (self.tenth, self.tenth + 1))
        return f"{self.kind}, {low} to {high}%"


def self_play(game: AnyGame, games: int, seed: int) -> Iterator[Action]:
    """Plays games of `table` against itself, and yields each one's actions from the last back."""
    evaluator, table = evaluator_for(game, wait=True), make_bot("table", game, Random(seed))
    shares = lru_cache(64)(evaluator.shares)
    for number in range(games):
        moves, end, _ = play_out(game, [table.choose] * game.seats, Dice(f"{seed} {number}"))
        if end.to_move != OVER:
            raise AleaError(f"game {number} of seed {seed} did not end")
        won = np.array(shares(end))
        for state, move, _ in reversed(list(game.steps(moves))):
            if state.to_move == CHANCE:
                won = won - luck_of(game, shares, state, move)
            else:
                yield Action(number, state, move, shares(state), won)


def predictions(evaluator: Evaluator[Any, Any], action: Action) -> Iterator[Prediction]:
    _, state, move, shares, won = action
    for seat, chance in enumerate(shares):
        yield Prediction(MOVER if seat == state.to_move else OTHERS, chance, won[seat])
    if len(evaluator.game.legal(state)) > 1:
        yield Prediction(MOVE, evaluator.chances(state)[move], won[state.to_move])


def measure(game: AnyGame, games: int, seed: int) -> list[Band]:
    """Plays the games, and returns the bands that enough of them reached."""
    evaluator = evaluator_for(game, wait=True)
    # For each band and game: the count of the predictions, their sum, and the sum of their gaps.
    sums: dict[tuple[str, int], Any] = defaultdict(lambda: np.zeros((games, 3)))
    for action in self_play(game, games, seed):
        for kind, chance, won in predictions(evaluator, action):
            tenth = min(int(chance * BANDS), BANDS - 1)
            sums[kind, tenth][action.game] += 1, chance, won - chance
    return [
        _band(kind, tenth, sums[kind, tenth])
        for kind in KINDS
        for tenth in range(BANDS)
        if np.count_nonzero(sums[kind, tenth][:, 0]) >= FEWEST_GAMES
    ]


def _band(kind: str, tenth: int, by_game: Any) -> Band:
    """Returns a band's means, with the error of a ratio of two sums over independent games."""
    counts, chances, gaps = by_game[by_game[:, 0] > 0].T
    total, games = counts.sum(), len(counts)
    gap = gaps.sum() / total
    # This is the jackknife, which stays honest where a few long games hold most of a band.
    without_each = (gaps.sum() - gaps) / (total - counts)
    error = student_quantile(games - 1) * np.sqrt((games - 1) * without_each.var())
    return Band(kind, tenth, games, chances.sum() / total, gap, error)


def verdict(bands: Sequence[Band]) -> str:
    if any(abs(band.gap) - band.error > TARGET for band in bands):
        return "MISSED"
    if all(abs(band.gap) + band.error <= TARGET for band in bands):
        return "met"
    return "too close to tell"


def report(game: AnyGame, games: int, seed: int, is_brief: bool) -> bool:
    """Prints the bands and the worst of them. Returns whether the target is missed."""
    evaluator_for(game, wait=True)  # The strategy's building is no part of the time.
    began = process_time()
    bands = measure(game, games, seed)
    if not bands:
        raise AleaError(f"no band was reached by {FEWEST_GAMES} games: play more")
    if not is_brief:
        print(f"\n{'in points':<30}{'games':>6}{'predicted':>11}{'won':>7}{'gap':>7}")
        for band in bands:
            print(
                f"{band!s:<30}{band.games:>6}{100 * band.predicted:>11.1f}"
                f"{100 * (band.predicted + band.gap):>7.1f}"
                f"{100 * band.gap:>+7.1f} +- {100 * band.error:.1f}"
            )
    worst = max(bands, key=lambda band: abs(band.gap))
    print(
        f"{game.name} for {game.seats}, {games:,} games in {process_time() - began:.0f} s:"
        f" worst gap {100 * worst.gap:+.1f} +- {100 * worst.error:.1f} ({worst});"
        f" within {100 * TARGET:.0f}: {verdict(bands)}",
        flush=True,
    )
    return verdict(bands) == "MISSED"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--seats", action="append", type=int, choices=SEATS)
    parser.add_argument("--games", type=int, default=200, help="for each game and number of seats")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-o", dest="options", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--brief", action="store_true", help="prints only the worst gaps")
    given = parser.parse_args()
    options = dict(option.partition("=")[::2] for option in given.options)
    missed = False
    try:
        for name in given.game or GAMES:
            for seats in given.seats or SEATS:
                game = GAMES[name](seats, options)
                if given.seats or not evaluator_for(game, wait=True).exact:
                    missed |= report(game, given.games, given.seed, given.brief)
    except AleaError as error:
        parser.error(str(error))
    return missed


if __name__ == "__main__":
    sys.exit(main())
