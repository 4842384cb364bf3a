"""The rest of a turn of Dado Romano, valued for the player whose turn it is."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from alea.game import CHANCE
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea.games.dado_romano.pairs import PAIRS
from alea.games.dado_romano.rules import CALLS, DECLARATIONS
from alea_ai.games.dado_romano.turn import (
    HITS,
    IN,
    OUT,
    RETURNING,
    SKIPPING,
    PairTurn,
    Scores,
    spot,
    sums,
)
from alea_ai.games.hands import Flags, Floats

_PAIR_INDEX = {pair: index for index, pair in enumerate(PAIRS)}


def spot_of(state: DadoRomanoState, seat: int) -> int:
    if seat in state.out:
        return spot(OUT, state.scores[seat])
    status = SKIPPING if seat in state.skipping else IN
    return spot(status, state.scores[seat])


class LookAhead:
    """Values the rest of a turn: by its spots, but a quiz, a duel or a call by the rules."""

    def __init__(
        self,
        game: DadoRomano,
        spots: Callable[[DadoRomanoState], Floats],
        ended: Callable[[DadoRomanoState, int], float],
    ) -> None:
        """Takes the two functions that value the end of a turn.

        `spots` gives the worth of ending on each spot, and `ended` a seat's worth in a state.
        """
        self._game, self._spots, self._ended = game, spots, ended
        self._turn = PairTurn(game.knowledge, game.miss)
        self._pairs = lru_cache(4)(self._value_pairs)

    def moves(self, state: DadoRomanoState) -> dict[str, float]:
        """Returns the worth of each legal move to the player whose turn it is."""
        game, legal = self._game, self._game.legal(state)
        if legal == DECLARATIONS:
            values = self._turn.declarations(self._spots(state), *score_and_reversal(state))
            return dict(zip(legal, values.tolist(), strict=True))
        if legal == CALLS:
            worth, score = self._spots(state), state.scores[state.turn]
            back, still_out = worth[spot(IN, score)], worth[spot(OUT, score)]
            return dict.fromkeys(legal, float(RETURNING * back + (1 - RETURNING) * still_out))
        return {move: self._after(game.apply(state, move), state.turn, {}) for move in legal}

    def worth(self, state: DadoRomanoState) -> float:
        """Returns what a state within a turn is worth to the player whose turn it is."""
        return self._after(state, state.turn, {})

    def _after(self, state: DadoRomanoState, seat: int, known: dict[object, float]) -> float:
        """Returns a state's expected worth to a seat. `known` caches the ends of the turn."""
        game = self._game
        if state.phase == "pair":
            return self._before_pair(state)
        if state.phase == "dice":
            return self._before_dice(state)
        if state.phase == "start":
            key = (state.scores, state.out)
            if key not in known:
                known[key] = self._ended(state, seat)
            return known[key]
        if state.to_move != CHANCE:
            return max(self.moves(state).values())
        odds = game.odds(state)
        return sum(p * self._after(game.apply(state, move), seat, known) for move, p in odds)

    def _before_dice(self, state: DadoRomanoState) -> float:
        """Returns the mean worth of the totals that a pair's further dice can still make."""
        worth, pair = self._spots(state), PAIRS[state.pair]
        mean = 0.0
        for pips, odds in sums(pair.dice - len(state.dice)).items():
            ended = state._replace(dice=(*state.dice, pips)).with_effect(pair.effect)
            mean += odds * worth.item(spot_of(ended, state.turn))
        return mean

    def _before_pair(self, state: DadoRomanoState) -> float:
        """Returns the mean worth of the pairs that can still come, with one die thrown or none."""
        values = self._pairs(state._replace(pair=()))
        to_come = values[state.pair[0] - 1] if state.pair else values
        return float(to_come.sum()) / to_come.size

    def _value_pairs(self, state: DadoRomanoState) -> Floats:
        """Returns the worth of each pair, by its first die and its second."""
        turn = self._turn
        worth = self._spots(state)
        score, is_reversed = score_and_reversal(state)
        if state.declared and state.first_pair:
            by_hits = turn.pairs(worth, turn.settled(score, is_reversed), is_reversed)
            values = by_hits[HITS[_PAIR_INDEX[state.declared]], np.arange(len(PAIRS))]
        else:
            values = turn.pairs(worth, score, is_reversed)
        return np.reshape(values, (6, 6))


def score_and_reversal(state: DadoRomanoState) -> tuple[Scores, Flags]:
    """Returns the mover's score and whether it is reversed, as the arrays that PairTurn takes."""
    return np.array(state.scores[state.turn]), np.array(state.turn in state.reversed)
