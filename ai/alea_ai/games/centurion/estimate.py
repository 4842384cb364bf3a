"""Centurion for any number, estimated: the unfinished seats race independently of each other.

Each follows a plan for the *bar*, the best finished score: to finish soon, high and above it.
The plan gives the odds of when a seat finishes and on what. The last one left must beat the
others' finishes without a bust. A bar is numbered from 1 for the target itself, and is 0 while
there is none.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from alea_ai.brain import OnProgress
from alea_ai.games.hands import EMPTY, HIGHEST, Floats, Hands, Ints
from alea_ai.games.races import products_around, products_of_others

BARS = range(HIGHEST + 1)
# Fitted. They stand for the rivals while the plans are made.
PATIENCE = 0.9  # what is left of a finish's worth after each turn's delay
GREED = 0.1  # what each point past the target adds to that worth, as a part of it
_NEAR = 1e-4
_LAST_STRETCH = 20
_SHARES = (1 + np.sign(np.subtract.outer(BARS[1:], BARS).T)) / 2  # by bar, of each final score


class Plans(NamedTuple):
    """The figures of the plans, each indexed by the bar and the seat's score."""

    finishes: Floats  # the odds of each final score, from the target up
    racing: Floats  # the chance of not having finished after each number of turns
    stranded: Floats  # the same, and of then losing a lone chase to a bust
    chase: Floats  # the chance of beating the bar alone, exactly


def make_plans(hands: Hands, target: int, bars: Sequence[int], progress: OnProgress) -> Plans:
    """Works out, for each bar, how a player who races alone against it fares."""
    chase = _lone_chases(hands, target)
    plans = []
    for bar in bars:
        plans.append(_follow(hands, _plan(hands, target, bar), chase, bar))
        progress(len(plans) / len(bars))
    finishes, racing, stranded = (np.array(part, np.float32) for part in zip(*plans, strict=True))
    return Plans(finishes, racing, stranded, chase)


def _lone_chases(hands: Hands, target: int) -> Floats:
    """Returns the chance of beating each bar (rows) from each score, playing on alone."""
    chances = np.zeros((target + HIGHEST, len(BARS)))
    chances[target:] = _SHARES.T
    for score in reversed(range(target)):  # A bust is worth this row's zeros, as it should be.
        chances[score] = hands.rolling(chances[score + hands.numbers])[EMPTY]
    return chances.T.copy()


def _plan(hands: Hands, target: int, bar: int) -> Floats:
    """Returns what each ending is worth at each score, if every turn costs a little."""
    prizes = _SHARES[bar] * np.exp(GREED * np.arange(HIGHEST))
    values = np.concatenate([np.full(target, 1e-30), prizes])
    banked = np.arange(target) + hands.numbers[:, None]
    kept = np.where(hands.is_maximum[:, None], 1, PATIENCE)
    while True:
        worth: Floats = values[banked] * kept
        better = hands.rolling(worth)[EMPTY]
        if np.allclose(better, values[:target], _NEAR, 0):
            return worth
        values[:target] = better


