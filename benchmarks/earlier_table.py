"""This checkout's `table` against an earlier release's, which takes all the other seats.

    python benchmarks/earlier_table.py PYTHON [--game GAME] [--seats N] [--games N] [-o KEY=VALUE]

PYTHON is that of the earlier release. Ours moves on by one seat in each game. The luck of every
die, as ours estimates it, is taken off the result: it averages zero, however wrong the estimate is.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from functools import lru_cache
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Any

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

from alea import CHANCE, OVER, Dice, new_game
from alea.game import SEATS, AnyGame
from alea.games import GAMES
from alea_ai.bots import make_bot
from alea_ai.luck import luck_of
from alea_ai.strategies import evaluator_for
from alea_ai.tournament.intervals import student_quantile

# The earlier release runs this. For each line of moves, it answers with its own and the time taken.
EARLIER = """
import json, random, sys, time
from alea import new_game
from alea_ai.bots import make_bot
from alea_ai.strategies import evaluator_for

game = new_game(*json.loads(sys.argv[1]))
evaluator_for(game, wait=True)
table, state = make_bot("table", game, random.Random(0)), None
for line in sys.stdin:
    is_new_game, moves = json.loads(line)
    state = game.start() if is_new_game else state
    for move in moves:
        state = game.apply(state, move)
    began = time.process_time()
    print(json.dumps([table.choose(state), time.process_time() - began]), flush=True)
"""

Player = Callable[[Any, list[str]], tuple[str, float]]  # a move, and the seconds that it took


class Earlier:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process, self._moves, self._told = process, None, 0

    def __call__(self, state: Any, moves: list[str]) -> tuple[str, float]:
        is_new_game = moves is not self._moves
        news = moves if is_new_game else moves[self._told :]
        self._moves, self._told = moves, len(moves)
        print(json.dumps([is_new_game, news]), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        if not answer:
            raise SystemExit("The earlier release has stopped.")
        return json.loads(answer)


class Match:
    def __init__(self, game: AnyGame, earlier: Player) -> None:
        self._game, self._earlier = game, earlier
        self._shares = lru_cache(64)(evaluator_for(game, wait=True).shares)
        self._table = make_bot("table", game, Random(0))
        self.our_seconds: list[float] = []
        self.their_seconds: list[float] = []

    def play(self, seat: int, dice: Dice) -> tuple[float, float]:
        """Returns our share of the win, and our luck."""
        game, state, moves = self._game, self._game.start(), []
        while state.to_move != OVER:
            if state.to_move == CHANCE:
                move = dice.throw(game.odds(state))
            elif state.to_move == seat:
                began = process_time()
                move = self._table.choose(state)
                self.our_seconds.append(process_time() - began)
            else:
                move, seconds = self._earlier(state, moves)
                self.their_seconds.append(seconds)
            moves.append(move)
            state = game.apply(state, move)
        throws = [
            (before, move) for before, move, _ in game.steps(moves) if before.to_move == CHANCE
        ]
        luck = sum(luck_of(game, self._shares, *throw)[seat] for throw in throws)
        return self._shares(state)[seat], luck


def report(game: AnyGame, match: Match, rotations: int, seed: int) -> None:
    plain, adjusted = [], []
    for rotation in range(rotations):
        played = [match.play(seat, Dice(f"{seed} {rotation} {seat}")) for seat in range(game.seats)]
        plain.append(fmean(won for won, _ in played))
        adjusted.append(fmean(won - luck for won, luck in played))
    print(f"{game.name} for {game.seats}, {rotations * game.seats:,} games:")
    for what, shares in (("as played", plain), ("with the luck taken out", adjusted)):
        error = student_quantile(rotations - 1) * stdev(shares) / rotations**0.5
        print(
            f"  ours wins {fmean(shares):.3f} +- {error:.3f} (fair: {1 / game.seats:.3f}), {what}"
        )
    ours, theirs = (1000 * fmean(each) for each in (match.our_seconds, match.their_seconds))
    print(f"  a move takes ours {ours:.2f} ms, and the earlier one {theirs:.2f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="that of an earlier release")
    parser.add_argument("--game", choices=GAMES, default="alea-romana")
    parser.add_argument("--seats", action="append", type=int, choices=SEATS)
    parser.add_argument("--games", type=int, default=1000, help="for each number of seats")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-o", dest="options", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args()
    options = dict(option.partition("=")[::2] for option in given.options)
    with tempfile.TemporaryDirectory() as home:
        for seats in given.seats or SEATS:
            setting = given.game, seats, options
            game = new_game(*setting)
            # `-P` passes over this checkout's code.
            with subprocess.Popen(
                [given.python, "-P", "-c", EARLIER, json.dumps(setting)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env=os.environ | {"ALEA_HOME": home},
            ) as process:
                match = Match(game, Earlier(process))
                report(game, match, max(given.games // seats, 2), given.seed)


if __name__ == "__main__":
    main()
