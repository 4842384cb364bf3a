"""The fact that decides a choice, in a sentence.

Each game names the facts that might decide, from the most particular to the most general, and
says how much of the best move's margin each would leave if it were taken away. The reason is the
first that accounts for half of the margin or more. A fact that is all that sets the two moves
apart leaves none.
"""

from collections.abc import Callable, Iterator
from typing import Any

from alea_ai.brain import Evaluator
from alea_ai.coach.reasons import alea_romana, centurion, dado_romano, lotto, romanoff, tributum
from alea_ai.coach.reasons.choice import Choice, Fact, close_call

__all__ = ["Choice", "Fact", "deciding_fact", "why"]

_FACTS: dict[str, Callable[[Choice[Any, Any]], Iterator[Fact]]] = {
    "centurion": centurion.facts,
    "romanoff": romanoff.facts,
    "lotto": lotto.facts,
    "tributum": tributum.facts,
    "alea-romana": alea_romana.facts,
    "dado-romano": dado_romano.facts,
}
_CLOSE = 0.0005  # A smaller margin does not show in chances that are given to a tenth of a point.
_CLOSE_BY_GAME = {"dado-romano": 0.005}  # Its dice drown all but a large margin.
_SETTLED = 0.01  # A game is all but decided this near to a certain win or loss.


def why(evaluator: Evaluator[Any, Any], state: Any, best: str, against: str = "") -> str:
    """Says why a move is better than another, which by default is its chief rival."""
    if len(evaluator.game.legal(state)) == 1:
        return "It is the only move."
    return deciding_fact(Choice(evaluator, state, best, against)).words


def deciding_fact(choice: Choice[Any, Any]) -> Fact:
    game = choice.game
    winners = game.winners(choice.after(choice.best))
    if choice.seat in winners:
        return Fact("wins", "It wins the game." if len(winners) == 1 else "It shares the win.", 0)
    if choice.margin < _CLOSE_BY_GAME.get(game.name, _CLOSE):
        return Fact("close", _hardly_differ(choice), 0)
    weaker = []
    for fact in _FACTS[game.name](choice):
        if fact.left <= choice.margin / 2:
            return fact
        weaker.append(fact)
    return next(close_call(choice), min(weaker, key=lambda fact: fact.left))


def _hardly_differ(choice: Choice[Any, Any]) -> str:
    best, worst = max(choice.chances.values()), min(choice.chances.values())
    if best < _SETTLED:
        return "The moves hardly differ: the game is all but lost."
    if worst > 1 - _SETTLED:
        return "The moves hardly differ: the game is all but won."
    if best - worst < _CLOSE_BY_GAME.get(choice.game.name, _CLOSE):
        return "The moves hardly differ here, so take your pick."
    return "The best moves hardly differ here."
