"""When mistakes are evidence of a habit."""

from fractions import Fraction
from math import comb

import pytest

from alea.protocol import Habit
from alea_server.hub.training.trends import trend_of
from alea_server.store.decks import Grade

BEHIND, AHEAD, ALWAYS = (Habit("stop", "roll", when) for when in ("behind", "ahead", None))


def game(behind=(0, 0), ahead=(0, 0)):
    """Each pair is the mistakes made, and the choices that allowed one."""
    mistakes = [BEHIND] * behind[0] + [AHEAD] * ahead[0]
    return Grade(0.1, 20, mistakes, [(BEHIND, behind[1]), (AHEAD, ahead[1])])


def habit_in(*games):
    trend = trend_of("centurion", games)
    return trend.habit, trend.times, trend.out_of


def test_two_games_are_too_few_however_bad():
    assert habit_in(*[game((9, 9))] * 2) == (None, 0, 0)


def test_a_player_who_is_always_behind_has_no_habit_of_being_behind():
    assert habit_in(*[game((3, 6))] * 3) == (ALWAYS, 9, 18)


def test_the_score_is_named_only_where_the_rate_differs():
    assert habit_in(*[game((4, 10), (2, 5))] * 5) == (ALWAYS, 30, 75)
    assert habit_in(*[game((4, 10), (0, 10))] * 5) == (BEHIND, 20, 50)


def test_a_habit_that_shows_only_with_one_score_is_not_hidden_by_the_rest():
    assert habit_in(*[game((0, 40), (2, 2))] * 4) == (AHEAD, 8, 8)


@pytest.mark.parametrize("times", range(3, 14))
def test_slips_are_told_from_a_habit_by_the_binomial_test(times):
    slip = Fraction(1, 10)
    chance = sum(comb(60, n) * slip**n * (1 - slip) ** (60 - n) for n in range(times, 61))
    games = game((1, 20)), game((1, 20)), game((times - 2, 20))
    assert habit_in(*games)[0] == (ALWAYS if chance <= Fraction(1, 100) else None)


def test_games_graded_without_their_occasions_count_for_the_trend_alone():
    trend = trend_of("centurion", [Grade(0.3, 5, [BEHIND] * 5, [])] * 9)
    assert (trend.lost, trend.habit) == ((0.3,) * 9, None)
