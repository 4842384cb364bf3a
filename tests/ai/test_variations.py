from random import Random

import pytest

from alea.dice import Dice
from alea.games import GAMES, new_game
from alea.records import Record
from alea_ai.bots import make_bot
from alea_ai.coach.hints import rank
from alea_ai.coach.reasons.choice import verb_of
from alea_ai.coach.study import Problem, study
from alea_ai.coach.variations import variation
from alea_ai.play_out import play_out

PLAYERS = ("Livia", "Marcus")


def mistakes_in(name):
    game = new_game(name)
    for seed in range(50):
        choosers = [make_bot(bot, game, Random(seed)).choose for bot in ("easy", "ev")]
        moves, _, _ = play_out(game, choosers, Dice(seed))
        yield from study(Record(game, PLAYERS, tuple(moves)), 0).problems


@pytest.mark.parametrize("name", GAMES)
def test_a_new_position_is_the_same_players_and_has_the_same_kind_of_answer(name):
    for mistake, _ in zip(mistakes_in(name), range(2), strict=False):
        game, old = mistake.record.game, mistake.record.state
        new = variation(mistake, mistake.record, Random(1)).state
        before, now = (rank(game, state, wait=True) for state in (old, new))
        assert new.to_move == old.to_move
        assert game.view(new) != game.view(old)
        assert verb_of(now.best) == verb_of(before.best)
        alike = [move for move in game.legal(new) if verb_of(move) == verb_of(mistake.played)]
        assert max(map(now.cost, alike)) >= 0.015


def test_turned_round_the_wrong_move_is_right():
    timid = Problem(Record(new_game("centurion"), PLAYERS, ("roll", "X")), "stop:10")
    record = variation(timid, timid.record, Random(1), turned=True)
    assert verb_of(rank(record.game, record.state, wait=True).best) == "stop"


def test_the_mistake_itself_is_asked_where_there_is_nothing_else(monkeypatch):
    monkeypatch.setattr("alea_ai.coach.variations.MOST_MOVES", 0)
    timid = Problem(Record(new_game("centurion"), PLAYERS, ("roll", "X")), "")
    assert variation(timid, timid.record, Random(1), turned=True) == timid.record
