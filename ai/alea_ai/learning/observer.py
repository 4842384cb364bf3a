"""A game as a learner meets it: numbered actions, and positions as arrays."""

from contextlib import suppress
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alea.errors import IllegalMoveError
from alea.game import AnyGame
from alea.text import quoted
from alea_ai.learning.encodings import encoding_for

Observation = NDArray[np.float32]
Mask = NDArray[np.bool_]


class Observer:
    """Turns states into observations and masks, and actions into moves."""

    def __init__(self, rules: AnyGame) -> None:
        self._rules, self._encoding = rules, encoding_for(rules)
        self.actions = self._encoding.actions()
        self.action_of = {move: action for action, move in enumerate(self.actions)}
        self.features: dict[str, slice] = {}
        bounds: list[tuple[int, int]] = []
        for name, values, low, high in self._encoding.features(rules.start(), range(rules.seats)):
            self.features[name] = slice(len(bounds), len(bounds) + len(values))
            bounds += [(low, high)] * len(values)
        self.low, self.high = np.array(bounds, np.float32).T

    def observation(self, state: Any, seat: int) -> Observation:
        seats = (*range(seat, self._rules.seats), *range(seat))
        numbers: list[int] = []
        for feature in self._encoding.features(state, seats):
            numbers += feature.values
        return np.array(numbers, np.float32)

    def mask(self, state: Any, seat: int) -> Mask:
        """Returns whether each action is legal for that seat."""
        mask = np.zeros(len(self.actions), np.bool_)
        if state.to_move == seat:
            for move in self._rules.legal(state):
                mask[self.action_of[move]] = True
        return mask

    def move(self, action: Any) -> str:
        """Returns an action's move, legal or not. Raises IllegalMoveError for what is no action."""
        with suppress(TypeError):  # from what is no whole number
            if index(action) in range(len(self.actions)):
                return self.actions[index(action)]
        last = len(self.actions) - 1
        raise IllegalMoveError(f"an action is from 0 to {last}, not {quoted(repr(action))}")
