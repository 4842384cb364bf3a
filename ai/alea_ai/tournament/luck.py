"""Splits a game's result into the luck of the dice and the cost of the players' choices."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from alea.game import CHANCE, AnyGame
from alea_ai.strategies import evaluator_for

NOISE = 1e-6  # A strategy's chances are no more exact than this.


class Loss(NamedTuple):
    cost: float
    seat: int
    moves_before: int
    best: str


class Auditor:
    """Audits a solved game, where a throw's luck averages zero because the chances are exact."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._evaluator = evaluator_for(game, wait=True)
        self._shares = lru_cache(1 << 14)(self._evaluator.shares)

    def stake(self, state: Any) -> float:
        """Returns the chance of winning that the mover gives away by forfeiting here."""
        return float(self._shares(state)[state.to_move])

    def audit(self, moves: Sequence[str]) -> tuple[list[float], list[Loss]]:
        """Returns the chance of winning that the dice gave each seat, and the costly choices."""
        game, shares = self._game, self._shares
        luck, losses = [0.0] * game.seats, []
        state = game.start()
        before = shares(state)
        for index, move in enumerate(moves):
            seat, following = state.to_move, game.apply(state, move)
            after = shares(following)
            if seat == CHANCE:
                for each in range(game.seats):
                    luck[each] += after[each] - before[each]
            elif before[seat] - after[seat] > NOISE:
                cost = before[seat] - after[seat]
                chances = {m: shares(game.apply(state, m))[seat] for m in game.legal(state)}
                best = max(chances, key=chances.__getitem__)
                if best != move:
                    losses.append(Loss(float(cost), seat, index, best))
            state, before = following, after
        return luck, losses
