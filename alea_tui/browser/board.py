"""A position as the templates in boards/ see it, with the controls that make its moves."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from alea_tui.games.menu import MoveKey, MoveMenu
from alea_tui.games.painter import Scene
from alea_tui.games.registry import painter_for

ROLL = "roll"


class Player(NamedTuple):
    """A name on a board, as plain data that `shared` can take."""

    seat: int
    name: str
    remarks: str
    has_won: bool
    is_next: bool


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

    @cached_property
    def players(self) -> tuple[Player, ...]:
        painter = self.painter
        winners = painter.result.winners if painter.is_over else ()
        turn = None if painter.is_over else self.state.turn
        players = []
        for seat, who in enumerate(self.scene.seats):
            remarks = f"{who.label.removeprefix(who.name)} {painter.absence(seat)}".strip()
            players.append(Player(seat, who.name, remarks, seat in winners, seat == turn))
        return tuple(players)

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
