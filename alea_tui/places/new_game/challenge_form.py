"""The form for a challenge to one player."""

from collections.abc import Iterator

from alea.client.counting import what_would_count
from alea.options import Value
from alea.protocol import DAY_CLOCKS, ChallengePlayer, Open
from alea_tui.client.session import Session
from alea_tui.places.actions import Close, Effect
from alea_tui.places.form import Field, Pick
from alea_tui.places.new_game.game_form import OwnGameForm
from alea_tui.places.new_game.table_form import clock_field


class ChallengeForm(OwnGameForm):
    start_label = "Send the challenge"

    def __init__(self, session: Session, name: str) -> None:
        last = session.state.settings.last
        self._name = name
        self._is_sending = False
        help = "A live game starts for you both when it is accepted. With days, nobody has to stay."
        self.clock = clock_field(help, last.clock)
        self.clock.choices = {key: _label(key, text) for key, text in self.clock.choices.items()}
        help = "Whether the game may move your ratings."
        self.rated = Pick("rated", "Rated", help, {True: "yes", False: "no"}, last.rated)
        super().__init__(session, last.game)

    @property
    def heading(self) -> str:
        return f"Challenge {self._name}"

    def rows(self) -> Iterator[Field | str]:
        yield self.game
        yield from self.match.rows()
        yield from ("Table", self.clock, self.rated, "Options")
        yield from self.options.rows()

    def what_would_count(self) -> list[str]:
        """It leaves out what would count against a bot."""
        is_guest = bool(self.state.welcome.guest_code)
        return what_would_count(self._opening(self.options.unchecked), is_guest, ())[:1]

    async def request(self, options: dict[str, Value]) -> Open:
        return self._opening(options)

    def _opening(self, options: dict[str, Value]) -> Open:
        return Open(
            self.game.value,
            options,
            clock=self.clock.value,
            rated=self.rated.value,
            first_to=self.match.first_to,
            then=self.match.then,
        )

    def remember(self) -> None:
        self.session.remember_game(clock=self.clock.value, rated=self.rated.value)

    async def _start(self) -> Effect:
        """A refusal leaves the form open, and a second press before the answer sends nothing."""
        effect = await super()._start()
        if not isinstance(effect, Open):
            return effect
        if self._is_sending:
            return None
        self._is_sending = True
        try:
            await self.session.ask(ChallengePlayer(self._name, effect))
        finally:
            self._is_sending = False
        return Close()


def _label(clock: int, length: str) -> str:
    if clock in DAY_CLOCKS:
        return f"{length} for a turn"
    return f"live, {length}" if clock else "live"
