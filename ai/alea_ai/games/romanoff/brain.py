from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from alea.game import CHANCE
from alea.games.numeral_game import spaced
from alea.games.romanoff import Romanoff, RomanoffState
from alea.options import Options
from alea_ai.brain import Brain, Chart, Evaluator, Progress
from alea_ai.games.dice_charts import dice_charts, fraction, risk
from alea_ai.games.hands import HIGHEST, Floats, hands_for
from alea_ai.games.races import with_share
from alea_ai.games.romanoff.duel import duel_series, solve_duel
from alea_ai.games.romanoff.field import Field
from alea_ai.games.romanoff.series import Series, solve_series

if TYPE_CHECKING:
    from alea_ai.brain import Strategy


def _differences(seats: int) -> Floats:
    """Pay-offs of one's own points less the mean of the others'."""
    signs = (np.eye(seats) * seats - 1) / (seats - 1)
    return signs[:, None] * np.arange(HIGHEST + 1.0)[:, None]


@cache
def _for_difference(order: bool, seats: int) -> Series:
    return solve_series(hands_for(order), _differences(seats))


@cache
def _opening(order: bool, seats: int) -> Floats:
    """The chance that each seat scores each value, when the first opens and all play `ev`."""
    each = np.eye(seats * (HIGHEST + 1)).reshape(seats, HIGHEST + 1, -1)
    series = solve_series(hands_for(order), np.concatenate([_differences(seats), each], axis=-1))
    return series.opening(0)[seats:].reshape(seats, -1).copy()


class RomanoffBrain(Brain[Romanoff, RomanoffState]):
    blurs = (2, 0.6, 0.15)

    @property
    def exact(self) -> bool:
        return self.game.seats == 2

    @property
    def has_strategy(self) -> bool:
        return self.exact

    def expectations(self, state: RomanoffState) -> dict[str, float]:
        choices = _for_difference(self.game.order, self.game.seats).choices(state)
        return {move: payoffs.item(state.turn) for move, payoffs in choices.items()}

    def ev(self) -> Callable[[RomanoffState], str]:
        work_out = super().ev()
        known: dict[object, str] = {}

        def choose(state: RomanoffState) -> str:
            key = state.hand, state.turn, state.rollers[-1:], state.passed
            return known.get(key) or known.setdefault(key, work_out(state))

        return choose

    def threshold(self, enough: int) -> Callable[[RomanoffState], str]:
        choices = {
            hand: "pass" if hand and self.game.value(hand) >= enough else "roll"
            for hand in self.game.readings
        }
        return lambda state: choices[state.hand]

    def tempts(self, state: RomanoffState, move: str) -> bool:
        """Nobody passes while the next die cannot bust."""
        hands = hands_for(self.game.order)
        return move == "roll" or bool(hands.bust_odds[hands.node[state.hand]])

    @property
    def strategy_options(self) -> Options:
        return self.game.options

    def solve(self, progress: Progress) -> Strategy:
        return {"race": solve_duel(hands_for(self.game.order), self.game.target, progress)}

    def evaluator(self, strategy: Strategy | None) -> RomanoffEvaluator:
        if strategy and self.exact:
            return _Solved(self.game, strategy["race"])
        return _Estimated(self.game)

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


class RomanoffEvaluator(Evaluator[Romanoff, RomanoffState]):
    def why(self, state: RomanoffState, move: str) -> str:
        game, hands = self.game, hands_for(self.game.order)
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


class _Solved(RomanoffEvaluator):
    exact = True

    def __init__(self, game: Romanoff, race: Floats) -> None:
        super().__init__(game)
        hands = hands_for(game.order)
        self._node = hands.node
        self._series = lru_cache(512)(
            lambda opener, other: duel_series(hands, race, np.array([opener]), np.array([other]))
        )

    def chances(self, state: RomanoffState) -> dict[str, float]:
        opener = (state.turn + len(state.hand)) % 2
        rolling, passing = self._series(state.scores[opener], state.scores[1 - opener])
        node = self._node[state.hand]
        if not state.hand:
            return {"roll": rolling.item(node)}
        return {"roll": rolling.item(node), "pass": passing.item(node)}

    def shares_in_play(self, state: RomanoffState) -> Sequence[float]:
        chances = self.chances(state)
        own = chances["roll"] if state.to_move == CHANCE else max(chances.values())
        return (1 - own, own) if state.turn else (own, 1 - own)


class _Estimated(RomanoffEvaluator):
    def __init__(self, game: Romanoff) -> None:
        super().__init__(game)
        hands, field = hands_for(game.order), Field(_opening(game.order, game.seats), game.target)
        # Rivals are taken to play as `ev` does. Counting on their finer choices lost games to it.
        rivals = _for_difference(game.order, game.seats).rolls
        self._series = lru_cache(8)(
            lambda scores: solve_series(hands, field.after_series(scores), rivals)
        )

    def chances(self, state: RomanoffState) -> dict[str, float]:
        choices = self._series(state.scores).choices(state)
        return {move: shares.item(state.turn) for move, shares in choices.items()}

    def shares_in_play(self, state: RomanoffState) -> Sequence[float]:
        choices = self._series(state.scores).choices(state)
        best = max(choices.values(), key=lambda shares: shares.item(state.turn))
        views: list[float] = (choices["roll"] if state.to_move == CHANCE else best).tolist()
        return with_share(views, state.turn, views[state.turn])
