"""Chooses a move from the chances of winning: the best one, or one that a person might."""

from math import inf, log
from random import Random
from typing import Any

from alea_ai.brain import Brain

_ROUNDING = 1e-12
DECIDED = 1e-9
_BY_HABIT = 0.95  # how often `easy` follows its habit, in a game where it has one


def is_open(top: Any) -> Any:
    """Returns whether a game is undecided, given the best move's chance or an array of them."""
    return (top > DECIDED) & (top < 1 - DECIDED)


def is_tempting(chance: Any, top: Any, is_plausible: Any) -> Any:
    """Returns whether a fallible player weighs a move in an open game. It takes arrays too."""
    return (chance == top) | ((chance > DECIDED) & is_plausible)


def best_move(brain: Brain[Any, Any], state: Any, chances: dict[str, float]) -> str:
    """Returns the move with the best chance, or in a decided game the one that `ev` likes best."""
    best, top = "", -inf
    for move, chance in chances.items():  # This is twice as quick as `max` with a key.
        if chance > top:
            best, top = move, chance
    if is_open(top):
        return best
    tied = [move for move, chance in chances.items() if chance >= top - abs(top) * _ROUNDING]
    tied = _winning_at_once(brain, state, tied) or tied
    return tied[0] if len(tied) == 1 else max(tied, key=brain.expectations(state).__getitem__)


class FalliblePlayer:
    """Misjudges the chances as a player of one level would, from 0 for `easy` up.

    The noise is on the log-odds, so close choices go wrong more often than plain ones, however far
    ahead or behind the player is. A certain win is never mistaken, nor a certain loss.
    """

    def __init__(self, brain: Brain[Any, Any], level: int, rng: Random) -> None:
        self._brain, self._noise, self._rng = brain, brain.noise_by_level[level], rng
        self._habit = None if level else brain.habit()
        self._is_plausible = brain.is_plausible_mistake

    def move(self, state: Any, chances: dict[str, float]) -> str:
        """Returns the habitual move, or else the one that looks best through the noise."""
        top = max(chances.values())
        if not is_open(top):
            return best_move(self._brain, state, chances)
        if self._habit and self._rng.random() < _BY_HABIT and chances[self._habit(state)] > DECIDED:
            return self._habit(state)
        chosen, highest = "", -inf
        for move, chance in chances.items():
            if is_tempting(chance, top, self._is_plausible(state, move)):
                seen = log(chance / (1 - chance)) + self._rng.gauss(0.0, self._noise)
                if seen > highest:
                    chosen, highest = move, seen
        return chosen


def _winning_at_once(brain: Brain[Any, Any], state: Any, moves: list[str]) -> list[str]:
    game = brain.game
    return [move for move in moves if game.winners(game.apply(state, move)) == (state.to_move,)]
