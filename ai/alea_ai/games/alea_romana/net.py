"""The net that gives each seat's chance as a turn starts. It is trained in ai/training.

One layer reads each seat by itself. Two more compare a pair of seats, beside the sum of all the
others, and give the log-odds that the earlier seat beats the later. So it serves any number.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from alea.games.alea_romana import CARD_POINTS, AleaRomanaState
from alea_ai.games.alea_romana import inputs
from alea_ai.games.alea_romana.inputs import Seats
from alea_ai.games.alea_romana.outlook import futures, gaps
from alea_ai.games.alea_romana.turn import Cards
from alea_ai.games.hands import Floats, Ints

POINT = 1 / 20  # as the net sees it
CERTAIN = 60.0  # log-odds that round to a chance of 1
NEARLY_CERTAIN = 12.0  # the most that the net may claim by itself
# Learning turn by turn leaves the net too modest, the more so the more turns a game has. In play,
# its log-odds grow by this part for each seat beyond two. benchmarks/calibration.py checks that.
STRETCH = 0.02


class Weights(NamedTuple):
    features: Floats  # to the seat's layer
    earlier: Floats  # from the seat's layer to the pair's, for each of three roles
    later: Floats
    others: Floats
    leads: Floats  # from the lead, without and with the gaps' promise, to the pair's layer
    seats: Floats  # the bias of the pair's layer, for each number of seats from two
    last: Floats  # from the pair's layer to the last
    last_bias: Floats
    verdict: Floats  # from the last layer to an offset, and to the logarithm of a slope


class Comparison(NamedTuple):
    """The log-odds for pairs of seats, and what training needs to know of the way there."""

    log_odds: Floats
    margin: Floats
    slope: Floats
    pair_layer: Floats
    last_layer: Floats


def compare(weights: Weights, pairs: Floats) -> Comparison:
    """Runs the last layers on a row of sums for each pair.

    The first sum is a margin, which the rest scale and shift: so a greater lead is seldom worse.
    """
    margin, pair_layer = pairs[:, 0], rectified(pairs)
    last_layer = rectified(pair_layer @ weights.last + weights.last_bias)
    offset, log_slope = (last_layer @ weights.verdict).T
    slope = np.exp(np.minimum(log_slope, 4))
    return Comparison(offset + slope * margin, margin, slope, pair_layer, last_layer)


def rectified(sums: Floats) -> Floats:
    return np.maximum(sums, np.zeros(sums.shape[-1], sums.dtype))


def settled(log_odds: Floats, earlier: Floats, later: Floats) -> Floats:
    """Returns log-odds that are certain just where one seat's score is out of the other's reach."""
    log_odds = np.minimum(np.maximum(log_odds, -NEARLY_CERTAIN), NEARLY_CERTAIN)
    log_odds[earlier[..., 0] > later[..., 2]] = CERTAIN
    log_odds[later[..., 0] > earlier[..., 2]] = -CERTAIN
    return log_odds


@cache
def pairs_of(seats: int) -> tuple[Ints, Ints]:
    """Returns the earlier and the later seat of every pair."""
    earlier, later = np.triu_indices(seats, 1)
    return earlier, later


def pair_sums(weights: Weights, layer: Floats, points: Floats) -> Floats:
    """Returns what the pair's layer receives, from arrays indexed by seat and then position."""
    earlier, later = pairs_of(len(layer))
    leads = (points[earlier, :, :2] - points[later, :, :2]) * POINT
    sums: Floats = (layer[:-1] @ weights.earlier)[earlier] + (layer[1:] @ weights.later)[later - 1]
    sums += leads @ weights.leads + weights.seats[len(layer) - 2]
    if len(layer) > 2:
        others = layer @ weights.others
        sums += others.sum(axis=0) - others[earlier] - others[later]
    return sums


def odds_against(log_odds: Floats, seats: int) -> Floats:
    """Returns the odds that each seat (the row) loses to each other, from those of the pairs."""
    earlier, later = pairs_of(seats)
    against = np.zeros((seats, seats, *log_odds.shape[1:]), log_odds.dtype)
    against[earlier, later], against[later, earlier] = np.exp(-log_odds), np.exp(log_odds)
    return against


