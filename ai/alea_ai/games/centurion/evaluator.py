"""Centurion's chances of winning."""

from alea.games.centurion import Centurion, CenturionState
from alea.numerals import DICE
from alea_ai.games.centurion.estimate import Plans, after_estimated_turn
from alea_ai.games.centurion.exact import after_exact_turn
from alea_ai.games.hands import Floats
from alea_ai.games.turns import (
    TurnEvaluator,
    for_two,
)

NO_COSTS = (0,) * (DICE + 1)  # what a turn costs, by its number of dice


class CenturionEvaluator(TurnEvaluator[Centurion, CenturionState]):
    """Is the base of the solved and the estimated chances."""


class SolvedCenturion(CenturionEvaluator):
    exact = True

    def __init__(self, game: Centurion, race: Floats) -> None:
        super().__init__(game)
        self._race = race

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        own = after_exact_turn(self.hands, self._race, scores[turn], scores[1 - turn])
        return for_two(turn, own)


class EstimatedCenturion(CenturionEvaluator):
    def __init__(self, game: Centurion, plans: Plans) -> None:
        super().__init__(game)
        self._plans = plans

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        return after_estimated_turn(self.hands, self._plans, turn, scores)
