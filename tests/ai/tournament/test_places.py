"""The ranking, and its shared places."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from alea import read_records
from alea_ai.tournament import bulk_deals
from alea_ai.tournament.competition import Competition, run_tournament
from alea_ai.tournament.places import places_of
from alea_ai.tournament.results import Sums
from alea_ai.tournament.scores import Scores, mean_over_games, noise_of_deals

SHORT = {"options": {"target": 30}, "jobs": 1}


def scores(values, error=0.01, freedom=np.inf, withdrawn=()):
    """Independent scores, of bots called A, B and so on."""
    count = len(values)
    return Scores(
        tuple(chr(ord("A") + bot) for bot in range(count)),
        np.array(values),
        np.eye(count) * error**2,
        np.full(count, freedom),
        np.zeros((count, count)),
        np.isin(np.arange(count), withdrawn),
    )


def places(*args, **settings):
    return list(places_of(scores(*args, **settings)).values())


def placed(report):
    return {standing.bot: standing.place for standing in report.standings}


# The points are from tables of Student's t, for 1% in both tails, divided among the pairs.
@pytest.mark.parametrize(
    ("bots", "freedom", "point"),
    [(2, np.inf, 2.576), (2, 10, 3.169), (5, np.inf, 3.291), (5, 20, 3.850)],
)
def test_a_lead_must_pass_students_test_for_all_the_pairs(bots, freedom, point):
    needed, rest = point * 0.01 * 2**0.5, [0.5] * (bots - 1)
    assert places([0.5 + 0.99 * needed, *rest], freedom=freedom) == [1] * bots
    assert places([0.5 + 1.01 * needed, *rest], freedom=freedom) == [1] + [2] * len(rest)


def test_a_place_is_cut_at_its_widest_gap():
    """Only A and the last two can be told apart: ten pairs need a lead of 4.7 points."""
    assert places([0.55, 0.515, 0.51, 0.502, 0.5]) == [1, 2, 2, 2, 2]


def test_a_chain_of_small_steps_is_cut_into_several_places():
    """No step is over 1.2 points. Twelve bots need a lead of 5.4, and eight span 7.4."""
    steps = [0, 10, 11, 10, 12, 10, 11, 10, 12, 10, 11, 10]
    assert places(0.6 - np.cumsum(steps) / 1000) == sorted([1, 5, 9] * 4)


def test_the_withdrawn_share_the_last_place():
    ranking = places_of(scores([0, 0, 0, 1], withdrawn=[0, 1]))
    assert list(ranking.items()) == [("D", 1), ("C", 2), ("A", 3), ("B", 3)]


def test_four_games_tell_apart_what_one_cannot():
    """A lead of 2 points is 1.4 errors in one game, and 2.8 in four."""
    game = scores([0.52, 0.5])
    assert places_of(mean_over_games([game])) == {"A": 1, "B": 1}
    assert places_of(mean_over_games([game] * 4)) == {"A": 1, "B": 2}


def test_one_bots_gain_in_a_deal_is_its_rivals_loss():
    """A hundred fair tosses: the variance of the mean is 25 / 99 / 100."""
    noise = noise_of_deals(2, {(0, 1): Sums.of([[1, 0], [0, 1]] * 50)})
    assert noise.covariance == pytest.approx(np.array([[1, -1], [-1, 1]]) * 25 / 9900)


def test_lineups_that_always_tie_do_not_make_a_variance_better_known():
    """Twelve deals of one lineup hold all the scatter, so there are 11 degrees of freedom."""
    ties, tosses = Sums.of([[0.5, 0.5]] * 12), Sums.of([[1, 0], [0, 1]] * 6)
    noise = noise_of_deals(4, {(0, 1): ties, (0, 2): ties, (0, 3): tosses})
    assert noise.freedom[0] == pytest.approx(11)


@pytest.mark.parametrize("deals", [1, 12])
def test_the_error_of_a_lead_is_its_scatter_over_many_tournaments(deals):
    random, leads, variances = np.random.default_rng(1), [], []
    for _ in range(400):
        wins = {pair: random.integers(2, size=deals) for pair in combinations(range(4), 2)}
        sums = {pair: Sums.of(np.column_stack([won, 1 - won])) for pair, won in wins.items()}
        first = wins[0, 1] + wins[0, 2] + wins[0, 3]
        second = 1 - wins[0, 1] + wins[1, 2] + wins[1, 3]
        leads.append((first - second).mean() / 3)
        covariance = noise_of_deals(4, sums).covariance
        variances.append(covariance[0, 0] + covariance[1, 1] - 2 * covariance[0, 1])
    assert np.mean(variances) == pytest.approx(np.var(leads), rel=0.2)


def played(*args, **settings):
    competition = Competition(*args, **SHORT, **settings)
    competition.check()
    competition.play()
    return competition.tournaments[0]


def test_with_the_same_dice_the_errors_are_those_of_whole_rounds(tmp_path):
    bots, file = ["threshold:12", "threshold:13", "ev"], tmp_path / "games.alea"
    settings = {"games": 3 * 2 * 40, "seed": 1, "same_dice": True, "adjust": False}
    tournament = played("centurion", bots, records=file, **settings)
    rounds = {}
    for record in read_records(file.read_text()):
        winners = record.game.winners(record.state)
        for seat in winners:
            wins = rounds.setdefault(record.notes["seed"], Counter())
            wins[record.players[seat]] += 1 / len(winners)
    shares = np.array([[wins[bot] / 4 for bot in bots] for wins in rounds.values()])
    expected = pytest.approx(np.cov(shares.T) / 40)
    assert tournament.scores().covariance == expected
    assert bulk_deals.FEWEST <= 3 * 40  # so that the next is played in bulk
    assert played("centurion", bots, **settings).scores().covariance == expected


@pytest.mark.parametrize(
    ("game", "bot", "settings"),
    [
        ("centurion", "ev", {}),
        ("centurion", "ev", {"same_dice": True}),
        ("centurion", "random", {"adjust": False}),
        ("centurion", "random", {"adjust": False, "seats": 3}),
        ("centurion,romanoff", "random", {"adjust": False}),
    ],
)
def test_ten_copies_of_one_bot_share_a_place(game, bot, settings):
    """A rule that errs once in 100 would err twice in 10 less than once in 200."""
    settings = SHORT | settings | {"games": 360}
    reports = [run_tournament(game, [bot] * 10, seed=seed, **settings) for seed in range(10)]
    assert sum(set(placed(report).values()) != {1} for report in reports) <= 1


def test_ten_copies_of_one_file_share_a_place(tmp_path):
    """In a folder every game has its own dice, so even these copies' shares differ."""
    for student in range(10):
        (tmp_path / f"s{student}.py").write_text("def choose(prompt): return prompt.legal[-1]")
    patience = {"move_time": 60, "start_time": 60}
    report = run_tournament("centurion", [tmp_path], games=360, seed=1, **patience, **SHORT)
    assert len({standing.share for standing in report.standings}) > 1
    assert set(placed(report).values()) == {1}


