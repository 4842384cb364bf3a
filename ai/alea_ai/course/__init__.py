"""A short course for each game: its rules of thumb, what each is worth, and where each applies."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from alea.game import AnyGame
from alea.games import GAMES
from alea.records import Record
from alea_ai.course.lesson import RuleOfThumb, Worth
from alea_ai.course.measurements import measurements_of

CLEARLY_BETTER = 0.01  # in the chance of winning
_PLAYERS = ("Livia", "Marcus")


def rules_of_thumb(game_name: str) -> tuple[RuleOfThumb, ...]:
    """Returns a game's rules of thumb, in the order of teaching."""
    rules: tuple[RuleOfThumb, ...] = _module_of(game_name).RULES
    return rules


def deciding_rule(game: AnyGame, state: Any) -> tuple[RuleOfThumb, str] | None:
    """Returns the rule that decides a choice, and its move. Without a choice there is none."""
    if state.to_move < 0 or len(game.legal(state)) == 1:
        return None
    return _first_to_speak(_by_precedence(rules_of_thumb(game.name)), game, state)


def lesson_for(
    game: AnyGame, state: Any, move: str, chances: Mapping[str, float]
) -> RuleOfThumb | None:
    """Returns the lesson that would have spared a mistake, given the chance after each move."""
    decided = deciding_rule(game, state)
    if decided is None:
        return None
    rule, taught = decided
    if taught not in chances or move not in chances:  # An evaluator may weigh only some moves.
        return None
    return rule if chances[taught] - chances[move] >= CLEARLY_BETTER else None


def worth_of(game_name: str, rule_name: str) -> Worth | None:
    """Returns what a rule is worth against `medium`, if that has been measured."""
    measured = measurements_of(game_name).get(rule_name)
    return Worth(measured.share, measured.error) if measured else None


def examples(game_name: str, rule_name: str) -> tuple[Record, ...]:
    """Returns games for two, each of which ends where the rule decides and is clearly right."""
    measured = measurements_of(game_name).get(rule_name)
    if measured is None:
        return ()
    game = GAMES[game_name](len(_PLAYERS), measured.options)
    return tuple(Record(game, _PLAYERS, tuple(moves.split())) for moves in measured.examples)


def follower(game: AnyGame, rules: Sequence[RuleOfThumb]) -> Callable[[Any], str]:
    """Returns a `choose` that follows these rules, and plays as a newcomer where none speaks."""
    ordered = _by_precedence(rules)
    newcomer: Callable[[AnyGame, Any], str] = _module_of(game.name).newcomer

    def choose(state: Any) -> str:
        legal = game.legal(state)
        if len(legal) == 1:
            return legal[0]
        decided = _first_to_speak(ordered, game, state)
        return decided[1] if decided else newcomer(game, state)

    return choose


@cache
def _module_of(game_name: str) -> ModuleType:
    return import_module(f"alea_ai.course.rules.{game_name.replace('-', '_')}")


def _by_precedence(rules: Sequence[RuleOfThumb]) -> list[RuleOfThumb]:
    return sorted(rules, key=lambda rule: -rule.precedence)


def _first_to_speak(
    rules: Sequence[RuleOfThumb], game: AnyGame, state: Any
) -> tuple[RuleOfThumb, str] | None:
    for rule in rules:
        if move := rule.move(game, state):
            return rule, move
    return None
