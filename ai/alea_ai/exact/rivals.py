"""Any built-in bot as a rival in many games at once."""

from random import Random
from typing import Any, Protocol

import numpy as np

from alea_ai.bots import FALLIBLE_LEVELS, make_bot
from alea_ai.exact.tables import (
    MAX_STARTS,
    UNKNOWN,
    Costs,
    asked_moves,
    built_in_name,
    is_fixed,
    uses_scores,
)
from alea_ai.games import brain_for
from alea_ai.games.hands import Floats, Ints
from alea_ai.games.turn_graph import FIRST_DIE, MOVES, Starts, TurnGraph, openings
from alea_ai.judgement import is_open, is_tempting

_LEVELS_WITHOUT_HABITS = FALLIBLE_LEVELS[1:]


class Rival(Protocol):
    def moves(self, starts: Starts, spots: Ints) -> Ints:
        """Returns the move at each spot, given a row of spots for each start."""


def rival_for(graph: TurnGraph[Any], spec: str, rng: Random) -> Rival:
    """Returns the quickest form of a built-in bot. All its randomness comes from `rng`."""
    name = built_in_name(spec)
    if name == "random":
        return _RandomRival(graph, rng)
    if name in _LEVELS_WITHOUT_HABITS and graph.key_count <= MAX_STARTS // 2:  # for two tables
        return _FallibleRival(graph, FALLIBLE_LEVELS.index(name), rng)
    has_a_table = graph.key_count <= MAX_STARTS if uses_scores(spec) else is_fixed(spec)
    if has_a_table:
        return _TabledRival(graph, spec, Costs(graph) if name == "table" else None)
    return _AskedRival(graph, spec, rng)


class _RandomRival:
    def __init__(self, graph: TurnGraph[Any], rng: Random) -> None:
        self._counts, self._rng = np.array([len(legal) for legal in graph.legal]), rng

    def moves(self, starts: Starts, spots: Ints) -> Ints:
        words = np.frombuffer(self._rng.randbytes(4 * spots.size), "<u4").reshape(spots.shape)
        moves: Ints = words % self._counts.take(spots)
        return moves


class _TabledRival:
    """Asks a bot with no randomness once in each position."""

    def __init__(self, graph: TurnGraph[Any], spec: str, costs: Costs | None) -> None:
        """Takes `costs` for `table` alone, and fills in the choices that those leave unknown."""
        self._graph, self._costs, self._uses_scores = graph, costs, uses_scores(spec)
        self._choose = make_bot(spec, graph.game, Random()).choose
        rows = graph.key_count if self._uses_scores else 2
        self._choices = costs.best if costs else np.zeros((rows, graph.kinds), np.int8)

    def moves(self, starts: Starts, spots: Ints) -> Ints:
        graph = self._graph
        rows = graph.keys(starts) if self._uses_scores else starts.turn
        cells = graph.cells(rows, spots)
        choices = self._choices.take(cells)
        if np.count_nonzero(choices) < choices.size:
            if self._costs:
                self._costs.learn_around(starts, rows)
            self._ask(starts, spots, cells)
            choices = self._choices.take(cells)
        return np.subtract(choices, 1, dtype=np.intp)

    def _ask(self, starts: Starts, spots: Ints, cells: Ints) -> None:
        """Fills in those of the cells that are unknown."""
        missing = np.flatnonzero(self._choices.take(cells) == UNKNOWN)
        if len(missing):
            new, first = np.unique(cells.take(missing), return_index=True)
            missing = missing.take(first)
            asked = starts.take(missing // spots.shape[1]), spots.take(missing)
            self._choices.put(new, 1 + asked_moves(self._graph, self._choose, *asked))


class _LogOdds(Costs):
    """Also holds the log-odds of each move that a FalliblePlayer weighs, and -inf for the rest."""

    def __init__(self, graph: TurnGraph[Any]) -> None:
        super().__init__(graph)
        self.log_odds = np.zeros((graph.key_count, graph.kinds, MOVES))
        brain, states = brain_for(graph.game), graph.states(openings(graph.kinds), graph.examples)
        self._is_plausible = np.zeros_like(graph.is_legal)
        for kind, state in enumerate(states):
            for place, move in enumerate(graph.game.legal(state)):
                self._is_plausible[kind, place] = brain.is_plausible_mistake(state, move)
        self._is_choice = graph.is_legal & (graph.is_legal.sum(1, keepdims=True) > 1)

    def _keep(self, keys: Ints, chances: Floats) -> None:
        super()._keep(keys, chances)
        top = chances.max(2, keepdims=True)
        is_weighed = is_tempting(chances, top, self._is_plausible) & is_open(top) & self._is_choice
        log_odds, weighed = np.full_like(chances, -np.inf), chances[is_weighed]
        log_odds[is_weighed] = np.log(weighed / (1 - weighed))
        self.log_odds[keys] = log_odds


class _FallibleRival:
    """Makes the very moves of a FalliblePlayer with no habit, from the same random numbers."""

    def __init__(self, graph: TurnGraph[Any], level: int, rng: Random) -> None:
        self._graph, self._odds = graph, _LogOdds(graph)
        self._best = _TabledRival(graph, "table", self._odds)
        self._rng, self._noise = rng, brain_for(graph.game).noise_by_level[level]

    def moves(self, starts: Starts, spots: Ints) -> Ints:
        graph, best = self._graph, self._best.moves(starts, spots)  # That learns the new starts.
        cells = graph.cells(graph.keys(starts), spots)
        seen = self._odds.log_odds.reshape(-1, MOVES).take(cells, 0)
        is_weighed = np.isfinite(seen)
        gauss, noise = self._rng.gauss, self._noise
        seen[is_weighed] += [gauss(0.0, noise) for _ in range(np.count_nonzero(is_weighed))]
        return np.where(is_weighed.any(2), seen.argmax(2), best)


class _AskedRival:
    """Asks a bot at each choice."""

    def __init__(self, graph: TurnGraph[Any], spec: str, rng: Random) -> None:
        self._graph, self._bot = graph, make_bot(spec, graph.game, rng)

    def moves(self, starts: Starts, spots: Ints) -> Ints:
        moves, choices = np.zeros_like(spots), np.nonzero(spots != FIRST_DIE)
        asked = starts.take(choices[0]), spots[choices]
        moves[choices] = asked_moves(self._graph, self._bot.choose, *asked)
        return moves
