"""Turns a terminal's bytes into Textual's keys, clicks and pastes, and drops all else."""

import asyncio
import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from textual import constants, events
from textual.message import Message

from alea_tui.hosts.layouts import Layout
from alea_tui.hosts.sequences import ESCAPE, PASTE_END, PASTE_START, split_input
from alea_tui.kit.internals import parse_sequence

_SECONDS_TO_FINISH = 1.0  # for the rest of a sequence, or of a paste whose end may have been lost
_SECONDS_WITHIN_A_PASTE = 0.05
_SEVERAL_LINES = re.compile(r"[\r\n][^\r\n]")
_WHOLE_LINE = re.compile(r"[^\r\n]+[\r\n]+")
_OTHER_CODES = re.compile(r"^(\x1b\[\d+):[\d:]*")  # for the same key, in kitty's protocol
_TEXT = re.compile(r"[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+")


class Keyboard:
    def __init__(self, deliver: Callable[[Message], None], is_typing: Callable[[], bool]) -> None:
        """Sends each event to `deliver`.

        `is_typing` says whether a line of text is being edited.
        """
        self._deliver, self._is_typing = deliver, is_typing
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._layout = Layout()
        self._unfinished = ""
        self._is_pasting = False  # with no brackets
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        """Delivers the events that `data` completes, and waits a little for the rest of one."""
        self.close()
        text = self._unfinished + self._decoder.decode(data)
        self._is_pasting = self._is_bare_paste(text)
        if self._is_pasting:
            self._deliver(events.Paste(text))
            self._unfinished, patience = "", _SECONDS_WITHIN_A_PASTE
        elif self._may_begin_a_paste(text):
            self._unfinished, patience = text, _SECONDS_WITHIN_A_PASTE
        else:
            pieces, self._unfinished = split_input(text)
            self._take(pieces)
            # Only the silence after it tells Esc from the start of a sequence.
            patience = constants.ESCAPE_DELAY if self._unfinished == ESCAPE else _SECONDS_TO_FINISH
        if self._is_pasting or self._unfinished:
            self._timer = asyncio.get_running_loop().call_later(patience, self._stop_waiting)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _is_bare_paste(self, text: str) -> bool:
        """Returns whether text is a paste that the terminal has not marked as one.

        Nobody types past the end of a line in one go, but anything else may be quick keys.
        """
        goes_on = self._is_pasting and len(text) > 1
        is_suspect = goes_on or (_SEVERAL_LINES.search(text) and self._is_typing())
        return bool(is_suspect and _TEXT.fullmatch(text))

    def _may_begin_a_paste(self, text: str) -> bool:
        """Returns whether text is one whole line, which what follows may show to be a paste's."""
        is_line = not self._unfinished and _WHOLE_LINE.fullmatch(text) and _TEXT.fullmatch(text)
        return bool(is_line and self._is_typing())

    def _stop_waiting(self) -> None:
        """Delivers what was held back, since no more of it came. Half a sequence is dropped."""
        piece = self._unfinished
        self._unfinished = ""
        self._is_pasting = False
        if piece == ESCAPE or piece.startswith(PASTE_START):
            self._take([piece])
        elif not piece.startswith(ESCAPE):
            self._take(list(piece))

    def _take(self, pieces: list[str]) -> None:
        for piece in pieces:
            for event in _events(piece):
                self._deliver(self._layout.latin(event) if isinstance(event, events.Key) else event)


def _events(piece: str) -> Iterator[Message]:
    if piece == ESCAPE:
        yield events.Key("escape", ESCAPE)
    elif piece.startswith(PASTE_START):
        yield events.Paste(piece.removeprefix(PASTE_START).removesuffix(PASTE_END))
    elif piece.isascii() and piece.isalnum():  # Most keys are these, and need no parser.
        yield events.Key(piece, piece)
    else:
        with suppress(ValueError, ArithmeticError):  # a code that stands for no key
            parsed = parse_sequence(_OTHER_CODES.sub(r"\1", piece))
            yield from (event for event in parsed if isinstance(event, events.InputEvent))
