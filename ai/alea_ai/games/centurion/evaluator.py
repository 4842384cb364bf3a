"""Centurion's chances of winning."""

from alea.games.centurion import Centurion, CenturionState
from alea.numerals import DICE
from alea_ai.games.centurion.estimate import Plans, after_estimated_turn
from alea_ai.games.centurion.exact import after_exact_turn
from alea_ai.games.hands import Floats
from alea_ai.games.turns import (
    TurnEvaluator,
    for_two,
    points_for,
)

NO_COSTS = (0,) * (DICE + 1)  # what a turn costs, by its number of dice
_LAST_STRETCH = 20  # this near the target, a small hand may be banked to set up a high finish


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

    def chances(self, state: CenturionState) -> dict[str, float]:
        """Returns the estimated chances, which until the last stretch are ranked by mean points.

        The plans hardly tell early moves apart.
        """
        game, hand, chances = self.game, state.hand, super().chances(state)
        if not hand or any(game.finished(state)):
            return chances
        if state.scores[state.turn] + game.readings[hand][-1] + _LAST_STRETCH >= game.target:
            return chances
        points = points_for(game.order, NO_COSTS).of(hand, game.legal(state))
        ranked = sorted(points, key=points.__getitem__, reverse=True)
        return dict(zip(ranked, sorted(chances.values(), reverse=True), strict=True))
