"""What a page and the server say to each other, as lines of JSON. static/page.js is the page."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Protocol

import msgspec

LONGEST_TEXT = 1000
_LONGEST_LINE = 32_768

_Text = Annotated[str, msgspec.Meta(max_length=2 * LONGEST_TEXT)]


class Line(Protocol):
    """Carries bytes to and from one browser."""

    @property
    def is_clogged(self) -> bool: ...

    async def changed(self) -> None:
        """Waits until the clog may differ from last time."""

    async def read(self) -> bytes:
        """Returns no bytes at the end."""

    def write(self, data: bytes) -> None: ...


class Tap(msgspec.Struct, frozen=True):
    """What the person has done: used a control, changed fields, or gone to another address."""

    control: _Text = ""  # a kind and perhaps an argument, such as "action:start" or "move:roll"
    version: int = 0  # of the page that they saw
    text: _Text | None = None  # what the control's own field holds
    fields: dict[_Text, _Text] = {}  # those of a form that differ from what the page was sent
    address: _Text = ""


class Note(msgspec.Struct):
    text: str
    tone: str


class Update(msgspec.Struct, omit_defaults=True):
    version: int
    parts: dict[str, str] = {}  # the HTML of those that have changed, by their elements' ids
    looks: dict[str, str] | None = None  # the title, and the attributes of the whole page
    address: str = ""
    lies_over: bool = False  # The last address is still below this one, and Back leads there.
    is_new_place: bool = False
    is_sudden: bool = False  # A question or a verdict has come, so taps are ignored for a moment.
    note: Note | None = None
    announcements: list[str] = []  # for a screen reader
    rings: bool = False
    link: str = ""
    file: tuple[str, str] | None = None  # a name and a text, to be saved


async def read_taps(line: Line) -> AsyncIterator[Tap]:
    """Yields them until the input ends. A line that no page of ours would send is dropped."""
    unfinished = b""
    while data := await line.read():
        *lines, unfinished = (unfinished + data).split(b"\n")
        unfinished = unfinished[:_LONGEST_LINE]
        for text in lines:
            tap = None
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                tap = msgspec.json.decode(text, type=Tap)
            if tap:
                yield tap


def write_update(line: Line, update: Update) -> None:
    line.write(msgspec.json.encode(update) + b"\n")
