"""Centurion's chances, and what speaks for a move."""

from alea.games.centurion import Centurion, CenturionState
from alea.games.numeral_game import stopped_at
from alea.numerals import DICE
from alea_ai.games.centurion.estimate import Plans, after_estimated_turn
from alea_ai.games.centurion.exact import after_exact_turn
from alea_ai.games.dice_charts import risk
from alea_ai.games.hands import Floats
from alea_ai.games.turns import (
    TurnEvaluator,
    for_two,
    lead_in_words,
    margin,
    points_for,
)

NO_COSTS = (0,) * (DICE + 1)  # what a turn costs, by its number of dice
_LAST_STRETCH = 20  # this near the target, a small hand may be banked to set up a high finish


class CenturionEvaluator(TurnEvaluator[Centurion, CenturionState]):
    def why(self, state: CenturionState, move: str) -> str:
        game, hand, best = self.game, state.hand, max(state.scores)
        if not hand:
            return "A turn starts with a roll."
        bust_odds = self.hands.bust_odds[self.hands.node[hand]]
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
            return (
                f"Banking would leave you {lead_in_words(margin(state) + number)}: take the risk."
            )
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
