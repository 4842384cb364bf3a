"""What speaks for a move of Centurion."""

from alea.games.centurion import Centurion, CenturionState
from alea.games.numeral_game import stopped_at
from alea_ai.games.dice_charts import risk
from alea_ai.games.hands import hands_for
from alea_ai.games.turns import lead_in_words, margin, points_for

NO_COSTS = (0,) * 7
_LAST_STRETCH = 20


def why(game: Centurion, state: CenturionState, move: str) -> str:
    hand, best = state.hand, max(state.scores)
    if not hand:
        return "A turn starts with a roll."
    bust_odds = hands_for(game.order).bust_odds[hands_for(game.order).node[hand]]
    danger = risk(bust_odds)
    number = game.readings[hand][-1] if move == "roll" else stopped_at(move)
    total = state.scores[state.turn] + number
    alone = sum(game.finished(state)) == game.seats - 1
    enough = points_for(game.order, NO_COSTS).stops(hand)
    if move == "roll":
        if total >= game.target and total <= best:
            return f"Finishing on {total} would not beat {best}."
        if total >= game.target:
            return f"A finish on {total} is too easy to beat; {danger}."
        if alone:
            return f"Banking {number} is a poor start for beating {best}; {danger}."
        if not enough:
            return f"{number} is too little to bank when {danger}."
        if total + 39 >= game.target:
            return f"Banking would leave you on {total}, not placed for a high finish."
        return f"Banking would leave you {lead_in_words(margin(state) + number)}: take the risk."
    after = game.apply(state, move)
    if state.turn in game.winners(after):
        return "It wins the game." if total > best else "It shares the win."
    if total >= game.target:
        return f"Finishing on {total} leaves the chase to others; {danger}."
    if alone:
        return f"Any bust loses the game; from {total} you go again to beat {best}."
    if not enough and total + _LAST_STRETCH >= game.target:
        return f"From {total}, short of {game.target}, one more turn can finish high."
    if not bust_odds:
        return f"The next die is safe, but {total} is a good start for a high finish."
    return f"{number} is worth banking when {danger}."
