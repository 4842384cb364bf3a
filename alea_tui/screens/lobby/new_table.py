"""The new-game form on a server: seats, a turn clock, and who may come."""

from collections.abc import Iterator

from alea.client.counting import what_would_count
from alea.game import SEATS
from alea.options import Value
from alea.protocol import DAY, DAY_CLOCKS, Open
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.kit.fields import Pick
from alea_tui.kit.form import Row
from alea_tui.kit.keys import Key
from alea_tui.screens.new_game import OwnGameForm, counts, level_field

_CLOCKS = {0: "none", 15: "15 seconds", 30: "30 seconds", 60: "1 minute", 120: "2 minutes"}
_CLOCKS |= {clock: counted(clock // DAY, "day") for clock in DAY_CLOCKS}


class ServerForm(OwnGameForm):
    heading = "New table"
    start_label = "Open the table"

    def __init__(self, session: Session) -> None:
        last, packs = session.state.settings.last, session.state.welcome.packs
        help = "Bots take the seats that are still empty when you start."
        self.seats = Pick("Seats", help, counts(SEATS[0], SEATS[-1]), last.seats)
        self.level = level_field("Bots", last.level)
        help = "The time for each choice. Days are for a whole turn, and nobody has to stay."
        self.clock = Pick("Turn clock", help, _CLOCKS, last.clock)
        help = "Whether the game may move your rating: among people, or on the ladder."
        self.rated = Pick("Rated", help, {True: "yes", False: "no"}, last.rated)
        help = "Friends come by its code. For anybody, it is listed and quick play sits here."
        self.public = Pick("Open to", help, {False: "friends", True: "anybody"}, last.public)
        choices = {"": "the built-in questions", **{pack: pack for pack in packs}}
        self.pack = Pick("Quiz", "This server's packs, and your own.", choices, last.quiz)
        super().__init__(session, last.game)

    def form_keys(self) -> list[Key]:
        return [*super().form_keys(), self.upload_key("/packs", when=self.has_quiz)]

    def verdict(self) -> list[str]:
        is_guest = bool(self.state.welcome.guest_code)
        return what_would_count(self._opening(self.options.given), is_guest, self.saved)

    def rows(self) -> Iterator[Row]:
        yield from (self.game, "Table", self.seats, self.level, self.rated, self.clock)
        yield from (self.public, "Options")
        yield from self.options.rows()
        if self.has_quiz and len(self.pack.choices) > 1:
            yield self.pack

    async def request(self, options: dict[str, Value]) -> Open:
        return self._opening(options)

    def _opening(self, options: dict[str, Value]) -> Open:
        return Open(
            self.game.value,
            options,
            seats=self.seats.value,
            bots=(self.level.value,),
            private=not self.public.value,
            clock=self.clock.value,
            rated=self.rated.value,
            quiz=self.pack.value if self.has_quiz else "",
        )

    def remember(self) -> None:
        self.remember_game(
            seats=self.seats.value,
            bots=(self.level.value,),
            clock=self.clock.value,
            public=self.public.value,
            rated=self.rated.value,
            quiz=self.pack.value,
        )
