"""What the new-game form is like both at home and on a server."""

from functools import partial

from alea.errors import AleaError
from alea.game import ANSWER
from alea.games import GAMES
from alea.ladder import LEVELS
from alea.options import Value
from alea.protocol import Open, OpenClass, SavedGame
from alea_tui.client.history import unfinished_games
from alea_tui.client.session import Session
from alea_tui.kit.fields import Field, Pick
from alea_tui.kit.form import Form
from alea_tui.kit.grid import Pane, wrap
from alea_tui.kit.keys import Key
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.option_fields import OptionFields


def counts(low: int, high: int) -> dict[int, str]:
    return {count: str(count) for count in range(low, high + 1)}


def level_field(label: str, level: str) -> Pick[str]:
    help = "Easy, medium and hard misjudge close choices, as people do. Table is the strongest."
    return Pick(label, help, {each: each for each in LEVELS}, level)


class NewGameForm(SessionPage, Form):
    start_label = "Start"

    def __init__(self, session: Session, game_name: str) -> None:
        super().__init__(session)
        last = self.state.settings.last
        titles = {name: game.title for name, game in GAMES.items()}
        self.game = Pick("Game", "", titles, game_name or last.game)
        self._options = {name: OptionFields(game, last) for name, game in GAMES.items()}
        self.changed(self.game)
        self.refill()

    def form_keys(self) -> list[Key]:
        return [
            Key("enter", self.start_label, partial(self.work, self._start)),
            Key("?", "Rules", lambda: self.show_rules(self.options.game)),
        ]

    @property
    def options(self) -> OptionFields:
        return self._options[self.game.value]

    @property
    def has_quiz(self) -> bool:
        return ANSWER in self.options.game.verbs

    def changed(self, field: Field) -> None:
        self.game.help = f"{self.options.game.idea}. About {self.options.game.length}."
        self.options.changed(field)

    async def request(self, options: dict[str, Value]) -> Open | OpenClass:
        """What to ask of the hub. A faulty field gets its error."""
        raise NotImplementedError

    def remember(self) -> None:
        raise NotImplementedError

    async def _start(self) -> None:
        for field in self.fields.items:
            field.error = ""
        request = await self.request(self.options.read())
        if faulty := [field for field in self.fields.items if field.error]:
            self.go_to(faulty[0])
            return
        options = {**self.state.settings.last.options, request.game: request.options}
        self.remember_game(game=request.game, options=options)
        self.remember()
        self.session.sit(request)


class OwnGameForm(NewGameForm):
    """A form for a game of the player's own, which says at its foot what that will count for."""

    def __init__(self, session: Session, game_name: str) -> None:
        super().__init__(session, game_name)
        self.saved: list[SavedGame] = []

    def on_mount(self) -> None:
        self.work(self._load_saved)

    async def _load_saved(self) -> None:
        self.saved = await unfinished_games(self.session)

    def verdict(self) -> list[str]:
        """Gives sentences on the form as it stands. Raises AleaError if an option is faulty."""
        raise NotImplementedError

    def paint(self, pane: Pane) -> None:
        try:
            rows = [row for text in self.verdict() for row in wrap(text, pane.width - 4)]
        except AleaError:  # An option is half typed, and Enter names the fault.
            rows = []
        top = pane.height - len(rows)
        super().paint(pane.part(0, 0, height=top))
        for y, row in enumerate(rows, top):
            pane.write(2, y, row, Ink.GOLD)
