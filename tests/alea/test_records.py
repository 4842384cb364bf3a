import cProfile
import pstats
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alea import Record, RecordError, new_game, read_records, write_record
from alea.records import MAX_LINES, MAX_MOVES
from alea.text import decode

CLEAN = (
    "game: centurion\nplayers: Zoë, Marcus\ntarget: 50\n\nroll X roll I stop:11\nroll V roll V\n"
)
MOVES = ("roll", "X", "roll", "I", "stop:11", "roll", "V", "roll", "V")


def facts(text):
    return [(r.game.name, r.game.options, r.players, r.moves) for r in read_records(text)]


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(": ", " = ").encode(),
        CLEAN.replace("roll X roll I ", "roll, X,roll,\tI,\n").encode(),
        CLEAN.replace("roll X", "Roll\u00a0x").replace("game: c", "  GAME:C").encode(),
        CLEAN.replace("stop:11", "stop").encode(),
        CLEAN.replace("stop:11", "STOP:xi # a comment: roll").encode(),
        CLEAN.replace("stop:11", "\nstop: 11").encode(),
        CLEAN.replace("ë", "e\u0308").encode(),
        f"```text\n{CLEAN}```".encode(),
        f"Our game at Christmas\nNotes: none\n\n{CLEAN}result: unfinished".encode(),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved_or_typed(saved):
    options = {"target": 50, "order": "on"}
    assert facts(decode(saved)) == [("centurion", options, ("Zoë", "Marcus"), MOVES)]


def test_a_bare_stop_is_the_highest():
    (record,) = read_records("game: centurion\nplayers: a, b\norder: off\nroll I roll X stop")
    assert record.state.scores == (11, 0)


def test_declare_is_a_key_or_a_move_and_dice_may_be_roman():
    turns = "roll I III " * 4
    text = (
        f"game: Dado Romano\nplayers: a, b\ndeclare:third-only\n{turns}\ndeclare:IV-ii IV II BELL"
    )
    (record,) = read_records(text)
    assert record.game.options["declare"] == "third-only"
    assert record.moves[-4:] == ("declare:4-2", "4", "2", "bell")
    assert record.state.scores == (5 + 5 + 50 + 40, 10)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "no record found"),
        ("# nothing\n\n", "no record found"),
        ("game: centurion\nroll X", "line 1: this record has no 'players:' line"),
        ("game: centurian", "line 1: no game 'centurian': did you mean centurion"),
        ("players: a, b\ngame: lotto", "line 1: 'players: a, b' comes before any 'game:' line"),
        ("game: lotto\nplayers: a; b", "line 2: players needs 2 to 6 names with commas"),
        (f"{CLEAN}taget: 5", "line 7: 'taget' is no key of centurion: did you mean target"),
        (f"{CLEAN}target: 60", "line 7: target is given twice"),
        (f"{CLEAN}order: maybe", "line 7: order must be on or off, not 'maybe'"),
        (f"{CLEAN}\nroll X stop:9", "line 8: 'stop:9' is not allowed here, only roll or stop:10"),
        (f"{CLEAN}roll \x1b[2J", r"line 7: '\?\[2J' is not allowed here, only I, V or X"),
        (f"{CLEAN}stop", r"only roll \(after 'roll V roll V', in the turn of Zoë\)$"),
        ("game: romanoff\nplayers: a,b\ntarget: 10\nroll X pass roll", "after the end of the game"),
        pytest.param(CLEAN + "roll " * MAX_MOVES, "at most 250,000 moves", id="too long"),
        pytest.param(CLEAN + ",\n" * MAX_LINES, "at most 500,000 lines", id="too many lines"),
        pytest.param("title\n" * (MAX_LINES + 1), "at most 500,000 lines", id="endless title"),
        pytest.param(f"{CLEAN}#! start:{' 1' * (MAX_MOVES + 1)}", "line 7: .*limit", id="marks"),
    ],
)
def test_a_fault_is_named_with_its_line(text, error):
    with pytest.raises(RecordError, match=error):
        facts(text)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("filler", ["", " \t", "# a comment", "```", "\ufeff"])
def test_any_number_of_empty_lines_is_skipped_and_counted(filler, end):
    lines = [*[filler] * 600_000, "game: centurion", "players: a, b", *[filler] * 2500, "stop"]
    with pytest.raises(RecordError, match="line 602503: 'stop' is not allowed here"):
        facts(end.join(lines))


def test_empty_lines_cost_no_work_of_their_own():
    text = CLEAN + "\n" * 100_000 + "# a comment\n" * 100_000
    with cProfile.Profile() as profile:
        facts(text)
    assert pstats.Stats(profile).total_calls < 10_000


def test_a_record_is_written_with_every_option_and_a_line_for_each_turn():
    record = Record(new_game("centurion"), ("Li,via #1", "x\ngame: lotto"), MOVES, {"seed": "7"})
    assert [" ".join(line.split()) for line in write_record(record).splitlines()] == [
        "game: centurion",
        "players: Li_via _1, x game: lotto",
        "target: 100",
        "order: on",
        "seed: 7",
        "",
        "roll X roll I stop:11 # Li_via _1",
        "roll V roll V # x game: lotto",
    ]


PIECES = [
    *CLEAN.split(" "),
    "\n",
    ":",
    "=",
    ",",
    "#",
    "game: dado-romano\n",
    "declare",
    "4-4",
    "9" * 5000,
]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=5)), st.binary(max_size=4), st.booleans()
)
def test_anything_ends_in_records_or_our_own_error(pieces, tail, headed):
    with suppress(RecordError):
        for record in read_records(decode((CLEAN * headed + " ".join(pieces)).encode() + tail)):
            assert facts(write_record(record))[0][3] == record.moves
