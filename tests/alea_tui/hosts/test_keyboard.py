import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from alea_tui.hosts import keyboard
from alea_tui.hosts.keyboard import Keyboard
from tests.terminal import until


def typed(*packets):
    heard = []
    board = Keyboard(heard.append)
    for packet in packets:
        board.feed(packet)
    return board, heard


async def test_a_lone_escape_arrives_after_a_silence():
    _, heard = typed(b"\x1b")
    assert not heard
    assert (await until(lambda: heard))[0].key == "escape"


async def test_characters_and_sequences_may_split_across_packets():
    _, heard = typed(b"\xc3", b"\xa9\x1b", b"[A")
    assert [(event.key, event.character) for event in heard] == [("é", "é"), ("up", None)]


@pytest.mark.parametrize(
    "nonsense", [b"\x1b[97;1:3u", b"\x1b[99999999999u", b"\x1b[48;1000;2000;0;0t", b"\x1b[O"]
)
async def test_nonsense_and_sizes_in_band_give_nothing_and_break_nothing(nonsense):
    _, heard = typed(nonsense, b"r")
    assert [event.key for event in heard] == ["r"]


async def test_a_size_in_band_does_not_move_later_clicks():
    _, heard = typed(b"\x1b[48;24;80;480;800t", b"\x1b[<0;41;11M")
    assert [(event.x, event.y) for event in heard] == [(40, 10)]


async def test_a_paste_is_one_event_and_no_keys():
    _, heard = typed(b"\x1b[200~rs", b"rs\x1b[201~")
    assert [event.text for event in heard] == ["rsrs"]


async def test_a_paste_that_lost_its_end_does_not_swallow_later_keys(monkeypatch):
    monkeypatch.setattr(keyboard, "_PASTE_SECONDS", 0.01)
    board, heard = typed(b"\x1b[200~ave")
    await until(lambda: heard)
    board.feed(b"r")
    assert (heard[0].text, heard[1].key) == ("ave", "r")


PIECES = [b"\x1b", b"\x1b[", b"\x1b[<", b"\x1b[200~", b"48;", b"0", b"97", b";", b":", b"u", b"M"]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=30))
async def test_any_bytes_give_only_input_events(packets):
    board, heard = typed(*packets)
    board.close()
    assert all(isinstance(event, events.InputEvent | events.Paste) for event in heard)
