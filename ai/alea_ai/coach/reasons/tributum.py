"""What speaks for a move of Tributum."""

from alea.games.numeral_game import stopped_at
from alea.games.tributum import COSTS, PRICES, Tributum, TributumState, net
from alea_ai.games.dice_charts import risk
from alea_ai.games.hands import hands_for
from alea_ai.games.turns import lead_in_words, margin, points_for


def why(game: Tributum, state: TributumState, move: str) -> str:
    hand, lead = state.hand, margin(state)
    points = points_for(game.order, COSTS)
    after = game.apply(state, move)
    if state.turn in game.winners(after):
        return "It wins the game." if len(game.winners(after)) == 1 else "It shares the win."
    if move == "pass":
        return f"At {lead_in_words(lead)}, an extra turn risks more than it can bring."
    if not hand:
        return f"An extra turn gains {points.per_turn:.1f} points on average."
    bust_odds = hands_for(game.order).bust_odds[hands_for(game.order).node[hand]]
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
