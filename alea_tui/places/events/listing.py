"""The events that a player hosts or has entered, and the form that opens one."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from time import time

from alea import protocol as p
from alea.client.keeping import kept_until
from alea.errors import AleaError
from alea.games import GAMES, find_game
from alea.options import Whole
from alea.protocol.events import MAX_ENTRANTS, MAX_ROUNDS, MAX_TITLE
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Choose, Effect, ForRow, GoTo, Option, Tone
from alea_tui.places.events.entrance import way_back_into
from alea_tui.places.form import Field, Form, Pick, TextField, counts, split_typed
from alea_tui.places.new_game.game_form import seats_field
from alea_tui.places.new_game.level import LevelField
from alea_tui.places.new_game.table_form import clock_field
from alea_tui.places.place import ListPlace, Row, Words
from alea_tui.places.rules import rules_action, show_rules
from alea_tui.places.six_games import choose_game

_NEW = "new"
_ROUNDS = Whole("rounds", 4, "", 1, MAX_ROUNDS)
_YES_OR_NO = {True: "yes", False: "no"}
_HELP = (
    "your events; or open one, as in: event centurion lotto rounds=4 seats=2 clock=60 (or 1day, "
    "for a league) final=yes plays=no name=Club night"
)


def events_action() -> Action:
    return Action("event", "Events", "e", GoTo(EventsPlace), help=_HELP, takes="[GAMES] [OPTIONS]")


class EventsPlace(ListPlace[p.EventSummary | None]):
    """Its first item is None, which stands for a new event."""

    heading = "Events"
    address = "events"
    which = "Which event?"
    items: Sequence[p.EventSummary | None] = (None,)

    async def load(self) -> None:
        self.items = (None, *(await self.session.ask(p.AskEvents(), p.Events)).events)

    def paragraphs(self) -> list[Words]:
        about = (
            f"A club night or a league: up to {MAX_ENTRANTS} people join by a code, "
            "play in rounds and end on a podium."
        )
        return [Words(about, Tone.MUTED)]

    def id_of(self, event: p.EventSummary | None) -> str:
        return event.code if event else _NEW

    def row(self, event: p.EventSummary | None) -> Row:
        if event is None:
            return Row(Words("A new event", Tone.STRONG), "A new one")
        title, stage = event.name or f"Event {event.code}", _stage(event)
        summary = f"{stage}, {counted(event.players, 'player')}"
        facts = (event.code, "you host" if event.is_host else "", kept_until(event.expires, time()))
        about = " · ".join(filter(None, facts))
        return Row(
            Words(title, Tone.STRONG),
            f"{event.code}: {', '.join(filter(None, (event.name, summary)))}",
            [Words(summary, short=stage)],
            about=about,
            caption=Words(about),
        )

    def actions(self) -> list[Action]:
        open_row = ForRow(lambda event: self._open(self.id_of(event)))
        return [Action("open", "Open", "enter space", open_row, takes="[CODE]")]

    def typed(self, text: str) -> Effect:
        """Opens a new event. With no text, somebody who has some is asked for one of those."""
        if text or len(self.items) == 1:
            return EventForm(self.session).typed(text)
        options = [Option(self.row(event).sentence, self.id_of(event)) for event in self.items]
        return Choose(self.which, options, self._open)

    def _open(self, code: str) -> Effect:
        return GoTo(EventForm) if code == _NEW else partial(self._go_back_into, code)

    async def _go_back_into(self, code: str) -> Effect:
        event = await self.session.ask(p.AskStandings(code), p.Standings)
        return way_back_into(event) or p.Watch(code)


def _stage(event: p.EventSummary) -> str:
    if event.status == "over":
        return "finished"
    if event.round > event.rounds:
        return "the final"
    return f"round {event.round} of {event.rounds}" if event.round else "not started"


class EventForm(Form):
    heading = "New event"
    address = "new-event"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        help = "It heads the standings."
        self.name = TextField("name", "Name", help, "", MAX_TITLE, "none")
        titles = {name: game.title for name, game in GAMES.items()}
        self.game = Pick("game", "Game", "", titles, self.state.settings.last.game)
        help, further = "The rounds take the games in turn.", {"": "no other game", **titles}
        self.further_games = [
            Pick(f"game{number}", "Then", help, further, "") for number in range(2, len(GAMES) + 1)
        ]
        help, rounds = "Everybody plays one game in each.", counts(1, MAX_ROUNDS)
        self.rounds = Pick("rounds", "Rounds", help, rounds, 4, _ROUNDS.parse)
        help = "After the rounds, the leaders play one more game while the others watch."
        self.final = Pick("final", "A final", help, _YES_OR_NO, False)
        self.plays = Pick("plays", "You play", "You give the orders either way.", _YES_OR_NO, True)
        self.seats = seats_field("The players at one table. Bots fill out the last.", 2)
        self.clock = clock_field("The time for each choice. Days for a turn make it a league.", 60)
        self.clock.choices = {clock: label for clock, label in self.clock.choices.items() if clock}
        self.level = LevelField("bot", "Bots", p.DEFAULT_BOT)
        self.changed(self.game)

    def rows(self) -> Iterator[Field | str]:
        yield self.game
        yield from self.further_games[: len(self._games)]
        yield from ("Event", self.name, self.rounds, self.final, self.plays)
        yield from ("Tables", self.seats, self.clock, self.level)

    @property
    def _games(self) -> tuple[str, ...]:
        return tuple(field.value for field in (self.game, *self.further_games) if field.value)

    def changed(self, field: Field) -> None:
        game = GAMES[self.game.value]
        self.game.help = f"{game.idea}. About {game.length}."
        self._take_games(self._games)

    def _take_games(self, games: Sequence[str]) -> None:
        """Leaves no gap among the fields."""
        for index, field in enumerate((self.game, *self.further_games)):
            field.value = games[index] if index < len(games) else ""
        self.level.offer_for(games)

    def actions(self) -> list[Action]:
        game = GAMES[self.game.value]
        return [
            Action("start", "Open the event", "enter", self._request),
            rules_action(show_rules(game), game.name),
        ]

    def _request(self) -> p.OpenEvent:
        return p.OpenEvent(
            self._games,
            self.rounds.value,
            self.seats.value,
            self.name.value,
            clock=self.clock.value,
            final=self.final.value,
            plays=self.plays.value,
            bot=self.level.value,
        )

    def typed(self, text: str) -> Effect:
        """Takes the games' names, and any NAME=VALUE."""
        names, values = split_typed(text)
        if not names:
            return choose_game("", lambda game: self._start_typed([game.name], values))
        return self._start_typed(_read_games(names), values)

    def _start_typed(self, games: list[str], values: dict[str, str]) -> Effect:
        if len(games) > len(GAMES):
            raise AleaError(f"an event takes up to {len(GAMES)} games in turn")
        self._take_games(games)
        self.fill_in(values)
        return self._request


def _read_games(text: str) -> list[str]:
    """A game's title may be two words, such as Alea Romana."""
    for name, game in GAMES.items():
        text = re.sub(re.escape(game.title), name, text, flags=re.IGNORECASE)
    return [find_game(word).name for word in text.replace(",", " ").split()]
