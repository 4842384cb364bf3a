"""The public functions. Each imports what it needs when called, so `import alea_ai` is quick."""

from functools import lru_cache
from typing import Any

from alea_ai.processes.our_alea import our_alea


def chances(rules: Any, state: Any) -> dict[str, float]:
    """The mover's chance of winning after each legal move, the coach's choice first.

    The first call for a game may take seconds to solve it. Raises `alea.AleaError` unless a player
    is to choose.
    """
    ranked: dict[str, float] = _coach_for(rules).chances(state)
    return ranked


@lru_cache(8)
@our_alea()
def _coach_for(rules: Any) -> Any:
    from alea_ai.coach.hints import Coach

    return Coach(rules, wait=True)
