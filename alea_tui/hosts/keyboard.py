"""A client's bytes as Textual's events."""

import asyncio
import codecs
from collections.abc import Callable, Iterable

from textual import constants, events
from textual.message import Message

from alea_tui.hosts.remote.internals import XTermParser

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE_SECONDS = 1.0


class Keyboard:
    def __init__(self, deliver: Callable[[Message], None]) -> None:
        self._deliver = deliver
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._parser = XTermParser()
        self._is_pasting = False
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        # The parser would take an empty text for the end of input.
        if text := self._decoder.decode(data):
            self._feed(text)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _feed(self, text: str) -> None:
        self.close()
        self._is_pasting |= _PASTE_START in text
        self._take(self._parser.feed(text))
        later = asyncio.get_running_loop().call_later
        if self._is_pasting:
            # If its end was dropped with the excess, a paste would swallow every later key.
            self._timer = later(_PASTE_SECONDS, self._end_paste)
        else:
            # Only the silence after it tells Esc from the start of a sequence.
            self._timer = later(constants.ESCAPE_DELAY + 0.01, self._take, self._parser.tick())

    def _end_paste(self) -> None:
        self._is_pasting = False
        self._feed(_PASTE_END)

    def _take(self, parsed: Iterable[Message]) -> None:
        try:
            for event in parsed:
                if isinstance(event, events.Paste):
                    self._is_pasting = False
                # A size comes from SSH alone, where it is clamped.
                self._parser.mouse_pixels = False
                if isinstance(event, events.InputEvent | events.Paste):
                    self._deliver(event)
        except (ValueError, ArithmeticError):
            self._parser, self._is_pasting = XTermParser(), False
