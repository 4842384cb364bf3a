"""The page of a puzzle."""

from alea.client import training as words
from alea_tui.browser.board import Board
from alea_tui.browser.board_page import BoardPage
from alea_tui.browser.messages import Tap
from alea_tui.browser.page import AnyPage
from alea_tui.games.registry import scene_after
from alea_tui.places.actions import Effect
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.places.puzzles import Posed, PuzzlePlace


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


PAGES: dict[type[Place], type[AnyPage]] = {PuzzlePlace: PuzzlePage}
