"""Centurion's chances of winning."""

from functools import partial

from alea.games.centurion import Centurion, CenturionState
from alea.numerals import DICE
from alea_ai.games.centurion.estimate import CenturionEstimate, Plans
from alea_ai.games.centurion.exact import after_exact_turns
from alea_ai.games.hands import Floats, hands_for
from alea_ai.games.turns import EstimatedTurns, SolvedTurns, TurnEvaluator

NO_COSTS = (0,) * (DICE + 1)  # what a turn costs, by its number of dice

CenturionEvaluator = TurnEvaluator[Centurion, CenturionState]


class SolvedCenturion(SolvedTurns[Centurion, CenturionState]):
    def __init__(self, game: Centurion, race: Floats) -> None:
        super().__init__(game, partial(after_exact_turns, hands_for(game.order), race))

    def values(self, state: CenturionState) -> Floats:
        return self._stretches.values(state.scores[1 - state.turn], state.scores[state.turn])


class EstimatedCenturion(EstimatedTurns[Centurion, CenturionState]):
    def __init__(self, game: Centurion, plans: Plans) -> None:
        super().__init__(game)
        self._estimate = CenturionEstimate(self.hands, plans, game.seats)

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        return self._estimate.after_turn(turn, scores)
