from random import Random

import pytest

from alea import AleaError, Record, new_game
from alea.games import GAMES
from alea_ai.bots import make_bot
from alea_ai.coach import advise, grade, known_cost, review
from alea_ai.coach.study import study
from alea_ai.estimate_errors import FOR_MORE, FOR_TWO, Errors
from alea_ai.games import brain_for
from alea_ai.judgement import best_move
from alea_ai.strategies import evaluator_for
from alea_ai.strategies.cache import MEMORY_BYTES, StrategyCache
from tests.ai.playing import choices_in, played, short_game

SOLVED = ("centurion", "romanoff", "tributum")


def record_of(game, moves):
    return Record(game, ("Livia", "Marcus"), tuple(moves.split()))


@pytest.mark.parametrize(
    ("cost", "name"),
    [(0.0149, None), (0.015, "doubtful"), (0.0299, "doubtful"), (0.03, "bad"), (0.06, "blunder")],
)
def test_grades(cost, name):
    assert grade(cost) == name


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("name", GAMES)
def test_a_hint_is_the_move_of_table_with_a_line_on_why(name, seats):
    game = short_game(name, seats)
    table = make_bot("table", game, Random(1))
    for state in choices_in(played(game, ["ev", "random", "random"][:seats], 2))[-25:]:
        advice = advise(game, state, wait=True)
        moves, wins = zip(*advice.moves, strict=True)
        assert advice.best == moves[0] == table.choose(state)
        assert sorted(moves) == sorted(game.legal(state))
        assert wins == pytest.approx(sorted(wins, reverse=True))
        assert advice.exact == (name in SOLVED and seats == 2)
        assert advice.why.endswith(".")


@pytest.mark.parametrize("name", GAMES)
def test_chances_without_a_strategy_are_never_called_exact(name):
    assert not brain_for(short_game(name)).evaluator(None).exact


def test_a_hint_worked_out_by_hand():
    # Livia made 5. Marcus's V X is 6 for a win; rolling on, I makes 16 for 4 and X 25 for 13.
    game = new_game("tributum", 2, {"turns": 1})
    advice = advise(game, record_of(game, "roll X stop:10 roll V roll X").state, wait=True)
    # From V X I he rolls again: X makes 26 and wins, I makes 17 for 3 and needs more.
    # From V X I I: X makes 27 and wins, I makes 18 for 3 and needs an X.
    after_i = 1 / 3 + (1 / 3 + 1 / 3 / 2) / 2
    assert advice.moves[0] == ("stop:15", 1)
    assert advice.moves[1].win == pytest.approx(1 / 3 + after_i / 2)
    assert advice.cost("roll") == pytest.approx(2 / 3 - after_i / 2)


def test_there_is_no_hint_unless_a_player_is_to_choose():
    game = short_game("tributum")
    with pytest.raises(AleaError, match="chance moves next"):
        advise(game, game.replay(["roll"]), wait=True)
    with pytest.raises(AleaError, match="is over"):
        advise(game, played(game, ["ev", "ev"], 1).state, wait=True)


@pytest.mark.parametrize("name", SOLVED)
def test_an_exact_result_is_the_start_and_the_luck_and_the_mistakes(name):
    found = review(played(short_game(name), ["random", "table"], 3), wait=True)
    start, end = found.chances[0][0], found.chances[-1][0]
    assert end == pytest.approx(start + found.luck[0] - found.lost[0])
    assert found.luck[0] == pytest.approx(-found.luck[1])
    assert found.lost[0] > 0 and found.accuracy[0] < 1


@pytest.mark.parametrize("name", GAMES)
def test_table_makes_no_mistake_and_random_does(name):
    game = short_game(name, 3)
    record = played(game, ["table", "random", "random"], 1)
    found = review(record, wait=True)
    assert len(found.chances) == len(record.moves) + 1
    assert (found.accuracy[0], found.lost[0]) == pytest.approx((1, 0))
    assert sum(found.lost) > 0 and sum(found.luck) == pytest.approx(0, abs=1e-6)
    assert found.choices == tuple(
        sum(state.to_move == seat for state in choices_in(record)) for seat in range(3)
    )
    for mistake in found.mistakes:
        advice = advise(game, game.replay(record.moves[: mistake.index]), wait=True)
        assert (mistake.move, mistake.better) == (record.moves[mistake.index], advice.best)
        assert mistake.cost == pytest.approx(advice.cost(mistake.move))


def test_accuracy_counts_only_the_choices():
    game = new_game("tributum", 2, {"turns": 1})
    # Marcus rightly rolls on from V, and then throws away a certain win.
    found = review(record_of(game, "roll X stop:10 roll V roll X roll V"), wait=True)
    assert (found.choices[1], found.accuracy[1]) == (2, 0.5)
    assert found.mistakes[-1][:4] == (7, 1, "roll", "stop:15")
    assert review(record_of(game, ""), wait=True).accuracy == (None, None)


def test_neither_a_verdict_nor_the_bell_is_luck_or_a_choice():
    game = short_game("dado-romano")
    asked, answered = (
        review(record_of(game, f"roll 2 5 answer {more}"), wait=True) for more in ("", "right bell")
    )
    assert answered.chances[-2][0] > asked.chances[-1][0]
    assert (answered.luck, answered.choices) == (asked.luck, (1, 0))


@pytest.mark.parametrize("name", GAMES)
def test_even_the_rough_chances_start_near_a_half(name):
    game = short_game(name)
    assert 0.3 < brain_for(game).evaluator(None).chances(game.start())["roll"] < 0.7


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(
    ("moves", "best"), [("roll X", "roll"), ("roll X roll X roll V roll X", "stop:35")]
)
def test_rough_centurion_opens_by_playing_for_points(seats, moves, best):
    brain = brain_for(new_game("centurion", seats))
    state = brain.game.replay(moves.split())
    assert best_move(brain, state, brain.evaluator(None).chances(state)) == best


@pytest.mark.parametrize(("gap", "cost"), [(-1e-9, 0), (0.02, 0), (0.021, 0.021)])
def test_a_gap_within_the_error_is_no_cost(gap, cost):
    assert known_cost(gap, 0.02) == cost


@pytest.mark.parametrize(("error", "is_mistake"), [(0.0, True), (1.0, False)])
def test_nothing_within_the_error_is_held_against_a_player(monkeypatch, error, is_mistake):
    monkeypatch.setitem(FOR_MORE, "tributum", Errors(error, error))
    game = new_game("tributum", 3, {"turns": 1})
    record = Record(game, ("Livia", "Marcus", "Titus"), ("roll", "I", "stop:1"))
    found = review(record, wait=True)
    cost = advise(game, game.replay(["roll", "I"]), wait=True).cost("stop:1")
    signs = cost, found.mistakes, found.lost[0], found.accuracy[0] < 1, study(record, 0).problems
    assert set(map(bool, signs)) == {is_mistake}


def test_the_error_is_none_where_exact_and_larger_where_rough():
    game = short_game("romanoff")
    cache = StrategyCache()
    cache.limit(0, MEMORY_BYTES, 0)
    unbuilt = new_game("romanoff", 2, {"target": 499})
    assert evaluator_for(game, wait=True).error == 0
    assert cache.evaluator(unbuilt, wait=False).error == FOR_TWO["romanoff"].rough
    assert evaluator_for(short_game("romanoff", 3), wait=False).error == FOR_MORE["romanoff"].best
