"""Any built-in bot as a rival in many games at once."""

from random import Random
from typing import Any, Protocol

import numpy as np

from alea_ai.bots import make_bot
from alea_ai.exact.tables import (
    MAX_STARTS,
    Costs,
    FixedBots,
    asked_moves,
    built_in_name,
    is_fixed,
    uses_scores,
)
from alea_ai.games.hands import Ints
from alea_ai.games.turn_graph import FIRST_DIE, Starts, TurnGraph


class Rival(Protocol):
    def moves(self, starts: Starts, spots: Ints) -> Ints:
        """Returns the move at each spot, given a row of spots for each start."""


def rival_for(graph: TurnGraph[Any], spec: str, rng: Random) -> Rival:
    """Returns the quickest form of a built-in bot. All its randomness comes from `rng`."""
    if built_in_name(spec) == "random":
        return _RandomRival(graph, rng)
    has_a_table = graph.key_count <= MAX_STARTS if uses_scores(spec) else is_fixed(spec)
    return _TabledRival(graph, spec) if has_a_table else _AskedRival(graph, spec, rng)


class _RandomRival:
    def __init__(self, graph: TurnGraph[Any], rng: Random) -> None:
        self._counts, self._rng = np.array([len(legal) for legal in graph.legal]), rng

    def moves(self, starts: Starts, spots: Ints) -> Ints:
        words = np.frombuffer(self._rng.randbytes(4 * spots.size), "<u4").reshape(spots.shape)
        moves: Ints = words % self._counts.take(spots)
        return moves


class _TabledRival:
    """Asks a bot with no randomness once in each position."""

    def __init__(self, graph: TurnGraph[Any], spec: str) -> None:
        self._graph = graph
        self._costs = Costs(graph) if built_in_name(spec) == "table" else None
        self._bots = FixedBots(graph, [spec], self._costs)

    def moves(self, starts: Starts, spots: Ints) -> Ints:
        keys = self._graph.keys(starts)
        if self._costs:
            self._costs.learn(starts, keys)
        which = np.arange(len(spots)).repeat(spots.shape[1])
        rows = self._bots.rows(np.zeros_like(keys), starts, keys).take(which)
        return self._bots.moves(rows, spots.ravel(), starts, which).reshape(spots.shape)


class _AskedRival:
    """Asks a bot at each choice."""

    def __init__(self, graph: TurnGraph[Any], spec: str, rng: Random) -> None:
        self._graph, self._bot = graph, make_bot(spec, graph.game, rng)

    def moves(self, starts: Starts, spots: Ints) -> Ints:
        moves, choices = np.zeros_like(spots), np.nonzero(spots != FIRST_DIE)
        asked = starts.take(choices[0]), spots[choices]
        moves[choices] = asked_moves(self._graph, self._bot.choose, *asked)
        return moves
