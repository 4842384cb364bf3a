"""The rules: a module for each game, with its page of the manual beside it."""

from alea.games.registry import GAMES, find_game, new_game

__all__ = ["GAMES", "find_game", "new_game"]
