"""What each game's course wins against `medium`, and what each of its rules is worth.

    python benchmarks/course.py [--game GAME] [--games N] [--keep]

It writes the worths, and each rule's examples, into ai/alea_ai/course/measured/, unless told to
`--keep` what is there. Run it when a rule, an evaluator or `medium` changes. Seeds are fixed. It
fails if a rule has too few examples.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

import msgspec
import numpy as np
from solved_match import SolvedMatch

from alea.dice import Dice
from alea.game import AnyGame
from alea.games import GAMES, new_game
from alea_ai.bots import make_bot
from alea_ai.course import CLEARLY_BETTER, deciding_rule, follower, rules_of_thumb
from alea_ai.course.lesson import RuleOfThumb, Worth
from alea_ai.course.measurements import Measurement, file_of
from alea_ai.games import brain_for
from alea_ai.play_out import Chooser, play_out
from alea_ai.strategies import evaluator_for
from alea_ai.tournament.luck import Auditor

OPTIONS = {"dado-romano": {"rounds": 12}}
GAMES_A_MATCH = {"lotto": 200, "alea-romana": 110, "dado-romano": 250}
GAMES_FOR_EXAMPLES = 300  # in a solved game; in any other, the games of the match
MORE_FOR_EXAMPLES = {"dado-romano": 1200}  # One of 36 declarations is seldom clearly the best.
EXAMPLES, FEWEST_EXAMPLES = 4, 3
PLAINLY_BETTER = 0.025  # Examples with this margin come before those that are only clear.
OPEN = 0.05  # An example is no game that is this near to lost, or to won, whatever the move.


class Example(NamedTuple):
    rank: tuple[bool, bool, bool, int]  # the lowest is the best
    moves: list[str]
    state: Any
    move: str


def play(game: AnyGame, choose: Chooser, seed: int) -> list[str]:
    """Returns the moves of a game against `medium`, in which `choose` has seat `seed % 2`."""
    choosers = [make_bot("medium", game, Random(f"medium {seed}")).choose] * 2
    choosers[seed % 2] = choose
    return play_out(game, choosers, Dice(seed))[0]


def without(game: AnyGame, rule: RuleOfThumb) -> Chooser:
    return follower(game, [other for other in rules_of_thumb(game.name) if other is not rule])


def exact_figures(game: AnyGame) -> Iterator[Worth]:
    """Yields the shares of the course and of a newcomer, and then each rule's worth."""
    match, rules = SolvedMatch(game), rules_of_thumb(game.name)

    def decider(state: Any) -> str | None:
        decided = deciding_rule(game, state)
        return decided[0].name if decided else None

    moves, deciders = match.ask(follower(game, rules)), match.ask(decider)
    whole = match.share(moves)
    yield Worth(whole, 0)
    yield Worth(match.share(match.ask(follower(game, ()))), 0)
    for rule in rules:
        decides = deciders == rule.name
        untaught = np.where(decides, match.ask(without(game, rule), decides), moves)
        yield Worth(whole - match.share(untaught), 0)


def sampled_figures(game: AnyGame, played: Sequence[list[str]]) -> Iterator[Worth]:
    """Yields the same figures from games, with their luck taken out and the same dice for all."""
    auditor = Auditor(game)

    def adjusted(moves: list[str], seat: int) -> float:
        winners = game.winners(game.replay(moves))
        return (seat in winners) / len(winners) - auditor.audit(moves)[0][seat]

    def shares_of(choose: Chooser) -> Iterator[float]:
        for seed, (moves, share) in enumerate(zip(played, whole, strict=True)):
            other = play(game, choose, seed)
            yield share if other == moves else adjusted(other, seed % 2)

    whole = [adjusted(moves, seed % 2) for seed, moves in enumerate(played)]
    yield mean_of(whole)
    yield mean_of(list(shares_of(follower(game, ()))))
    for rule in rules_of_thumb(game.name):
        pairs = zip(whole, shares_of(without(game, rule)), strict=True)
        yield mean_of([with_it - without_it for with_it, without_it in pairs])


