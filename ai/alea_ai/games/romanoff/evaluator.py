"""Romanoff's chances of winning."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from alea.game import CHANCE
from alea.games.romanoff import Romanoff, RomanoffState
from alea_ai.brain import Evaluator
from alea_ai.games.hands import HIGHEST, Floats, hands_for
from alea_ai.games.races import with_share
from alea_ai.games.romanoff.estimate import net_for
from alea_ai.games.romanoff.exact import series_for_two
from alea_ai.games.romanoff.series import Series, solve_series

# By seats: a rival is expected to play as `ev` does, unless the other move gains more chance than
# this. Counting on rivals' finer choices loses games to those who do not make them, most of all
# with three seats, where the chances come true without it.
MARGINS = {2: 0.01, 3: 1.0, 4: 0.01, 5: 0.01, 6: 0.01}


def _differences(seats: int) -> Floats:
    """Returns the pay-offs for playing for one's own points less the mean of the others'."""
    signs = (np.eye(seats) * seats - 1) / (seats - 1)
    return signs[:, None] * np.arange(HIGHEST + 1.0)[:, None]


@cache
def for_difference(order: bool, seats: int) -> Series:
    """Returns the series as it is played for the best difference in points, as `ev` does."""
    return solve_series(hands_for(order), _differences(seats))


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
        net, habits = net_for(game.seats), for_difference(game.order, game.seats).rolls

        def series(scores: tuple[int, ...]) -> Series:
            (payoffs,) = net.after_series(game.target - np.array([scores]))
            return solve_series(hands, payoffs, habits, MARGINS[game.seats])

        self._series = lru_cache(8)(series)

    def chances(self, state: RomanoffState) -> dict[str, float]:
        choices = self._series(state.scores).choices(state)
        return {move: shares.item(state.turn) for move, shares in choices.items()}

    def shares_in_play(self, state: RomanoffState) -> Sequence[float]:
        choices = self._series(state.scores).choices(state)
        best = max(choices.values(), key=lambda shares: shares.item(state.turn))
        views: list[float] = (choices["roll"] if state.to_move == CHANCE else best).tolist()
        return with_share(views, state.turn, views[state.turn])
