from collections.abc import Callable

from alea.games.tributum import COSTS, Tributum, TributumState, net
from alea.numerals import NUMBERS, roman
from alea_ai.brain import Chart, OnProgress, Strategy
from alea_ai.games.dice_charts import dice_charts
from alea_ai.games.tributum.evaluator import (
    EstimatedTributum,
    SolvedTributum,
    TributumEvaluator,
)
from alea_ai.games.tributum.exact import solve_for_two
from alea_ai.games.turns import (
    Points,
    TurnBrain,
    points_for,
)


class TributumBrain(TurnBrain[Tributum, TributumState]):
    noise_by_level = (2, 0.3, 0.08)
    least_plausible_stop = 10

    @property
    def points(self) -> Points:
        return points_for(self.game.order, COSTS)

    def habit(self) -> Callable[[TributumState], str]:
        """Returns a `choose` that stops paying for dice once the hand is more than a row of I."""
        return self.threshold(4)

    @property
    def has_strategy(self) -> bool:
        return self.exact

    def solve(self, progress: OnProgress) -> Strategy:
        return {"leads": solve_for_two(self.points, self.game.turns, progress)}

    def evaluator(self, strategy: Strategy | None) -> TributumEvaluator:
        if strategy and self.exact:
            return SolvedTributum(self.game, strategy["leads"])
        return EstimatedTributum(self.game)

    def charts(self) -> list[Chart]:
        payoffs = [
            (
                roman(n),
                str(n),
                str(len(roman(n))),
                str(COSTS[len(roman(n))]),
                f"{net(roman(n), n):+}",
            )
            for n in NUMBERS
        ]
        return [
            *dice_charts(self.game.order),
            Chart("Pay-offs", ("Numeral", "Number", "Dice", "Tax", "Net"), payoffs),
            self.points.chart(),
        ]
