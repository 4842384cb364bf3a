"""The form for a table on a server: seats, a turn clock, and who may come."""

import re
from collections.abc import Iterator, Mapping

from alea.client.counting import what_would_count
from alea.errors import AleaError
from alea.game import SEATS
from alea.options import Value, Whole
from alea.protocol import DAY, DAY_CLOCKS, Open
from alea.protocol.tables import CLOCKS
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Effect, GoTo
from alea_tui.places.form import Field, Pick
from alea_tui.places.new_game.game_form import (
    OwnGameForm,
    packs_field,
    seats_field,
    upload_action,
)
from alea_tui.places.new_game.level import LevelField

_CLOCKS = {0: "none", 15: "15 seconds", 30: "30 seconds", 60: "1 minute", 120: "2 minutes"}
_CLOCKS |= {clock: counted(clock // DAY, "day") for clock in DAY_CLOCKS}
_SECONDS = Whole("clock", 0, "", 0, CLOCKS[-1])


class TableForm(OwnGameForm):
    heading = "New table"
    address = "new"
    start_label = "Open the table"
    flags = ("private", "public")

    def __init__(self, session: Session, at_once: bool = False) -> None:
        """With `at_once`, bots take the other seats and nobody is waited for."""
        last, welcome = session.state.settings.last, session.state.welcome
        self._at_once = at_once
        help = "Bots take the seats that are still empty when you start."
        self.seats = seats_field(help, last.seats)
        self.level = LevelField("bot", "Bots", last.level)
        self.levels = [self.level]
        help = "The time for each choice. Days are for a whole turn, and nobody has to stay."
        self.clock = clock_field(help, last.clock)
        help = "Whether the game may move your rating: among people, or on the ladder."
        self.rated = Pick("rated", "Rated", help, {True: "yes", False: "no"}, last.rated)
        help = "Friends come by its code. For anybody, it is listed and quick play sits here."
        self.public = Pick("for", "Open to", help, {False: "friends", True: "anybody"}, last.public)
        self.pack = packs_field(welcome, "This server's packs, and your own.", last.quiz)
        super().__init__(session, last.game)

    def rows(self) -> Iterator[Field | str]:
        yield self.game
        yield from ("Table", self.seats, self.level, self.rated, self.clock, self.public)
        yield from self.match.rows()
        yield "Options"
        yield from self.options.rows()
        if self.has_quiz and self.offers(self.pack):
            yield self.pack

    def actions(self) -> list[Action]:
        return [*super().actions(), upload_action(self.session, "/packs", self.has_quiz)]

    def what_would_count(self) -> list[str]:
        is_guest = bool(self.state.welcome.guest_code)
        return what_would_count(self._opening(self.options.unchecked), is_guest, self.saved)

    def fill_in(self, values: Mapping[str, str]) -> None:
        """A command begins from the usual table, with only the last clock, bot and `rated`."""
        for flag in self.flags:
            if values.get(flag):
                raise AleaError(f"{flag} takes no value: type private or public alone")
        if "private" in values and "public" in values:
            raise AleaError("a table is private or public, not both")
        self.seats.value, self.pack.value = SEATS[0], ""
        self.public.value = "public" in values or (self._at_once and "private" not in values)
        if self._at_once:
            self.clock.value, self.rated.value = 0, True
            game = self.options.game
            if not any(option.name in values for option in game.declared):
                self.options.fill(self.state.settings.last.ladder_options_for(game))
        super().fill_in({name: text for name, text in values.items() if name not in self.flags})

    async def request(self, options: dict[str, Value]) -> Open:
        return self._opening(options)

    def _opening(self, options: dict[str, Value]) -> Open:
        return Open(
            self.game.value,
            options,
            seats=self.seats.value,
            bots=(self.level.value,),
            start=self._at_once,
            private=not self.public.value,
            clock=self.clock.value,
            rated=self.rated.value,
            quiz=self.pack.value if self.has_quiz else "",
            first_to=self.match.first_to,
            then=self.match.then,
        )

    def remember(self) -> None:
        self.session.remember_game(
            seats=self.seats.value,
            bots=(self.level.wanted,),
            clock=self.clock.value,
            public=self.public.value,
            rated=self.rated.value,
            quiz=self.pack.value,
        )


def play_action(key: str, effect: Effect) -> Action:
    """Its command fills the form in for a game against bots."""
    return Action(
        "play",
        "New game",
        key,
        effect,
        short="Play",
        help="play bots at once, as in: play lotto bot=hard",
        takes="GAME [OPTIONS]",
        typed=GoTo(TableForm, at_once=True),
    )


def clock_field(help: str, seconds: int) -> Pick[int]:
    return Pick("clock", "Turn clock", help, _CLOCKS, seconds, _read_clock)


def _read_clock(text: str) -> int:
    days = re.fullmatch(r"(\d{1,3}) ?(d|days?)", text, re.IGNORECASE)
    if not days:
        return int(_SECONDS.parse(text))
    if (seconds := int(days[1]) * DAY) not in DAY_CLOCKS:
        raise AleaError("a clock of days is 1day or 3days")
    return seconds
