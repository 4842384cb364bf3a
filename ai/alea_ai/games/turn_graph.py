"""A game for two as arrays, so that thousands of turns can be played or weighed at once.

A turn begins at a *start*, which is all of a state but the hand. It walks through *spots*, the
hands that offer a choice, to an *ending*, which leads to the next start. In Romanoff a turn is a
series. Spots and endings share one numbering, the spots first, and a move is its place in `legal`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from alea.games.numeral_game import NumeralGame, stopped_at
from alea.numerals import DICE, FACES
from alea_ai.games.hands import HIGHEST, Ending, Flags, Floats, Ints, hands_for

G = TypeVar("G", bound=NumeralGame[Any])

MOVES = 3  # at most: a roll, and a stop for each of two readings
OFFER, FIRST_DIE = 0, 1  # the spots with no dice: an extra turn on offer, and any other turn
TAKEN = Ending("taken", 0, 0)  # An extra turn that is taken begins again as an ordinary one.


class Starts(NamedTuple):
    turn: Ints
    own: Ints  # the score of the seat whose turn it is
    other: Ints
    round: Ints
    extra: Ints  # 1 where an extra turn is on offer

    def take(self, which: Ints) -> "Starts":
        return Starts(*(field.take(which) for field in self))

    def handed_over(self, where: Flags) -> "Starts":
        """Returns the starts with the turn given to the other seat, wherever `where` is true."""
        turn, own, other, round_, extra = self
        changes = where.astype(np.intp)
        gap = (other - own) * changes
        return Starts(turn ^ changes, own + gap, other - gap, round_, extra)

    def first_spots(self) -> Ints:
        return FIRST_DIE - self.extra

    def first_share(self) -> Floats:
        """Returns the first seat's share of each game, if it ends with these scores."""
        share: Floats = (1 + np.sign(self.own - self.other) * (1 - 2 * self.turn)) / 2
        return share

    def scores(self) -> Iterator[tuple[int, int]]:
        first = np.where(self.turn, self.other, self.own)
        return zip(first.tolist(), (self.own + self.other - first).tolist(), strict=True)


def openings(count: int) -> Starts:
    """Returns the starts of so many new games."""
    zeros = np.zeros(count, np.intp)
    return Starts(zeros, zeros, zeros, zeros + 1, zeros)


