"""Plays many games of Alea Romana at once, and says what each position proved to be worth."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from alea.game import CHANCE, OVER
from alea.games.alea_romana import CARDS, ROUNDS, AleaRomana, AleaRomanaState
from alea_ai.games.alea_romana.endings import plan_turn
from alea_ai.games.alea_romana.evaluator import AleaRomanaEvaluator
from alea_ai.games.alea_romana.inputs import Seats, seats_of
from alea_ai.games.alea_romana.last_round import is_last_round
from alea_ai.games.alea_romana.net import Net, Weights
from alea_ai.games.alea_romana.turn import CARDS_AHEAD, SheetTurn
from alea_ai.games.hands import Floats

SEATS = {2: 0.85, 3: 0.06, 4: 0.04, 5: 0.025, 6: 0.025}  # each number's share of the games
WITHOUT_ORDER = 0.15
SHORT_GAMES = 0.12
# The coach meets positions that good play never reaches. So turns are ended at random, in most
# games seldom and in some often, and a few seats start without some of their cards.
SLIPS = {0.02: 0.75, 0.2: 0.25}
LOST_CARDS = 0.1
# After so many rounds, or this near to a certain result, a game may be given up at any turn.
LONG_GAME, DECIDED, GIVING_UP = 12, 0.003, 0.2
TRAIL = 8  # the later turns that a lesson waits for

_MOST_TOGETHER = 48  # More turns than this outgrow the processor's cache.


class Lesson(NamedTuple):
    order: bool
    seats: Seats
    shares: Floats


class _Played(NamedTuple):
    """A turn, played as well as the net can."""

    choices: list[AleaRomanaState]
    after: AleaRomanaState
    chance: float  # the mover's, as the turn ended
    luck: float  # how much more that is than the mean of all the ways the turn could go


class _Table(NamedTuple):
    game: AleaRomana
    state: AleaRomanaState
    slips: float
    # The latest turns: each one's own lesson, and the shares that the net saw after it.
    trail: list[tuple[Lesson, Floats]]


@cache
def _game(seats: int, order: bool, rounds: int) -> AleaRomana:
    return AleaRomana(seats, {"order": "on" if order else "off", "rounds": rounds})


class SelfPlay:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._tables: list[_Table] = []

    def step(self, weights: Weights, games: int, hindsight: float) -> Iterator[Lesson]:
        """Plays one turn of so many games, and yields the lessons that are ripe.

        `hindsight` is the lambda of TD(lambda): how far a turn's lesson heeds the next one's.
        """
        self._tables += [self._new_table() for _ in range(games - len(self._tables))]
        net_for = cache(partial(Net, weights))
        alike = defaultdict(list)
        for table in self._tables:
            alike[table.game.order, table.state.cards[table.state.turn]].append(table)
        self._tables = []
        for (order, cards), group in alike.items():
            for first in range(0, len(group), _MOST_TOGETHER):
                tables = group[first : first + _MOST_TOGETHER]
                turns = [plan_turn(game, net_for(order), state) for game, state, *_ in tables]
                SheetTurn.solve_together(turns, cards, CARDS_AHEAD)
                for table, turn in zip(tables, turns, strict=True):
                    yield from self._advance(table, turn, net_for(order), hindsight)

    def _new_table(self) -> _Table:
        rng = self._rng
        (seats,) = rng.choices(list(SEATS), list(SEATS.values()))
        (slips,) = rng.choices(list(SLIPS), list(SLIPS.values()))
        rounds = rng.choice((7, 7, 8, 9, 10, 12)) if rng.random() < SHORT_GAMES else ROUNDS.default
        game = _game(seats, rng.random() >= WITHOUT_ORDER, rounds)
        cards = tuple(
            frozenset(rng.sample(CARDS, rng.randrange(len(CARDS))))
            if rng.random() < LOST_CARDS
            else frozenset(CARDS)
            for _ in range(seats)
        )
        return _Table(game, game.start()._replace(cards=cards), slips, [])

    def _advance(
        self, table: _Table, turn: SheetTurn, net: Net, hindsight: float
    ) -> Iterator[Lesson]:
        """Plays a turn, and puts the table back unless its game has no more to teach."""
        game, start, slips, trail = table
        played = _play(game, start, turn, self._rng)
        trail.append(_lesson_of(game, net, start, played))
        has_slipped = self._rng.random() < slips
        after = self._rng.choice(_endings_offered(game, played)) if has_slipped else played.after

        is_over = after.to_move == OVER or is_last_round(game, start) or any(map(all, after.sheets))
        is_decided = game.seats == 2 and not DECIDED < played.chance < 1 - DECIDED
        is_given_up = (start.round > LONG_GAME or is_decided) and self._rng.random() < GIVING_UP
        goes_on = not is_over and not is_given_up
        if goes_on:
            self._tables.append(table._replace(state=after))
        # What follows a slip says nothing of the turns before it.
        while len(trail) > (TRAIL if goes_on and not has_slipped else 0):
            yield _with_hindsight(trail, hindsight)
            del trail[0]


def _play(game: AleaRomana, start: AleaRomanaState, turn: SheetTurn, rng: Random) -> _Played:
    state, held = game.apply(start, "roll"), len(start.cards[start.turn])
    choices, expected = [], turn.worth(state, CARDS_AHEAD)
    while state.hand or state.falling:
        if state.to_move == CHANCE:
            faces, odds = zip(*game.odds(state), strict=True)
            state = game.apply(state, rng.choices(faces, odds)[0])
            continue
        choices.append(state)
        depth = max(CARDS_AHEAD - held + len(state.cards[start.turn]), 0)
        state, chance = _best_move(game, state, turn, depth)
    return _Played(choices, state, chance, chance - expected)


def _best_move(
    game: AleaRomana, state: AleaRomanaState, turn: SheetTurn, depth: int
) -> tuple[AleaRomanaState, float]:
    """Returns the state after the best move, and its worth. Most often a roll settles it."""
    if game.readings[state.hand] and state.hand not in game.maxima and state.cup:
        rolling, worth = game.apply(state, "roll"), turn.worth(state, depth)
        if turn.worth(rolling, depth) > worth * (1 - 1e-6):
            return rolling, worth
    worths = turn.moves(state, max(depth, 1))
    move = max(worths, key=worths.__getitem__)
    return game.apply(state, move), worths[move]


def _endings_offered(game: AleaRomana, played: _Played) -> list[AleaRomanaState]:
    """Returns the state after each entry that the turn offered, and after a pass at its end."""
    written = [
        game.apply(state, move)
        for state in played.choices
        for move in game.legal(state)
        if move.startswith(("enter", "twin"))
    ]
    return [*written, game.apply(played.choices[-1], "pass")]


def _lesson_of(
    game: AleaRomana, net: Net, start: AleaRomanaState, played: _Played
) -> tuple[Lesson, Floats]:
    """Returns the shares after a turn less its luck, as a lesson, and the shares themselves.

    Luck averages zero, so it may be taken from the rivals in any proportions fixed beforehand.
    """
    seats = seats_of(start, game.order, game.rounds)
    if game.seats == 2:
        after, rivals = np.full(2, 1 - played.chance), np.ones(2)
        after[start.turn] = played.chance
    else:
        after = np.array(AleaRomanaEvaluator(game, net).shares(played.after))
        rivals = net.shares(seats) + 1e-9
    rivals[start.turn] = 0
    lucks = -played.luck * rivals / rivals.sum()
    lucks[start.turn] = played.luck
    return Lesson(game.order, seats, after - lucks), after


def _with_hindsight(trail: list[tuple[Lesson, Floats]], hindsight: float) -> Lesson:
    """Returns the first lesson, corrected by how wrong the later ones found the net to be."""
    shares = trail[-1][0].shares
    for lesson, after in reversed(trail[:-1]):
        shares = lesson.shares + hindsight * (shares - after)
    return trail[0][0]._replace(shares=shares)
