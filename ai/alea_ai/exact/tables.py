"""What moves cost and what the built-in bots choose, worked out once for each position met."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np

from alea_ai.bots import make_bot
from alea_ai.games.hands import Floats, Ints
from alea_ai.games.stretches import STRETCH
from alea_ai.games.turn_graph import FIRST_DIE, MOVES, Starts, TurnGraph
from alea_ai.judgement import DECIDED, is_open
from alea_ai.specs import parse_spec
from alea_ai.strategies import evaluator_for

MAX_STARTS = 250_000  # with their costs, which take up to 900 bytes each
UNKNOWN = 0  # A choice is kept as its move plus 1, since untouched zeros take no memory.


def built_in_name(spec: str) -> str:
    """Returns a built-in bot's name, less its label and its number."""
    return parse_spec(spec).bot.strip().lower().partition(":")[0]


def is_fixed(spec: str) -> bool:
    """Returns whether a spec names a built-in bot with no randomness."""
    return built_in_name(spec) in ("table", "ev", "threshold")


def uses_scores(spec: str) -> bool:
    """Returns whether a bot with no randomness looks at the scores, as well as the hand."""
    return built_in_name(spec) in ("table", "course")


def asked_moves(
    graph: TurnGraph[Any], choose: Callable[[Any], str], starts: Starts, spots: Ints
) -> Ints:
    """Returns a bot's move at each spot, asking it every time."""
    states = graph.states(starts, spots)
    return np.array([graph.game.legal(state).index(choose(state)) for state in states], np.intp)


class Costs:
    """Holds the chance of winning that each move gives away, against perfect play."""

    def __init__(self, graph: TurnGraph[Any]) -> None:
        self._graph, self._evaluator = graph, evaluator_for(graph.game, wait=True)
        self._is_known = np.zeros(graph.key_count, np.bool_)
        self._costs = np.zeros((graph.key_count, graph.kinds, MOVES))
        # The choices of `table`, wherever the chances alone settle them.
        self.best = np.zeros((graph.key_count, graph.kinds), np.int8)

    def learn(self, starts: Starts, keys: Ints) -> None:
        """Works out the costs of every move in those of the starts that are new."""
        missing = np.flatnonzero(~self._is_known.take(keys))
        if not len(missing):
            return
        new, first = np.unique(keys[missing], return_index=True)
        states = self._graph.states(starts.take(missing[first]), np.full(len(new), FIRST_DIE))
        self._keep(new, np.array([self._graph.chances(self._evaluator, state) for state in states]))
        self._is_known[new] = True

    def learn_around(self, starts: Starts, keys: Ints) -> None:
        """Learns the new starts with their neighbours, which costs little more than without."""
        new = np.flatnonzero(~self._is_known.take(keys))
        if len(new):
            new = new[np.unique(keys[new], return_index=True)[1]]
            near = starts.take(new.repeat(STRETCH))
            own = near.own - near.own % STRETCH + np.arange(len(near.own)) % STRETCH
            near = near._replace(own=own)
            self.learn(near, self._graph.keys(near))

    def _keep(self, keys: Ints, chances: Floats) -> None:
        """Fills in these keys, from the chance of each kind of spot and each move."""
        top = chances.max(2)
        self._costs[keys] = costs = top[..., None] - chances
        is_clear = ((costs <= DECIDED) & self._graph.is_legal).sum(2) == 1
        self.best[keys] = np.where(is_open(top) | is_clear, 1 + chances.argmax(2), UNKNOWN)

    def cells(self, keys: Ints, spots: Ints, moves: Ints) -> Ints:
        """Returns the flat index of each move's cost, which `of` takes."""
        kinds: Ints = self._graph.kind.take(spots)
        return (keys * self._graph.kinds + kinds) * MOVES + moves

    def of(self, cells: Ints) -> Floats:
        """Returns the costs in these cells. `learn` must have had their starts."""
        return self._costs.take(cells)


class FixedBots:
    """Holds the choices of built-in bots with no randomness, asking each once in a position."""

    def __init__(self, graph: TurnGraph[Any], specs: Sequence[str], costs: Costs | None) -> None:
        """Makes the bots, of which those that use the scores must all be the same.

        `costs` is for `table` alone, and must have learnt every start in question.
        """
        self._graph, self._costs = graph, costs
        self._bots = [make_bot(spec, graph.game, Random()) for spec in specs]
        self._uses_scores = np.array([uses_scores(spec) for spec in specs], np.intp)
        # A row for each bot in each seat's turn, and then one for each start, if the scores count.
        self._own_rows = 2 * len(specs)
        rows = self._own_rows + graph.key_count * self._uses_scores.max()
        self._choices = np.zeros(rows * graph.kinds, np.int8)

    def rows(self, bots: Ints, starts: Starts, keys: Ints) -> Ints:
        """Returns where the choices of these bots in these turns are kept."""
        return np.where(self._uses_scores.take(bots), self._own_rows + keys, 2 * bots + starts.turn)

    def moves(self, rows: Ints, spots: Ints, starts: Starts, which: Ints) -> Ints:
        """Returns the move at each spot, in the turns `starts.take(which)`."""
        cells = rows * self._graph.kinds + self._graph.kind.take(spots)
        choices = self._choices.take(cells)
        if not choices.all():
            missing = np.flatnonzero(choices == UNKNOWN)
            self._look_up(rows[missing])
            missing = missing[self._choices[cells[missing]] == UNKNOWN]
            if len(missing):
                missing = missing[np.unique(cells[missing], return_index=True)[1]]
                states = self._graph.states(starts.take(which[missing]), spots[missing])
                self._choices[cells[missing]] = list(map(self._ask, rows[missing].tolist(), states))
            choices = self._choices.take(cells)
        return np.asarray(choices - 1, np.intp)

    def _look_up(self, rows: Ints) -> None:
        """Fills in those of `table`'s choices in these rows that the chances alone settle."""
        if self._costs:
            rows = rows[rows >= self._own_rows]
            choices = self._choices.reshape(-1, self._graph.kinds)
            choices[rows] |= self._costs.best[rows - self._own_rows]

    def _ask(self, row: int, state: Any) -> int:
        """Asks the bot that owns a row for its move, and returns the move's place plus 1."""
        bot = self._bots[row // 2 if row < self._own_rows else self._uses_scores.argmax()]
        move: str = bot.choose(state)
        return 1 + int(self._graph.game.legal(state).index(move))
