"""Throws the dice, from a seed or at random."""

import random
from collections.abc import Callable

Odds = tuple[tuple[str, float], ...]


class Dice:
    """Turns a seed into outcomes. With no seed, it uses the system's randomness.

    Every throw takes one number from the stream, so `thrown` picks a seeded game up mid-way.
    """

    def __init__(self, seed: int | str | None = None, thrown: int = 0) -> None:
        self._random = random.SystemRandom().random if seed is None else random.Random(seed).random
        if seed is not None:
            for _ in range(thrown):
                self._random()

    @classmethod
    def drawing_from(cls, stream: Callable[[], float]) -> "Dice":
        """Returns dice that share another's stream of numbers from 0 to 1."""
        dice = cls()
        dice._random = stream
        return dice

    def throw(self, odds: Odds) -> str:
        """Returns one of the outcomes, each with its given probability."""
        left = self._random()
        for outcome, chance in odds:
            left -= chance
            if left < 0.0:
                return outcome
        return outcome  # The odds fell short of 1 by a rounding error.
