"""Splits a game's result into the luck of the dice and the cost of the players' choices."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import Any, NamedTuple

from alea.game import CHANCE, AnyGame
from alea_ai.luck import throws_in
from alea_ai.strategies import evaluator_for

NOISE = 1e-6  # A strategy's chances are no more exact than this.
MOST_LUCK = 1  # in wins, of a game for two by an estimate; the sequential test relies on it
_REMEMBERED_STATES = 1 << 14


class Loss(NamedTuple):
    cost: float
    seat: int
    moves_before: int
    best: str


class Auditor:
    """Audits games by their evaluator. Only an exact one can tell what the choices cost."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._evaluator = evaluator_for(game, wait=True)
        self._shares = lru_cache(_REMEMBERED_STATES)(self._evaluator.shares)

    def stake(self, state: Any) -> float:
        """Returns the chance of winning that the mover gives away by forfeiting here."""
        return float(self._shares(state)[state.to_move])

    def audit(self, moves: Sequence[str]) -> tuple[list[float], list[Loss]]:
        """Returns the chance of winning that the dice gave each seat, and the costly choices.

        All that chance decides counts as luck, a quiz's verdict too. It averages zero over any
        games, even if they end in a forfeit or are given up.
        """
        return self._audit_exactly(moves) if self._evaluator.exact else (self._luck(moves), [])

    def _luck(self, moves: Sequence[str]) -> list[float]:
        """Adds up each die's luck. Between two, a die that could pass the limit is left out.

        A bot that keeps wasting its luck would pile it up without end. Whether a die counts is
        settled before it falls, so the sum still averages zero.
        """
        game = self._game
        state, states, outcomes = game.start(), [], []
        for move in moves:
            if state.to_move == CHANCE:
                states.append(state)
                outcomes.append(move)
            state = game.apply(state, move)
        luck, throws = [0.0] * game.seats, throws_in(game, self._evaluator, states)
        for throw, outcome in zip(throws, outcomes, strict=True):
            if game.seats > 2 or all(
                abs(luck[0] + (shares[0] - throw.mean[0])) <= MOST_LUCK
                for shares in throw.after.values()
            ):
                luck = list(map(add, luck, throw.luck(outcome)))
        return luck

    def _audit_exactly(self, moves: Sequence[str]) -> tuple[list[float], list[Loss]]:
        """Needs no other faces, since an exact chance before a throw is the mean of those after."""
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
