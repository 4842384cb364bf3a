"""What the pages share on which moves are made: a board, and the menus that lead to a move."""

from alea_tui.browser.board import Board
from alea_tui.browser.page import P, Page
from alea_tui.games.menu import MoveMenu
from alea_tui.places.actions import Effect
from alea_tui.places.navigator import Navigator


class BoardPage(Page[P]):
    board: Board  # as of `catch_up`

    def __init__(self, navigator: Navigator, place: P) -> None:
        super().__init__(navigator, place)
        self._menus: list[MoveMenu] = []  # the further choices that are open, innermost last

    def play(self, move: str) -> Effect:
        """Makes one of the board's legal moves."""
        raise NotImplementedError

    def on_move(self, move: str, text: str | None) -> Effect:
        if move not in self.board.legal:
            return None
        self._menus = []
        return self.play(move)

    def on_key(self, key: str, text: str | None) -> Effect:
        """Obeys a key of the open menu of moves. With none, it closes that menu."""
        behind = self.board.behind_key(key)
        if isinstance(behind, MoveMenu):
            self._menus.append(behind)
        elif behind:
            return self.on_move(behind, None)
        elif not key:
            del self._menus[-1:]
        return None
