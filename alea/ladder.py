"""The ladder: which games count, and the built-in levels that are its fixed rungs."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from alea.game import AnyGame
from alea.options import Value, settle
from alea.protocol import TableInfo

LEVELS = ("easy", "medium", "hard", "table")
FIRST_RATING = 1000  # a newcomer's, and the lowest rung's
# Where luck hides the steps between four levels, fewer are offered. The others still play, and
# count, for whoever names them.
_FEWER_LEVELS = {"dado-romano": ("easy", "table")}


def offered_levels(game: str) -> tuple[str, ...]:
    """Returns the levels that a game offers, each clearly stronger than the last."""
    return _FEWER_LEVELS.get(game, LEVELS)


def as_offered(game: str, bot: str) -> str:
    """Returns the bot, or in place of a level that the game does not offer, the next one up."""
    return level_above(game, bot) if bot in LEVELS and bot not in offered_levels(game) else bot


@cache
def rungs(game: str) -> dict[str, int]:
    """Returns each level's rating, offered or not, as benchmarks/rungs.py measured it."""
    measured = json.loads(Path(__file__).with_name("rungs.json").read_bytes())
    return dict(measured[game])


def level_at(table: TableInfo) -> str:
    """Returns the level of the bot at a table of one player and one level, and otherwise ""."""
    levels = [seat.bot for seat in table.seats if seat.bot in LEVELS]
    return levels[0] if len(table.seats) == 2 and len(levels) == 1 else ""


def level_above(game: str, level: str) -> str:
    """Returns the next stronger level that the game offers, or "" if there is none."""
    stronger = LEVELS[LEVELS.index(level) + 1 :] if level in LEVELS else ()
    return next((each for each in stronger if each in offered_levels(game)), "")


def lowest_for(game: str, level: str) -> str:
    """Returns the lowest level in whose place the game offers this one."""
    return next(each for each in LEVELS if as_offered(game, each) == level)


def usual_options(game: type[AnyGame]) -> dict[str, Value]:
    """Returns the options of the game's first preset, or else the default ones."""
    return settle(game.declared, next(iter(game.presets.values()), {}))


def is_standard(game: AnyGame) -> bool:
    """Returns whether the game is for two, with the default options or those of a preset."""
    usual = [settle(game.declared, options) for options in ({}, *game.presets.values())]
    return game.seats == 2 and game.options in usual


def why_off(
    game: AnyGame, bots: Sequence[str], seed: int | None, real_dice: bool, quiz: str
) -> str:
    """Returns why a game with this set-up is off the ladder, or "" if it counts."""
    is_duel = game.seats == 2 and len(bots) == 1 and bots[0] in LEVELS
    causes = {
        "it is not one player against one level": not is_duel,
        "its options are changed": not is_standard(game),
        "its dice are real": real_dice,
        "its seed is chosen": seed is not None,
        "it has its own questions": bool(quiz),
    }
    return next((cause for cause, holds in causes.items() if holds), "")
