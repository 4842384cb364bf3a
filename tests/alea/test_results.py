from types import SimpleNamespace

import pytest

from alea import new_game, read_records
from alea.errors import RecordError
from alea.game import OVER
from alea.records import write_record
from alea.results import result_of

RECORD = "game: centurion\nplayers: A, B\n#! forfeit: 2\n#! stand-in: 4\n\nroll X stop:10 roll V\n"


@pytest.mark.parametrize(
    ("forfeits", "places", "sentence"),
    [
        ((), [0, 1, 1], "A wins."),
        ((0,), [2, 1, 0], "C wins: A forfeits."),
        ((1,), [0, 2, 1], "A wins: B forfeits."),
        ((2, 0), [2, 0, 3], "B wins: C and A forfeit."),
    ],
)
def test_the_best_of_those_who_stayed_wins(forfeits, places, sentence):
    ended = SimpleNamespace(to_move=OVER, scores=(100, 40, 70))
    result = result_of(new_game("centurion", 3), ended, forfeits)
    assert [result.place(seat) for seat in range(3)] == places
    assert result.sentence("ABC") == sentence


def test_a_record_keeps_its_forfeits_and_its_stand_ins_moves():
    (record,) = read_records(RECORD)
    (again,) = read_records(write_record(record))
    assert (again.forfeits, again.stand_ins, again.result.winners) == ((1,), {3}, (0,))


@pytest.mark.parametrize("seats", ["3", "0", "1 2"])
def test_an_impossible_forfeit_is_refused(seats):
    with pytest.raises(RecordError, match="seats from 1 to 2"):
        list(read_records(RECORD.replace("forfeit: 2", f"forfeit: {seats}")))
