"""The first place of local play."""

from alea.client.counting import ladder_obstacle
from alea.games import new_game
from alea.ladder import is_standard
from alea.protocol import Join, Open, SavedGame
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Effect, ForRow, GoTo
from alea_tui.places.course.courses import learn_action, show_course
from alea_tui.places.games import continue_action
from alea_tui.places.leaderboards import LeaderboardPlace, top_action
from alea_tui.places.new_game.local_form import LocalForm
from alea_tui.places.new_game.table_form import play_action
from alea_tui.places.rules import rules_action, show_rules
from alea_tui.places.settings import settings_action
from alea_tui.places.six_games import GameType, SixGamesPlace, quick_game
from alea_tui.places.start import StartPlace, past_games_action, quit_action
from alea_tui.places.training import daily_action, train_action


class HomePlace(StartPlace[GameType], SixGamesPlace):
    heading = "Six Roman dice games"

    def __init__(self, session: Session) -> None:
        super().__init__(session, session.state.settings.last.game)

    @property
    def corner(self) -> str:
        return f"Salve, {self.state.welcome.name}"

    @property
    def latest(self) -> SavedGame | None:
        """Returns the game to continue. One that another window has open comes last."""
        return min(self.saved, key=lambda game: game.busy, default=None)

    def quick_game(self, game: GameType) -> Open:
        return quick_game(self.state.settings, game)

    def ladder_obstacle(self, game: GameType) -> str:
        """Names the saved game, if that is all that keeps the quick game off the ladder."""
        is_usual = is_standard(new_game(game.name, options=self.quick_game(game).options))
        return ladder_obstacle(self.saved, game.name) if is_usual else ""

    def actions(self) -> list[Action]:
        latest = self.latest
        return [
            play_action("enter space", ForRow(self._play)),
            continue_action(self.session, "c", Join(latest.table.code) if latest else None),
            learn_action(ForRow(show_course)),
            daily_action(),
            train_action(),
            Action(
                "new",
                "New game",
                "n",
                ForRow(lambda game: GoTo(LocalForm, game.name)),
                help="set a game up, as in: new lotto people=2 name2=Marcus bots=0",
                takes="GAME [OPTIONS]",
                typed=GoTo(LocalForm),
            ),
            rules_action(ForRow(show_rules)),
            self.saved_action(),
            top_action("Ladder", ForRow(lambda game: GoTo(LeaderboardPlace, game.name))),
            past_games_action(),
            settings_action(),
            quit_action(),
        ]

    def _play(self, game: GameType) -> Effect:
        return [self.quick_game(game), lambda: self.session.remember_game(game=game.name)]
