import itertools

import pytest

from alea import protocol as p
from alea.game import CHANCE
from alea.quiz import read_pack
from alea_server.table.machine import Table
from tests.server.small_pack import ANSWERS, QUESTION, write_pack
from tests.server.table.rig import Player, alone, seat_together


@pytest.fixture
def pack(tmp_path):
    return read_pack(write_pack(tmp_path))


def kitchen_table(game="dado-romano", **terms):
    return alone(game, **{"friends": ("Blue",), "manual_dice": True} | terms)


def test_a_typed_answer_is_judged_and_shown_until_it_has_been_read(pack):
    rig, me = kitchen_table(pack=pack)
    rig.play(me, *QUESTION)
    answer = ANSWERS[me.view.asked.text]
    assert rig.move(me, "answer", answer.upper().replace("È", "E")) == ("answer", "right")
    answered = me.last(p.Answered)
    assert (answered.right, answered.answer, answered.explanation) == (True, answer, "Because.")
    rig.wait(1000)
    assert me.view.prompt is None
    rig.send(me, p.Proceed())
    assert (me.view.prompt.seat, me.view.state.scores) == (1, (15, 0))


def test_on_a_server_no_event_holds_the_answer_before_the_verdict(pack, monkeypatch):
    faces = itertools.cycle(QUESTION[1:])
    monkeypatch.setattr("alea.dice.Dice.throw", lambda self, odds: next(faces))
    anna, ben = Player("anna"), Player("ben")
    rig = seat_together(anna, ben, game="dado-romano", pack=pack)
    rig.move(anna, "roll")
    answer = ANSWERS[ben.view.asked.text]
    assert rig.refusal(anna, p.Act(anna.view.prompt.id, "right")) == "illegal"
    assert answer not in repr(anna.events + ben.events)
    assert rig.move(anna, "answer", "no idea") == ("answer", "wrong")
    assert ben.last(p.Answered).answer == answer
    rig.send(ben, p.Proceed())  # Only Anna's would count, and she never sends it.
    rig.wait(19)
    assert ben.view.prompt is None
    rig.wait(1)
    assert ben.view.prompt


def test_a_bots_verdict_is_drawn_and_uses_up_no_item():
    rig, me = kitchen_table(friends=(), bots=("ev",), options={"knowledge": 1})
    rig.play(me, "roll", "1", "3")
    assert me.view.prompt.seat == CHANCE
    rig.play(me, "6", "3")
    assert me.view.state.scores == (5, 15)
    assert not me.heard(p.Asked) and not rig.seen


def test_the_referee_replaces_judges_and_overrules(pack):
    rig, me = kitchen_table(pack=pack)
    assert rig.refusal(me, p.Verdict(True)) == "not_now"
    rig.play(me, *QUESTION)
    first = me.view.asked.text
    rig.send(me, p.Replace())
    assert me.view.asked.text != first
    rig.send(me, p.Verdict(False))
    assert (me.view.answered.right, me.view.state.scores) == (False, (0, 0))
    rig.send(me, p.Verdict(True))
    assert (me.view.answered.right, me.view.state.scores) == (True, (15, 0))
    assert rig.moves == [*QUESTION, "answer", "right"]


def test_the_bell_leaves_an_answer_on_show():
    rig, me = kitchen_table()
    rig.play(me, *QUESTION, "pass")
    rig.send(me, p.LastRound())
    assert me.last(p.Moved).moves == ("bell",)
    assert me.view.answered


def test_one_person_against_bots_has_no_undo():
    rig, me = alone("dado-romano")
    assert rig.refusal(me, p.Undo()) == "forbidden"


def test_the_last_round_is_played_out():
    rig, me = kitchen_table()
    rig.play(me, "roll", "1")
    rig.send(me, p.LastRound())
    assert me.notices == ["The referee calls the last round."]
    assert rig.move(me, "3") == ("3", "bell")
    rig.play(me, "roll", "4", "2")
    assert me.last(p.Ended) == p.Ended((5, 40), (1,))


def test_the_bell_rings_after_the_minutes_of_play_and_pauses_do_not_count():
    rig, me = kitchen_table(options={"minutes": 1})
    rig.wait(40)
    rig.send(me, p.Pause(True))
    rig.wait(1000)
    rig.send(me, p.Pause(False))
    assert me.last(p.Changed).played == 40
    rig.run(Table.leave, me, False)
    rig.restart()
    rig.wait(1000)
    rig.run(Table.sit, me)
    assert me.last(p.Seated).played == 40
    rig.play(me, "roll", "1")
    rig.wait(21)
    assert rig.move(me, "3") == ("3", "bell")


def test_the_bell_rings_by_itself_between_turns():
    rig, me = kitchen_table(options={"minutes": 1})
    rig.wait(59)
    assert me.view.moves == []
    rig.wait(1)
    assert me.view.moves == ["bell"]
