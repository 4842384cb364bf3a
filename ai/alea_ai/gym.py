"""Importing this module registers each game with Gymnasium, as `alea/GAME-v0`."""

import gymnasium

from alea.games import GAMES


def id_of(game: str) -> str:
    return f"alea/{game}-v0"


for _game in GAMES:
    gymnasium.register(
        id_of(_game),
        "alea_ai.learning.gym_environment:GymEnvironment",
        kwargs={"game": _game},
        # Gymnasium's wrappers for these would hide `action_masks`.
        order_enforce=False,
        disable_env_checker=True,
    )
