"""The rest of a turn of Dado Romano, valued for the player whose turn it is."""

from collections.abc import Callable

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
)
from alea_ai.games.hands import Flags, Floats

_PAIR_INDEX = {pair: index for index, pair in enumerate(PAIRS)}


def spot_of(state: DadoRomanoState, seat: int) -> int:
    status = OUT if seat in state.out else SKIPPING if seat in state.skipping else IN
    return spot(status, state.scores[seat])


class LookAhead:
    """Up to the pair, the turn is the player's own. After it the rules play it out, duels too."""

    def __init__(
        self,
        game: DadoRomano,
        spots: Callable[[DadoRomanoState], Floats],
        ended: Callable[[DadoRomanoState, int], float],
    ) -> None:
        """`spots` values ending the turn on each spot; `ended`, a seat when the turn is over."""
        self._game, self._spots, self._ended = game, spots, ended
        self._turn = PairTurn(game.knowledge, game.miss)

    def moves(self, state: DadoRomanoState) -> dict[str, float]:
        game, legal = self._game, self._game.legal(state)
        if legal == DECLARATIONS:
            values = self._turn.declarations(self._spots(state), *standing(state))
            return dict(zip(legal, values.tolist(), strict=True))
        if legal == CALLS:
            worth, score = self._spots(state), state.scores[state.turn]
            back, still_out = worth[spot(IN, score)], worth[spot(OUT, score)]
            return dict.fromkeys(legal, float(RETURNING * back + (1 - RETURNING) * still_out))
        return {move: self._after(game.apply(state, move), state.turn, {}) for move in legal}

    def worth(self, state: DadoRomanoState) -> float:
        """Of a state within a turn."""
        return self._after(state, state.turn, {})

    def _after(self, state: DadoRomanoState, seat: int, known: dict[object, float]) -> float:
        game = self._game
        if state.phase == "pair":
            return self._before_pair(state)
        if state.phase == "start":
            key = (state.scores, state.out)
            if key not in known:
                known[key] = self._ended(state, seat)
            return known[key]
        if state.to_move != CHANCE:
            return max(self.moves(state).values())
        odds = game.odds(state)
        return sum(p * self._after(game.apply(state, move), seat, known) for move, p in odds)

    def _before_pair(self, state: DadoRomanoState) -> float:
        turn, worth, (score, is_reversed) = self._turn, self._spots(state), standing(state)
        if state.declared and state.first_pair:
            by_hits = turn.pairs(worth, turn.settled(score, is_reversed), is_reversed)
            values = by_hits[HITS[_PAIR_INDEX[state.declared]], np.arange(len(PAIRS))]
        else:
            values = turn.pairs(worth, score, is_reversed)
        return float((values.reshape(6, 6)[state.pair[0] - 1] if state.pair else values).mean())


def standing(state: DadoRomanoState) -> tuple[Scores, Flags]:
    return np.array(state.scores[state.turn]), np.array(state.turn in state.reversed)
