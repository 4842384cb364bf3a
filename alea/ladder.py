"""The ladder: which games count, and the built-in levels that are its fixed rungs."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from alea.game import AnyGame
from alea.options import Value, settle
from alea.protocol import TableInfo

LEVELS = ("easy", "medium", "hard", "table")
FIRST_RATING = 1000  # a newcomer's, and the lowest rung's


@cache
def rungs(game: str) -> dict[str, int]:
    """Returns each level's rating, as benchmarks/rungs.py measured it."""
    measured = json.loads(Path(__file__).with_name("rungs.json").read_bytes())
    return dict(measured[game])


def level_at(table: TableInfo) -> str:
    """Returns the level of the bot at a table of one player and one level, and otherwise ""."""
    levels = [seat.bot for seat in table.seats if seat.bot in LEVELS]
    return levels[0] if len(table.seats) == 2 and len(levels) == 1 else ""


def level_above(level: str) -> str:
    return dict(pairwise(LEVELS)).get(level, "")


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
