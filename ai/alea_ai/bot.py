"""What a table or a tournament may ask of any bot."""

from collections.abc import Callable
from typing import Any


class Bot:
    """Chooses moves in one game's states, for whichever seat is to move."""

    def __init__(self, choose: Callable[[Any], str]) -> None:
        self.choose = choose

    def begin(self, seed: int | None) -> None:
        """Starts a new game, with a seed for any randomness that is not the bot's `rng`."""

    def end(self, scores: tuple[int, ...], winners: tuple[int, ...]) -> None:
        """Tells the bot that the game is over, by its rules or by a forfeit."""

    def close(self) -> None:
        """Ends any process behind the bot."""
