"""The pages of the daily five and of training."""

from alea import protocol as p
from alea.client import training as words
from alea.games import GAMES
from alea.text import counted
from alea_tui.browser.board import Board
from alea_tui.browser.board_page import BoardPage
from alea_tui.browser.messages import Tap
from alea_tui.browser.page import AnyPage, Page
from alea_tui.games.registry import scene_after
from alea_tui.places.actions import Effect
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.places.training import DailyPlace, Posed, ProgressPlace, PuzzlePlace


class PuzzlePage(BoardPage[PuzzlePlace]):
    template = "puzzle.html"
    words = words

    def __init__(self, navigator: Navigator, place: PuzzlePlace) -> None:
        super().__init__(navigator, place)
        self._posed: Posed | None = None

    def catch_up(self) -> None:
        super().catch_up()
        if self._posed is not self.place.posed:
            self._posed, self._menus = self.place.posed, []
        if posed := self._posed:
            record = posed.record
            legal = () if self.place.solution else record.game.legal(posed.state)
            scene = scene_after(record.game, record.moves, record.players)
            scene = scene._replace(you=posed.state.to_move, legal=legal)
            self.board = Board(scene, self._menus, len(record.moves))

    @property
    def posed(self) -> object:
        return (self._posed.puzzle, self.place.solution) if self._posed else None

    @property
    def moment(self) -> object:
        return self.posed, len(self._menus)

    def play(self, move: str) -> Effect:
        return self.place.answer(move)

    def effect_of(self, tap: Tap) -> Effect:
        """There is no board until the first puzzle has come."""
        return super().effect_of(tap) if self._posed or tap.control == "back" else None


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
    PuzzlePlace: PuzzlePage,
}
