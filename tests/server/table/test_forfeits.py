"""Resigning, forfeiting and claiming, as docs/online.md states them."""

from math import inf

import pytest

from alea import protocol as p
from alea.games import GAMES
from alea_server.table.machine import Table
from tests.server.table.rig import Player, alone, seat_together


@pytest.fixture
def anna():
    return Player("anna")


@pytest.fixture
def ben():
    return Player("ben")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seat", [0, 1], ids=["to move", "waiting"])
def test_to_resign_ends_a_game_of_two_at_once(anna, ben, game, seat):
    rig = seat_together(anna, ben, game=game)
    rig.send((anna, ben)[seat], p.Resign())
    for player in (anna, ben):
        assert player.last(p.Ended).winners == player.view.result.winners == (1 - seat,)
        assert (player.view.prompt, player.view.clock) == (None, None)
    assert rig.saved.result == ((1 - seat,), (seat,))
    assert rig.refusal(anna, p.Resign()) == rig.refusal(ben, p.Resign()) == "not_now"


def test_a_resignation_is_final_and_the_others_play_on(anna, ben):
    rig = seat_together(anna, ben, cleo := Player("cleo"))
    rig.send(anna, p.Resign())
    rig.run(Table.sit, anna)
    assert ben.view.prompt and not anna.view.prompt and not anna.view.is_covered
    assert rig.refusal(anna, p.Resign()) == "not_now"
    rig.send(cleo, p.Resign())
    assert rig.saved.result == ((1,), (0, 2))


def test_bots_do_not_play_on_among_themselves():
    rig, me = alone(seats=4)
    rig.send(me, p.Resign())
    assert me.last(p.Ended).winners == (1, 2, 3)


def test_at_one_keyboard_a_named_seat_resigns_and_undo_takes_it_back():
    rig, me = alone(friends=("Blue",))
    rig.move(me, "roll")
    assert rig.refusal(me, p.Resign(2)) == "invalid"
    rig.send(me, p.Resign(1))
    assert me.last(p.Ended).winners == (0,)
    rig.send(me, p.Undo())
    assert (len(me.view.moves), me.view.is_over, me.view.prompt.seat) == (2, False, 0)


def test_only_a_player_of_a_running_game_can_resign(anna, ben):
    rig = seat_together(anna, start=False)
    assert rig.refusal(anna, p.Resign()) == "not_now"
    rig.send(anna, p.Start())
    rig.run(Table.watch, ben)
    assert rig.refusal(ben, p.Resign()) == rig.refusal(ben, p.Claim()) == "not_seated"


def test_a_resignation_that_cannot_be_saved_is_not_shown(anna, ben):
    rig = seat_together(anna, ben)
    rig.failure = "the disk is full"
    rig.send(anna, p.Resign())
    assert (ben.view.table.forfeits, ben.notices, ben.view.is_over) == ((), [], False)
    rig.failure = ""
    rig.wait(1)
    assert (ben.notices, ben.last(p.Ended).winners) == (["anna resigns."], (1,))


@pytest.mark.parametrize("rated", [True, False])
def test_after_a_drop_and_its_grace_the_one_who_stays_may_claim(anna, ben, rated):
    rig = seat_together(anna, ben, rated=rated)
    rig.run(Table.leave, anna, False)
    rig.wait(19)
    assert rig.refusal(ben, p.Claim()) == "not_now"
    rig.wait(1)
    assert ben.view.table.claimable == (0,)
    rig.send(ben, p.Claim())
    assert rig.saved.result == ((1,), (0,))


@pytest.mark.parametrize("mover_drops", [True, False])
def test_or_may_wait_and_then_no_bot_moves_and_no_clock_runs(anna, ben, mover_drops):
    rig = seat_together(anna, ben)
    goes, stays = (anna, ben) if mover_drops else (ben, anna)
    rig.run(Table.leave, goes, False)
    rig.wait(10_000)
    assert (stays.view.moves, stays.view.table.forfeits) == ([], ())
    rig.run(Table.sit, goes)
    assert rig.refusal(stays, p.Claim()) == "not_now"
    assert anna.view.prompt.seconds == 180


def test_dropping_again_and_again_does_not_stall_past_the_clock(anna, ben):
    rig = seat_together(anna, ben, clock=30)
    for _ in range(2):
        rig.run(Table.sit, anna)
        rig.run(Table.leave, anna, False)
        rig.wait(17)
    assert ben.view.table.claimable == (0,)


