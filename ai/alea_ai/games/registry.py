"""The registry of brains. They need NumPy, so each is imported when it is first wanted."""

from pkgutil import resolve_name
from typing import Any

from alea.game import AnyGame
from alea_ai.brain import Brain

_BRAINS = {
    "centurion": "alea_ai.games.centurion.brain:CenturionBrain",
    "romanoff": "alea_ai.games.romanoff.brain:RomanoffBrain",
    "lotto": "alea_ai.games.lotto.brain:LottoBrain",
    "tributum": "alea_ai.games.tributum.brain:TributumBrain",
    "alea-romana": "alea_ai.games.alea_romana.brain:AleaRomanaBrain",
    "dado-romano": "alea_ai.games.dado_romano.brain:DadoRomanoBrain",
}


def brain_for(game: AnyGame) -> Brain[Any, Any]:
    brain: Brain[Any, Any] = resolve_name(_BRAINS[game.name])(game)
    return brain
