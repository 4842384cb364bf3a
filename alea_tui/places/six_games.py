"""The ways to name a game, and to begin one at once."""

from collections.abc import Callable

from alea.client.settings import Settings
from alea.game import AnyGame
from alea.games import GAMES, find_game
from alea.protocol import Open
from alea_tui.client.session import Session
from alea_tui.places.actions import Choose, Effect, Option
from alea_tui.places.place import ListPlace, Row, Words

GameType = type[AnyGame]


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


def quick_game(settings: Settings, game: GameType) -> Open:
    """Returns the request for a game for two, as it was last set up."""
    bots = (settings.level_for(game.name),)
    return Open(game.name, settings.last.options_for(game), bots=bots, start=True)
