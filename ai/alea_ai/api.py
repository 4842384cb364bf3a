"""The public functions. Each imports what it needs when called, so `import alea_ai` is quick."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from alea_ai.processes.our_alea import our_alea

if TYPE_CHECKING:
    from alea_ai.exact.evaluation import Evaluation


def chances(rules: Any, state: Any) -> dict[str, float]:
    """The mover's chance of winning after each legal move, the coach's choice first.

    The first call for a game may take seconds to solve it. Raises `alea.AleaError` unless a player
    is to choose.
    """
    ranked: dict[str, float] = _coach_for(rules).chances(state)
    return ranked


def evaluate(
    game: str,
    bot: Any,
    vs: Any = "table",
    *,
    options: dict[str, Any] | None = None,
    by_lead: bool = False,
    move_time: float | None = None,
    start_time: float | None = None,
) -> "Evaluation":
    """A bot's exact chance of winning, as `alea evaluate` gives it.

    A bot is a name, such as "ev" or "py:mybot.py:choose", or a function of the prompt.
    Raises `alea.AleaError` for a wrong name, and for a bot that fails or is not deterministic.
    """
    with our_alea():
        from alea.games import new_game
        from alea_ai.exact.evaluation import Match
        from alea_ai.external.pipe import BotLimits

        limits = BotLimits.checked(move_time, start_time, trace=False)
        match = Match(new_game(game, 2, options), bot, vs, by_lead, limits)
    return match.evaluate()


@lru_cache(8)
@our_alea()
def _coach_for(rules: Any) -> Any:
    from alea_ai.coach.hints import Coach

    return Coach(rules, wait=True)
