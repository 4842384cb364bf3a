"""The hands of the numeral dice as a small graph, and the best way through it.

Hands that read alike, whatever dice follow, are one node. A turn is a walk from the empty hand
to an ending. Arrays have a row for each node or ending; further axes hold as many positions
as the caller wants solved at once.
"""

from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.numerals import DICE, FACE_ODDS, FACES, MAXIMA, NUMBERS, all_readings

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]

HIGHEST = NUMBERS[-1]
EMPTY = 0  # the node of the empty hand
SETTLED = 1e-14  # An iteration ends when no value moves by more than this.


class Ending(NamedTuple):
    kind: str  # "stop", "maximum" or "bust"
    number: int  # 0 for a bust, and for stopping with the empty hand
    dice: int


class Hands:
    def __init__(self, order: bool) -> None:
        self._readings = all_readings(order)
        self.examples: list[str] = []  # a hand for each node, fewest dice first
        self.node: dict[str, int] = {}  # of each hand that offers a choice
        self._find_nodes()
        self.dice = np.array([len(hand) for hand in self.examples])
        self.readings = [self._readings[hand] or (0,) for hand in self.examples]
        self.values = np.array([read[-1] for read in self.readings])
        starts = np.searchsorted(self.dice, range(DICE + 1)).tolist()
        self.layers = [slice(*bounds) for bounds in pairwise(starts)]  # by the number of dice

        stops = [
            [Ending("stop", number, len(hand)) for number in read]
            for hand, read in zip(self.examples, self.readings, strict=True)
        ]
        forced = (self._forced(hand + face) for hand in self.examples for face in FACES)
        self.endings = sorted({*filter(None, forced), *(stop for own in stops for stop in own)})
        self.numbers = np.array([ending.number for ending in self.endings])
        self.is_bust = np.array([ending.kind == "bust" for ending in self.endings])
        self.is_maximum = np.array([ending.kind == "maximum" for ending in self.endings])
        self.stops = [{stop.number: self.endings.index(stop) for stop in own} for own in stops]
        self._low = np.array([own[min(own)] for own in self.stops])
        self._high = np.array([own[max(own)] for own in self.stops])

        # The odds that one more die takes a node to each other node, and to each ending.
        self.to_node = np.zeros((len(self.examples), len(self.examples)))
        self.to_ending = np.zeros((len(self.examples), len(self.endings)))
        for node, hand in enumerate(self.examples):
            for face, odds in FACE_ODDS:
                if ending := self._forced(hand + face):
                    self.to_ending[node, self.endings.index(ending)] += odds
                else:
                    self.to_node[node, self.node[hand + face]] += odds
        self.bust_odds: Floats = self.to_ending @ self.is_bust
        # Each way in which one die makes a maximum: its node, its number, and its odds by node.
        nodes, endings = np.nonzero(self.to_ending * self.is_maximum)
        own = np.arange(len(self.examples))[:, None] == nodes
        self.maxima = nodes, self.numbers[endings], own * self.to_ending[nodes, endings]
        # Each layer with the next and the odds between them, the last first.
        self.backwards = [
            (layer, later, self.to_node[layer, later].copy())
            for layer, later in reversed(list(pairwise(self.layers)))
        ]

    def _forced(self, hand: str) -> Ending | None:
        """How a hand ends the turn at once, if it does."""
        read = self._readings[hand]
        if hand and not read:
            return Ending("bust", 0, len(hand))
        return Ending("maximum", read[0], len(hand)) if MAXIMA.intersection(read) else None

    def _find_nodes(self) -> None:
        @cache
        def future(hand: str) -> object:
            later = (future(hand + face) for face in FACES)
            return self._forced(hand) or (len(hand), self._readings[hand], *later)

        nodes: dict[object, int] = {}
        for hand in self._readings:
            if not any(self._forced(hand[:dice]) for dice in range(len(hand) + 1)):
                self.node[hand] = nodes.setdefault(future(hand), len(nodes))
                if len(nodes) > len(self.examples):
                    self.examples.append(hand)

    def rolling(self, worth: Floats) -> Floats:
        """What rolling is worth at each node, with the best choices after it, given what each
        ending is worth."""
        stop = np.maximum(worth.take(self._low, 0), worth.take(self._high, 0))
        roll = self.to_ending @ worth
        for layer, later, odds in self.backwards:
            roll[layer] += odds @ np.maximum(roll[later], stop[later])
        return roll

    def following(self, worth: Floats, payoffs: Floats) -> Floats:
        """The mean payoffs of rolling at each node, if the choices after it go by `worth`.

        `payoffs` has one more axis than `worth`, for the several things to be averaged.
        """
        low, high = worth[self._low], worth[self._high]
        stops = (np.maximum(low, high) >= self.rolling(worth))[..., None]
        stop = np.where((low > high)[..., None], payoffs[self._low], payoffs[self._high])
        roll = _mix(self.to_ending, payoffs)
        for layer, later, odds in self.backwards:
            roll[layer] += _mix(odds, np.where(stops[later], stop[later], roll[later]))
        return roll

    def ending_odds(self, worth: Floats) -> Floats:
        """The odds of each ending, on the last axis, of a turn whose choices go by `worth`."""
        each = np.eye(len(self.endings))
        payoffs = np.expand_dims(each, tuple(range(1, worth.ndim)))
        odds: Floats = self.following(worth, np.broadcast_to(payoffs, (*worth.shape, len(each))))
        return odds[EMPTY, ...]


def _mix(odds: Floats, rows: Floats) -> Floats:
    """`odds @ rows`, for rows of any shape."""
    flat: Floats = odds @ rows.reshape(len(rows), -1)
    return flat.reshape(len(odds), *rows.shape[1:])


@cache
def hands_for(order: bool) -> Hands:
    return Hands(order)
