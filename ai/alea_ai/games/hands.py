"""The hands of the numeral dice as a small graph, and the best way through it.

Hands that read alike, whatever dice follow, are one node. A turn is a walk from the empty hand
to an ending. Arrays have a row for each node or ending; further axes hold as many positions
as the caller wants solved at once.

A turn is valued by what each ending is worth. To *aim* is the simpler case, with a quicker walk:
each number has a worth of its own, however many dice make it, and a bust has none.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.numerals import DICE, FACE_ODDS, FACES, MAXIMA, NUMBERS, all_readings

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Product = Callable[[Floats, Floats], Floats]  # of two matrices

HIGHEST = NUMBERS[-1]
WIDTH = HIGHEST + 1  # of an array that is indexed by number
EMPTY = 0  # the node of the empty hand
SETTLED = 1e-14  # An iteration ends when no value moves by more than this.


class Ending(NamedTuple):
    kind: str  # "stop", "maximum" or "bust"
    number: int  # 0 for a bust, and for stopping with the empty hand
    dice: int


class _Step(NamedTuple):
    readings: tuple[int, ...]
    onward: list[tuple[int, float]]  # the steps that one more die leads to, with their odds


class Hands:
    def __init__(self, order: bool) -> None:
        self._readings = all_readings(order)
        self.examples: list[str] = []  # a hand for each node, fewest dice first
        self.node: dict[str, int] = {}  # of each hand that offers a choice
        self._find_nodes()
        self.dice = np.array([len(hand) for hand in self.examples])
        readings = [self._readings[hand] or (0,) for hand in self.examples]
        self.values = np.array([read[-1] for read in readings])
        starts = np.searchsorted(self.dice, range(DICE + 1)).tolist()
        layers = [slice(*bounds) for bounds in pairwise(starts)]  # by the number of dice

        stops = [
            [Ending("stop", number, len(hand)) for number in read]
            for hand, read in zip(self.examples, readings, strict=True)
        ]
        forced = (self.forced(hand + face) for hand in self.examples for face in FACES)
        self.endings = sorted({*filter(None, forced), *(stop for own in stops for stop in own)})
        self.numbers = np.array([ending.number for ending in self.endings])
        self.is_bust = np.array([ending.kind == "bust" for ending in self.endings])
        self.is_maximum = np.array([ending.kind == "maximum" for ending in self.endings])
        self.stops = [{stop.number: self.endings.index(stop) for stop in own} for own in stops]
        self._low = np.array([own[min(own)] for own in self.stops])
        self._high = np.array([own[max(own)] for own in self.stops])

        # The odds that one more die takes a node to each other node, and to each ending.
        to_node = np.zeros((len(self.examples), len(self.examples)))
        self.to_ending = np.zeros((len(self.examples), len(self.endings)))
        # The same for aiming: each node and then each maximum, with the dice that do not bust it.
        maxima = sorted(MAXIMA)
        self._steps = [_Step(self._readings[hand], []) for hand in self.examples]
        self._steps += [_Step((number,), []) for number in maxima]
        for node, hand in enumerate(self.examples):
            onward = self._steps[node].onward
            for face, odds in FACE_ODDS:
                if ending := self.forced(hand + face):
                    self.to_ending[node, self.endings.index(ending)] += odds
                    if ending.kind == "maximum":
                        onward.append((len(self.examples) + maxima.index(ending.number), odds))
                else:
                    to_node[node, self.node[hand + face]] += odds
                    onward.append((self.node[hand + face], odds))
        self.bust_odds: Floats = self.to_ending @ self.is_bust
        # Each way in which one die makes a maximum: its node, its number, and its odds by node.
        nodes, endings = np.nonzero(self.to_ending * self.is_maximum)
        own = np.arange(len(self.examples))[:, None] == nodes
        self.maxima = nodes, self.numbers[endings], own * self.to_ending[nodes, endings]
        # Each layer with the next and the odds between them, the last first.
        self.backwards = [
            (layer, later, to_node[layer, later].copy())
            for layer, later in reversed(list(pairwise(layers)))
        ]

    def forced(self, hand: str) -> Ending | None:
        """Returns the ending of a hand that is a bust or a maximum, and otherwise None."""
        read = self._readings[hand]
        if hand and not read:
            return Ending("bust", 0, len(hand))
        return Ending("maximum", read[0], len(hand)) if MAXIMA.intersection(read) else None

    def _find_nodes(self) -> None:
        """Fills in `node` and `examples`, giving one node to all the hands with the same future."""

        @cache
        def future(hand: str) -> object:
            later = (future(hand + face) for face in FACES)
            return self.forced(hand) or (len(hand), self._readings[hand], *later)

        nodes: dict[object, int] = {}
        for hand in self._readings:
            if not any(self.forced(hand[:dice]) for dice in range(len(hand) + 1)):
                self.node[hand] = nodes.setdefault(future(hand), len(nodes))
                if len(nodes) > len(self.examples):
                    self.examples.append(hand)

    def rolling(self, worth: Floats, product: Product = np.matmul) -> Floats:
        """Returns what rolling is worth at each node, given what each ending is worth.

        The best choices are made after the roll.
        """
        stop = np.maximum(worth.take(self._low, 0), worth.take(self._high, 0))
        roll = product(self.to_ending, worth)
        for layer, later, odds in self.backwards:
            roll[layer] += product(odds, np.maximum(roll[later], stop[later]))
        return roll

    def following(self, worth: Floats, payoffs: Floats, rolling: Floats) -> Floats:
        """Returns the mean payoffs of rolling at each node, if later choices go by `worth`.

        `payoffs` has one more axis than `worth`, for the several things to be averaged. The last
        argument is `rolling(worth)`.
        """
        low, high = worth[self._low], worth[self._high]
        stops = (np.maximum(low, high) >= rolling)[..., None]
        stop = np.where((low > high)[..., None], payoffs[self._low], payoffs[self._high])
        roll = _mix(self.to_ending, payoffs)
        for layer, later, odds in self.backwards:
            roll[layer] += _mix(odds, np.where(stops[later], stop[later], roll[later]))
        return roll

    def ending_odds(self, worth: Floats) -> Floats:
        """Returns the odds of each ending, on the last axis, of a turn played by `worth`."""
        each = np.eye(len(self.endings))
        payoffs = np.expand_dims(each, tuple(range(1, worth.ndim)))
        payoffs = np.broadcast_to(payoffs, (*worth.shape, len(each)))
        odds: Floats = self.following(worth, payoffs, self.rolling(worth))
        return odds[EMPTY, ...]

    def aiming(self, worth: Sequence[float]) -> list[float]:
        """Returns the expected worth of rolling on from each node, given each number's worth."""
        rolling, best = [0.0] * len(self._steps), [0.0] * len(self._steps)
        for step, (readings, onward) in reversed(list(enumerate(self._steps))):
            value = 0.0
            for longer, odds in onward:
                value += odds * best[longer]
            rolling[step] = value
            for number in readings:
                value = max(value, worth[number])
            best[step] = value
        return rolling

    def chance(self, numbers: Collection[int], hand: str = "") -> float:
        """Returns the chance that rolling on from a hand makes one of the numbers."""
        return self.aiming([float(n in numbers) for n in range(WIDTH)])[self.node[hand]]

    def aimed_stops(self, worth: NDArray[np.float32]) -> NDArray[np.float32]:
        """Returns the chance that the best turn ends on each number, for each column of worths."""
        best = np.zeros((len(self._steps), worth.shape[1]), np.float32)
        takes: dict[int, list[tuple[int, NDArray[np.bool_]]]] = {}
        for step, (readings, onward) in reversed(list(enumerate(self._steps))):
            value = best[step]
            for longer, odds in onward:
                value += odds * best[longer]
            takes[step] = []
            for number in readings:
                takes[step].insert(0, (number, worth[number] > value))
                np.maximum(value, worth[number], out=value)

        stops = np.zeros_like(worth)
        reached = best  # Its room is used again: asking the system for more is slow.
        reached[EMPTY], reached[1:] = 1, 0
        for step, (_, onward) in enumerate(self._steps):
            left = reached[step]
            for number, taken in takes[step]:
                stopped = left * taken
                stops[number] += stopped
                left -= stopped
            for longer, odds in onward:
                reached[longer] += odds * left
        return stops


def column_by_column(odds: Floats, columns: Floats) -> Floats:
    """Returns `odds @ columns`, with each column rounded just as it would be alone.

    Rounding settles which of two equal moves a bot makes, and so the game that a seed gives.
    """
    products: Floats = odds @ columns.T.copy()[..., None]
    return products[..., 0].T


def _mix(odds: Floats, rows: Floats) -> Floats:
    """Returns `odds @ rows`, for rows of any shape."""
    flat: Floats = odds @ rows.reshape(len(rows), -1)
    return flat.reshape(len(odds), *rows.shape[1:])


@cache
def hands_for(order: bool) -> Hands:
    return Hands(order)


@cache
def reach(order: bool) -> tuple[float, ...]:
    """Returns the chance of making each number in a turn that aims for nothing else."""
    return tuple(hands_for(order).chance({number}) for number in range(WIDTH))
