"""Romanoff for any number, estimated by a small net that has watched `table` play itself.

The seats do not race independently. The scorer opens, so points come in runs; and a pass changes
who rolls the likely dice, so rivals can keep a leader from scoring. A lead is therefore worth less
than it would be if series went to seats at random, above all with four or five seats.

`benchmarks/fit_romanoff.py` makes the weights.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alea_ai.games.hands import WIDTH, Floats, Ints

WEIGHTS = Path(__file__).with_name("weights.npz")
GREATEST_NEED = 500
_PACE = 0.6  # log-odds for each unit of a need's square root, in a race with no tactics

_NEEDS = np.arange(GREATEST_NEED + 1.0)[:, None]
# What the net sees of a need: its root, how near the end it is, and which hands would meet it.
_TRAITS = np.hstack(
    [
        np.sqrt(_NEEDS),
        2 * np.exp(-_NEEDS / [15, 50, 150]) - 0.5,
        np.tanh(([8, 16, 22, 27, 33] - _NEEDS) / 3) / 2 + 0.5,
    ]
).astype(np.float32)
TRAITS = _TRAITS.shape[1]


class Net(NamedTuple):
    """Gives every seat's chance as a series opens. Seats are counted from the opener."""

    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats

    def layers(self, needs: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        """Returns the inputs, both hidden layers and the chances, for each row of needs."""
        traits = _TRAITS.take(needs, axis=0)
        roots = traits[..., 0]
        roots -= roots @ np.full((needs.shape[1], 1), 1 / needs.shape[1], np.float32)
        roots *= _PACE
        inputs = traits.reshape(len(needs), -1)
        lower = np.maximum(inputs @ self.first + self.first_bias, 0)
        upper = np.maximum(lower @ self.second + self.second_bias, 0)
        odds = np.exp(upper @ self.last - roots, dtype=float)
        return inputs, lower, upper, odds / odds.sum(axis=1, keepdims=True)

    def after_series(self, needs: Ints) -> Floats:
        """Returns the chances by game, scorer, value and seat, for a row of needs for each game."""
        games, seats = needs.shape
        from_scorer, gains, by_seat = _places(seats)
        # Axes: game, scorer, value, place from the scorer.
        still = np.maximum(needs.take(from_scorer, 1) - gains, 0)
        chances = self.layers(still.reshape(-1, seats))[-1].reshape(still.shape)
        if needs.min() < WIDTH:
            chances[still[..., 0] == 0] = np.arange(seats) == 0
        return chances.reshape(games, -1).take(by_seat, 1)


@cache
def _places(seats: int) -> tuple[Ints, Ints, Ints]:
    """Returns three arrays by scorer and value.

    They have the seat at each place from the scorer, what that place gains, and where each seat
    lies in an array of such places when it is flattened.
    """
    scorer, value, each = np.indices((seats, WIDTH, seats))
    by_seat = (scorer * WIDTH + value) * seats + (each - scorer) % seats
    return (scorer + each) % seats, value * (each == 0), by_seat


@cache
def net_for(seats: int) -> Net:
    with np.load(WEIGHTS) as weights:
        return Net(*(weights[f"{name} {seats}"] for name in Net._fields))
