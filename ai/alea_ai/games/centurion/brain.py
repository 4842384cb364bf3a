from collections.abc import Callable

from alea.games.centurion import Centurion, CenturionState
from alea.options import Options
from alea_ai.brain import Chart, OnProgress, Strategy
from alea_ai.games.centurion.estimate import BARS, Plans, make_plans
from alea_ai.games.centurion.evaluator import (
    NO_COSTS,
    CenturionEvaluator,
    EstimatedCenturion,
    SolvedCenturion,
)
from alea_ai.games.centurion.exact import solve_for_two
from alea_ai.games.dice_charts import dice_charts
from alea_ai.games.turns import (
    Points,
    TurnBrain,
    points_for,
)


class CenturionBrain(TurnBrain[Centurion, CenturionState]):
    version = 4
    noise_by_level = (2, 0.6, 0.1)
    least_plausible_stop = 14

    @property
    def points(self) -> Points:
        return points_for(self.game.order, NO_COSTS)

    def habit(self) -> Callable[[CenturionState], str]:
        """Returns a `choose` that is timid until a rival has finished, and then reckless."""
        timid, reckless = self.threshold(11), self.threshold(35)
        return lambda state: reckless(state) if any(self.game.finished(state)) else timid(state)

    @property
    def strategy_options(self) -> Options:
        return {**self.game.options, "exact": self.exact}

    def solve(self, progress: OnProgress) -> Strategy:
        if self.exact:
            return {"race": solve_for_two(self.points.hands, self.game.target, progress)}
        return make_plans(self.points.hands, self.game.target, BARS, progress)._asdict()

    def evaluator(self, strategy: Strategy | None) -> CenturionEvaluator:
        if strategy is None:
            plans = make_plans(self.points.hands, self.game.target, BARS[:1], lambda done: None)
            return EstimatedCenturion(self.game, plans)
        if self.exact:
            return SolvedCenturion(self.game, strategy["race"])
        return EstimatedCenturion(self.game, Plans(**strategy))

    def charts(self) -> list[Chart]:
        return [*dice_charts(self.game.order), self.points.chart()]
