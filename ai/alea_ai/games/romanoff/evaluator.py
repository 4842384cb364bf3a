"""Romanoff's chances of winning."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from alea.game import CHANCE
from alea.games.romanoff import Romanoff, RomanoffState
from alea_ai.brain import Evaluator
from alea_ai.games.hands import HIGHEST, Floats, hands_for
from alea_ai.games.races import with_share
from alea_ai.games.romanoff.estimate import RomanoffEstimate
from alea_ai.games.romanoff.exact import series_for_two
from alea_ai.games.romanoff.series import Series, solve_series


def _differences(seats: int) -> Floats:
    """Returns the pay-offs for playing for one's own points less the mean of the others'."""
    signs = (np.eye(seats) * seats - 1) / (seats - 1)
    return signs[:, None] * np.arange(HIGHEST + 1.0)[:, None]


@cache
def for_difference(order: bool, seats: int) -> Series:
    """Returns the series as it is played for the best difference in points, as `ev` does."""
    return solve_series(hands_for(order), _differences(seats))


@cache
def _opening(order: bool, seats: int) -> Floats:
    """Returns the chance that each seat scores each value, if the first opens and all play `ev`."""
    each = np.eye(seats * (HIGHEST + 1)).reshape(seats, HIGHEST + 1, -1)
    series = solve_series(hands_for(order), np.concatenate([_differences(seats), each], axis=-1))
    return series.opening(0)[seats:].reshape(seats, -1).copy()


class RomanoffEvaluator(Evaluator[Romanoff, RomanoffState]):
    """Is the base of the solved and the estimated chances."""


class SolvedRomanoff(RomanoffEvaluator):
    exact = True

    def __init__(self, game: Romanoff, race: Floats) -> None:
        super().__init__(game)
        hands = hands_for(game.order)
        self._node = hands.node
        self._series = lru_cache(512)(
            lambda opener, other: series_for_two(hands, race, np.array([opener]), np.array([other]))
        )

    def series_values(self, state: RomanoffState) -> tuple[Floats, Floats]:
        """Returns the mover's chance at each node of this series, on a roll and on a pass."""
        opener = (state.turn + len(state.hand)) % 2
        return self._series(state.scores[opener], state.scores[1 - opener])

    def chances(self, state: RomanoffState) -> dict[str, float]:
        rolling, passing = self.series_values(state)
        node = self._node[state.hand]
        if not state.hand:
            return {"roll": rolling.item(node)}
        return {"roll": rolling.item(node), "pass": passing.item(node)}

    def shares_in_play(self, state: RomanoffState) -> Sequence[float]:
        chances = self.chances(state)
        own = chances["roll"] if state.to_move == CHANCE else max(chances.values())
        return (1 - own, own) if state.turn else (own, 1 - own)


class EstimatedRomanoff(RomanoffEvaluator):
    def __init__(self, game: Romanoff) -> None:
        super().__init__(game)
        hands = hands_for(game.order)
        estimate = RomanoffEstimate(_opening(game.order, game.seats), game.target)
        # Rivals are taken to play as `ev` does. Counting on their finer choices lost games to it.
        rivals = for_difference(game.order, game.seats).rolls
        self._series = lru_cache(8)(
            lambda scores: solve_series(hands, estimate.after_series(scores), rivals)
        )

    def chances(self, state: RomanoffState) -> dict[str, float]:
        choices = self._series(state.scores).choices(state)
        return {move: shares.item(state.turn) for move, shares in choices.items()}

    def shares_in_play(self, state: RomanoffState) -> Sequence[float]:
        choices = self._series(state.scores).choices(state)
        best = max(choices.values(), key=lambda shares: shares.item(state.turn))
        views: list[float] = (choices["roll"] if state.to_move == CHANCE else best).tolist()
        return with_share(views, state.turn, views[state.turn])
