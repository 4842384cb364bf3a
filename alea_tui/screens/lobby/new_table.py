"""The new-game form on a server: seats, a turn clock, and who may come."""

from collections.abc import Iterator

from alea.client.settings import LastGame
from alea.game import SEATS
from alea.options import Value
from alea.protocol import DAY, DAY_CLOCKS, Open
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.kit.fields import Field, Pick
from alea_tui.kit.form import Row
from alea_tui.kit.keys import Key
from alea_tui.screens.new_game import NewGameForm, counts, level_field

_CLOCKS = {0: "none", 15: "15 seconds", 30: "30 seconds", 60: "1 minute", 120: "2 minutes"}
_CLOCKS |= {clock: counted(clock // DAY, "day") for clock in DAY_CLOCKS}


class ServerForm(NewGameForm):
    heading = "New table"
    start_label = "Open the table"

    def __init__(self, session: Session) -> None:
        last, packs = session.state.settings.last, session.state.welcome.packs
        help = "Bots take the seats that are still empty when you start."
        self.seats = Pick("Seats", help, counts(SEATS[0], SEATS[-1]), last.seats)
        self.level = level_field("Bots", last.level)
        help = "The time for each choice. Days are for a whole turn, and nobody has to stay."
        self.clock = Pick("Turn clock", help, _CLOCKS, last.clock)
        help = "It needs a clock, the usual options, and no guest or bot at the table."
        self.rated = Pick("Rated", help, {True: "yes", False: "no"}, last.rated)
        self._drop_rating_without_clock()
        help = "A private table is not listed in the lobby: friends join by its code."
        self.private = Pick("Open to", help, {False: "everybody", True: "friends"}, last.private)
        choices = {"": "the built-in questions", **{pack: pack for pack in packs}}
        self.pack = Pick("Quiz", "This server's packs, and your own.", choices, last.quiz)
        super().__init__(session, last.game)

    def form_keys(self) -> list[Key]:
        return [*super().form_keys(), self.upload_key("/packs", when=self.has_quiz)]

    def changed(self, field: Field) -> None:
        super().changed(field)
        if field is self.rated and self.rated.value:
            self.clock.value = self.clock.value or LastGame().clock
        self._drop_rating_without_clock()

    def _drop_rating_without_clock(self) -> None:
        self.rated.value &= bool(self.clock.value)

    def rows(self) -> Iterator[Row]:
        yield from (self.game, "Table", self.seats, self.level, self.rated, self.clock)
        yield from (self.private, "Options")
        yield from self.options.rows()
        if self.has_quiz and len(self.pack.choices) > 1:
            yield self.pack

    async def request(self, options: dict[str, Value]) -> Open:
        return Open(
            self.game.value,
            options,
            seats=self.seats.value,
            bots=(self.level.value,),
            private=self.private.value,
            clock=self.clock.value,
            rated=self.rated.value,
            quiz=self.pack.value if self.has_quiz else "",
        )

    def remember(self) -> None:
        self.remember_game(
            seats=self.seats.value,
            bots=(self.level.value,),
            clock=self.clock.value,
            private=self.private.value,
            rated=self.rated.value,
            quiz=self.pack.value,
        )
