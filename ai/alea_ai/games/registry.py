"""The registry of brains. They need NumPy, so each is imported when it is first wanted."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from alea.game import AnyGame
from alea_ai.brain import Brain

if TYPE_CHECKING:
    from alea_ai.games.turn_graph import TurnGraph

_BRAINS = {
    "centurion": "alea_ai.games.centurion.brain:CenturionBrain",
    "romanoff": "alea_ai.games.romanoff.brain:RomanoffBrain",
    "lotto": "alea_ai.games.lotto.brain:LottoBrain",
    "tributum": "alea_ai.games.tributum.brain:TributumBrain",
    "alea-romana": "alea_ai.games.alea_romana.brain:AleaRomanaBrain",
    "dado-romano": "alea_ai.games.dado_romano.brain:DadoRomanoBrain",
}
_GRAPHS = {
    "centurion": "alea_ai.games.centurion.graph:CenturionGraph",
    "romanoff": "alea_ai.games.romanoff.graph:RomanoffGraph",
    "tributum": "alea_ai.games.tributum.graph:TributumGraph",
}


def brain_for(game: AnyGame) -> Brain[Any, Any]:
    brain: Brain[Any, Any] = resolve_name(_BRAINS[game.name])(game)
    return brain


def graph_for(game: AnyGame) -> "TurnGraph[Any]":
    """Returns the graph of turns of a game whose brain is exact."""
    graph: TurnGraph[Any] = resolve_name(_GRAPHS[game.name])(game)
    return graph
