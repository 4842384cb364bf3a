"""The public functions. Each imports what it needs when called, so `import alea_ai` is quick."""

import sys
from collections.abc import Callable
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
    vs: Any = None,
    max_moves: int | None = None,
    render_mode: str | None = "ansi",
) -> Any:
    """Returns a PettingZoo AEC environment, with bots in the seats that `vs` fills.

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

    return Environment(new_game(game, seats, options), vs or [], max_moves, render_mode)


def gym_env(
    game: str,
    seats: int = 2,
    options: dict[str, Any] | None = None,
    *,
    vs: Any = "ev",
    max_moves: int | None = None,
    render_mode: str | None = None,
) -> Any:
    """Returns a Gymnasium environment, in which one agent plays against `vs`.

    That is a built-in bot's name, a function of the prompt, or a list with one for each other seat.
    Raises `alea.AleaError` for a wrong name or value, and if Alea was installed without its extra,
    `rl`.
    """
    from alea import new_game

    _require_gymnasium("gym_env")
    import gymnasium

    from alea_ai.gym import id_of
    from alea_ai.learning.episodes import check_render_mode

    check_render_mode(render_mode)
    return gymnasium.make(
        id_of(new_game(game, seats, options).name),
        seats=seats,
        options=options,
        vs=vs,
        max_moves=max_moves,
        render_mode=render_mode,
    )


def vector_env(
    game: str,
    num_envs: int,
    seats: int = 2,
    options: dict[str, Any] | None = None,
    *,
    vs: Any = "ev",
    max_moves: int | None = None,
    render_mode: str | None = None,
) -> Any:
    """Returns a Gymnasium vector environment of `num_envs` games, each as in `gym_env`.

    A solved game against a built-in bot is played in bulk, which is many times faster, unless
    `max_moves` or `render_mode` is given. Raises `alea.AleaError` as `gym_env` does.
    """
    _require_gymnasium("vector_env")
    from alea_ai.learning.vector_environment import vector_environment

    return vector_environment(num_envs, game, seats, options, vs, max_moves, render_mode)


def as_bot(policy: Callable[[Any, Any], Any]) -> Callable[[Any], str]:
    """Returns a bot that plays by `policy(observations, masks)`. It is a function of the prompt.

    The policy gets a row of each for every position, as `gym_env` would show it, and returns an
    action for each row.
    """
    from alea_ai.learning.policies import PolicyBot

    return PolicyBot(policy)


def _require_gymnasium(function: str) -> None:
    from alea import AleaError

    if not find_spec("gymnasium"):
        raise AleaError(f"alea_ai.{function} needs Gymnasium: install Alea with its extra, [rl]")


def _refuse(wanted: str) -> NoReturn:
    from alea import AleaError

    raise AleaError(f"chances takes {wanted}")


@lru_cache(8)
def _coach_for(rules: Any) -> Any:
    from alea_ai.coach.hints import Coach

    return Coach(rules, wait=True)