def mean_of(by_game: Sequence[float]) -> Worth:
    return Worth(fmean(by_game), 1.96 * stdev(by_game) / len(by_game) ** 0.5)


def candidates(game: AnyGame, played: Sequence[list[str]]) -> dict[str, list[Example]]:
    """Returns, by rule, the positions where its move is clearly the best."""
    evaluator, brain = evaluator_for(game, wait=True), brain_for(game)
    untaught = {rule: without(game, rule) for rule in rules_of_thumb(game.name)}
    found = defaultdict(list)
    for moves in played:
        for index, (state, _, _) in enumerate(game.steps(moves)):
            decided = deciding_rule(game, state)
            if decided is None:
                continue
            rule, move = decided
            others = dict(evaluator.chances(state))
            chance = others.pop(move, 0)
            next_best = max(others.values(), default=1)
            margin = chance - next_best
            tempts = any(brain.is_plausible_mistake(state, other) for other in others)
            if margin >= CLEARLY_BETTER and chance > OPEN and next_best < 1 - OPEN:
                rank = not tempts, untaught[rule](state) == move, margin < PLAINLY_BETTER, index
                found[rule.name].append(Example(rank, moves[:index], state, move))
    return found


def varied(examples: Sequence[Example]) -> list[str]:
    """Returns the best examples, of each verb in turn, and with different dice where it can."""
    by_verb = defaultdict(list)
    for example in sorted(examples, key=lambda example: example.rank):
        by_verb[example.move.partition(":")[0]].append(example)
    in_turn = chain.from_iterable(zip_longest(*map(_new_dice_first, by_verb.values())))
    chosen = [" ".join(example.moves) for example in in_turn if example][:EXAMPLES]
    Random(" ".join(chosen)).shuffle(chosen)  # or the answers would alternate
    return chosen


def _new_dice_first(examples: Sequence[Example]) -> list[Example]:
    """Returns each position once, those whose dice and move have come before at the end."""
    positions, firsts = {}, {}
    for example in examples:
        dice = "".join(sorted(getattr(example.state, "hand", "")))
        positions.setdefault(example.state, example)
        firsts.setdefault((dice, example.move), example)
    return [*firsts.values(), *(e for e in positions.values() if e not in firsts.values())]


def measure(name: str, games: int | None) -> dict[str, Measurement]:
    """Prints a game's figures, and returns its rules' measurements."""
    options = OPTIONS.get(name, {})
    game, rules = new_game(name, 2, options), rules_of_thumb(name)
    count = games or GAMES_A_MATCH.get(name, GAMES_FOR_EXAMPLES)
    seeds = range(max(count, MORE_FOR_EXAMPLES.get(name, 0)))
    played = [play(game, follower(game, rules), seed) for seed in seeds]
    is_solved = brain_for(game).exact
    figures = exact_figures(game) if is_solved else sampled_figures(game, played[:count])
    print(f"{name}, against medium, {'exactly' if is_solved else f'{count:,} games'}")
    for who in ("course", "a newcomer"):
        share, error = next(figures)
        print(f"  {who:<28}{share:7.3f} +- {error:.3f}", flush=True)
    found, measured = candidates(game, played), {}
    for rule, (share, error) in zip(rules, figures, strict=True):
        examples = varied(found[rule.name])
        print(
            f"  {rule.name:<28}{share:+7.3f} +- {error:.3f}, {len(examples)} examples", flush=True
        )
        measured[rule.name] = Measurement(round(share, 4), round(error, 4), options, examples)
    return measured


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--games", type=int, help="in each match")
    parser.add_argument("--keep", action="store_true", help="write no file")
    given = parser.parse_args()
    lacking = 0
    for name in given.game or GAMES:
        measured = measure(name, given.games)
        lacking += sum(len(each.examples) < FEWEST_EXAMPLES for each in measured.values())
        if not given.keep:
            file_of(name).write_bytes(msgspec.json.format(msgspec.json.encode(measured)) + b"\n")
    return bool(lacking)


if __name__ == "__main__":
    sys.exit(main())
