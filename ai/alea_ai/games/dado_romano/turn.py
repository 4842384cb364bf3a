"""One player's turn of Dado Romano, as far as it touches that player alone.

A *spot* is a status and a score, as one index. Duels are declined, and a debt is paid at once.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea.games.dado_romano.pairs import PAIRS, Gain, Pair, ScoreChange, SetTo
from alea.games.dado_romano.rules import TRIES_TO_RETURN
from alea.games.dado_romano.state import GOAL
from alea_ai.games.hands import Flags, Floats

# Scores beyond these are rare and hopeless enough to count as these.
LOWEST, HIGHEST = GOAL - 300, GOAL + 300
SCORES = np.arange(LOWEST, HIGHEST + 1)
IN, SKIPPING, OUT = range(3)
SPOTS = 3 * len(SCORES)
RETURNING = 1 - (5 / 6) ** TRIES_TO_RETURN

# HITS[declaration][pair]: how many of the two dice were declared rightly.
HITS = (np.array(list(PAIRS))[:, None] == np.array(list(PAIRS))).sum(axis=2)

Spots = NDArray[np.intp]
Scores = NDArray[np.intp]


def spot(status: int, score: int) -> int:
    if not LOWEST <= score <= HIGHEST:
        score = LOWEST if score < LOWEST else HIGHEST
    return status * len(SCORES) + score - LOWEST


@cache
def sums(dice: int) -> dict[int, float]:
    """Returns the chance of each total of so many dice."""
    throws = Counter(map(sum, product(range(1, 7), repeat=dice)))
    return {pips: ways / 6**dice for pips, ways in throws.items()}


class _Outcome(NamedTuple):
    pair: int
    odds: float  # given the pair, and in a quiz that the player answers
    odds_on_passing: float
    effect: ScoreChange
    pips: int = 0
    status: int = IN


def _outcomes(index: int, pair: Pair, knowledge: float) -> Iterator[_Outcome]:
    """Yields each way in which a pair can turn out. One that is thrown again has none."""
    if pair.kind in ("riddle", "question"):
        yield _Outcome(index, knowledge, 0, pair.effect)
        yield _Outcome(index, 1 - knowledge, 1, pair.if_wrong)
    elif pair.kind == "debt":
        for pips, odds in sums(2).items():
            yield _Outcome(index, odds, odds, Gain(lambda score, pips: -pips), pips)
    elif pair.kind != "again":
        status = {"out": OUT, "skip": SKIPPING}.get(pair.kind, IN)
        for pips, odds in sums(pair.dice).items():
            yield _Outcome(index, odds, odds, pair.effect, pips, status)


def landing(effect: ScoreChange, pips: int, score: int, sign: int, status: int = IN) -> int:
    """Returns the spot that an effect leads to. The sign is -1 for a player who is reversed."""
    if isinstance(effect, SetTo):
        return spot(status, effect.score)
    return spot(status, score + sign * effect.amount(score, pips))


@cache
def _landings() -> Spots:
    """Returns the spot that each outcome leads to, as [reversed][score][outcome]."""
    outcomes = _all_outcomes(1.0)

    def from_score(score: int, sign: int) -> list[int]:
        return [landing(each.effect, each.pips, score, sign, each.status) for each in outcomes]

    return np.array([[from_score(score, sign) for score in SCORES.tolist()] for sign in (1, -1)])


def _all_outcomes(knowledge: float) -> list[_Outcome]:
    pairs = enumerate(PAIRS.values())
    return [outcome for index, pair in pairs for outcome in _outcomes(index, pair, knowledge)]


class PairTurn:
    """Finds the best play for any `worth` of each spot.

    Arrays of scores are played side by side.
    """

    def __init__(self, knowledge: float, miss: int) -> None:
        outcomes = _all_outcomes(knowledge)
        self._pair = np.array([outcome.pair for outcome in outcomes])
        self._answering, self._passing = np.array([outcome[1:3] for outcome in outcomes]).T
        self._by_pair = np.eye(len(PAIRS))[self._pair]
        self._is_again = np.array([pair.kind == "again" for pair in PAIRS.values()])
        self._landings = _landings()  # now, or the first choice would be slow
        self._prizes = np.array([-miss, 10, 50])

    def settled(self, score: Scores, is_reversed: Flags) -> Scores:
        """Returns the scores after a declaration with no, one and two dice right, on a new axis."""
        return score[..., None] + np.where(is_reversed[..., None], -self._prizes, self._prizes)

    def landings(self, score: Scores, is_reversed: Flags) -> Spots:
        """Returns the spot on which each outcome lands, on a new last axis."""
        spots: Spots = self._landings[is_reversed.astype(int), score.clip(LOWEST, HIGHEST) - LOWEST]
        return spots

    def pairs(self, landed: Floats) -> Floats:
        """Returns the worth of throwing each pair, from the worth of each of the `landings`."""
        values: Floats = (landed * self._odds(landed)) @ self._by_pair
        values[..., self._is_again] = values[..., ~self._is_again].mean(axis=-1, keepdims=True)
        return values

    def declarations(self, worth: Floats, score: Scores, is_reversed: Flags) -> Floats:
        """Returns the worth of each declaration, on a new last axis."""
        landings = self.landings(self.settled(score, is_reversed), is_reversed[..., None])
        values = self.pairs(worth[landings])
        declared: Floats = values[..., HITS, np.arange(len(PAIRS))].mean(axis=-1)
        return declared

    def _odds(self, landed: Floats) -> Floats:
        """Returns the odds of each outcome given its pair.

        The player answers a quiz item only where that is worth at least as much as passing.
        """
        gain = (landed * (self._answering - self._passing)) @ self._by_pair
        answers = gain[..., self._pair] >= 0
        odds: Floats = answers * self._answering + ~answers * self._passing
        return odds

    def transitions(self, worth: Floats, declares: bool) -> Floats:
        """Returns the chance that the best turn from a score ends on a spot, as [score][spot]."""
        is_reversed = SCORES > GOAL
        if declares:
            best = self.declarations(worth, SCORES, is_reversed).argmax(axis=1)
            scores = self.settled(SCORES, is_reversed)
            thrown = (HITS[best][:, None, :] == np.arange(3)[:, None]) / len(PAIRS)
        else:
            scores, thrown = SCORES[:, None], np.full((len(SCORES), 1, len(PAIRS)), 1 / len(PAIRS))
        again = thrown[..., self._is_again].sum(axis=-1, keepdims=True)
        thrown = thrown + again / (~self._is_again).sum()
        landings = self.landings(scores, is_reversed[:, None])
        cells = landings + SPOTS * np.arange(len(SCORES))[:, None, None]
        chances = self._odds(worth[landings]) * thrown[..., self._pair]
        totals = np.bincount(cells.ravel(), chances.ravel(), len(SCORES) * SPOTS)
        return totals.astype(float).reshape(-1, SPOTS)
