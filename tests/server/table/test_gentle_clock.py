"""A bot plays one turn for an idle player, and never answers a question for them."""

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.games import GAMES
from alea_server.config import Policy
from alea_server.errors import RefusalError
from alea_server.table.machine import Table
from alea_server.table.opening import new_table
from tests.server.table.rig import Player, Rig

# Ann throws III-V after a gain of 20: a wrong answer or a pass would take her to 0.
AT_A_QUESTION = ["roll", "2", "3", "roll", "1", "3", "roll", "3", "5"]


def class_table(game="dado-romano", moves=(), seed=1):
    ann, bob = Player("Ann"), Player("Bob")
    saved = new_table(p.Open(game, bots=("random",), rated=False), ann, Policy())
    rules = {"group": "ABCDE", "keeps_answers": True, "gentle_seconds": 45}
    saved.config = replace(saved.config, seed=seed, **rules)
    saved.seats[1] = bob.new_seat("Bob")
    saved.progress.status = "playing"
    rig = Rig(saved, Policy())
    rig.moves = list(moves)
    rig.restart()
    rig.run(Table.seat_all, [ann, bob])
    return rig, ann, bob


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_plays_one_turn_and_the_seat_stays_the_players(game):
    rig, ann, bob = class_table(game)
    rig.wait(44)
    assert not rig.moves
    rig.wait(1)
    assert bob.view.prompt and not ann.view.prompt
    assert bob.notices == ["A bot plays this turn for Ann."]
    rig.wait(45)
    assert ann.view.prompt and not ann.view.is_covered


def test_a_pause_stops_the_clock_and_a_reload_does_not():
    rig, ann, _ = class_table()
    rig.wait(40)
    rig.run(Table.direct, "Paused.", False, "")
    rig.wait(1000)
    rig.run(Table.direct, "", False, "")
    rig.wait(44)
    rig.run(Table.sit, ann)
    assert not rig.moves
    rig.wait(1)
    assert rig.moves


def test_an_open_question_gets_twice_the_time_and_is_then_withdrawn():
    rig, ann, bob = class_table(moves=AT_A_QUESTION)
    rig.wait(89)
    assert ann.view.asked and ann.view.prompt
    rig.wait(1)
    assert rig.moves == [*AT_A_QUESTION, "withdraw"]
    assert ann.view.state.scores == (20, 5)
    assert not ann.view.asked and not bob.view.asked and not ann.heard(p.Answered)


def test_the_bot_that_covers_an_absent_player_answers_nothing():
    rig, ann, _ = class_table(moves=AT_A_QUESTION)
    rig.run(Table.leave, ann, True)
    assert rig.moves == [*AT_A_QUESTION, "withdraw"]


def test_a_whole_game_of_idle_players_has_no_answer_and_is_the_bots():
    rig, ann, _ = class_table()
    rig.wait(10_000)
    assert ann.view.is_over and "withdraw" in rig.moves and not ann.heard(p.Asked)
    assert "answer" not in rig.moves
    assert rig.saved.is_played_by_bots(0) and rig.saved.is_played_by_bots(1)


def test_a_seat_is_its_players_while_they_have_made_half_its_moves():
    rig, ann, _ = class_table(moves=AT_A_QUESTION)
    rig.run(Table.play_for, ann.account.id)
    assert rig.saved.is_played_by_bots(0)
    rig.wait(45)
    rig.move(ann)
    assert not rig.saved.is_played_by_bots(0)


def test_a_groups_question_gets_twice_the_time_but_not_from_one_who_ignored_the_last():
    rig, ann, bob = class_table("centurion")
    ann.owes_answer = True
    rig.wait(89)
    assert not rig.moves
    rig.wait(1 + 45 + 45)
    assert bob.notices.count("A bot plays this turn for Ann.") == 2


def test_an_answer_to_the_group_starts_the_clock_anew():
    rig, ann, _ = class_table()
    rig.wait(40)
    rig.run(Table.hear_from, ann)
    rig.wait(44)
    assert not rig.moves


def test_only_the_player_to_move_can_be_played_for():
    rig, _, bob = class_table()
    with pytest.raises(RefusalError, match="not waiting"):
        rig.run(Table.play_for, bob.account.id)


def test_a_game_with_no_bell_stops_when_its_last_round_has_gone_round():
    rig, ann, bob = class_table("tributum")
    rig.run(Table.direct, "", True, "The clock")
    rig.wait(1000)
    assert bob.notices[1:] == [f"A bot plays this turn for {name}." for name in ("Ann", "Bob")]
    assert ann.view.table.paused == "Time is up." and not ann.view.prompt


@pytest.mark.parametrize("game", GAMES)
def test_every_turn_of_a_game_waits_for_its_player_anew(game):
    rig, ann, bob = class_table(game)
    for turns in range(1, 9):
        rig.wait(45)
        assert len(bob.notices) == turns and (ann.view.prompt or bob.view.prompt)