class Net:
    def __init__(self, weights: Weights, order: bool, stretch: float = 0) -> None:
        self.weights, self.parts, self._stretch = weights, inputs.parts(order), stretch
        # What each part adds to the seat's layer.
        self.sums = np.zeros((len(self.parts.features), weights.features.shape[1]), np.float32)
        for features, amounts in zip(self.parts.features.T, self.parts.amounts.T, strict=True):
            self.sums += weights.features[features] * amounts[:, None]

    def log_odds(self, pairs: Floats, seats: int) -> Floats:
        return compare(self.weights, pairs).log_odds * (1 + self._stretch * (seats - 2))

    def shares(self, seats: Seats) -> Floats:
        chances = self.chances(seats)
        shares: Floats = chances / chances.sum()
        return shares

    def chances(self, seats: Seats) -> Floats:
        """Returns every seat's chance. For three or more, they only nearly sum to 1."""
        layer = rectified(self.sums[seats.parts].sum(axis=1))
        pairs = pair_sums(self.weights, layer[:, None], seats.points[:, None])[:, 0]
        earlier, later = (seats.points[each] for each in pairs_of(len(layer)))
        log_odds = settled(self.log_odds(pairs, len(layer)), earlier, later)
        chances: Floats = 1 / (1 + odds_against(log_odds.astype(float), len(layer)).sum(axis=1))
        return chances


@cache
def shipped_net(order: bool) -> Net:
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        weights = Weights(*(stored[name].astype(np.float32) for name in Weights._fields))
    return Net(weights, order, STRETCH)


class NetEndings:
    """The mover's chance after each way to end a turn.

    It agrees with `Net.chances`, but reads the rivals once, and a future by the gaps that differ.
    """

    def __init__(self, net: Net, state: AleaRomanaState, passed: Seats) -> None:
        """Takes the seats as they would be after a pass."""
        self._net, self._seat, self._points = net, state.turn, passed.points
        self._sheet, weights = state.sheets[state.turn], net.weights
        *own_gaps, _, stage = passed.parts[self._seat].tolist()
        no_split = np.full((3, 1), inputs.NO_PART)
        split, low, high = np.concatenate([no_split, *map(inputs.splits, gaps(self._sheet))], 1)

        self._sums = net.sums[low] + net.sums[high] - net.sums[split]
        self._sums += net.sums[own_gaps].sum(axis=0)
        self._sums[0] += net.sums[stage]
        self._sums[1:] += net.sums[inputs.one_slot_on(stage)]

        own = net.parts.points[own_gaps].sum(axis=0) + sum(self._sheet)
        gained = net.parts.points[low] + net.parts.points[high] - net.parts.points[split]
        self._own_points = own + gained + futures(self._sheet).numbers[:, None].astype(np.float32)

        # What the rivals give to the mover's pairs: the sums if the mover were blank.
        layer = rectified(net.sums[passed.parts].sum(axis=1))
        points = passed.points.copy()
        layer[self._seat], points[self._seat] = 0, 0
        earlier, later = pairs_of(len(layer))
        is_own = (earlier == self._seat) | (later == self._seat)
        self._rivals_sums = pair_sums(weights, layer[:, None], points[:, None])[is_own, 0]

    def chances(self, hands: Sequence[Cards], chosen: Ints | slice = slice(None)) -> Floats:
        """Returns a row for each set of cards left, with a column for each chosen future."""
        net, seat, weights = self._net, self._seat, self._net.weights
        sums = self._sums[chosen] + net.sums[[inputs.cards_part(c) for c in hands]][:, None]
        layer = rectified(sums.reshape(-1, sums.shape[-1]))
        held = [(CARD_POINTS * len(c), inputs.twin_points(self._sheet, c)) for c in hands]
        extra = np.array([[(kept, kept, kept + twins)] for kept, twins in held], np.float32)
        points = (self._own_points[chosen] + extra).reshape(-1, 3)
        leads = points[:, :2] @ (weights.leads * POINT)

        against, rivals_sums, seats = np.zeros(len(layer)), self._rivals_sums, len(self._points)
        if seat > 0:
            own = layer @ weights.later - leads
            for sums, theirs in zip(rivals_sums[:seat], self._points[:seat], strict=True):
                against += np.exp(settled(net.log_odds(own + sums, seats), theirs, points))
        if seat < seats - 1:
            own = layer @ weights.earlier + leads
            for sums, theirs in zip(rivals_sums[seat:], self._points[seat + 1 :], strict=True):
                against += np.exp(-settled(net.log_odds(own + sums, seats), points, theirs))
        return (1 / (1 + against)).reshape(len(hands), -1)
