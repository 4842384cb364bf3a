import asyncio
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from alea_tui.hosts import keyboard
from alea_tui.hosts.keyboard import Keyboard
from alea_tui.kit.internals import parse_sequence
from tests.terminal import REPLIES, until


def typed(*packets, is_typing=False):
    heard = []
    board = Keyboard(heard.append, lambda: is_typing)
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
    monkeypatch.setattr(keyboard, "_SECONDS_TO_FINISH", 0.01)
    board, heard = typed(b"\x1b[200~ave")
    await until(lambda: heard)
    board.feed(b"r")
    assert (heard[0].text, heard[1].key) == ("ave", "r")


def keys_of(*packets, **how):
    return [event.key for event in typed(*packets, **how)[1]]


@pytest.mark.parametrize("reply", REPLIES)
async def test_a_reply_is_no_key_wherever_it_is_cut(reply):
    for cut in range(len(reply)):
        assert keys_of(b"a" + reply[:cut], reply[cut:] + b"z") == ["a", "z"]
    assert keys_of(*(bytes([byte]) for byte in reply + reply + b"z")) == ["z"]


async def test_a_reply_that_never_ends_is_dropped_and_holds_back_no_ctrl_c(monkeypatch):
    assert keys_of(b"\x1b]11;rgb:", b"\x03") == ["ctrl+c"]
    monkeypatch.setattr(keyboard, "_SECONDS_TO_FINISH", 0)
    board, heard = typed(b"\x1b]11;rgb:")
    await asyncio.sleep(0.01)
    board.feed(b"s")
    assert [event.key for event in heard] == ["s"]


@pytest.mark.parametrize("byte", [b"\xe9", b"\xc3", b"\xf1", b"\xa3", b"\xff"])
async def test_a_latin_1_byte_swallows_nothing(byte):
    assert keys_of(byte, b"r", byte + b"s") == ["r", "s"]


@pytest.mark.parametrize(
    ("letters", "keys"),
    [("кыйзі", "rsqps"), ("КЫ", "RS"), ("ρσπς;", "rspwq"), ("ΡΣ", "RS"), ("é", "é")],
)
async def test_a_letter_is_the_latin_key_in_its_place_and_still_types_itself(letters, keys):
    _, heard = typed(letters.encode())
    assert [(e.key, e.character) for e in heard] == list(zip(keys, letters, strict=True))


async def test_a_semicolon_is_q_only_while_the_layout_is_greek():
    assert keys_of(";ρr;".encode()) == ["semicolon", "r", "r", "semicolon"]


@pytest.mark.parametrize("code", [b"99", b"1089", b"968", b"1089::99"])
async def test_ctrl_c_under_kittys_protocol(code):
    assert keys_of(b"\x1b[" + code + b";5u") == ["ctrl+c"]


@pytest.mark.parametrize("start", [b"ave\r", b"ave\r\r", b"ave\r\n\r\n", b"ave\n\n"])
async def test_a_paste_without_brackets_may_be_cut_at_the_end_of_a_line(start):
    _, heard = typed(start, b"quid", b" agis", is_typing=True)
    assert [event.text.encode() for event in heard] == [start + b"quid", b" agis"]


@pytest.mark.parametrize(("packet", "keys"), [(b"av\r", "a v enter"), (b"a\r\r", "a enter enter")])
async def test_a_line_that_no_text_follows_is_keys(packet, keys):
    assert keys_of(packet, b"\x03", is_typing=True) == [*keys.split(), "ctrl+c"]
    _, heard = typed(packet, is_typing=True)
    assert [event.key for event in await until(lambda: heard)] == keys.split()


async def test_a_paste_without_brackets_stays_in_the_line_that_is_typed():
    packets = [b"ave\r\rquid", b" agis\r"]
    _, heard = typed(*packets, is_typing=True)
    assert [event.text.encode() for event in heard] == packets


@pytest.mark.parametrize(
    ("packet", "is_typing", "keys"),
    [
        (b"ca\r\rq", False, "c a enter enter q"),
        (b"\x15a\rq", True, "ctrl+u a enter q"),
        (b"\x1b\x1bq\x1bOA", False, "escape escape q up"),
    ],
)
async def test_quick_keys_in_one_packet_are_keys(packet, is_typing, keys):
    assert keys_of(packet, is_typing=is_typing) == keys.split()


async def test_an_endless_paste_is_cut_and_its_end_still_found():
    _, heard = typed(b"\x1b[200~", *[b"x" * 4000] * 50, b"\x1b[20", b"1~r")
    assert len(heard[0].text) < 10_000 and heard[1].key == "r"


PIECES = [b"\x1b", b"\x1b[", b"\x1b[<", b"\x1b[200~", b"48;", b"0", b"97", b";", b":", b"u", b"M"]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=30))
async def test_any_bytes_give_only_input_events(packets):
    board, heard = typed(*packets)
    board.close()
    assert all(isinstance(event, events.InputEvent | events.Paste) for event in heard)


def test_letters_and_digits_are_the_keys_that_textuals_parser_makes_of_them():
    typed, text = [], string.ascii_letters + string.digits
    Keyboard(typed.append, lambda: False).feed(text.encode())
    parsed = [event for letter in text for event in parse_sequence(letter)]
    assert [(e.key, e.character) for e in typed] == [(e.key, e.character) for e in parsed]
