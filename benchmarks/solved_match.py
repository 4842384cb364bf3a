"""The exact share that rules of thumb win against `medium`, in a solved game for two.

`medium` errs at random, but with known odds. So the chance of winning from each start of a turn is
a weighted mean of those from the next starts, and repeating that sum settles it.
"""

from collections.abc import Callable
from math import erf, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alea.game import AnyGame
from alea.numerals import FACE_ODDS
from alea_ai.bots import FALLIBLE_LEVELS
from alea_ai.games import brain_for, graph_for
from alea_ai.games.hands import HIGHEST, Flags, Floats, Ints
from alea_ai.games.turn_graph import FIRST_DIE, OFFER, Starts, openings
from alea_ai.judgement import DECIDED
from alea_ai.strategies import evaluator_for

SETTLED = 1e-7
WIDEST_LEAD = 200  # A wider one in Tributum counts as this, which changes no printed digit.


class SolvedMatch:
    """A way of playing is an array: the odds of rolling, by start and kind of spot."""

    def __init__(self, game: AnyGame) -> None:
        self.graph = graph = graph_for(game)
        self.kinds = np.unique(graph.kind, return_index=True)[1]  # a spot of each kind
        self.choices = [kind for kind, spot in enumerate(self.kinds) if len(graph.legal[spot]) > 1]
        self.starts = self._all_starts()
        self._rows = np.zeros((graph.key_count, 2), np.intp)
        self._rows[graph.keys(self.starts), self.starts.extra] = np.arange(len(self.starts.turn))
        self.opening = self._row_of(openings(1))[0]
        endings = range(graph.spots, len(graph.endings))
        after = [graph.after(self.starts, np.full_like(self.starts.turn, e)) for e in endings]
        self._is_over = np.array([is_over for _, is_over in after])
        self._results = np.array([starts.first_share() for starts, _ in after]) * self._is_over
        self._next = np.array([self._row_of(starts) for starts, _ in after])
        evaluator = evaluator_for(game, wait=True)
        states = graph.states(self.starts, np.full_like(self.starts.turn, FIRST_DIE))
        self.chances = np.array([graph.chances(evaluator, state) for state in states])
        self.medium = self._medium()

    def ask(self, question: Callable[[Any], Any], where: Flags | None = None) -> NDArray[Any]:
        """Returns the answer at every choice, or at those `where` says, and elsewhere None."""
        answers = np.full(self.medium.shape, None)
        for kind in self.choices:
            spot = self.kinds[kind]
            is_asked = self.starts.extra == (spot == OFFER)
            rows = np.flatnonzero(is_asked if where is None else is_asked & where[:, kind])
            states = self.graph.states(self.starts.take(rows), np.full_like(rows, spot))
            answers[rows, kind] = [question(state) for state in states]
        return answers

    def share(self, moves: NDArray[Any]) -> float:
        """Returns the share that the answers of `ask` win, as the mean of both seatings."""
        rolls = np.where(np.equal(moves, None), 1.0, moves == "roll")
        first, second = self._first_share(rolls, self.medium), self._first_share(self.medium, rolls)
        return (first + 1 - second) / 2

    def _all_starts(self) -> Starts:
        """Returns every start, with its scores as low as they can be where only the lead counts."""
        game = self.graph.game
        if self.graph.is_bounded:
            beyond = HIGHEST if game.name == "centurion" else 0  # Its rival may have finished.
            grid = np.indices((2, game.target, game.target + beyond)).reshape(3, -1)
            return Starts(*grid, np.ones_like(grid[0]), np.zeros_like(grid[0]))
        turn, lead, round_, extra = np.indices((2, 2 * WIDEST_LEAD + 1, game.turns, 2)).reshape(
            4, -1
        )
        return Starts(turn, lead - WIDEST_LEAD, np.zeros_like(turn), round_ + 1, extra)

    def _row_of(self, starts: Starts) -> Ints:
        """Returns the row of each start. That of a game which is over means nothing."""
        if not self.graph.is_bounded:
            lead = (starts.own - starts.other).clip(-WIDEST_LEAD, WIDEST_LEAD)
            starts = starts._replace(own=lead, other=np.zeros_like(lead))
        return self._rows[self.graph.keys(starts) % self.graph.key_count, starts.extra]

    def _medium(self) -> Floats:
        """Returns the odds that a FalliblePlayer rolls: each of two log-odds has its own blur."""
        brain = brain_for(self.graph.game)
        noise = brain.noise_by_level[FALLIBLE_LEVELS.index("medium")]
        rolling, stopping = self.chances[..., 0], self.chances[..., -1]
        gap = _log_odds(rolling) - _log_odds(stopping)
        blurred = (1 + np.vectorize(erf)(gap / (noise * sqrt(2)) / sqrt(2))) / 2
        states = self.graph.states(openings(len(self.kinds)), self.kinds)
        may_stop = [brain.is_plausible_mistake(s, self.graph.game.legal(s)[-1]) for s in states]
        is_plain = (np.minimum(rolling, stopping) <= DECIDED) | (rolling >= 1 - DECIDED)
        is_plain |= (stopping >= 1 - DECIDED) | ((rolling > stopping) & ~np.array(may_stop))
        rolls = np.where(is_plain, rolling > stopping, blurred)
        rolls[:, self.graph.kind[FIRST_DIE]] = 1
        return rolls

    def _reach(self, first: Floats, second: Floats) -> Floats:
        """Returns the odds of reaching each spot and ending (rows) from each start (columns)."""
        graph, starts = self.graph, self.starts
        reach = np.zeros((len(graph.endings), len(starts.turn)))
        reach[OFFER], reach[FIRST_DIE] = starts.extra, 1 - starts.extra
        for kind in np.argsort(graph.dice[self.kinds], kind="stable"):
            spot = self.kinds[kind]
            movers = graph.movers(starts.turn, graph.dice[spot])
            rolled = reach[spot] * np.where(movers, second[:, kind], first[:, kind])
            if kind in self.choices:
                reach[graph.after_move[spot, -1]] += reach[spot] - rolled
            falls = graph.after_die[graph.after_move[spot, 0]]
            for reached, (_, odds) in zip(falls, FACE_ODDS, strict=True):
                alike = self.kinds[graph.kind[reached]] if reached < graph.spots else reached
                reach[alike] += rolled * odds
        return reach

    def _first_share(self, first: Floats, second: Floats) -> float:
        odds = self._reach(first, second)[self.graph.spots :]
        at_once, going_on = (odds * self._results).sum(0), odds * ~self._is_over
        shares = at_once
        while True:
            before, shares = shares, at_once + np.einsum("es,es->s", going_on, shares[self._next])
            if abs(shares - before).max() < SETTLED:
                return float(shares[self.opening])


def _log_odds(chances: Floats) -> Floats:
    chances = chances.clip(DECIDED, 1 - DECIDED)
    return np.log(chances / (1 - chances))
