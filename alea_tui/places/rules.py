"""A game's rules, and the ways to name a game."""

from collections.abc import Callable

from alea.game import AnyGame
from alea.games import GAMES, find_game
from alea.manual import plain_text, rules_text
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Choose, Effect, GoTo, Option, WithText
from alea_tui.places.place import ListPlace, Place, Row, Words

GameType = type[AnyGame]


class RulesPlace(Place):
    def __init__(self, session: Session, game: GameType) -> None:
        super().__init__(session)
        self.game = game
        self.address = f"rules/{game.name}"

    @property
    def heading(self) -> str:
        return f"The rules of {self.game.title}"

    def sentences(self) -> list[str]:
        return plain_text(rules_text(self.game)).splitlines()


class SixGamesPlace(ListPlace[GameType]):
    """Lists the games, with the cursor on the one that has this name."""

    items = tuple(GAMES.values())
    which = "Which game?"

    def __init__(self, session: Session, game_name: str = "") -> None:
        super().__init__(session)
        self.first_choice = list(GAMES).index(game_name) if game_name in GAMES else 0

    def id_of(self, game: GameType) -> str:
        return game.name

    def row(self, game: GameType) -> Row:
        return Row(Words(game.title), _summary(game))

    async def find(self, text: str) -> GameType:
        return find_game(text)


def _summary(game: GameType) -> str:
    return f"{game.title}: {game.idea}"


def choose_game(name: str, then: Callable[[GameType], Effect]) -> Effect:
    """Goes on with the game that was typed, or asks for one if none was."""
    if name:
        return then(find_game(name))
    options = [Option(_summary(game), game.name) for game in GAMES.values()]
    return Choose("Which game?", options, lambda chosen: then(find_game(chosen)))


def show_rules(game: GameType) -> Effect:
    return GoTo(RulesPlace, game)


def rules_action(effect: Effect, game_name: str = "", key: str = "?") -> Action:
    """The action's key has `effect`. Its command shows any game that is typed, or `game_name`."""
    return Action(
        "rules",
        "Rules",
        key,
        effect,
        help="the rules and options of a game",
        takes="[GAME]",
        typed=WithText(lambda text: choose_game(text or game_name, show_rules)),
    )
