"""What plain mode says as an event goes on. It never reads the whole standings unasked."""

from collections.abc import Iterator

from alea.protocol import Standings
from alea.text import listed
from alea_tui.places.events import words
from alea_tui.places.podium import points_figure

_LEADERS = 3


def event_news(before: Standings | None, event: Standings) -> Iterator[str]:
    if before is None or before.code != event.code:
        yield f"{words.event_title(event)}, hosted by {event.host}: {words.progress(event)}."
        yield f"{', '.join(words.event_terms(event))}."
        yield from _ending(event) if _is_settled(event) else _own_place(event)
    elif _is_settled(event):
        if not _is_settled(before):
            yield from _ending(event)
    elif event.evening != before.evening:
        yield f"Evening {event.evening} begins, with the points carried on."
    elif event.status == "playing" and event.round != before.round:
        yield f"{words.latest_round(event).capitalize()} begins."
    elif event.status == "open" and before.status == "playing":
        yield f"{words.round_name(event, event.round).capitalize()} is over."
        leaders = (f"{row.name} {points_figure(row.points)}" for row in event.rows[:_LEADERS])
        yield f"At the top: {', '.join(leaders)}."
        yield from _own_place(event)
    elif event.is_host and event.status == "open":
        known = {row.id for row in before.rows}
        if come := [row.name for row in event.rows if row.id not in known]:
            yield f"Joined: {listed(come)}."
    if event.final_waits and not (before and before.final_waits):
        yield words.FINAL_WAITS


def _is_settled(event: Standings) -> bool:
    return event.status == "over" and not event.is_grading


def _own_place(event: Standings) -> Iterator[str]:
    return filter(None, [words.own_place(event)])


def _ending(event: Standings) -> list[str]:
    return [*words.ending_sentences(event), *_own_place(event)]
