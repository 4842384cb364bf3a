import pytest

from alea import protocol as p
from alea_server.errors import RefusalError
from alea_server.table.machine import Table
from tests.server.table.rig import Player, alone, seat_together


@pytest.fixture
def anna():
    return Player("anna")


@pytest.fixture
def ben():
    return Player("ben")


def test_a_bot_keeps_a_dropped_seat_until_its_player_returns(anna, ben):
    rig = seat_together(anna, ben, rated=False)
    rig.run(Table.leave, anna, False)
    rig.wait(20)
    assert ben.view.table.seats[0].covered
    assert ben.view.prompt and ben.view.moves
    rig.run(Table.sit, anna := Player("anna", anna.account))
    assert (anna.view.mine, anna.view.moves) == ((0,), ben.view.moves)
    assert ben.notices == [
        "anna has lost the connection.",
        "anna is away: a bot keeps the seat.",
        "anna is back.",
    ]
    rig.play(ben, "roll", None)
    assert anna.view.prompt


def test_within_the_grace_no_bot_moves(anna, ben):
    rig = seat_together(anna, ben)
    rig.run(Table.leave, anna, False)
    rig.wait(19)
    assert ben.view.table.seats[0].away
    rig.run(Table.sit, anna := Player("anna", anna.account))
    assert (anna.view.moves, anna.view.prompt.legal) == ([], ("roll",))


def test_a_second_terminal_takes_the_seat_from_the_first(anna):
    ghost = Player("anna", anna.account)
    rig = seat_together(ghost)
    old = ghost.view.prompt
    rig.run(Table.sit, anna)
    assert "another window or device" in ghost.last(p.Left).reason
    assert rig.refusal(anna, p.Act(old.id, "roll")) == "stale"
    assert rig.move(anna, "roll")


def test_when_the_clock_runs_out_a_bot_moves_and_sitting_takes_the_seat_back(anna, ben):
    rig = seat_together(anna, ben, clock=10, rated=False)
    assert anna.view.prompt.seconds == 10
    rig.wait(12)  # Three more seconds allow for a slow link.
    assert anna.view.prompt
    rig.wait(1)
    assert anna.view.is_covered and anna.view.moves
    assert anna.view.prompt is None
    rig.run(Table.sit, anna)
    assert not anna.view.is_covered


def test_leaving_and_coming_back_does_not_wind_the_clock_up(anna, ben):
    rig = seat_together(anna, ben, clock=10)
    rig.run(Table.leave, anna, False)
    rig.wait(4)
    rig.run(Table.sit, anna)
    assert anna.view.prompt.seconds == 6


def test_a_local_table_has_no_turn_clock():
    assert alone(clock=10)[1].view.prompt.seconds is None


def test_sitting_still_does_not_dodge_a_rated_loss(anna, ben):
    seat_together(anna, ben).wait(183)
    assert ben.last(p.Ended).winners == (1,)
    assert ben.view.table.rated


def test_an_author_and_their_bot_hold_a_seat_each(anna):
    seat_together(anna, bot := Player("anna", anna.account, bot=True))
    assert [seat.label for seat in anna.view.table.seats] == ["anna", "anna (bot)"]
    assert (anna.view.mine, bot.view.mine, anna.view.table.rated) == ((0,), (1,), False)


def test_only_the_host_starts_and_no_bot_takes_a_players_name(ben):
    rig = seat_together(livia := Player("livia"), ben, game="lotto", seats=3, start=False)
    assert rig.refusal(ben, p.Start()) == "forbidden"
    rig.send(livia, p.Start())
    assert [seat.label for seat in ben.view.table.seats] == ["livia", "ben", "Marcus (random)"]
    with pytest.raises(RefusalError) as refused:
        rig.run(Table.sit, Player("cleo"))
    assert refused.value.code == "started"


@pytest.mark.parametrize(
    ("guest", "terms", "rated"),
    [
        (False, {}, True),
        (False, {"options": {"target": 50}}, False),
        (False, {"seats": 3}, False),
        (True, {}, False),
    ],
)
def test_a_table_is_rated_only_between_keys_with_default_options(anna, guest, terms, rated):
    seat_together(anna, Player("ben", guest=guest), **terms)
    assert anna.view.table.rated == rated


def test_a_table_that_is_not_to_be_rated_has_no_clock_of_its_own(anna, ben):
    seat_together(anna, ben, rated=False).wait(1000)
    assert (anna.view.table.rated, anna.view.prompt.seconds) == (False, None)


def test_the_waiting_room_knows_of_the_rating_and_its_clock_until_a_guest_sits(anna):
    rig = seat_together(anna, start=False)
    assert (anna.view.table.to_be_rated, anna.view.table.rated_clock) == (True, 180)
    rig.run(Table.sit, guest := Player("gaia", guest=True))
    assert (anna.view.table.to_be_rated, anna.view.table.rated_clock) == (False, 0)
    rig.run(Table.leave, guest, True)
    assert anna.view.table.to_be_rated


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.parametrize("away_for", [None, 8, 30])
def test_a_player_is_warned_of_a_forfeit_exactly_when_leaving_is_one(anna, ben, rated, away_for):
    rig = seat_together(anna, ben, rated=rated)
    if away_for:
        rig.run(Table.leave, ben, False)
        rig.wait(away_for)
    is_warned = anna.view.leaving_forfeits
    rig.run(Table.leave, anna, True)
    rig.run(Table.sit, ben)
    rig.wait(60)
    assert is_warned == (0 in ben.view.table.forfeits) == (rated and not away_for)


def test_a_host_who_is_away_keeps_the_seat_and_the_start(anna, ben):
    rig = seat_together(anna, start=False)
    rig.run(Table.leave, anna, False)
    rig.run(Table.sit, ben)
    assert (ben.view.table.host, rig.refusal(ben, p.Start())) == ("anna", "forbidden")
    rig.run(Table.sit, anna)
    rig.send(anna, p.Start())
    assert [seat.label for seat in ben.view.table.seats] == ["anna", "ben"]


def test_a_friend_who_is_away_at_the_start_keeps_the_seat_in_an_unrated_game(anna, ben):
    rig = seat_together(anna, ben, start=False)
    rig.run(Table.leave, ben, False)
    rig.send(anna, p.Start())
    rig.wait(60)
    assert (anna.view.table.rated, anna.view.table.claimable) == (False, ())
    rig.run(Table.sit, ben)
    assert ben.view.mine == (1,)


def test_everybody_sees_the_running_clock(anna, ben):
    rig = seat_together(anna, ben, clock=30)
    assert ben.last(p.ClockRuns) == p.ClockRuns(0, 30)
    rig.wait(10)
    rig.run(Table.watch, cleo := Player("cleo"))
    assert cleo.last(p.ClockRuns) == p.ClockRuns(0, 20)
    rig.play(anna, "roll", None)
    assert cleo.view.clock == ben.view.clock == (1, 30)