class TurnGraph(ABC, Generic[G]):
    alternates: ClassVar[bool] = False  # whether the seats take turns at the dice of one hand
    is_bounded: ClassVar[bool] = True  # whether the scores are; if not, only the lead counts

    def __init__(self, game: G) -> None:
        self.game, self._hands = game, hands_for(game.order)
        self.hands = ["", *self._hands.node]  # of each spot
        self.spots = len(self.hands)
        self.dice = np.array([len(hand) for hand in self.hands])
        bounds = np.searchsorted(self.dice, range(DICE + 1)).tolist()
        self.layers = [slice(*pair) for pair in pairwise(bounds)]  # by the number of dice
        # Spots whose hands read alike, whatever dice follow, are of one kind.
        self.kind = np.array([0, *(1 + node for node in self._hands.node.values())])
        self.kinds = int(self.kind.max()) + 1
        states = self.states(openings(self.spots), np.arange(self.spots))
        self.legal = [game.legal(state) for state in states]
        self.examples = np.unique(self.kind, return_index=True)[1]  # a spot of each kind
        # Whether each kind of spot (rows) has each move.
        self.is_legal = np.arange(MOVES) < [[len(self.legal[spot])] for spot in self.examples]

        self._endings: list[Ending] = []
        # Where a move leads: a roll stays on its spot. Then where a die leads: an ending stays.
        self.after_move = np.array([self._moves_from(spot) for spot in range(self.spots)])
        falls = [[self._reached(hand, face) for face in FACES] for hand in self.hands]
        self.endings = [Ending("", 0, 0)] * self.spots + self._endings
        stays = [[ending] * len(FACES) for ending in range(self.spots, len(self.endings))]
        self.after_die = np.array(falls + stays)

        kinds, self._numbers, self.thrown = map(np.array, zip(*self.endings, strict=True))
        self._is_bust, self._is_maximum = kinds == "bust", kinds == "maximum"
        self._is_taken = kinds == TAKEN.kind
        self.length = 2 * self.thrown + (kinds == "stop")  # of the turn, in moves

    def _moves_from(self, spot: int) -> list[int]:
        hand = self.hands[spot]
        targets = [self._number(TAKEN) if spot == OFFER else spot]
        for move in self.legal[spot][1:]:
            number = self._value(hand) if move == "pass" else stopped_at(move)
            targets.append(self._number(Ending("stop", number, len(hand))))
        return targets + targets[-1:] * (MOVES - len(targets))

    def _reached(self, hand: str, face: str) -> int:
        """Returns the spot or ending after one more die. A bust has the number that it spoils."""
        longer = hand + face
        if longer in self._hands.node:
            return self.hands.index(longer)
        if self.game.is_bust(longer):
            return self._number(Ending("bust", self._value(hand), len(longer)))
        return self._number(Ending("maximum", self._value(longer), len(longer)))

    def _value(self, hand: str) -> int:
        return max(self.game.readings[hand], default=0)

    def _number(self, ending: Ending) -> int:
        """Returns an ending's place in the numbering, adding it if it is new."""
        if ending not in self._endings:
            self._endings.append(ending)
        return self.spots + self._endings.index(ending)

    def step(self, spots: Ints, moves: Ints, faces: Ints) -> Ints:
        """Returns the spot or ending after each move, and after its face if the move rolls."""
        targets = self.after_move.take(spots * MOVES + moves)
        reached: Ints = self.after_die.take(targets * len(FACES) + faces)
        return reached

    def cells(self, rows: Ints, spots: Ints) -> Ints:
        """Returns flat indices in a table with a column for each kind, given each row's spots."""
        cells: Ints = (rows * self.kinds)[:, None] + self.kind.take(spots)
        return cells

    def movers(self, turns: Ints, dice: int | Ints) -> Ints:
        """Returns the seat to move in each turn once so many dice have been thrown."""
        return turns ^ (dice % 2) if self.alternates else turns

    @abstractmethod
    def after(self, starts: Starts, endings: Ints) -> tuple[Starts, Flags]:
        """Returns the next starts, and whether each game is over instead."""

    @abstractmethod
    def states(self, starts: Starts, spots: Ints) -> list[Any]:
        """Returns the same positions as states of the rules."""

    @abstractmethod
    def chances(self, evaluator: Any, start: Any) -> Floats:
        """Returns the mover's chance after each move (columns) at each kind of spot (rows).

        They come from the game's solved evaluator. A column with no move of its own repeats the
        last.
        """

    # What follows suits a race to a target.

    def stages(self, starts: Starts) -> Ints:
        """Returns how far each game has come, as a number that no turn lowers."""
        return starts.own + starts.other

    @property
    def last_stage(self) -> int:
        return 2 * self._scores

    def keys(self, starts: Starts) -> Ints:
        """Returns numbers below `key_count`, which starts share only if their chances are equal."""
        return (starts.turn * self._scores + starts.own) * self._scores + starts.other

    @property
    def key_count(self) -> int:
        return 2 * self._scores**2

    @cached_property
    def _scores(self) -> int:
        return int(self.game.options["target"]) + HIGHEST


class SoloTurnGraph(TurnGraph[G]):
    """The graph of a game in which a turn is one player's, and has a TurnEvaluator."""

    def __init__(self, game: G) -> None:
        super().__init__(game)
        nodes, rows = len(self._hands.examples), []
        for spot in self.examples:
            node = self._hands.node[self.hands[spot]]
            ends = (self.endings[target] for target in self.after_move[spot])
            stops = self._hands.stops[node]
            rows.append([nodes + stops[e.number] if e.kind == "stop" else node for e in ends])
        self._places = np.array(rows)

    def chances(self, evaluator: Any, start: Any) -> Floats:
        chances: Floats = evaluator.values(start).take(self._places)
        return chances
