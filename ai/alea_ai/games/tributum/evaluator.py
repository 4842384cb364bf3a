"""Tributum's chances, and what speaks for a move."""

from alea.games.numeral_game import stopped_at
from alea.games.tributum import COSTS, PRICES, Tributum, TributumState, net
from alea_ai.games.dice_charts import risk
from alea_ai.games.hands import Floats
from alea_ai.games.tributum.estimate import TributumEstimate
from alea_ai.games.tributum.exact import after_exact_turn
from alea_ai.games.turns import (
    TurnEvaluator,
    for_two,
    lead_in_words,
    margin,
    points_for,
)


class TributumEvaluator(TurnEvaluator[Tributum, TributumState]):
    def why(self, state: TributumState, move: str) -> str:
        game, hand, lead = self.game, state.hand, margin(state)
        points = points_for(game.order, COSTS)
        after = game.apply(state, move)
        if state.turn in game.winners(after):
            return "It wins the game." if len(game.winners(after)) == 1 else "It shares the win."
        if move == "pass":
            return f"At {lead_in_words(lead)}, an extra turn risks more than it can bring."
        if not hand:
            return f"An extra turn gains {points.per_turn:.1f} points on average."
        bust_odds = self.hands.bust_odds[self.hands.node[hand]]
        danger = risk(bust_odds)
        gain = net(hand, game.readings[hand][-1] if move == "roll" else stopped_at(move))
        left, price = lead_in_words(lead + gain), PRICES[len(hand)]
        if move != "roll" and points.stops(hand) and gain <= 0:
            return f"Cut your losses: stopping makes {gain}, and {danger}."
        if move != "roll" and points.stops(hand):
            return f"A gain of {gain} is worth keeping: {danger}."
        if move != "roll" and not bust_odds:
            return f"Stopping leaves you {left}; the next die is safe, but costs {price}."
        if move != "roll":
            return f"Stopping leaves you {left}, and {danger}."
        is_last_turn = state.round == game.turns and state.turn == game.seats - 1
        if is_last_turn or points.stops(hand):
            return f"Stopping at {left} is not enough, though {danger}."
        cost = f"costs {price}" if price else "is free"
        return f"Stopping makes {gain:+}; {danger} and {cost}."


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
