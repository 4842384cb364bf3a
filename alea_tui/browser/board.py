"""A position as the templates in boards/ see it, with the controls that make its moves."""

from collections.abc import Sequence

from alea_tui.games.menu import MoveKey, MoveMenu
from alea_tui.games.painter import Scene
from alea_tui.games.registry import painter_for

ROLL = "roll"


class Board:
    """The game's painter supplies the words and the keys, so that they are those of the screens."""

    def __init__(self, scene: Scene, menus: Sequence[MoveMenu] = (), move_count: int = 0) -> None:
        """`menus` are the further choices that are open, the innermost last."""
        self.scene = scene._replace(picking=menus[-1].picking) if menus else scene
        self.painter = painter_for(self.scene).unbounded()
        self.game, self.state, self.legal = scene.game, scene.state, scene.legal
        self.template = f"boards/{scene.game.name}.html"
        self.move_count = move_count  # A die whose id has it tumbles once, when it appears.
        self.is_in_a_menu = bool(menus)
        self.menu = menus[-1] if menus else MoveMenu(())
        if scene.legal and not menus:
            self.menu = self.painter.menu(scene.legal)

    @property
    def roll(self) -> MoveKey | None:
        return next((offer for offer in self.menu.offers if offer.then == ROLL), None)

    @property
    def other_offers(self) -> list[MoveKey]:
        return [offer for offer in self.menu.offers if offer.then != ROLL]

    def behind_key(self, keys: str) -> str | MoveMenu | None:
        """Returns the move, or the further choice, that a key of the open menu stands for.

        Several keys, with spaces between them, lead through as many menus at once.
        """
        behind: str | MoveMenu | None = self.menu
        for key in keys.split(" "):
            if not isinstance(behind, MoveMenu):
                return None
            behind = next((offer.then for offer in behind.offers if offer.key == key), None)
        return behind
