"""Centurion for any number, estimated: the unfinished seats race independently of each other.

Each follows a plan for the *bar*, the best finished score: to finish soon, high and above it.
The plan gives the odds of when a seat finishes and on what. The last one left must beat the
others' finishes without a bust. A bar is numbered from 1 for the target itself, and is 0 while
there is none.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from alea_ai.brain import OnProgress
from alea_ai.games.hands import EMPTY, HIGHEST, Floats, Hands, Ints
from alea_ai.games.races import products_around

BARS = range(HIGHEST + 1)
# Fitted. They stand for the rivals while the plans are made.
PATIENCE = 0.9  # what is left of a finish's worth after each turn's delay
GREED = 0.1  # what each point past the target adds to that worth, as a part of it
_NEAR = 1e-4
_LAST_STRETCH = 20
_TINY = 1e-40  # It stands for 0 in a divisor, and its product over all seats is still a float.
_SHARES = (1 + np.sign(np.subtract.outer(BARS[1:], BARS).T)) / 2  # by bar, of each final score


class Plans(NamedTuple):
    """The figures of the plans, each indexed by the bar and the seat's score."""

    finishes: Floats  # the odds of each final score, from the target up
    beaten: Floats  # the chance of finishing below each of those scores, a tie counting half
    done: Floats  # the chance of having finished after each number of turns
    stranded: Floats  # the chance of needing just one turn more, and of busting if left alone
    chase: Floats  # the chance of beating the bar alone, exactly


def make_plans(hands: Hands, target: int, bars: Sequence[int], progress: OnProgress) -> Plans:
    """Works out, for each bar, how a player who races alone against it fares."""
    chase = _lone_chases(hands, target)
    plans = []
    for bar in bars:
        plans.append(_follow(hands, _plan(hands, target, bar), chase, bar))
        progress(len(plans) / len(bars))
    finishes, racing, stranded = (np.array(part, np.float32) for part in zip(*plans, strict=True))
    stranded[..., -1] = 0  # Whoever still races at the end counts as finishing in the last turn.
    by_turn = -np.diff(stranded.astype(float), append=0)
    return Plans(finishes, finishes @ _SHARES[1:] + _TINY, 1 - racing, by_turn, chase)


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
    """Returns three figures of play that goes by `worth`.

    They are the `finishes` of Plans, the chance of still racing after each number of turns, and
    the chance of that and of then losing a lone chase to a bust.
    """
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
    """Weighs a turn's endings.

    Its arrays have a row for each seat: the finished first, then the rest as their turns will
    come, and so the mover last. They have a column for each number that the mover may bank.
    """

    def __init__(self, hands: Hands, plans: Plans, seats: int) -> None:
        self._hands, self._chase = hands, plans.chase
        bars, size = plans.finishes.shape[:2]
        self._target = size - HIGHEST
        self._bar = (np.arange(size) - self._target + 1).clip(0)  # that each best score sets
        numbers, first = np.unique(hands.numbers, return_index=True)
        is_mover = np.arange(seats)[:, None] == seats - 1
        self._gains = is_mover * numbers
        self._free_turns = is_mover * hands.is_maximum[first].astype(np.intp)
        # One index for the bar and the score together is far quicker than two.
        self._plan = np.minimum(self._bar, bars - 1) * size  # where it begins, by the best score
        self._finishes = plans.finishes.reshape(-1, HIGHEST)
        self._beaten = plans.beaten.reshape(-1, HIGHEST)
        # These have a row that starts from each turn of each plan.
        self._turns = plans.done.shape[-1]
        self._done = sliding_window_view(plans.done.ravel(), self._turns - 1)
        self._stranded = sliding_window_view(plans.stranded.ravel(), self._turns - 1)

    def after_turn(self, turn: int, scores: tuple[int, ...]) -> Floats:
        """Returns the chances of each seat (columns) after each ending (rows)."""
        seats = [*range(turn + 1, len(scores)), *range(turn + 1)]
        left = [seat for seat in seats if scores[seat] < self._target]
        if len(left) == 1:
            return self._after_lone_turn(turn, scores)
        rows = (*[seat for seat in seats if seat not in left], *left)
        ends = np.array([scores[seat] for seat in rows])[:, None] + self._gains
        best = np.maximum(ends[-1], max(scores))
        shares = self._racing_shares(best, ends, len(left))
        if len(left) == 2 and scores[turn] + HIGHEST >= self._target:
            shares = np.where(ends[-1] < self._target, shares, self._chased_shares(best, ends))
        return shares.take(_cells(self._hands, rows))

    def _after_lone_turn(self, turn: int, scores: tuple[int, ...]) -> Floats:
        """Returns `after_turn` for the last seat left, whose loss the leaders share."""
        best, ends = max(scores), scores[turn] + self._hands.numbers
        leaders = scores.count(best)
        own = self._chase[self._bar[best]].take(ends)
        own[ends == best] = 1 / (leaders + 1)
        own[self._hands.is_bust] = 0
        shares: Floats = (1 - own)[:, None] * [(score == best) / leaders for score in scores]
        shares[:, turn] = own
        return shares

    def _chased_shares(self, best: Ints, ends: Ints) -> Floats:
        """Returns the chances if the mover finishes, and leaves one rival to chase alone."""
        chase = self._chase[:, ends[-2, 0]].take(self._bar.take(best))
        leading = ends == best
        shares: Floats = leading * ((1 - chase) / leading.sum(axis=0))
        shares[-2] = chase
        return shares

    def _racing_shares(self, best: Ints, ends: Ints, left: int) -> Floats:
        """Returns the chances while the last `left` rows race."""
        planned = self._plan.take(best) + ends
        lost = self._chance_of_lone_bust(planned[-left:])
        # A seat is beaten by a lone bust or a low finish. Each seat's figures are divided by its
        # chance of no such bust, which scales all the wins alike.
        beaten = self._beaten.take(planned, 0)
        beaten[-left:] += (lost / (1 - lost))[..., None]
        wins = np.vecdot(self._finishes.take(planned, 0), beaten.prod(axis=0) / beaten)
        wins = np.maximum(wins, 1e-30)
        shares: Floats = wins / wins.sum(axis=0)
        return shares

    def _chance_of_lone_bust(self, planned: Ints) -> Floats:
        """Returns each racing seat's chance of being left last and then busting."""
        now = planned * self._turns + self._free_turns[-len(planned) :]
        # A seat's turn comes when the seats above it have had one more than those below.
        alone = products_around(self._done[now[:-1] + 1], self._done[now])
        lost: Floats = np.vecdot(alone, self._stranded[now])
        return lost


@cache
def _cells(hands: Hands, seats: tuple[int, ...]) -> Ints:
    """Returns where each ending and seat is in an estimate's array, whose rows are `seats`."""
    numbers, columns = np.unique(hands.numbers, return_inverse=True)
    return np.argsort(seats) * len(numbers) + columns[:, None]
