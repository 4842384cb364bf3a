"""The pages of the daily five and of training."""

from alea import protocol as p
from alea.client import training as words
from alea.games import GAMES
from alea.text import counted
from alea_tui.browser.page import AnyPage, Page
from alea_tui.places.place import Place
from alea_tui.places.training import DailyPlace, ProgressPlace


class DailyPage(Page[DailyPlace]):
    template = "daily.html"
    words = words

    @property
    def posed(self) -> object:
        """The result comes of a tap on the last puzzle, which a second tap must not pass by."""
        return self.place.daily.date if self.place.is_finished else None

    @property
    def moment(self) -> object:
        return self.place.daily.date


class ProgressPage(Page[ProgressPlace]):
    template = "progress.html"
    words = words

    def title_of(self, trend: p.Trend) -> str:
        return GAMES[trend.game].title

    def games_in(self, trend: p.Trend) -> str:
        return counted(len(trend.lost), "game")

    def columns(self, trend: p.Trend) -> list[tuple[float, float]]:
        """Returns, for each game, the points given away in a choice and a height from 0 to 1."""
        costs = words.costs(trend)
        scale = max(*costs, words.LEAST_SCALE)
        return [(100 * cost, cost / scale) for cost in costs]


PAGES: dict[type[Place], type[AnyPage]] = {
    DailyPlace: DailyPage,
    ProgressPlace: ProgressPage,
}
