from contextlib import suppress

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alea import protocol as p
from alea.errors import ProtocolError
from alea.protocol.wire import MAX_REQUEST_BYTES

REQUESTS = [p.Rename("Zoë"), p.Open("lotto", {"order": "off"}, 3, ("ev",)), p.Start()]


def decoded(*chunks, family=p.Request):
    decoder = p.Decoder(family)
    return [message for chunk in chunks for message in decoder.feed(chunk)]


def test_a_message_is_a_map_with_its_type():
    assert msgpack.unpackb(p.encode(p.SetPace(0.5))) == {"type": "set_pace", "seconds": 0.5}
    assert (
        p.encode(p.Ended((3, 4), (1,)), True) == b'{"type":"ended","scores":[3,4],"winners":[1]}\n'
    )


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("size", [1, 7, 10**6])
def test_messages_come_back_however_the_stream_is_cut(as_json, size):
    messages = REQUESTS * (1000 if size > 7 else 2)
    data = b"".join(p.encode(message, as_json) for message in messages)
    assert decoded(*(data[at : at + size] for at in range(0, len(data), size))) == messages


def test_json_may_have_a_mark_blank_lines_and_fields_from_the_future():
    data = b'\xef\xbb\xbf{"type": "act", "prompt": "a", "move": "roll", "mood": 1}\r\n\r\n'
    assert decoded(data) == [p.Act("a", "roll")]


def test_a_client_reads_on_past_the_events_and_refusals_of_a_later_release():
    data = b'{"type": "omen"}\n{"type": "refused", "code": "ides", "reason": "Beware."}\n'
    assert decoded(data, family=p.Event) == [p.Refused(p.Refusal.UNKNOWN, "Beware.")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Hello, world\n", "'Hello, world' is no JSON"),
        (b'{"type": "welcome"}\n', "welcome"),
        (b'{"type": "act", "prompt": "a"}\n', "move"),
        (msgpack.packb({"type": "hello", "version": "one"}), "version"),
        (b"[" * 5000 + b"\n", "not a message"),
        (b"\x81" * 5000, "not a message"),
        (b"\xdd\xff\xff\xff\xff", "not a message"),
        (b"{" * (MAX_REQUEST_BYTES + 1), "at most 16,384 bytes"),
        (p.encode(p.Say("x" * MAX_REQUEST_BYTES)), "at most 16,384 bytes"),
        (b"\xdc\x40\x00" + b"\x91\x01" * 9000, "at most 16,384 bytes"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_nonsense_is_refused_with_its_cause(data, cause):
    with pytest.raises(ProtocolError, match=cause):
        decoded(data)


@settings(max_examples=500)
@given(st.sampled_from(REQUESTS), st.booleans(), st.integers(0, 60), st.binary(max_size=6))
def test_a_damaged_stream_ends_in_requests_or_our_own_error(request_, as_json, at, damage):
    data = p.encode(request_, as_json)
    with suppress(ProtocolError):
        messages = decoded(data[:at] + damage + data[at + 1 :], data)
        assert all(isinstance(message, p.Request) for message in messages)
