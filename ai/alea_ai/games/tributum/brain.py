from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from alea.game import OVER
from alea.games.numeral_game import stopped_at
from alea.games.tributum import COSTS, PRICES, Tributum, TributumState, net
from alea.numerals import NUMBERS, roman
from alea.options import Options
from alea_ai.brain import Chart, Progress
from alea_ai.games.dice_charts import dice_charts, risk
from alea_ai.games.hands import Floats, Ints, hands_for
from alea_ai.games.tributum.duel import after_duel_turn, solve_duel
from alea_ai.games.tributum.field import Field
from alea_ai.games.turns import (
    Points,
    TurnBrain,
    TurnEvaluator,
    for_two,
    margin,
    points_for,
    standing,
)

if TYPE_CHECKING:
    from alea_ai.brain import Strategy


class TributumBrain(TurnBrain[Tributum, TributumState]):
    blurs = (2, 0.3, 0.08)
    modest = 10

    @property
    def points(self) -> Points:
        return points_for(self.game.order, COSTS)

    def habit(self) -> Callable[[TributumState], str]:
        """Stops paying for dice as soon as the hand is more than a row of I."""
        return self.threshold(4)

    @property
    def has_strategy(self) -> bool:
        return self.exact

    @property
    def strategy_options(self) -> Options:
        return self.game.options

    def solve(self, progress: Progress) -> Strategy:
        game = self.game
        return {"leads": solve_duel(self.points.hands, _gains(game), game.turns, progress)}

    def evaluator(self, strategy: Strategy | None) -> TributumEvaluator:
        if strategy and self.exact:
            return _Solved(self.game, strategy["leads"])
        return _Estimated(self.game)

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


def _gains(game: Tributum) -> Ints:
    """What each ending adds to the score."""
    return np.array([end.number - COSTS[end.dice] for end in hands_for(game.order).endings])


class TributumEvaluator(TurnEvaluator[Tributum, TributumState]):
    def why(self, state: TributumState, move: str) -> str:
        game, hand, lead = self.game, state.hand, margin(state)
        points = points_for(game.order, COSTS)
        after = game.apply(state, move)
        if after.to_move == OVER and state.turn in game.winners(after):
            return "It wins the game." if len(game.winners(after)) == 1 else "It shares the win."
        if move == "pass":
            return f"At {standing(lead)}, an extra turn risks more than it can bring."
        if not hand:
            return f"An extra turn gains {points.per_turn:.1f} points on average."
        danger = risk(bust_odds := self.hands.bust_odds[self.hands.node[hand]])
        gain = net(hand, game.readings[hand][-1] if move == "roll" else stopped_at(move))
        left, price = standing(lead + gain), PRICES[len(hand)]
        if move != "roll" and points.stops(hand):
            return f"{gain:+} is worth keeping: {danger}."
        if move != "roll" and not bust_odds:
            return f"Stopping leaves you {left}; the next die is safe, but costs {price}."
        if move != "roll":
            return f"Stopping leaves you {left}, and {danger}."
        last_word = state.round == game.turns and state.turn == game.seats - 1
        if last_word or points.stops(hand):
            return f"Stopping at {left} is not enough, though {danger}."
        return f"Stopping makes {gain:+}; {danger} and {f'costs {price}' if price else 'is free'}."


class _Solved(TributumEvaluator):
    exact = True

    def __init__(self, game: Tributum, leads: Floats) -> None:
        super().__init__(game)
        self._leads, self._gains = leads, _gains(game)

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        left = 2 * (self.game.turns - round_ + 1) - turn
        lead = scores[turn] - scores[1 - turn]
        return for_two(turn, after_duel_turn(self.hands, self._gains, self._leads, left, lead))


class _Estimated(TributumEvaluator):
    def __init__(self, game: Tributum) -> None:
        super().__init__(game)
        self._field = Field(points_for(game.order, COSTS), _gains(game), game.seats, game.turns)

    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        return self._field.after_turn(turn, scores, round_)
