"""Romanoff's chances of winning."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from alea.game import CHANCE
from alea.games.romanoff import Romanoff, RomanoffState
from alea_ai.brain import Evaluator
from alea_ai.games.hands import HIGHEST, Floats, Ints, column_by_column, hands_for
from alea_ai.games.races import with_share
from alea_ai.games.romanoff.estimate import net_for
from alea_ai.games.romanoff.exact import series_for_two
from alea_ai.games.romanoff.series import Series, SeriesSolver
from alea_ai.games.stretches import Stretches

# By seats: a rival is expected to play as `ev` does, unless the other move gains more chance than
# this. Counting on rivals' finer choices loses games to those who do not make them, most of all
# with three seats, where the chances come true without it.
MARGINS = {2: 0.01, 3: 1.0, 4: 0.01, 5: 0.01, 6: 0.01}
_BYTES_REMEMBERED = 5_500_000  # of series: a game's luck is counted from those that it has played


def _differences(seats: int) -> Floats:
    """Returns the pay-offs for playing for one's own points less the mean of the others'."""
    signs = (np.eye(seats) * seats - 1) / (seats - 1)
    return signs[:, None] * np.arange(HIGHEST + 1.0)[:, None]


@cache
def for_difference(order: bool, seats: int) -> Series:
    """Returns the series as it is played for the best difference in points, as `ev` does."""
    return SeriesSolver(hands_for(order), seats).solve(_differences(seats))


@cache
def solver_for(order: bool, seats: int) -> SeriesSolver:
    """Returns the solver that expects rivals to play much as `ev` does."""
    habits = for_difference(order, seats).rolls
    return SeriesSolver(hands_for(order), seats, habits, MARGINS[seats])


class RomanoffEvaluator(Evaluator[Romanoff, RomanoffState]):
    """Is the base of the solved and the estimated chances."""


class SolvedRomanoff(RomanoffEvaluator):
    exact = True

    def __init__(self, game: Romanoff, race: Floats) -> None:
        super().__init__(game)
        hands = hands_for(game.order)
        self._node, self._nodes = hands.node, len(hands.examples)

        def solve(other: int, opener: Ints) -> Floats:
            opener = np.minimum(opener, game.target - 1)
            return np.concatenate(series_for_two(hands, race, opener, other, column_by_column))

        self._stretches = Stretches(solve)

    def values(self, state: RomanoffState) -> Floats:
        """Returns the mover's chance on a roll at each node of this series, then on a pass."""
        opener = (state.turn + len(state.hand)) % 2
        return self._stretches.values(state.scores[1 - opener], state.scores[opener])

    def chances(self, state: RomanoffState) -> dict[str, float]:
        values, node = self.values(state), self._node[state.hand]
        if not state.hand:
            return {"roll": values.item(node)}
        return {"roll": values.item(node), "pass": values.item(self._nodes + node)}

    def shares_in_play(self, state: RomanoffState) -> Sequence[float]:
        chances = self.chances(state)
        own = chances["roll"] if state.to_move == CHANCE else max(chances.values())
        return (1 - own, own) if state.turn else (own, 1 - own)


class EstimatedRomanoff(RomanoffEvaluator):
    def __init__(self, game: Romanoff) -> None:
        super().__init__(game)
        net, solver = net_for(game.seats), solver_for(game.order, game.seats)

        def series(scores: tuple[int, ...]) -> Series:
            (payoffs,) = net.after_series(game.target - np.array([scores]))
            return solver.solve(payoffs)

        size = 2 * for_difference(game.order, game.seats).best.nbytes  # of any series
        self._series = lru_cache(_BYTES_REMEMBERED // size)(series)

    def chances(self, state: RomanoffState) -> dict[str, float]:
        choices = self._series(state.scores).choices(state)
        return {move: shares.item(state.turn) for move, shares in choices.items()}

    def shares_in_play(self, state: RomanoffState) -> Sequence[float]:
        choices = self._series(state.scores).choices(state)
        best = max(choices.values(), key=lambda shares: shares.item(state.turn))
        views: list[float] = (choices["roll"] if state.to_move == CHANCE else best).tolist()
        return with_share(views, state.turn, views[state.turn])
