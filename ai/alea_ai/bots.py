"""Bots by name."""

import re
from collections.abc import Callable
from random import Random
from typing import Any

from alea.errors import AleaError, suggest
from alea.game import AnyGame
from alea.numerals import NUMBERS
from alea.text import quoted
from alea_ai.bot import Bot
from alea_ai.course import follower, rules_of_thumb
from alea_ai.games import brain_for
from alea_ai.judgement import FalliblePlayer, best_move
from alea_ai.specs import split_name

FALLIBLE_LEVELS = ("easy", "medium", "hard")
BUILT_IN = {
    "easy": "to win, but often misjudges a choice",
    "medium": "to win, but misjudges close choices",
    "hard": "to win, but misjudges the closest choices",
    "table": "to win, from solved tables: the strongest",
    "course": "by the rules of thumb of the lessons, and nothing else",
    "ev": "for the best expected value, from the odds of the dice",
    "threshold:N": "to stop at N or more, in every game but Dado Romano",
    "random": "any legal move",
}
EXTERNAL = {
    "py:FILE:NAME": "as your Python function or class does",
    "exec:COMMAND": "as your program does, through the turn protocol",
    "entry:FOLDER:STUDENT": "as that student's bot does, confined to its files",
}
_OWN_BOT = 'name your own as py:FILE:NAME, or as "exec:COMMAND" with the quotation marks'


def is_external(spec: str) -> bool:
    """Returns whether a name runs its author's code, which only the machine's own user may ask."""
    return _kind_of(spec).startswith(("py:", "exec:", "entry:"))


def needs_strategy(spec: str) -> bool:
    return _kind_of(spec) in (*FALLIBLE_LEVELS, "table")


def is_program(spec: str) -> bool:
    return _kind_of(spec).startswith("exec:")


def _kind_of(spec: str) -> str:
    return split_name(spec)[1].strip().lower()


def make_bot(spec: str, game: AnyGame, rng: Random, *, wait: bool = True) -> Bot:
    """Returns the bot of that name. All its randomness comes from `rng`.

    Without `wait`, a missing strategy is built in another process while the bot plays from
    an estimate. Raises AleaError for a name that is unknown, or means nothing in this game.
    """
    if is_external(spec):
        from alea_ai.external.pipe import open_bot  # late, which keeps the first screen quick

        return open_bot(spec, game)
    name = _kind_of(spec)
    if name == "random":
        return Bot(_at_random(game, rng))
    if name == "course":
        return Bot(follower(game, rules_of_thumb(game.name)))
    if name == "ev":
        return Bot(brain_for(game).ev())
    if name.partition(":")[0] == "threshold":
        return Bot(brain_for(game).threshold(_threshold_of(name)))
    if needs_strategy(spec):
        return Bot(_to_win(game, name, rng, wait))
    if "," in spec and "=" in spec:
        raise AleaError(f"no bot {quoted(spec)}: only py:FILE:NAME takes parameters")
    remedy = _OWN_BOT if re.search(r"[./\\]", name) else suggest(name, BUILT_IN)
    raise AleaError(f"no bot {quoted(spec)}: {remedy}")


def _threshold_of(name: str) -> int:
    given = re.fullmatch(r"threshold:\s*([0-9]{1,3})", name)
    if not given:
        raise AleaError(
            f"{quoted(name)} needs a number to stop at, such as threshold:20"
            f" (the dice make {NUMBERS[0]} to {NUMBERS[-1]})"
        )
    return int(given[1])


def _at_random(game: AnyGame, rng: Random) -> Callable[[Any], str]:
    legal, random = game.legal, rng.random

    def choose(state: Any) -> str:
        moves = legal(state)
        return moves[int(random() * len(moves))] if len(moves) > 1 else moves[0]

    return choose


def _to_win(game: AnyGame, name: str, rng: Random, wait: bool) -> Callable[[Any], str]:
    """Returns the `choose` of `table`, or of a level, which misjudges the same chances."""
    from alea_ai.strategies import evaluator_for  # late too

    brain = brain_for(game)
    level = None
    if name in FALLIBLE_LEVELS:
        level = FalliblePlayer(brain, FALLIBLE_LEVELS.index(name), rng)
    first = evaluator_for(game, wait=wait)
    # A live bot asks each time: a strategy may have come, and only the cache should hold it.
    kept = first if wait else None

    def choose(state: Any) -> str:
        legal = game.legal(state)
        if len(legal) == 1:
            return legal[0]
        chances = (kept or evaluator_for(game, wait=False)).chances(state)
        return level.move(state, chances) if level else best_move(brain, state, chances)

    return choose
