"""A learned policy as a bot."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from alea.errors import AleaError
from alea.game import AnyGame
from alea.text import counted
from alea_ai.exact.asking import BatchBot
from alea_ai.learning.observer import Mask, Observation, Observer

Policy = Callable[[Observation, Mask], Any]  # Both have a row for each position.

_observer_for = lru_cache(8)(Observer)


class PolicyBot(BatchBot):
    """Plays a policy's actions. It makes a forced move without asking."""

    def __init__(self, policy: Policy) -> None:
        if not callable(policy):
            raise AleaError(
                f"as_bot takes a function of observations and masks, not {policy!r:.40}"
            )
        self._policy = policy
        self.__name__ = getattr(policy, "__name__", "policy")

    def __call__(self, prompt: Any) -> str:
        return self.choose_all(prompt.rules, [prompt.state])[0]

    def choose_all(self, game: AnyGame, states: Sequence[Any]) -> list[str]:
        legal = [game.legal(state) for state in states]
        choices = [state for state, moves in zip(states, legal, strict=True) if len(moves) > 1]
        chosen = iter(self._ask(game, choices) if choices else [])
        return [next(chosen) if len(moves) > 1 else moves[0] for moves in legal]

    def _ask(self, game: AnyGame, states: Sequence[Any]) -> list[str]:
        observer = _observer_for(game)
        observations = np.array([observer.observation(state, state.to_move) for state in states])
        masks = np.array([observer.mask(state, state.to_move) for state in states])
        actions = np.asarray(self._policy(observations, masks), object)  # which may be ragged
        if actions.shape != (len(states),):
            raise AleaError(
                f"{self.__name__} must return an action for each row: it was given"
                f" {counted(len(states), 'row')}, and returned the shape {actions.shape}"
            )
        moves = [observer.move(action) for action in actions.tolist()]
        for state, move in zip(states, moves, strict=True):
            if move not in game.legal(state):
                refusal = game.refusal(state, move)
                raise AleaError(f"{self.__name__} chose a masked action: {refusal}")
        return moves
