"""The chat pane of the lobby and of the waiting room."""

from collections.abc import Iterator, Reversible
from itertools import islice
from zlib import crc32

from alea.client.chat import Line
from alea_tui.kit.grid import Pane, Span, Target, wrap
from alea_tui.kit.shared import shared
from alea_tui.kit.theme import SEAT_INKS, Ink


def ink_of(name: str) -> Ink:
    """The same colour for the same person, on everybody's screen."""
    return SEAT_INKS[crc32(name.encode()) % len(SEAT_INKS)]


def paint_chat(pane: Pane, lines: Reversible[Line], on_click: Target) -> None:
    pane.on_click(on_click)
    _paint_lines(pane, tuple(islice(reversed(lines), pane.height)))


@shared
def _paint_lines(pane: Pane, newest_first: tuple[Line, ...]) -> None:
    """Filled from the top, so that until it is full a new line changes one row."""
    inside = pane.frame("Chat")
    latest = list(islice(_rows_upwards(newest_first, inside.width), inside.height))
    for y, spans in enumerate(reversed(latest)):
        inside.spans(0, y, *spans)
    if not latest and inside.height:
        inside.write(0, 0, "All quiet. Press c to say salve.", Ink.MUTED)


def _rows_upwards(newest_first: tuple[Line, ...], width: int) -> Iterator[tuple[Span, ...]]:
    """Only a line's first row starts at the margin, so nobody can type another speaker's name."""
    for text, speaker in newest_first:
        lead = f"{speaker}:" if speaker else "·"
        first, *rest = wrap(f"{lead} {text}", width - 2)
        ink = Ink.TEXT if speaker else Ink.MUTED
        yield from (((f"  {row}", ink),) for row in reversed(rest))
        lead_ink = ink_of(speaker) if speaker else Ink.MUTED
        yield (first[: len(lead)], lead_ink), (first[len(lead) :], ink)
