"""A terminal to read what is sent over SSH, and a way to wait for it."""

import asyncio
import time

import pyte

PATIENCE = 30
REPLIES = [  # to the queries of some other program, as xterm's and kitty's manuals give them
    b"\x1b]11;rgb:1e1e/1e1e/2e2e\x1b\\",
    b"\x1b]4;1;rgb:cdcd/0000/0000\x07",
    b"\x1b[24;80R",
    b"\x1b[1;2R",
    b"\x1b[?64;1;2;6;9;15;16;17;18;21;22;28;29c",
    b"\x1b[>41;390;0c",
    b"\x1b[0n",
    b"\x1b[?2026;2$y",
    b"\x1b[?1u",
    b"\x1b[8;24;80t",
    b"\x1bP>|XTerm(390)\x1b\\",
    b"\x1bP1$r0m\x1b\\",
    b"\x1b_Gi=1;OK\x1b\\",
    b"\x1b[M rs",
]


async def until(condition, explain=lambda: ""):
    """Waits for a condition, and gives its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain\n{explain()}"
        await asyncio.sleep(0.01)
    return value


class Glass:
    """Takes output, and shows it as a terminal would."""

    def __init__(self, size=(80, 24)):
        self.raw = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._fed = 0
        self._text = ""

    @property
    def text(self):
        if self._fed < len(self.raw):
            self._stream.feed(bytes(self.raw[self._fed :]))
            self._fed = len(self.raw)
            self._text = "\n".join(self._screen.display)
        return self._text

    def resize(self, size):
        """Blanks the screen too, since a terminal may do anything to it."""
        self._screen.resize(*reversed(size))
        self.raw += b"\x1b[2J"

    def forget(self):
        """Returns the output that has been shown, and drops it from `raw`."""
        shown = bytes(self.raw[: self._fed])
        del self.raw[: self._fed]
        self._fed = 0
        return shown

    async def sees(self, text):
        await until(lambda: text in self.text, lambda: f"for {text!r} in\n{self.text}")
