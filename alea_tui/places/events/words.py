"""An event's standings and its progress, in words."""

from alea.client.phrases import clock_words
from alea.games import GAMES
from alea.protocol import DAY_CLOCKS, EventTable, Standing, Standings
from alea.text import counted, listed
from alea_tui.places.podium import podium_sentences, points_words

GRADING = "The coach is still grading, so the order of ties may change."
FINAL_WAITS = "The final begins once the coach has broken a tie for its last seat."
LEGEND = "Accuracy breaks ties. Luck is the wins that the dice gave or took."


def event_title(event: Standings) -> str:
    return event.name or f"Event {event.code}"


def own_standing(event: Standings) -> Standing | None:
    return None if event.own_row is None else event.rows[event.own_row]


def is_league(event: Standings) -> bool:
    return event.clock in DAY_CLOCKS


def is_gathering(event: Standings) -> bool:
    """Says whether there is nothing to rank yet."""
    return event.status == "open" and not event.round and event.evening == 1


def round_name(event: Standings, number: int) -> str:
    return "the final" if number > event.rounds else f"round {number}"


def latest_round(event: Standings) -> str:
    name = round_name(event, event.round)
    return name if event.round > event.rounds else f"{name} of {event.rounds}"


def progress(event: Standings) -> str:
    if event.status == "over":
        return "finished"
    if not event.round:
        return "not started" if event.evening == 1 else f"evening {event.evening}"
    return latest_round(event) if event.status == "playing" else f"after {latest_round(event)}"


def event_terms(event: Standings) -> list[str]:
    rounds = counted(event.rounds, "round")
    return [
        listed(GAMES[game].title for game in event.games),
        f"{rounds} and a final" if event.has_final else rounds,
        f"{event.seats} to a table",
        clock_words(event.clock) if event.clock else "no clock",
    ]


def what_next(event: Standings) -> str:
    """Tells the reader what they are waiting for. It stays the same while others come and play."""
    own, coming = own_standing(event), round_name(event, event.round + 1)
    if event.status == "over":
        return GRADING if event.is_grading else "The event is over."
    if event.own_table:
        return "Your game is waiting for you."
    if event.final_waits:
        return FINAL_WAITS
    if event.status == "open":
        if event.is_host:
            return f"Start {coming} when everybody is here."
        if own and own.is_here and event.round < event.rounds:
            return f"You are in. You get a table when {event.host} starts {coming}."
        return f"{event.host} will start {coming}."
    has_played = own and any(own.name in table.names for table in event.tables)
    if own and own.is_here and not has_played and event.round < event.rounds:
        return f"You enter at {coming}."
    if has_played:
        return "The other tables are still playing."
    return f"{round_name(event, event.round).capitalize()} is being played."


def own_place(event: Standings) -> str:
    own = own_standing(event)
    if not own or is_gathering(event):
        return ""
    return f"You are in place {own.place} of {len(event.rows)}, with {points_words(own.points)}."


def accuracy_figure(row: Standing) -> str:
    return "–" if row.accuracy is None else f"{row.accuracy:.1%}"


def luck_figure(row: Standing) -> str:
    return "–" if row.luck is None else f"{row.luck:+z.2f}"


def standing_sentence(row: Standing) -> str:
    facts = {
        points_words(row.points): True,
        f"accuracy {accuracy_figure(row)}": row.accuracy is not None,
        f"luck {luck_figure(row)}": row.luck is not None,
        "away": not row.is_here,
    }
    told = ", ".join(fact for fact, holds in facts.items() if holds)
    return f"Place {row.place}, {row.name}: {told}."


def tables_finished(event: Standings) -> str:
    finished = sum(bool(table.winners) for table in event.tables)
    return f"Tables: {finished} of {len(event.tables)} finished"


def table_scores(table: EventTable) -> str:
    pairs = zip(table.names, table.scores, strict=True)
    return ", ".join(f"{name} {score}" for name, score in pairs)


def table_sentences(event: Standings) -> list[str]:
    sentences = [
        f"Table {number}{', finished' if table.winners else ''}: {table_scores(table)}."
        for number, table in enumerate(event.tables, 1)
    ]
    return sentences or ["No tables have been dealt."]


def honours(event: Standings) -> list[tuple[str, str]]:
    """Returns each title with the name of whoever has earned it."""
    titles = {"Best play": event.best_play, "Worst luck": event.worst_luck}
    return [(title, name) for title, name in titles.items() if name]


def ending_sentences(event: Standings) -> list[str]:
    named = (f"{title}: {name}." for title, name in honours(event))
    return [*podium_sentences(event.rows), *named]
