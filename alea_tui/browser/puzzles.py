"""The page of a position that is set to the player: a puzzle, or a part of a lesson."""

from typing import TypeVar

from alea.client import training as words
from alea_tui.browser.board import Board
from alea_tui.browser.board_page import BoardPage
from alea_tui.browser.messages import Tap
from alea_tui.browser.page import AnyPage
from alea_tui.games.registry import scene_after
from alea_tui.places.actions import Effect
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Place
from alea_tui.places.position import Posed, PositionPlace
from alea_tui.places.puzzles import PuzzlePlace

P = TypeVar("P", bound=PositionPlace)


class PositionPage(BoardPage[P]):
    words = words

    def __init__(self, navigator: Navigator, place: P) -> None:
        super().__init__(navigator, place)
        self._posed: Posed | None = None

    def catch_up(self) -> None:
        super().catch_up()
        if self._posed is not self.place.posed:
            self._posed, self._menus = self.place.posed, []
        if posed := self._posed:
            record = posed.record
            scene = scene_after(record.game, record.moves, record.players)
            scene = scene._replace(you=posed.seat, legal=self.place.legal)
            self.board = Board(scene, self._menus, len(record.moves))

    @property
    def moment(self) -> object:
        return self.posed, len(self._menus)

    def play(self, move: str) -> Effect:
        return self.place.answer(move)

    def effect_of(self, tap: Tap) -> Effect:
        """There is no board until the first position has come."""
        needs_board = tap.control.partition(":")[0] in ("move", "key")
        return None if needs_board and not self._posed else super().effect_of(tap)


class PuzzlePage(PositionPage[PuzzlePlace]):
    template = "puzzle.html"

    @property
    def posed(self) -> object:
        return (self.place.puzzle, self.place.solution) if self._posed else None


PAGES: dict[type[Place], type[AnyPage]] = {PuzzlePlace: PuzzlePage}
