"""What the forms for a game at home, for a table on a server and for a class have in common."""

from collections.abc import Mapping, Sequence
from functools import partial

from alea.errors import AleaError
from alea.game import ANSWER, SEATS
from alea.games import GAMES
from alea.options import Value, Whole
from alea.protocol import Open, OpenClass, SavedGame, Welcome
from alea_tui.client.history import unfinished_games
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Effect, FollowLink, PointAt, Tell
from alea_tui.places.form import Field, Form, Pick, counts, split_typed
from alea_tui.places.new_game.level import LevelField
from alea_tui.places.new_game.match import MatchFields
from alea_tui.places.new_game.options import OptionFields
from alea_tui.places.rules import rules_action, show_rules
from alea_tui.places.six_games import GameType, choose_game

_SEAT_COUNT = Whole("seats", SEATS[0], "", SEATS[0], SEATS[-1])
_FROM_A_FORM = "#form"  # The page of packs then closes its tab, once a pack is kept.


class GameForm(Form):
    """A subclass makes its own fields before it calls `__init__`."""

    start_label = "Start"
    flags: tuple[str, ...] = ()  # the typed words that stand alone, with no value
    usual_game = ""  # for a command that names none; without one, the player is asked

    def __init__(self, session: Session, game_name: str) -> None:
        super().__init__(session)
        last = self.state.settings.last
        titles = {name: game.title for name, game in GAMES.items()}
        self.game = Pick("game", "Game", "", titles, game_name or last.game)
        self.typed_values: dict[str, str] | None = None  # once a command has filled the form in
        self._options = {
            name: OptionFields(game, last.options_for(game)) for name, game in GAMES.items()
        }
        self.changed(self.game)

    @property
    def options(self) -> OptionFields:
        return self._options[self.game.value]

    @property
    def has_quiz(self) -> bool:
        return ANSWER in self.options.game.verbs

    def offers(self, packs: Pick[str]) -> bool:
        """Returns whether a field of packs is worth showing. A command may name any pack."""
        return len(packs.choices) > 1 or self.typed_values is not None

    def changed(self, field: Field) -> None:
        self.game.help = f"{self.options.game.idea}. About {self.options.game.length}."
        self.options.changed(field)

    def actions(self) -> list[Action]:
        game = self.options.game
        return [
            Action("start", self.start_label, "enter", self._start),
            rules_action(show_rules(game), game.name),
        ]

    async def request(self, options: dict[str, Value]) -> Open | OpenClass:
        """Returns what to ask of the hub. A faulty field gets its error."""
        raise NotImplementedError

    def remember(self) -> None:
        """Keeps the subclass's own choices for the next time."""

    async def _start(self) -> Effect:
        for field in self.fields():
            field.error = ""
        chosen = self.options.read()
        request = await self.request(chosen)
        if faulty := [field for field in self.fields() if field.error]:
            return PointAt(faulty[0])
        if self.typed_values is None:
            options = {**self.state.settings.last.options, request.game: chosen}
            self.session.remember_game(game=request.game, options=options)
            self.remember()
        return request

    def typed(self, text: str) -> Effect:
        """Takes a game's name and any NAME=VALUE. A command is not remembered, as a form is."""
        name, values = split_typed(text, self.flags)
        return choose_game(name or self.usual_game, partial(self._start_typed, values))

    def _start_typed(self, values: dict[str, str], game: GameType) -> Effect:
        self.typed_values, self.game.value = values, game.name
        self.options.fill({})
        self.fill_in(values)
        return self._start


class OwnGameForm(GameForm):
    """Sets up a game of the player's own, and says at its foot what that will count for."""

    levels: Sequence[LevelField] = ()

    def __init__(self, session: Session, game_name: str) -> None:
        self.match = MatchFields()
        super().__init__(session, game_name)
        self.saved: list[SavedGame] = []

    @property
    def has_quiz(self) -> bool:
        return super().has_quiz or any(ANSWER in GAMES[name].verbs for name in self.match.then)

    def changed(self, field: Field) -> None:
        super().changed(field)
        self._offer_levels()

    def fill_in(self, values: Mapping[str, str]) -> None:
        others = self.match.take_typed(values)
        self._offer_levels()
        super().fill_in(others)

    def _offer_levels(self) -> None:
        for field in self.levels:
            field.offer_for((self.game.value, *self.match.then))

    def arrive(self) -> Effect:
        return self._load_saved

    async def _load_saved(self) -> None:
        self.saved = await unfinished_games(self.session)

    def what_would_count(self) -> list[str]:
        """Raises AleaError if an option is faulty."""
        raise NotImplementedError

    def verdict(self) -> list[str]:
        try:
            return self.what_would_count()
        except AleaError:  # An option is half typed, and starting names the fault.
            return []


def seats_field(help: str, seats: int) -> Pick[int]:
    return Pick("seats", "Seats", help, counts(SEATS[0], SEATS[-1]), seats, _SEAT_COUNT.parse)


def packs_field(welcome: Welcome, help: str, pack: str) -> Pick[str]:
    packs = {"": "the built-in questions", **{name: name for name in welcome.packs}}
    return Pick("quiz", "Quiz", help, packs, pack, parse=str)


def upload_action(
    session: Session, path: str, enabled: bool = True, *, in_form: bool = False
) -> Action:
    """Leads to the server's web page for a quiz pack. A form waits in its own tab meanwhile."""
    welcome = session.state.welcome
    effect: Effect = Tell(f"In a browser linked to your account, open {welcome.link}{path}")
    if session.input == "buttons":
        effect = FollowLink(path + _FROM_A_FORM, in_new_tab=True) if in_form else FollowLink(path)
    help = "where to upload a quiz pack"
    return Action("upload", "Upload quiz", "u", effect, enabled and bool(welcome.link), help=help)
