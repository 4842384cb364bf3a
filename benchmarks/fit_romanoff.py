"""Fits Romanoff's estimate to the games of `table` against itself, and writes its weights.

    python benchmarks/fit_romanoff.py [--seats N] [--rounds N]

Many games are played side by side, a series at a time. Each position is trained towards what
followed it, with the luck of the dice taken out. All games have `order=on`.
"""

import argparse
from time import process_time

from alea_ai.processes.blas import prefer_one_thread

prefer_one_thread()

import numpy as np

from alea.game import SEATS
from alea.numerals import FACE_ODDS, FACES, all_readings
from alea_ai.games.hands import EMPTY, Floats, Ints, hands_for
from alea_ai.games.romanoff.estimate import GREATEST_NEED, TRAITS, WEIGHTS, Net
from alea_ai.games.romanoff.evaluator import solver_for

GAMES, SERIES = 48, 16  # side by side, and in each round
LOWER, UPPER = 48, 32  # units
TRACE = 0.85  # how much each series' target leans on the next one's
ROUNDS_KEPT, BATCH, STEPS = 40, 256, 40
RATES = 3e-3, 1e-4  # at first and at last

HANDS = hands_for(True)
# By node and face: the next node, or -1 if the series ends; and the value, or 0 for a bust.
_LONGER = [[hand + face for face in FACES] for hand in HANDS.examples]
NODES = np.array([[HANDS.node.get(hand, -1) for hand in row] for row in _LONGER])
VALUES = np.array([[max(all_readings(True)[hand], default=0) for hand in row] for row in _LONGER])
ODDS = [dict(FACE_ODDS)[face] for face in FACES]


def play_series(net: Net, needs: Ints, rng: np.random.Generator) -> tuple[Ints, Ints, Floats]:
    """Plays a series of each game, which seat 0 opens.

    Returns the scorers, the values, and what the dice added to each seat's chance.
    """
    games, seats = needs.shape
    payoffs = np.moveaxis(net.after_series(needs), 0, -1)
    series = solver_for(True, seats).solve(payoffs)
    spots, circles = series.spots, series.spots.circles
    scorers, values, lucks = np.zeros(games, int), np.zeros(games, int), np.zeros((games, seats))
    for game, faces in enumerate(rng.choice(len(FACES), (games, 6), p=ODDS).tolist()):
        rolling, best = series.rolling[..., game], series.best[..., game]
        circle, node = circles.index[seats - 1, frozenset()], EMPTY
        while circle < len(circles.lasts):
            mover, passed = circles.movers[circle], circles.passed[circle]
            roll = rolling[spots.row[circle, node]]
            if node != EMPTY and best[spots.passed[circle, node], mover] > roll[mover]:
                circle, scorer, value = passed, circles.lasts[circle], HANDS.values[node]
                continue
            face = faces.pop()
            lucks[game] -= roll
            if NODES[node, face] < 0:
                scorer = mover if VALUES[node, face] else circles.lasts[circle]
                value = VALUES[node, face] or HANDS.values[node]
                lucks[game] += payoffs[scorer, value, :, game]
                break
            circle, node = circles.rolled[circle], NODES[node, face]
            lucks[game] += best[spots.row[circle, node]]
        scorers[game], values[game] = scorer, value
    return scorers, values, lucks


def new_needs(seats: int, rng: np.random.Generator) -> Ints:
    """Returns the needs as games start. Some are uneven, as between unequal players."""
    targets = np.exp(rng.normal(np.log(90), 0.8, (GAMES, 1))).clip(10, GREATEST_NEED)
    head_starts = rng.uniform(0, 7, (GAMES, seats)) * (rng.random((GAMES, 1)) < 0.4)
    needs: Ints = (targets - head_starts * np.sqrt(targets)).clip(1).round().astype(int)
    return needs


def play_round(net: Net, needs: Ints, rng: np.random.Generator) -> tuple[Ints, Floats, Ints]:
    """Returns the positions of one round, their targets, and the needs that it ends with."""
    seats, games = np.arange(needs.shape[1]), np.arange(GAMES)[:, None]
    steps = []
    for _ in range(SERIES):
        scorers, values, lucks = play_series(net, needs, rng)
        after = needs[games, (seats + scorers[:, None]) % len(seats)]
        after[:, 0] -= values
        is_over = after[:, :1] <= 0
        steps.append((needs, scorers, lucks, is_over))
        needs = np.where(is_over, new_needs(len(seats), rng), after)
    targets, later = [], net.layers(needs)[-1]
    for before, scorers, lucks, is_over in reversed(steps):
        places = (seats - scorers[:, None]) % len(seats)
        targets.append(np.where(is_over, seats == 0, later)[games, places] - lucks)
        later = TRACE * targets[-1] + (1 - TRACE) * net.layers(before)[-1]
    return np.vstack([step[0] for step in reversed(steps)]), np.vstack(targets), needs


def gradients(net: Net, needs: Ints, targets: Floats) -> Net:
    """Returns the gradients of the cross-entropy."""
    inputs, lower, upper, chances = net.layers(needs)
    last = (chances * targets.sum(axis=1, keepdims=True) - targets).astype(np.float32) / len(needs)
    second = last @ net.last.T * (upper > 0)
    first = second @ net.second.T * (lower > 0)
    return Net(inputs.T @ first, first.sum(0), lower.T @ second, second.sum(0), upper.T @ last)


def fit(seats: int, rounds: int) -> Net:
    """Plays and learns by turns, with Adam."""
    rng = np.random.default_rng(seats)
    first = rng.normal(0, (seats * TRAITS) ** -0.5, (seats * TRAITS, LOWER))
    second = rng.normal(0, LOWER**-0.5, (LOWER, UPPER))
    parts = first, np.zeros(LOWER), second, np.zeros(UPPER), np.zeros((UPPER, seats))
    net = Net(*(part.astype(np.float32) for part in parts))
    means, squares = [np.zeros_like(part) for part in net], [np.full_like(p, 1e-4) for p in net]
    needs, kept = new_needs(seats, rng), []
    for rate in np.linspace(*RATES, rounds).tolist():
        positions, targets, needs = play_round(net, needs, rng)
        kept = [*kept[-ROUNDS_KEPT:], (positions, targets)]
        positions, targets = map(np.vstack, zip(*kept, strict=True))
        for batch in rng.integers(len(positions), size=(STEPS, BATCH)):
            slopes = gradients(net, positions[batch], targets[batch])
            for part, slope, mean, square in zip(net, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 + 1e-16 - square)
                part -= rate * mean / np.sqrt(square)
    return net


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", action="append", type=int, choices=SEATS)
    parser.add_argument("--rounds", type=int, default=80)
    args = parser.parse_args()
    weights = dict(np.load(WEIGHTS)) if WEIGHTS.exists() else {}
    for seats in args.seats or SEATS:
        began = process_time()
        net = fit(seats, args.rounds)
        weights |= {f"{name} {seats}": part for name, part in net._asdict().items()}
        np.savez(WEIGHTS, **weights)
        print(f"{seats} seats: {process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
