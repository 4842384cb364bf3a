"""Dado Romano's chances: the turn in hand is played out, and the race estimated from its ends."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np

from alea.game import CHANCE
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea_ai.brain import Evaluator
from alea_ai.games.dado_romano.look_ahead import LookAhead, spot_of
from alea_ai.games.dado_romano.solitaire import DISTANCES, WINNING_SPOTS
from alea_ai.games.hands import Floats
from alea_ai.games.races import with_share


class Forecast(Protocol):
    def shares(self, state: DadoRomanoState) -> Floats:
        """Returns every seat's chance, as if the turn were about to start."""

    def spots(self, state: DadoRomanoState) -> Floats:
        """Returns the mover's chance after ending the turn on each spot."""


class Nearness:
    """A rough forecast that needs no strategy: the nearer to 150, the better."""

    _STRENGTH = 1 / (DISTANCES + 100.0)  # A guess: 100 points away is half as good as next to it.

    def shares(self, state: DadoRomanoState) -> Floats:
        strengths = self._strengths(state)
        shares: Floats = strengths / strengths.sum()
        return shares

    def spots(self, state: DadoRomanoState) -> Floats:
        rivals = np.delete(self._strengths(state), state.turn).sum()
        worth: Floats = self._STRENGTH / (self._STRENGTH + rivals)
        worth[WINNING_SPOTS] = 1
        return worth

    def _strengths(self, state: DadoRomanoState) -> Floats:
        return self._STRENGTH[[spot_of(state, seat) for seat in range(len(state.scores))]]


class DadoRomanoEvaluator(Evaluator[DadoRomano, DadoRomanoState]):
    def __init__(self, game: DadoRomano, forecast: Forecast) -> None:
        super().__init__(game)
        self._forecast = forecast
        self._ahead = LookAhead(game, forecast.spots, lambda state, seat: self.shares(state)[seat])
        # A quiz or a duel is played out as its pair falls, and again at each of its steps.
        self._played_out = lru_cache(256)(self._by_the_rules)

    def shares_in_play(self, state: DadoRomanoState) -> Sequence[float]:
        if state.phase not in ("start", "pair", "dice"):
            return self._played_out(state)
        shares: list[float] = self._forecast.shares(state).tolist()
        if state.phase == "start":
            return shares
        return with_share(shares, state.turn, self._ahead.worth(state))

    def _by_the_rules(self, state: DadoRomanoState) -> Sequence[float]:
        """Plays out a quiz, a duel or a call for every seat, since a duel hits only one rival."""
        game = self.game
        after = [self.shares(game.apply(state, move)) for move in game.legal(state)]
        if state.to_move != CHANCE:
            return max(after, key=lambda shares: shares[state.to_move])
        mean: list[float] = np.dot([odds for _, odds in game.odds(state)], after).tolist()
        return mean

    def chances(self, state: DadoRomanoState) -> dict[str, float]:
        return self._ahead.moves(state)
