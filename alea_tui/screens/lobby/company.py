"""The panes for a player's company: the chat, and who is here."""

from collections.abc import Iterator, Reversible
from itertools import islice

from alea.client.chat import Line
from alea.client.state import ClientState
from alea.protocol import Person
from alea_tui.kit.grid import Pane, Span, Target, fit, wrap
from alea_tui.kit.layout import paragraph
from alea_tui.kit.shared import shared
from alea_tui.kit.theme import Ink
from alea_tui.screens.page import ink_of


def paint_chat(pane: Pane, lines: Reversible[Line], on_click: Target) -> None:
    pane.on_click(on_click)
    _paint_lines(pane, tuple(islice(reversed(lines), pane.height)))


@shared
def _paint_lines(pane: Pane, newest_first: tuple[Line, ...]) -> None:
    """Fills the pane from the top, so that until it is full a new line changes one row."""
    inside = pane.frame("Chat")
    latest = list(islice(_rows_upwards(newest_first, inside.width), inside.height))
    for y, spans in enumerate(reversed(latest)):
        inside.spans(0, y, *spans)
    if not latest and inside.height:
        paragraph(inside, "All quiet. Press c to say salve.", Ink.MUTED)


def _rows_upwards(newest_first: tuple[Line, ...], width: int) -> Iterator[tuple[Span, ...]]:
    """Only a line's first row starts at the margin, so nobody can type another speaker's name."""
    for text, speaker in newest_first:
        lead = f"{speaker}:" if speaker else "·"
        first, *rest = wrap(f"{lead} {text}", width - 2)
        ink = Ink.TEXT if speaker else Ink.MUTED
        yield from (((f"  {row}", ink),) for row in reversed(rest))
        lead_ink = ink_of(speaker) if speaker else Ink.MUTED
        yield (first[: len(lead)], lead_ink), (first[len(lead) :], ink)


def paint_people(pane: Pane, state: ClientState) -> None:
    people, online = (state.lobby.people, state.lobby.online) if state.lobby else ((), 0)
    people, name = people[: pane.height], state.welcome.name
    is_listed = any(person.name == name for person in people)
    _paint_strip(pane, people, online, name if is_listed else "")


@shared
def _paint_strip(pane: Pane, people: tuple[Person, ...], online: int, you: str) -> None:
    inside = pane.frame("Here")
    if online > min(len(people), inside.height):
        people = people[: max(0, inside.height - 1)]
        inside.write(0, len(people), f"and {online - len(people)} more", Ink.MUTED)
    for y, person in enumerate(people):
        activity = "playing" if person.playing else ""
        mark = "you" if person.name == you else activity
        end = inside.write(0, y, fit(person.name, inside.width), ink_of(person.name))
        if end + len(mark) < inside.width:
            inside.right(y, (mark, Ink.MUTED))
