"""What speaks for a move of Lotto."""

from alea.games.lotto import Lotto, LottoState
from alea.games.numeral_game import stopped_at
from alea.text import listed


def why(game: Lotto, state: LottoState, move: str) -> str:
    mine = state.marks[state.turn]
    if move == "roll":
        return "A better square is within reach of this hand."
    number = stopped_at(move)
    square = game.square_of[number]
    needs = [game.numbers(line & ~mine & ~square) for line in game.lines if line & square]
    if not needs:
        return f"{number} is no part of the pattern."
    nearest = min(needs, key=len)
    if not nearest:
        return f"{number} wins the game."
    if len(nearest) <= 3:
        return f"With {number} marked, {listed(sorted(nearest))} would win."
    return f"{number} leaves you {len(nearest)} short of a win that way."
