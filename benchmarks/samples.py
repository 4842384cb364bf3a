"""What the parts of everything.py share: its rows, and inputs that a seed makes anew."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from time import process_time
from typing import NamedTuple

from alea import Dice, Record, new_game
from alea.games import GAMES
from alea_ai.play_out import play_out
from alea_ai.strategies import evaluator_for


class Timing(NamedTuple):
    name: str  # of what was timed
    given: str  # its input, in words
    seconds: float  # of CPU
    patience: float  # the seconds that a user would not mind


class Sample(NamedTuple):
    """It holds games of one kind, played at random: one for two, or several for a crowd."""

    game: str
    is_large: bool
    records: list[Record]

    @property
    def rules(self):
        return self.records[0].game

    @property
    def label(self) -> str:
        return f"{self.game}, {self.rules.seats} seats"

    @property
    def positions(self) -> list[Record]:
        """It cuts each game short at the middle one of its choices."""
        return [up_to_a_choice(record) for record in self.records]


def up_to_a_choice(record: Record) -> Record:
    rules = record.game
    states = (state for state, _, _ in rules.steps(record.moves))
    choices = [
        index
        for index, state in enumerate(states)
        if state.to_move >= 0 and len(rules.legal(state)) > 1
    ]
    return Record(rules, record.players, record.moves[: choices[len(choices) // 2]])


@cache
def samples(seed: int) -> list[Sample]:
    """It also builds their strategies, so that only `alea solve` pays for one."""
    rng = Random(seed)
    return [
        Sample(game, count > 1, list(random_games(game, seats, count, rng)))
        for game in GAMES
        for seats, count in ((2, 1), (rng.randint(4, 6), 3))
    ]


def random_games(game: str, seats: int, count: int, rng: Random) -> Iterator[Record]:
    rules = new_game(game, seats)
    evaluator_for(rules, wait=True)
    names = ("Livia", "Marcus", "Julia", "Gaius", "Octavia", "Quintus")[:seats]
    choosers = [lambda state: rng.choice(rules.legal(state))] * seats
    for _ in range(count):
        moves, _, _ = play_out(rules, choosers, Dice(rng.getrandbits(32)))
        yield Record(rules, names, tuple(moves))


def seconds_for(job: Callable[[], object]) -> float:
    began = process_time()
    job()
    return process_time() - began
