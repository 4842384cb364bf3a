"""The public functions. Each imports what it needs when called, so `import alea_ai` is quick."""

import sys
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from alea_ai.exact.evaluation import Evaluation

PYTHON_HAS_PETTINGZOO = sys.version_info < (3, 15)  # as the extra in pyproject.toml says


def chances(rules: Any, state: Any) -> dict[str, float]:
    """Returns the mover's chance of winning after each legal move, the coach's choice first.

    The first call for a game may take seconds to solve it. Raises `alea.AleaError` unless a player
    is to choose.
    """
    if not hasattr(rules, "start"):
        _refuse(f"the rules, from alea.new_game or prompt.rules, not {rules!r:.40}")
    if not isinstance(state, type(rules.start())):
        _refuse(f"a state of {rules.title}, such as prompt.state, not {state!r:.40}")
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
    """Returns a bot's exact chance of winning, as `alea evaluate` gives it.

    A bot is a name, such as "ev" or "py:mybot.py:choose", or a function of the prompt.
    Raises `alea.AleaError` for a wrong name, and for a bot that fails or is not deterministic.
    """
    from alea.games import new_game
    from alea_ai.exact.evaluation import Match
    from alea_ai.external.limits import BotLimits

    limits = BotLimits.checked(move_time, start_time, trace=False)
    match = Match(new_game(game, 2, options), bot, vs, by_lead, limits)
    return match.evaluate()


def env(
    game: str,
    seats: int = 2,
    options: dict[str, Any] | None = None,
    *,
    vs: str | list[str] | None = None,
    max_moves: int | None = None,
) -> Any:
    """Returns a PettingZoo AEC environment, with built-in bots in the seats that `vs` fills.

    A game is truncated after `max_moves` moves, dice included. Raises `alea.AleaError` for a wrong
    name or value, and if Alea was installed without its extra, `rl`, which needs Python 3.14 or
    earlier.
    """
    from alea import AleaError, new_game

    if not find_spec("pettingzoo"):
        remedy = "install Alea with its extra, [rl]"
        if not PYTHON_HAS_PETTINGZOO:
            remedy += ", on Python 3.14 or earlier, since PettingZoo supports no later one"
        raise AleaError(f"alea_ai.env needs PettingZoo: {remedy}")
    from alea_ai.learning.environment import Environment

    return Environment(new_game(game, seats, options), vs or [], max_moves)


def _refuse(wanted: str) -> NoReturn:
    from alea import AleaError

    raise AleaError(f"chances takes {wanted}")


@lru_cache(8)
def _coach_for(rules: Any) -> Any:
    from alea_ai.coach.hints import Coach

    return Coach(rules, wait=True)