def _follow(hands: Hands, worth: Floats, chase: Floats, bar: int) -> tuple[Floats, Floats, Floats]:
    """Returns the `finishes`, `racing` and `stranded` of Plans, for play that goes by `worth`."""
    target, size = worth.shape[1], chase.shape[1]
    step = np.eye(size)  # the odds that a turn, with its extra turns, leads from score to score
    finishes = np.eye(size, HIGHEST, -target)
    for score, odds in reversed(list(enumerate(hands.ending_odds(worth)))):
        banked = score + hands.numbers
        again = odds[hands.is_maximum] @ step[banked[hands.is_maximum]]
        step[score] = np.bincount(banked, odds * ~hands.is_maximum, size) + again
        finishes[score] = step[score] @ finishes / (1 - step[score, score])
    # Careful play reaches the same finish from anywhere before the last stretch, only later.
    if (far := target - _LAST_STRETCH) > 0:
        finishes[:far] = finishes[:far].mean(axis=0)
    unfinished = np.arange(size) < target
    stranding = _lost_by_being_last(finishes, chase, bar)
    turns = [np.stack([unfinished, unfinished * stranding], axis=1)]
    for _ in range(30 + target // 7):
        turns.append(step @ turns[-1])
    racing, stranded = np.transpose(turns)
    return finishes, racing, stranded


def _lost_by_being_last(finishes: Floats, chase: Floats, bar: int) -> Floats:
    """Returns, for each score, the part of a seat's chance that it loses if it is left last.

    It then has one try, at a bar that a rival has raised by following the same plan. That is
    all that speed is worth.
    """
    bars = np.maximum(BARS[1:], bar)
    alone, unhurried = finishes[0] @ chase[bars], finishes @ (finishes[0] @ _SHARES[bars])
    lost: Floats = 1 - (alone / unhurried.clip(1e-30)).clip(max=1)
    return lost


class CenturionEstimate:
    """Weighs a turn's endings. Its arrays have a row for each seat, with the mover's last."""

    def __init__(self, hands: Hands, plans: Plans) -> None:
        self._hands, self._chase = hands, plans.chase
        self._bars, self._size = plans.finishes.shape[:2]
        self._target = self._size - HIGHEST
        # Endings that bank the same number are alike in a race, so only the first is weighed.
        _, self._first, self._alike = np.unique(
            hands.numbers, return_index=True, return_inverse=True
        )
        self._is_maximum = hands.is_maximum[self._first]
        # One index for the bar and the score together is far quicker than two.
        self._finishes = plans.finishes.reshape(-1, HIGHEST)
        # These have a row that starts from each turn of each plan.
        self._turns = plans.racing.shape[-1]
        self._racing = sliding_window_view(plans.racing.ravel(), self._turns - 1)
        self._stranded = sliding_window_view(plans.stranded.ravel(), self._turns - 1)

    def after_turn(self, turn: int, scores: tuple[int, ...]) -> Floats:
        """Returns the chances of each seat (columns) after each ending (rows)."""
        rivals = scores[turn + 1 :] + scores[:turn]
        ends = np.array((*rivals, scores[turn]))[:, None].repeat(len(self._hands.numbers), 1)
        ends[-1] += self._hands.numbers
        bars = np.maximum(ends[-1], max(*rivals, self._target - 1)) - (self._target - 1)
        rivals_left = sum(score < self._target for score in rivals)
        if rivals_left > 1:
            shares = self._racing_shares(bars, ends)
        elif rivals_left:
            racing, known = self._racing_shares(bars, ends), self._known_shares(bars, ends)
            shares = np.where(ends[-1] < self._target, racing, known)
        else:
            shares = self._known_shares(bars, ends)
        return np.concatenate([shares[-1 - turn :], shares[: -1 - turn]]).T

    def _known_shares(self, bars: Ints, ends: Ints) -> Floats:
        """Returns the chances with one seat left, or none, which need no estimate."""
        chasing, leading = ends < self._target, ends == ends.max(axis=0)
        chase = self._chase[bars, ends] * chasing
        chase[-1, self._hands.is_bust] *= chasing[:-1, 0].any()
        shares: Floats = chase + leading * (1 - chase.sum(axis=0)) / leading.sum(axis=0)
        return shares

    def _racing_shares(self, bars: Ints, ends: Ints) -> Floats:
        """Returns the chances while several seats are short of the target."""
        planned = (np.minimum(bars, self._bars - 1) * self._size + ends).take(self._first, 1)
        lost = self._chance_of_lone_bust(planned)[..., None]
        finishes = self._finishes.take(planned, 0).astype(float)
        finishes *= 1 - lost
        beaten = finishes @ _SHARES[1:]
        beaten += lost
        wins = np.maximum(np.vecdot(finishes, products_of_others(beaten)), 1e-30)
        shares: Floats = (wins / wins.sum(axis=0)).take(self._alike, 1)
        return shares

    def _chance_of_lone_bust(self, planned: Ints) -> Floats:
        """Returns each seat's chance of being left last and then busting."""
        now = planned * self._turns
        now[-1] += self._is_maximum  # The mover's next turn is free.
        # A seat's turn comes when the seats above it have had one more than those below.
        above, below = 1 - self._racing[now[:-1] + 1], 1 - self._racing[now]
        alone = products_around(above, below).astype(float)
        stranded = self._stranded[now].astype(float)
        lost: Floats = np.vecdot(alone, stranded) - np.vecdot(alone[..., :-1], stranded[..., 1:])
        return lost
