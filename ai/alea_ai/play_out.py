"""Plays one game, by calling the rules and the bots directly."""

from collections.abc import Callable, Sequence
from typing import Any

from alea.dice import Dice
from alea.game import CHANCE, MOVE_LIMIT, OVER, AnyGame
from alea_ai.external.faults import ForfeitError, LoadError

STRETCH = 2000  # moves, after which a game is looked at to see whether it is hopeless

Chooser = Callable[[Any], str]
# The moves of a game, the state after them, and the fault that cut it short, if any.
Outcome = tuple[list[str], Any, ForfeitError | None]


def play_out(game: AnyGame, choosers: Sequence[Chooser], dice: Dice) -> Outcome:
    """Plays until the game ends, a bot forfeits, or it looks hopeless or reaches MOVE_LIMIT."""
    moves: list[str] = []
    state, apply, odds, throw = game.start(), game.apply, game.odds, dice.throw
    try:
        for begun in range(0, MOVE_LIMIT, STRETCH):
            before = state
            for _ in range(min(STRETCH, MOVE_LIMIT - begun)):
                seat = state.to_move
                if seat == CHANCE:
                    move = throw(odds(state))
                elif seat == OVER:
                    return moves, state, None
                else:
                    move = choosers[seat](state)
                state = apply(state, move)
                moves.append(move)
            if game.is_hopeless(before, moves[begun:]):
                break
    except LoadError:
        raise
    except ForfeitError as fault:
        return moves, state, fault
    return moves, state, None
