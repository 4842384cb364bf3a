from collections.abc import Callable
from functools import cached_property

from alea.games.numeral_game import spaced
from alea.games.romanoff import Romanoff, RomanoffState
from alea_ai.brain import Brain, Chart, OnProgress, Strategy
from alea_ai.games.dice_charts import dice_charts, fraction
from alea_ai.games.hands import hands_for
from alea_ai.games.romanoff.evaluator import (
    EstimatedRomanoff,
    RomanoffEvaluator,
    SolvedRomanoff,
    for_difference,
)
from alea_ai.games.romanoff.exact import solve_for_two


class RomanoffBrain(Brain[Romanoff, RomanoffState]):
    noise_by_level = (2, 0.6, 0.15)

    @property
    def exact(self) -> bool:
        return self.game.seats == 2

    @property
    def has_strategy(self) -> bool:
        return self.exact

    def expectations(self, state: RomanoffState) -> dict[str, float]:
        choices = for_difference(self.game.order, self.game.seats).choices(state)
        return {move: payoffs.item(state.turn) for move, payoffs in choices.items()}

    def ev(self) -> Callable[[RomanoffState], str]:
        """Returns the `choose` of `ev`, with its answers cached, since no score changes them."""
        work_out = super().ev()
        known: dict[object, str] = {}

        def choose(state: RomanoffState) -> str:
            key = state.hand, state.turn, state.rollers[-1:], state.passed
            move = known.get(key)
            if move is None:
                move = known[key] = work_out(state)
            return move

        return choose

    def threshold(self, enough: int) -> Callable[[RomanoffState], str]:
        choices = {
            hand: "pass" if hand and self.game.value(hand) >= enough else "roll"
            for hand in self.game.readings
        }
        return lambda state: choices[state.hand]

    def is_plausible_mistake(self, state: RomanoffState, move: str) -> bool:
        """Returns False for a pass while the next die cannot bust."""
        return move == "roll" or state.hand in self._risky_hands

    @cached_property
    def _risky_hands(self) -> set[str]:
        hands = hands_for(self.game.order)
        return {hand for hand, node in hands.node.items() if hands.bust_odds[node]}

    def solve(self, progress: OnProgress) -> Strategy:
        return {"race": solve_for_two(hands_for(self.game.order), self.game.target, progress)}

    def evaluator(self, strategy: Strategy | None) -> RomanoffEvaluator:
        if strategy and self.exact:
            return SolvedRomanoff(self.game, strategy["race"])
        return EstimatedRomanoff(self.game)

    def charts(self) -> list[Chart]:
        game, hands = self.game, hands_for(self.game.order)
        rows = []
        for node, hand in sorted(enumerate(hands.examples), key=lambda n: game.value(n[1]))[1:]:
            values = self.expectations(RomanoffState(1, 1, game.start().scores, hand, (0,)))
            rows.append(
                (
                    spaced(hand),
                    str(game.value(hand)),
                    fraction(hands.bust_odds[node]),
                    f"{values['pass']:+.2f}",
                    f"{values['roll']:+.2f}",
                    max(values, key=values.__getitem__),
                )
            )
        title = f"When to pass, for the best difference in points ({game.seats} players, all in)"
        columns = ("Hand", "Value", "Bust next", "Pass", "Roll", "Best")
        return [*dice_charts(game.order), Chart(title, columns, rows)]
