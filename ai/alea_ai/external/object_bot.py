"""A function, class or instance that a script hands to Alea. It plays in that process."""

import random
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from alea.game import AnyGame
from alea_ai.bot import Bot
from alea_ai.external import host
from alea_ai.external.faults import ERROR_LINES, ForfeitError
from alea_ai.external.prompt import prompter


@contextmanager
def randomness_kept() -> Iterator[None]:
    """Restores the script's random generators afterwards, since each game seeds them."""
    plain, numpy = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(plain)
        np.random.set_state(numpy)


class ObjectBot(Bot):
    """Gets the prompts of a `py:` bot and forfeits as one does, but no clock can stop it."""

    def __init__(self, player: Any, game: AnyGame, seconds: float, name: str) -> None:
        super().__init__(self._choose)
        self._player, self._game, self._name = host.PythonBot(player), game, name
        self._prompt_for = prompter(game, seconds)

    def begin(self, seed: int | None) -> None:
        self._player.begin(seed)

    def _choose(self, state: Any) -> str:
        game, legal = self._game, self._game.legal(state)
        try:
            move = self._player.choose(self._prompt_for(state))
        except Exception as error:
            errors = "\n".join(traceback.format_exc().splitlines()[-ERROR_LINES:])
            reason = f"crashed: {host.summary(error)}"
            raise ForfeitError(self._name, "crash", reason, errors) from None
        if not (isinstance(move, str) and move in legal):
            reason = f"made an illegal move: {game.refusal(state, str(move))}"
            raise ForfeitError(self._name, "illegal", reason, "")
        return move