def test_returning_alone_clears_a_walk_out(anna, ben):
    rig = seat_together(anna, ben)
    rig.run(Table.leave, anna, False)
    rig.wait(20)
    rig.run(Table.leave, ben, True)
    rig.run(Table.sit, anna)
    rig.wait(1000)
    assert (rig.saved.walked_out, rig.saved.progress.forfeits) == ((), ())


@pytest.mark.parametrize("fault", ["restart", "excused", "both drop"])
def test_an_absence_that_is_nobodys_own_doing_cannot_be_claimed(anna, ben, fault):
    rig = seat_together(anna, ben)
    if fault == "restart":
        rig.restart()
    else:
        anna.is_excused = fault == "excused"
        rig.run(Table.leave, anna, False)
        if fault == "both drop":
            rig.run(Table.leave, ben, False)
    rig.run(Table.sit, ben)
    rig.wait(10_000)
    assert rig.refusal(ben, p.Claim()) == "not_now"
    assert (ben.view.moves, ben.view.table.forfeits) == ([], ())


def test_leaving_is_risky_until_a_rivals_grace_ends(anna, ben):
    rig = seat_together(anna, ben)
    rig.run(Table.leave, anna, False)
    rig.wait(19)
    assert ben.view.leaving_is_risky and not ben.view.leaving_forfeits
    rig.wait(1)
    assert not ben.view.leaving_is_risky


def go_during_annas_grace(anna, ben, on_purpose=False):
    rig = seat_together(anna, ben)
    rig.run(Table.leave, anna, False)
    rig.wait(5)
    rig.run(Table.leave, ben, on_purpose)
    return rig


@pytest.mark.parametrize("on_purpose", [True, False])
@pytest.mark.parametrize("back", [0, 1])
def test_going_during_a_rivals_grace_dodges_nothing(anna, ben, on_purpose, back):
    rig = go_during_annas_grace(anna, ben, on_purpose)
    rig.wait(14)
    rig.run(Table.sit, player := (anna, ben)[back])
    rig.wait(19)
    assert rig.refusal(player, p.Claim()) == "not_now"
    rig.wait(1)
    assert rig.saved.walked_out == (1 - back,)  # So the server would claim, after a week.
    rig.send(player, p.Claim())
    assert rig.saved.result == ((back,), (1 - back,))


@pytest.mark.parametrize("cause", ["late return", "restart", "excused", "dead line"])
def test_going_during_a_grace_is_forgiven_after_it_or_by_our_fault(anna, ben, cause):
    ben.is_excused = cause == "excused"
    ben.has_gone_silent = cause == "dead line"
    rig = go_during_annas_grace(anna, ben)
    if cause == "restart":
        rig.restart()
    rig.wait(15 if cause == "late return" else 1)
    assert not rig.table.goes_on_alone
    rig.run(Table.sit, anna)
    rig.wait(10_000)
    assert rig.saved.walked_out == ()


def test_a_clock_that_the_server_has_eaten_starts_again_once(anna, ben):
    rig = seat_together(anna, ben, clock=10)
    anna.is_excused = True
    rig.wait(13)
    assert (anna.view.prompt.seconds, anna.view.is_over) == (10, False)
    rig.wait(13)
    assert ben.last(p.Ended).winners == (1,)


@pytest.mark.parametrize("clock", [10, p.DAY])
def test_no_clock_runs_out_while_the_game_cannot_be_saved(anna, ben, clock):
    rig = seat_together(anna, ben, clock=clock, start=clock != p.DAY)
    rig.wait(clock - 5)
    rig.failure = "the disk is full"
    rig.send(anna, p.Act(anna.view.prompt.id, "roll"))
    rig.wait(100)
    rig.failure = ""
    rig.wait(2)
    assert anna.view.prompt and not anna.view.table.forfeits


def test_no_wait_for_a_dropped_player_outlasts_the_game(anna, ben):
    """The table would wake for it again and again, and take a whole core."""
    rig = seat_together(anna, ben, game="tributum", options={"turns": 1})
    while anna.view.prompt:
        rig.move(anna)
    rig.run(Table.leave, anna, False)
    while ben.view.prompt:
        rig.move(ben)
    assert ben.view.is_over
    assert rig.alarm == inf


def test_nobody_forfeits_a_game_whose_start_they_were_never_shown(anna, ben):
    rig = seat_together(anna, ben, start=False)
    rig.failure = "the disk is full"
    rig.send(anna, p.Start())
    assert ben.view.table.status == "open"
    rig.run(Table.leave, ben, True)
    rig.failure = ""
    rig.wait(1000)
    assert (anna.view.table.forfeits, anna.view.table.claimable) == ((), ())
