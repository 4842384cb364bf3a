"""Moves as people type them."""

import re
from typing import Any

from alea.game import AnyGame
from alea.numerals import roman

_ARABIC = {roman(number).lower(): str(number) for number in range(1, 40)}
_NUMERAL = re.compile(r"\b(?:[ivx]+|0+\d+)\b")
_LONGEST = 40


def read_move(game: AnyGame, state: Any, word: str) -> str:
    """Returns the legal move that a word means, in its proper spelling. Raises IllegalMoveError.

    Any letter case will do, Roman and Arabic numerals stand for each other, and a bare `stop`
    is the highest legal `stop:N`.
    """
    if game.allows(state, word):
        return word
    wanted, legal = plain_spelling(word), game.legal(state)
    if game.allows(state, wanted):
        return wanted
    if wanted == "stop" and (stops := [move for move in legal if move.startswith("stop:")]):
        return stops[-1]
    for move in legal:
        if plain_spelling(move) == wanted:
            return move
    raise game.refusal(state, word)


def plain_spelling(word: str) -> str:
    """Returns the word in lower case, with Arabic numerals in place of Roman ones."""
    verb, colon, detail = word[:_LONGEST].lower().partition(":")
    if not colon:
        return _ARABIC.get(verb, verb)
    return f"{verb}:{_NUMERAL.sub(_arabic, detail)}"


def _arabic(numeral: re.Match[str]) -> str:
    return _ARABIC.get(numeral[0], numeral[0].lstrip("0"))
