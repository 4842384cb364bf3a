"""A position of a game for two, in words."""

from typing import Any

from alea.game import AnyGame


def describe(game: AnyGame, state: Any) -> str:
    seat = state.to_move
    view = game.view(state)
    when = f" in turn {view['round']}" if "round" in view else ""
    where = f"In seat {seat + 1}{when}, with {state.scores[seat]} against {state.scores[1 - seat]}."
    dice = f"The dice show {' '.join(view['hand'])}." if view["hand"] else "No die is thrown yet."
    return f"{where} {dice}"
