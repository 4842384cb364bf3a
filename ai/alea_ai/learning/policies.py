"""A learned policy as a bot."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from alea_ai.learning.observer import Mask, Observation, Observer

Policy = Callable[[Observation, Mask], Any]  # returns an action

_observer_for = lru_cache(8)(Observer)


class PolicyBot:
    """Answers a prompt with the policy's action. A forced move is made without asking it."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.__name__ = getattr(policy, "__name__", "policy")

    def __call__(self, prompt: Any) -> str:
        if len(prompt.legal) == 1:
            return str(prompt.legal[0])
        observer, state, seat = _observer_for(prompt.rules), prompt.state, prompt.seat
        action = self._policy(observer.observation(state, seat), observer.mask(state, seat))
        return observer.move(action)
