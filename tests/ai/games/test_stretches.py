import weakref

import numpy as np

from alea_ai.games.hands import column_by_column, hands_for
from alea_ai.games.stretches import Stretches


def test_neighbours_are_solved_once_and_each_gets_its_own_values():
    asked = []

    def solve(line, places):
        asked.append(line)
        return np.array([places, places + line])

    stretches = Stretches(solve)
    for place in [*range(-16, 16)] * 2:
        assert stretches.values(100, place).tolist() == [place, place + 100]
    assert asked == [100, 100]


def test_evaluators_share_no_values_and_the_cache_keeps_none_alive():
    first = Stretches(lambda line, places: places[None])
    second = Stretches(lambda line, places: -places[None])
    assert (first.values(0, 3).item(), second.values(0, 3).item()) == (3, -3)
    gone = weakref.ref(first)
    del first
    assert gone() is None


def test_a_turn_in_a_stretch_is_rounded_as_it_would_be_alone():
    hands = hands_for(True)
    worths = np.random.default_rng(1).random((16, len(hands.endings)))
    together = hands.rolling(worths.T, column_by_column)
    assert together.T.tolist() == [hands.rolling(worth).tolist() for worth in worths]
