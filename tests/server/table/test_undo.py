import pytest

from alea import protocol as p
from tests.server.table.rig import alone

ONE_KEY = p.Undo(with_roll=True)


def kitchen_table(game="centurion", **terms):
    return alone(game, **{"friends": ("Blue",), "manual_dice": True} | terms)


@pytest.mark.parametrize(
    ("game", "moves", "kept", "words"),
    [
        ("centurion", "roll X", "", "Red's die, X"),
        ("centurion", "roll X roll V", "roll X", "Red's die, V"),
        ("centurion", "roll V roll V", "roll V", "Red's die, V"),
        ("centurion", "roll X stop:10", "roll X", "Red's move, “Stop for 10”"),
        ("centurion", "roll X stop:10 roll I", "roll X stop:10", "Blue's die, I"),
        ("dado-romano", "roll 1 3", "roll 1", "Red's die, 3"),
        ("alea-romana", "roll V roll V redo:1 X", "roll V roll V redo:1", "Red's die, X"),
    ],
)
def test_one_undo_takes_back_one_key_and_redo_puts_it_back(game, moves, kept, words):
    rig, me = kitchen_table(game)
    rig.play(me, *moves.split())
    rig.send(me, ONE_KEY)
    assert me.view.moves == rig.moves == kept.split()
    rig.send(me, p.Redo())
    assert me.view.moves == rig.moves == moves.split() and me.view.prompt
    assert me.notices == [f"Taken back: {words}.", f"Put back: {words}."]


def test_a_bots_roll_stays_when_its_die_is_taken_back():
    rig, me = kitchen_table(friends=(), bots=("threshold:10",))
    rig.play(me, "roll", "V", "stop:5", "X")
    assert rig.moves[3:] == ["roll", "X", "stop:10"]
    rig.send(me, ONE_KEY)
    assert rig.moves[3:] == ["roll"]
    rig.send(me, p.Redo())
    assert rig.moves[3:] == ["roll", "X", "stop:10"]


def test_redo_goes_forward_again_to_the_very_end():
    rig, me = kitchen_table("romanoff", options={"target": 10})
    rig.play(me, "roll", "X", "pass")
    for request in (ONE_KEY, ONE_KEY, p.Redo(), p.Redo()):
        rig.send(me, request)
    assert (rig.moves, me.view.table.status) == (["roll", "X", "pass"], "over")
    assert rig.refusal(me, p.Redo()) == "not_now"


def test_a_new_entry_leaves_nothing_to_redo():
    rig, me = kitchen_table()
    rig.play(me, "roll", "X")
    rig.send(me, ONE_KEY)
    rig.play(me, "roll")
    assert rig.refusal(me, p.Redo()) == "not_now"


def test_so_does_a_verdict():
    rig, me = kitchen_table("dado-romano")
    rig.play(me, "roll", "6", "3", "pass")
    rig.send(me, ONE_KEY)
    rig.send(me, p.Verdict(True))
    assert rig.refusal(me, p.Redo()) == "not_now"
