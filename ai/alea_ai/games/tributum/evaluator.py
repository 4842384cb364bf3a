"""Tributum's chances of winning."""

from alea.games.tributum import COSTS, Tributum, TributumState
from alea_ai.games.hands import Floats
from alea_ai.games.tributum.estimate import TributumEstimate
from alea_ai.games.tributum.exact import after_exact_turn
from alea_ai.games.turns import (
    TurnEvaluator,
    for_two,
    points_for,
)


class TributumEvaluator(TurnEvaluator[Tributum, TributumState]):
    """Is the base of the solved and the estimated chances."""


class SolvedTributum(TributumEvaluator):
    exact = True

    def __init__(self, game: Tributum, leads: Floats) -> None:
        super().__init__(game)
        self._leads, self._points = leads, points_for(game.order, COSTS)

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        left = 2 * (self.game.turns - round_ + 1) - turn
        lead = scores[turn] - scores[1 - turn]
        return for_two(turn, after_exact_turn(self._points, self._leads, left, lead))


class EstimatedTributum(TributumEvaluator):
    def __init__(self, game: Tributum) -> None:
        super().__init__(game)
        self._estimate = TributumEstimate(points_for(game.order, COSTS), game.seats, game.turns)

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        return self._estimate.after_turn(turn, scores, round_)
