"""Taking the luck out leaves the mean share as it is, whatever the evaluator."""

from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

from alea import CHANCE, OVER, new_game
from alea.records import read_records
from alea_ai.bots import make_bot
from alea_ai.brain import Evaluator
from alea_ai.luck import luck_of
from alea_ai.tournament import run_tournament
from alea_ai.tournament.luck import Auditor
from tests.ai.tournament.test_play import untimed

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

ONE_TURN = {"turns": 1}


class Nonsense(Evaluator):
    """Gives each position chances at random, which do not even add up to 1."""

    def shares_in_play(self, state):
        rng = Random(repr(state))
        return [rng.random() for _ in state.scores]

    def chances(self, state):
        raise AssertionError("Luck does not depend on what the moves are worth.")


@pytest.fixture
def nonsense(monkeypatch):
    monkeypatch.setattr("alea_ai.tournament.luck.evaluator_for", lambda game, wait: Nonsense(game))


def every_game(game, choose, most_moves, state=None, moves=(), odds=1.0):
    """Yields each way in which a game can go, with its odds. A long one is cut short."""
    state = state or game.start()
    if state.to_move == OVER or len(moves) == most_moves:
        yield odds, moves, state
        return
    for move, chance in game.odds(state) if state.to_move == CHANCE else [(choose(state), 1)]:
        after = game.apply(state, move)
        yield from every_game(game, choose, most_moves, after, (*moves, move), odds * chance)


def test_a_die_is_measured_against_its_other_faces():
    """The faces are worth 0.2, 0.5 and 0.8, which at odds of 3, 1 and 2 in 6 average 0.45."""
    game = new_game("centurion")
    worth = {"I": 0.2, "V": 0.5, "X": 0.8}
    thrown = game.apply(game.start(), "roll")
    luck = luck_of(game, lambda state: (worth[state.hand], 1 - worth[state.hand]), thrown, "X")
    assert luck == pytest.approx([0.35, -0.35])


@pytest.mark.usefixtures("nonsense")
@pytest.mark.parametrize(
    ("name", "options", "most_moves"),
    [
        ("centurion", {"target": 10}, 8),
        ("romanoff", {"target": 10}, 8),
        ("lotto", {}, 8),
        ("tributum", ONE_TURN, 8),
        ("alea-romana", {}, 8),
        ("dado-romano", {"knowledge": 0.9}, 5),
    ],
)
def test_luck_averages_zero_by_a_wrong_evaluator_in_games_cut_short(name, options, most_moves):
    game = new_game(name, 3, options)
    auditor, choose = Auditor(game), make_bot("ev", game, None).choose
    odds, games, _ = zip(*every_game(game, choose, most_moves), strict=True)
    luck = np.array([auditor.audit(moves)[0] for moves in games])
    assert sum(odds) == pytest.approx(1)
    assert odds @ luck == pytest.approx([0, 0, 0], abs=1e-12)
    assert luck.std() > 0.1


@pytest.mark.usefixtures("nonsense")
def test_a_verdict_is_luck_at_the_odds_of_knowledge():
    game = new_game("dado-romano", 2, {"knowledge": 0.9})
    asked = ["roll", "2", "5", "answer"]
    before, right, wrong = (
        np.array(Auditor(game).audit(asked + verdict)[0]) for verdict in ([], ["right"], ["wrong"])
    )
    gap = np.subtract(
        *(Nonsense(game).shares(game.replay([*asked, v])) for v in ("right", "wrong"))
    )
    assert right - before == pytest.approx(0.1 * gap)
    assert wrong - before == pytest.approx(-0.9 * gap)


def test_an_estimate_keeps_the_mean_of_every_whole_game_and_narrows_it():
    game = new_game("tributum", 3, ONE_TURN)
    auditor, choose = Auditor(game), make_bot("threshold:2", game, None).choose
    odds, games, ends = zip(*every_game(game, choose, None), strict=True)
    winners = [game.winners(end) for end in ends]
    won = np.array([[(seat in each) / len(each) for seat in range(3)] for each in winners])
    adjusted = won - [auditor.audit(moves)[0] for moves in games]
    assert odds @ adjusted == pytest.approx(odds @ won, abs=1e-12)
    assert (odds @ adjusted**2).sum() < (odds @ won**2).sum()


@pytest.mark.usefixtures("nonsense")
def test_a_report_takes_out_the_luck_of_forfeited_games_too():
    def touchy(prompt):
        return "nonsense" if prompt.view["hand"] == "V" else prompt.legal[-1]

    bots = {"touchy": touchy, "ev": "ev", "random": "random"}
    settings = {"games": 90, "seats": 3, "options": ONE_TURN, "seed": 1, "records": "games.alea"}
    report = run_tournament("tributum", bots, **settings)
    luck = Counter()
    for record in read_records(Path("games.alea").read_text()):
        gains = Auditor(record.game).audit(record.moves)[0]
        luck.update(dict(zip(record.players, gains, strict=True)))
    assert sum(standing.faults for standing in report.standings) > 0
    for standing in report.standings:
        assert standing.adjusted.share == pytest.approx(standing.share - luck[standing.bot] / 90)
        assert (standing.loss, standing.mistakes) == (None, None)


def test_adjusted_shares_do_not_depend_on_the_jobs():
    settings = {"games": 12, "seats": 3, "options": {"rounds": 2}, "seed": 1}
    one, two = (
        run_tournament("dado-romano", ["ev", "random"], jobs=jobs, **settings) for jobs in (1, 2)
    )
    assert one.standings[0].adjusted.share != one.standings[0].share
    assert untimed(one) == untimed(two)


def test_a_sequential_test_of_an_estimated_game_goes_by_the_adjusted_share():
    settings = {"options": {"pattern": "xx.../...../...../...../....."}, "seed": 1, "jobs": 1}
    report = run_tournament("lotto", ["random", "table"], sequential=True, **settings)
    assert (report.verdict, report.stronger) == ("stronger", "table")
    assert report.standings[0].adjusted.low > 0.5


def test_luck_that_is_wasted_turn_after_turn_stays_in_the_sequential_tests_range():
    """An X would win, and the first seat throws it eight times, only to roll on and bust."""
    game = new_game("lotto", 2, {"pattern": "x..../...../...../...../....."})
    wasted, unlucky = "roll X roll V roll V ", "roll V roll V "
    luck, _ = Auditor(game).audit(((wasted + unlucky) * 8).split())
    assert 0.5 < luck[0] <= 1


@pytest.mark.usefixtures("nonsense")
def test_luck_that_is_kept_within_a_limit_still_averages_zero(monkeypatch):
    monkeypatch.setattr("alea_ai.tournament.luck.MOST_LUCK", 0.5)
    game = new_game("lotto")
    auditor, choose = Auditor(game), make_bot("ev", game, None).choose
    odds, games, _ = zip(*every_game(game, choose, 10), strict=True)
    luck = np.array([auditor.audit(moves)[0][0] for moves in games])
    assert odds @ luck == pytest.approx(0, abs=1e-12)
    assert 0.3 < abs(luck).max() <= 0.5
