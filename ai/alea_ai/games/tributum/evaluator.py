"""Tributum's chances of winning."""

from functools import partial

from alea.games.tributum import COSTS, Tributum, TributumState
from alea_ai.games.hands import Floats
from alea_ai.games.tributum.estimate import TributumEstimate
from alea_ai.games.tributum.exact import after_exact_turns
from alea_ai.games.turns import EstimatedTurns, SolvedTurns, TurnEvaluator, points_for

TributumEvaluator = TurnEvaluator[Tributum, TributumState]


class SolvedTributum(SolvedTurns[Tributum, TributumState]):
    def __init__(self, game: Tributum, leads: Floats) -> None:
        super().__init__(game, partial(after_exact_turns, points_for(game.order, COSTS), leads))

    def values(self, state: TributumState) -> Floats:
        turn, scores = state.turn, state.scores
        left = 2 * (self.game.turns - state.round + 1) - turn
        return self._stretches.values(left, scores[turn] - scores[1 - turn])


class EstimatedTributum(EstimatedTurns[Tributum, TributumState]):
    def __init__(self, game: Tributum) -> None:
        super().__init__(game)
        self._estimate = TributumEstimate(points_for(game.order, COSTS), game.seats, game.turns)

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        return self._estimate.after_turn(turn, scores, round_)
