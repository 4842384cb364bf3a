"""Centurion for any number, estimated: the unfinished seats race independently of each other.

Each follows a plan for the *bar*, the best finished score: to finish soon, high and above it.
The plan gives the odds of when a seat finishes and on what. The last one left must beat the
others' finishes without a bust. A bar is numbered from 1 for the target itself, and is 0 while
there is none.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alea_ai.brain import OnProgress
from alea_ai.games.hands import EMPTY, HIGHEST, Floats, Hands
from alea_ai.games.races import others_as_turns_start, products_of_others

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


def after_estimated_turn(hands: Hands, plans: Plans, turn: int, scores: tuple[int, ...]) -> Floats:
    """Returns the chances of each seat (columns) after each ending (rows)."""
    target = plans.chase.shape[1] - HIGHEST
    # From here on there is a row for each seat, in order of play with the mover last.
    ends = np.array(scores[turn + 1 :] + scores[: turn + 1])[:, None].repeat(len(hands.numbers), 1)
    ends[-1] += hands.numbers
    bars = (ends.max(axis=0) - target + 1).clip(0)
    planned = bars.clip(max=len(plans.finishes) - 1), ends

    lost = _chance_of_lone_bust(plans.racing[planned], plans.stranded[planned], hands.is_maximum)[
        ..., None
    ]
    finishes = plans.finishes[planned] * (1 - lost)
    beaten = lost + finishes.cumsum(axis=-1) - finishes / 2
    shares: Floats = (finishes * products_of_others(beaten)).sum(axis=-1, dtype=float).clip(1e-30)

    # With one seat left, or none, there is no need to estimate.
    chasing, leading = ends < target, ends == ends.max(axis=0)
    chase = plans.chase[bars, ends] * chasing
    chase[-1, hands.is_bust] *= chasing[:-1, 0].any()
    known = chase + leading * (1 - chase.sum(axis=0)) / leading.sum(axis=0)
    shares = np.where(chasing.sum(axis=0) > 1, shares / shares.sum(axis=0), known)
    by_seat: Floats = np.roll(shares.T, turn + 1, axis=1)
    return by_seat


def _chance_of_lone_bust(racing: Floats, stranded: Floats, extra: NDArray[np.bool_]) -> Floats:
    """Returns each seat's chance of being left last and then busting.

    The last axis counts turns.
    """
    for own in racing[-1], stranded[-1]:
        own[extra, :-1] = own[extra, 1:]
    left_alone = np.diff(others_as_turns_start(1 - racing), prepend=0)  # just before each turn
    lost: Floats = (left_alone * stranded[..., :-1]).sum(axis=-1)
    return lost
