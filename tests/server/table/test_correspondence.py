import pytest

from alea import protocol as p
from alea_server.errors import RefusalError
from alea_server.table.machine import Table
from tests.server.table.rig import Player, alone, seat_together

HOUR = 3600


def by_the_day(**terms):
    anna, ben = Player("anna"), Player("ben")
    return seat_together(anna, ben, clock=p.DAY, start=False, **terms), anna, ben


def test_the_clock_is_for_a_whole_turn_and_outlasts_leaving_and_a_restart():
    rig, anna, ben = by_the_day()
    rig.wait(HOUR)
    rig.move(anna, "roll")
    assert not anna.view.leaving_forfeits
    rig.run(Table.leave, anna, True)
    rig.restart()
    rig.run(Table.sit, ben)
    rig.wait(22 * HOUR)
    assert (len(ben.view.moves), ben.view.table.forfeits) == (2, ())
    rig.run(Table.sit, anna)
    assert anna.view.prompt.seconds == HOUR
    rig.move(anna)
    assert (ben.view.prompt.seconds, ben.view.table.turn) == (24 * HOUR, 1)


def test_running_out_of_time_forfeits_a_rated_game():
    rig, anna, ben = by_the_day()
    rig.run(Table.leave, anna, False)
    rig.wait(p.DAY - 1)
    assert not ben.view.is_over
    rig.wait(1)
    assert (ben.view.moves, ben.last(p.Ended).winners, ben.view.table.due) == ([], (1,), 0)


def test_in_an_unrated_game_a_bot_keeps_the_seat_until_the_player_is_back():
    rig, anna, ben = by_the_day(rated=False)
    rig.run(Table.leave, anna, False)
    rig.wait(p.DAY)
    assert ben.view.prompt and ben.view.table.claimable == (0,)
    rig.run(Table.leave, ben, True)
    rig.run(Table.sit, anna)
    assert (anna.view.table.claimable, anna.view.is_covered) == ((), False)


def test_the_bell_waits_while_the_player_to_move_is_away():
    rig, anna, ben = by_the_day(game="dado-romano", options={"minutes": 1})
    rig.run(Table.leave, anna, True)
    rig.wait(HOUR)
    rig.run(Table.sit, anna)
    assert (rig.saved.progress.played, ben.view.moves) == (0, [])


def test_an_absent_host_keeps_the_seat_and_the_right_to_start():
    rig, anna, ben = by_the_day(seats=3)
    rig.run(Table.leave, anna, True)
    assert rig.refusal(ben, p.Start()) == "forbidden"
    rig.run(Table.leave, ben, True)
    rig.run(Table.sit, anna)
    rig.send(anna, p.Start())
    assert [seat.bot for seat in anna.view.table.seats] == ["", "", "random"]


def test_a_guest_who_has_gone_still_makes_the_game_unrated():
    rig = seat_together(guest := Player("gaia", guest=True), clock=p.DAY, start=False)
    rig.run(Table.leave, guest, False)
    rig.restart()
    rig.run(Table.sit, ben := Player("ben"))
    assert (ben.view.table.status, ben.view.table.rated) == ("playing", False)


def test_a_local_hub_has_no_clock_of_days():
    with pytest.raises(RefusalError, match="on a server"):
        alone(clock=p.DAY)
