from dataclasses import replace
from math import log, log10

import numpy as np
import pytest

from alea import CHANCE, OVER
from alea_ai.bots import make_bot
from alea_ai.tournament.competition import Competition
from alea_ai.tournament.dealer import Dealer
from alea_ai.tournament.elo import ratings
from alea_ai.tournament.intervals import Sample, at_any_time, sample_of, student, wilson
from alea_ai.tournament.results import Sums


def sample(*strata):
    return sample_of((Sums.of([[value] for value in values]), 0) for values in strata)


def true_share(game, first, second):
    """The first bot's share over both seatings, by iterating on every position that can occur."""

    def from_the_start(choosers):
        states, index, edges = [game.start()], {game.start(): 0}, []
        for at, state in enumerate(states):
            if state.to_move == OVER:
                continue
            is_chance = state.to_move == CHANCE
            for move, odds in (
                game.odds(state) if is_chance else [(choosers[state.to_move](state), 1)]
            ):
                after = game.apply(state, move)
                if after not in index:
                    index[after] = len(states)
                    states.append(after)
                edges.append((at, index[after], odds))
        prizes = np.array([(0 in game.winners(s)) / max(len(game.winners(s)), 1) for s in states])
        source, target, odds = map(np.array, zip(*edges, strict=True))
        values = prizes
        for _ in range(200):
            values = prizes + np.bincount(source, odds * values[target], len(states))
        return values[0]

    return (from_the_start([first, second]) + 1 - from_the_start([second, first])) / 2


def test_both_intervals_cover_the_true_share_95_times_in_100():
    bots, runs = ["threshold:15", "threshold:6"], 300
    plan = Competition("centurion", bots, options={"target": 10}, seed=0).tournaments[0].plan
    game, dealer = plan.rules(), Dealer(plan)
    truth = true_share(game, *(make_bot(bot, game, None).choose for bot in bots))
    covered = np.zeros(2)
    for seed in range(runs):
        dealer.plan = replace(plan, seed=seed)
        results = dealer.play_deals(range(40)).results
        raw = wilson(sample_of([(results.won[0, 1], 0)]))
        adjusted = student(sample_of([(results.adjusted[0, 1], 0)]))
        covered += [interval.low <= truth <= interval.high for interval in (raw, adjusted)]
    assert covered / runs == pytest.approx([0.95, 0.95], abs=0.03)


def misses(interval_of, values, odds, runs=200):
    """How often the true mean is ever left out, looking after each of the first deals and later."""
    deals = np.random.default_rng(1).choice(values, (runs, 2000), p=odds)
    truth, looks = np.dot(values, odds), np.unique(np.geomspace(2, 2000, 30).astype(int))

    def ever_misses(run):
        samples = (Sample(n, run[:n].mean(), run[:n].var(ddof=1), n - 1) for n in looks)
        return any(not i.low <= truth <= i.high for i in map(interval_of, samples))

    return np.mean([ever_misses(run) for run in deals])


@pytest.mark.parametrize(
    ("values", "odds", "beyond"),
    [
        ([0, 0.5, 1], [0.25, 0.5, 0.25], 0),
        ([0.51, 0.01], [0.98, 0.02], 0),
        ([0.53, -0.97], [0.98, 0.02], 1),
    ],
)
def test_the_sequential_test_errs_at_most_5_times_in_100_however_skewed(values, odds, beyond):
    assert misses(lambda sample: at_any_time(sample, beyond), values, odds, runs=60) <= 0.05
    assert misses(student, values, odds, runs=60) > 0.1


def test_a_bet_that_always_wins_pays_as_compound_interest_does():
    """At a half, nine tenths of a twelfth of the coin earn 90% a deal; 40 coins refute it."""
    fewest = log(12 * 40) / log(1.9) - 2  # The other stakes help by less than two deals.
    assert at_any_time(sample([1] * int(fewest))).low < 0.5 < at_any_time(sample([1] * 20)).low


def test_lineups_with_the_same_dice_count_as_one():
    column = Sums.of([[0], [1]] * 20), 0
    assert sample_of([column] * 5, same_dice=True).deals == 40


def test_independent_games_get_wilsons_own_interval():
    interval = wilson(Sample(10, 0.8, 0.8 * 0.2, 9))
    assert (interval.low, interval.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(("freedom", "point"), [(1, 12.706), (4, 2.776), (10, 2.228), (60, 2.0)])
def test_few_deals_get_students_wider_interval(freedom, point):
    deals = 10**9
    interval = student(Sample(deals, 0.5, deals * 0.01**2, freedom))
    assert interval.high - 0.5 == pytest.approx(point * 0.01, abs=1e-4)


@pytest.mark.parametrize("interval_of", [wilson, student, at_any_time])
@pytest.mark.parametrize("values", [[1], [0.5] * 30, [1] * 30, [0] * 30])
def test_equal_results_are_no_certainty(interval_of, values):
    interval = interval_of(sample(values))
    assert 0 <= interval.low <= values[0] <= interval.high <= 1
    assert interval.high - interval.low > 0.01


def test_the_difference_between_opponents_is_no_noise():
    assert sample([1] * 20, [0] * 20) == (40, 0.5, 0, 38)
    assert sample([1], [0]) == (2, 0.5, 0.5, 1)


def match(wins, losses):
    return Sums.of([[1, 0]] * wins + [[0, 1]] * losses)


def test_elo_of_a_match_is_the_logistic_formula_with_its_error():
    (elo, error), (other, _) = ratings(2, [(0, 1)], {(0, 1): match(7500, 2500)})
    assert elo - other == pytest.approx(400 * log10(3), abs=0.1)
    # The slope of the formula times the error of the share; half of it, as the mean is fixed.
    slope, spread = 400 / np.log(10) / (0.75 * 0.25), 1.96 * (0.75 * 0.25 / 10_000) ** 0.5
    assert error == pytest.approx(slope * spread / 2, rel=0.01)


def test_elo_links_bots_that_never_met_and_survives_a_perfect_score():
    won = {(0, 1): match(2000, 1000), (0, 2): match(1000, 2000)}
    (_, _), (weak, _), (strong, _) = ratings(3, list(won), won)
    assert strong - weak == pytest.approx(400 * log10(4), abs=0.2)
    assert np.isfinite(ratings(2, [(0, 1)], {(0, 1): match(10**5, 0)})).all()
