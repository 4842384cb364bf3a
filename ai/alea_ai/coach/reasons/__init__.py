"""What speaks for a move, in words."""

from pkgutil import resolve_name
from typing import Any

from alea_ai.brain import Evaluator


def why(evaluator: Evaluator[Any, Any], state: Any, move: str) -> str:
    game = evaluator.game
    words = resolve_name(f"{__name__}.{game.name.replace('-', '_')}:why")
    return str(words(game, state, move))