@pytest.mark.parametrize("game", ["centurion", "centurion,romanoff"])
def test_bots_that_differ_have_their_own_places(game):
    report = run_tournament(game, ["random", "ev", "table", "ev"], seed=1, **SHORT)
    assert placed(report) == {"table": 1, "ev": 2, "ev-2": 2, "random": 4}
    adjusted = [standing.adjusted.share for standing in report.standings]
    assert adjusted == sorted(adjusted, reverse=True)


def test_a_few_deals_won_in_a_row_prove_nothing():
    settings = SHORT | {"adjust": False, "games": 4}
    reports = [run_tournament("centurion", ["ev", "random"], seed=n, **settings) for n in range(20)]
    assert any(report.standings[0].share == 1 for report in reports)
    assert {report.standings[1].place for report in reports} == {1}


def test_a_gauntlets_first_bot_gains_nothing_by_its_weak_rivals():
    bots = ["ev", "ev", "table", *["random"] * 9]
    report = run_tournament("centurion", bots, gauntlet=True, games=4000, seed=1, **SHORT)
    assert [placed(report)[bot] for bot in ("table", "ev", "ev-2", "random")] == [1, 2, 2, 4]
    assert report.yardstick == "ev"


@pytest.mark.parametrize("adjust", [True, False])
def test_a_sequential_matchs_places_follow_its_verdict(adjust):
    settings = SHORT | {"sequential": True, "adjust": adjust, "seed": 1}
    decided = run_tournament("centurion", ["random", "ev"], **settings)
    assert (decided.stronger, placed(decided)) == ("ev", {"ev": 1, "random": 2})
    earlier = run_tournament("centurion", ["random", "ev"], games=decided.games // 2, **settings)
    assert (earlier.verdict, placed(earlier)) == ("undecided", {"ev": 1, "random": 1})
