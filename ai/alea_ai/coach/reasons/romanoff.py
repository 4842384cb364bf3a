"""What speaks for a move of Romanoff."""

from alea.games.romanoff import Romanoff, RomanoffState
from alea_ai.games.dice_charts import risk
from alea_ai.games.hands import hands_for


def why(game: Romanoff, state: RomanoffState, move: str) -> str:
    hands = hands_for(game.order)
    if not state.hand:
        return "Whoever opens a series must roll."
    value, danger = game.value(state.hand), risk(hands.bust_odds[hands.node[state.hand]])
    concedes = len(state.passed) == game.seats - 2
    if move == "pass" and concedes:
        return f"Giving up {value} now is cheaper than what the hand may grow to."
    if move == "pass":
        return f"Sit this series out: {danger}, and rivals may top you."
    if state.scores[state.rollers[-1]] + value >= game.target:
        return f"The last roller wins with these {value} points unless somebody rolls on."
    if concedes:
        return f"A pass gives up {value}, and a bust no more; {danger}."
    return f"Only those who roll can score, and {danger}."
