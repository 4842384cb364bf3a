"""The server's log."""

import io

from alea_server.gateway.log import log_event, logging_errors, logging_to
from alea_server.words import codes


def test_no_text_can_forge_a_line_of_the_log():
    with logging_to(stream := io.StringIO()):
        log_event("left", name='x" key=forged\n2030 started\x1b[2J\u2028', reason="")
    (line,) = stream.getvalue().splitlines()
    assert line.endswith(r' left name="x\" key=forged\n2030 started\u001b[2J\u2028"')


def test_a_private_code_is_blanked_even_in_a_traceback():
    code = codes.private_code()
    with logging_to(stream := io.StringIO()), logging_errors("joining"):
        raise KeyError(code)
    assert "KeyError: '(private code)'" in stream.getvalue()
    assert code not in stream.getvalue()


def test_events_are_no_longer_gathered_once_the_log_is_closed(caplog):
    with logging_to(io.StringIO()):
        log_event("started")
    log_event("left")
    assert caplog.messages == ["started"]
