from typing import Any

from alea.game import AnyGame
from alea_ai.course.lesson import RuleOfThumb


def newcomer(game: AnyGame, state: Any) -> str:
    return game.legal(state)[0]


RULES: tuple[RuleOfThumb, ...] = ()
