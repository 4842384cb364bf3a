"""What the home screen and a server's lobby have in common."""

from functools import partial
from typing import TypeVar

from alea import protocol as p
from alea_tui.client.history import unfinished_games
from alea_tui.client.session import News
from alea_tui.places.actions import Action, Effect, GoTo, Quit
from alea_tui.places.games import PastPlace, SavedPlace, outdates_saved_games
from alea_tui.places.missed import look_for_missed
from alea_tui.places.place import ListPlace

T = TypeVar("T")


class StartPlace(ListPlace[T]):
    """It knows of the player's saved games, of today's five and of what is due in training."""

    saved: tuple[p.SavedGame, ...] = ()
    daily = p.Daily("")
    training = p.Training()

    @property
    def is_newcomer(self) -> bool:
        return not self.state.settings.has_played

    async def load(self) -> None:
        self.saved = tuple(await unfinished_games(self.session))

    async def _load_training(self) -> None:
        self.daily = await self.session.ask(p.AskDaily(), p.Daily)
        self.training = await self.session.ask(p.AskTraining(), p.Training)

    def arrive(self) -> Effect:
        return [partial(look_for_missed, self.session), self._load_training, self.load]

    def come_back(self) -> Effect:
        return self.arrive()

    def follow(self, news: News) -> Effect:
        if isinstance(news, p.DailyChanged) and self.is_on_show:
            return self._load_training
        return self.load if outdates_saved_games(news) else None

    def close(self) -> Effect:
        return Quit()

    def saved_action(self) -> Action:
        return Action(
            "saved",
            "Saved games",
            "s",
            GoTo(SavedPlace),
            enabled=bool(self.saved),
            short="Saved",
            help="your unfinished games",
            why_not="you have no saved game",
        )


def past_games_action() -> Action:
    return Action("games", "Past games", "g", GoTo(PastPlace), help="your latest games")


def quit_action(key: str = "q", effect: Effect = None) -> Action:
    """Its usual key is not Esc, since one Esc too many should not quit."""
    help = "leave Alea; a game in progress is kept"
    return Action("quit", "Quit", key, effect or Quit(), help=help)
