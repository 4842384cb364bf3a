"""A game's rules."""

from alea.manual import plain_text, rules_text
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Effect, GoTo, WithText
from alea_tui.places.course.courses import course_action
from alea_tui.places.place import Place
from alea_tui.places.six_games import GameType, choose_game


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

    def actions(self) -> list[Action]:
        return [course_action(self.game)]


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
