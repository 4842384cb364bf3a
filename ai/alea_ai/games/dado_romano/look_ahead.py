"""The rest of a turn of Dado Romano, valued for the player whose turn it is."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from alea.game import CHANCE
from alea.games.dado_romano import DadoRomano, DadoRomanoState
from alea.games.dado_romano.pairs import PAIRS
from alea.games.dado_romano.rules import CALLS, DECLARATIONS, DIE_ODDS
from alea_ai.games.batches import Batches
from alea_ai.games.dado_romano.turn import (
    HITS,
    IN,
    OUT,
    RETURNING,
    SKIPPING,
    PairTurn,
    Scores,
    landing,
    spot,
    sums,
)
from alea_ai.games.hands import Flags, Floats

_PAIR_INDEX = {pair: index for index, pair in enumerate(PAIRS)}
# A duel goes by who throws higher, so three throws stand for all 36.
DUELS: dict[tuple[str, ...], float] = {
    ("1", "2"): 15 / 36,
    ("1", "1"): 6 / 36,
    ("2", "1"): 15 / 36,
}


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
        spots: Callable[[Sequence[DadoRomanoState]], Sequence[Floats]],
        ended: Callable[[DadoRomanoState, int], float],
    ) -> None:
        """Takes the two functions that value the end of a turn.

        `spots` gives the worth of ending on each spot, for each of some states. `ended` gives a
        seat's worth in a state.
        """
        self._game, self._spots, self._ended = game, spots, ended
        self._turn = PairTurn(game.knowledge, game.miss)
        self._first_dice: Batches[None, DadoRomanoState, list[float]]
        self._first_dice = Batches(lambda _, states: self.first_dice(states), 4)

    def moves(self, state: DadoRomanoState) -> dict[str, float]:
        """Returns the worth of each legal move to the player whose turn it is."""
        game, legal = self._game, self._game.legal(state)
        if legal == DECLARATIONS:
            values = self._turn.declarations(self._spots([state])[0], *score_and_reversal(state))
            return dict(zip(legal, values.tolist(), strict=True))
        if legal == CALLS:
            [worth], score = self._spots([state]), state.scores[state.turn]
            back, still_out = worth[spot(IN, score)], worth[spot(OUT, score)]
            return dict.fromkeys(legal, float(RETURNING * back + (1 - RETURNING) * still_out))
        return {move: self._after(game.apply(state, move), state.turn) for move in legal}

    def before_pairs(self, states: Sequence[DadoRomanoState]) -> list[float]:
        """Returns the mean worth of the pairs that can still come, with one die thrown or none."""
        first_dice = self._first_dice([(None, state._replace(pair=())) for state in states])
        return [
            faces[state.pair[0] - 1] if state.pair else sum(faces) / len(faces)
            for state, faces in zip(states, first_dice, strict=True)
        ]

    def before_dice(self, states: Sequence[DadoRomanoState]) -> list[float]:
        """Returns the mean worth of the totals that a pair's further dice can still make."""
        return list(map(_mean_of_totals, states, self._spots(states)))

    def _after(self, state: DadoRomanoState, seat: int) -> float:
        """Returns a state's expected worth to a seat."""
        game = self._game
        if state.phase == "pair":
            return self.before_pairs([state])[0]
        if state.phase == "dice":
            return self.before_dice([state])[0]
        if state.phase == "start":
            return self._ended(state, seat)
        if state.phase == "duel":
            ends = (reduce(game.apply, throw, state) for throw in DUELS)
            return _mean_of_duel(*(self._ended(end, seat) for end in ends))
        if state.to_move != CHANCE:
            return max(self.moves(state).values())
        odds = game.odds(state)
        return sum(p * self._after(game.apply(state, move), seat) for move, p in odds)

    def first_dice(self, states: Sequence[DadoRomanoState]) -> list[list[float]]:
        """Returns, for each state before a pair, the worth of each face of the first die."""
        turn = self._turn
        scores = np.array([state.scores[state.turn] for state in states])
        is_reversed = np.array([state.turn in state.reversed for state in states])
        declared = [state.declared if state.first_pair else () for state in states]
        is_declared = np.array([[bool(pair)] for pair in declared])
        # A declaration leaves one of three scores. Without one, all three are the same.
        settled = np.where(is_declared, turn.settled(scores, is_reversed), scores[:, None])
        landings = turn.landings(settled, is_reversed[:, None])
        by_hits = turn.pairs(np.array(list(map(np.take, self._spots(states), landings))))
        hits = HITS[[_PAIR_INDEX.get(pair, 0) for pair in declared], None]
        pairs = np.take_along_axis(by_hits, hits, axis=1).reshape(-1, 6, 6)
        means: list[list[float]] = pairs.mean(axis=-1).tolist()
        return means


def _mean_of_duel(lower: float, level: float, higher: float) -> float:
    """Returns a duel's mean worth, given its worth after each of DUELS.

    It sums die by die: rounding settles equal choices, and so the game that a seed gives.
    """

    def after_first_die(mine: str) -> float:
        return sum(
            odds * (lower if mine < theirs else level if mine == theirs else higher)
            for theirs, odds in DIE_ODDS
        )

    return sum(odds * after_first_die(mine) for mine, odds in DIE_ODDS)


def _mean_of_totals(state: DadoRomanoState, worth: Floats) -> float:
    pair, score, so_far = PAIRS[state.pair], state.scores[state.turn], sum(state.dice)
    sign, mean = -1 if state.turn in state.reversed else 1, 0.0
    for pips, odds in sums(pair.dice - len(state.dice)).items():
        mean += odds * worth.item(landing(pair.effect, so_far + pips, score, sign))
    return mean


def score_and_reversal(state: DadoRomanoState) -> tuple[Scores, Flags]:
    """Returns the mover's score and whether it is reversed, as the arrays that PairTurn takes."""
    return np.array(state.scores[state.turn]), np.array(state.turn in state.reversed)
