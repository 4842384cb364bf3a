import pytest

from alea import protocol as p
from alea_server.table.effects import Save, Tell, WakeAt
from alea_server.table.machine import Table
from tests.server.table.rig import Player, alone, seat_together, server


def test_a_move_asks_to_be_saved_and_is_told_only_after_that():
    anna, ben = Player("anna"), Player("ben")
    table = seat_together(anna, ben).table
    (save,) = table.handle(1000, anna, p.Act(anna.view.prompt.id, "roll"))
    assert isinstance(save, Save)
    assert (save.first, save.moves[0], len(save.moves)) == (0, "roll", 2)
    moved = p.Moved(0, tuple(save.moves))
    to_anna, to_ben, prompted, *clocks, wake = table.show(1000)
    assert (to_anna, to_ben) == (Tell(anna, [moved]), Tell(ben, [moved]))
    assert (prompted.member, type(prompted.events[0])) == (anna, p.Prompt)
    assert clocks == [Tell(player, [p.ClockRuns(0, 180)]) for player in (anna, ben)]
    assert wake == WakeAt(1000 + 180 + 3)  # the rated clock, and grace


def test_a_move_that_cannot_be_saved_is_not_shown_until_it_can():
    anna, ben = Player("anna"), Player("ben")
    rig = seat_together(anna, ben)
    rig.failure = "the disk is full"
    rig.send(anna, p.Act(anna.view.prompt.id, "roll"))
    rig.wait(1000)
    assert "the disk is full" in ben.view.table.paused
    assert (ben.view.moves, anna.view.prompt) == ([], None)
    rig.failure = ""
    rig.wait(1)
    assert ben.view.moves == rig.moves != []
    assert anna.view.prompt


def test_an_illegal_stale_or_misplaced_action_is_refused_and_changes_nothing():
    anna, ben = Player("anna"), Player("ben")
    rig = seat_together(anna, ben)
    prompt = anna.view.prompt
    assert rig.refusal(anna, p.Act(prompt.id, "stop:39")) == "illegal"
    assert rig.refusal(anna, p.Act(prompt.id, "X")) == "illegal"
    assert rig.refusal(anna, p.Act("made-up", "roll")) == "stale"
    assert rig.refusal(ben, p.Act(prompt.id, "roll")) == "out_of_turn"
    assert anna.view.moves == []
    moves = rig.move(anna, "roll")
    assert rig.refusal(anna, p.Act(prompt.id, "roll")) == "stale"
    assert anna.view.moves == list(moves)
    assert len(moves) == 2


def test_a_prompt_shows_the_position_to_a_bot_with_no_rules():
    rig, me = alone(manual_dice=True)
    rig.play(me, "roll", "I", "roll", "X")
    prompt = me.view.prompt
    assert (prompt.seat, prompt.legal) == (0, ("roll", "stop:9"))
    assert prompt.view == {"scores": [0, 0], "hand": "IX", "readings": [9], "finished": [False] * 2}


@pytest.mark.parametrize(
    "ruling", [p.Undo(), p.Redo(), p.Pause(True), p.LastRound(), p.Verdict(True), p.Replace()]
)
def test_a_server_has_no_referee(ruling):
    anna = Player("anna")
    assert seat_together(anna, game="dado-romano").refusal(anna, ruling) == "forbidden"


def test_a_bot_waits_for_the_pace_until_the_player_hurries_it():
    rig, me = alone(seats=6)
    me.pace = 5
    rig.play(me, "roll", None)
    rig.wait(2.9)  # The bot's first roll is forced, and takes 0.6 of the pace.
    assert (me.view.state.to_move, len(me.view.moves)) == (1, 3)
    rig.wait(0.2)
    assert len(me.view.moves) == 5
    me.hurried = True
    rig.run(Table.wake)
    assert me.view.prompt
    assert not me.hurried


def test_one_slow_wish_holds_up_the_others_for_two_seconds_at_most():
    anna, ben = Player("anna"), Player("ben")
    anna.pace = 5
    assert seat_together(anna, ben, seats=3).table.seating.pace(1000) == 2


def test_an_endless_game_stops_at_the_limit():
    anna = Player("anna")
    seat_together(anna, policy=server(moves_per_game=2)).move(anna, "roll")
    assert "stops at 2 moves" in anna.view.table.paused
    assert len(anna.heard(p.Prompt)) == 1
