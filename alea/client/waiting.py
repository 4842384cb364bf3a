"""A table that has yet to start, in words."""

from collections.abc import Iterable

from alea.client.counting import what_will_count
from alea.client.phrases import changed_options, clock_words, sentence
from alea.protocol import SavedGame, TableInfo
from alea.text import listed


def who_may_come(table: TableInfo) -> str:
    if table.private:
        return "Only for those who have the code."
    if table.rematch or table.is_correspondence:  # Quick play passes these by.
        return "Open to anybody: it is listed."
    return "Open to anybody: it is listed, and quick play sits here."


def who_is_missing(table: TableInfo) -> list[str]:
    """Says whom a table waits for, and what a start without them would mean."""
    if table.is_correspondence:
        return []
    sentences = []
    if table.rematch:
        invited = listed(table.seats[seat].name for seat in table.invited)
        sentences.append(f"The rematch waits for {invited or 'its players'}.")
    away = [who.name for n, who in enumerate(table.seats) if who.away and n not in table.invited]
    if table.host in away:
        sentences.append(f"{table.host} is away, and stays the host: nobody else can start.")
    if others := [name for name in away if name != table.host]:
        who = f"{others[0]} is" if len(others) == 1 else f"{listed(others)} are"
        cost = ", but a start without them is not rated" if table.to_be_rated else ""
        kept = "their seat is" if len(others) == 1 else "their seats are"
        sentences.append(f"{who} away: {kept} kept{cost}.")
    return sentences


def what_will_hold(table: TableInfo, saved: Iterable[SavedGame]) -> list[str]:
    """Gives the terms in sentences, the weightiest first. `saved` is the reader's own games."""
    clock = clock_words(table.clock) if table.clock else "no clock"
    if table.rated_clock:
        clock = "no clock unless rated among people"
    terms = sentence(", ".join((clock, *changed_options(table))))
    return [who_may_come(table), *what_will_count(table, saved), terms]
