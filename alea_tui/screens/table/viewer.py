"""What one viewer has open at the table, besides the game itself."""

from collections import deque
from typing import Literal

from alea.client.chat import Line
from alea.game import CHANCE
from alea_tui.client.turn import Turn
from alea_tui.games.menu import MoveMenu
from alea_tui.games.painter import AnyPainter, Scene
from alea_tui.games.registry import painter_for
from alea_tui.kit.grid import Pane
from alea_tui.kit.listing import Scroll
from alea_tui.places.table import TablePlace
from alea_tui.screens.page import PlacePage

Overlay = Literal["", "log", "more"]  # what lies over the game

WIDEST_BOARD = 120
HIGHEST = 60
_FACES_AHEAD = 6


def is_large(width: int, height: int) -> bool:
    """Says whether a window may have room for panels besides the game's own."""
    return width >= 108 and height >= 34


def board_of(pane: Pane) -> Pane:
    """Returns the room that is left by the heading, two rows of keys and a little of the log."""
    log_rows = 2 if pane.height >= 24 else 1
    return pane.part(0, 1, height=pane.height - 3 - log_rows)


class Viewer:
    def __init__(self, page: PlacePage[TablePlace]) -> None:
        self.page, self.place, self.view = page, page.place, page.place.view
        self.overlay: Overlay = ""
        self.scroll = Scroll()  # in the quiz from its top, in the log from its end
        self.spoken_to = False  # by chat or by the hub, since the latest move
        self.unread: Line | None = None  # a line of the log that stands out until the next key
        self.flipped = False
        self.frame = 0
        self.menus: list[MoveMenu] = []  # the further choices that are open, innermost last
        self.faces: deque[str] = deque(maxlen=_FACES_AHEAD)  # typed for prompts yet to come

    # What is going on

    @property
    def turn(self) -> Turn | None:
        return self.place.turn

    @property
    def is_chatting(self) -> bool:
        return self.page.chat_draft is not None

    @property
    def is_asked_by_key(self) -> bool:
        """Says whether a question is open that one key answers."""
        return self.page.question is not None and self.page.input_line is None

    @property
    def is_looking_away(self) -> bool:
        """Says whether something other than the game has the viewer's attention."""
        return bool(self.overlay) or self.is_asked_by_key

    def painter(self) -> AnyPainter:
        view, turn, page = self.view, self.turn, self.page
        scene = Scene(
            view.game,
            view.state,
            view.last,
            view.table.seats,
            you=view.mine[0] if len(view.mine) == 1 else None,
            legal=turn.prompt.legal if turn else (),
            frame=self.frame,
            show_odds=page.state.settings.show_odds,
            flipped=self.flipped,
            forfeits=view.table.forfeits,
            is_decided=view.is_over,
        )
        if turn and turn.prompt.seat != CHANCE:
            scene = scene._replace(picking=self.menu(painter_for(scene)).picking)
        board = board_of(Pane(page.canvas.grid, 0, 0, *page.window).middle(WIDEST_BOARD, HIGHEST))
        return painter_for(scene).measure(board.width, board.height)

    def foot_width(self, painter: AnyPainter) -> int:
        margins = 0 if painter.compact else 2
        return min(self.page.window.width, WIDEST_BOARD) - margins

    def menu(self, painter: AnyPainter) -> MoveMenu:
        return self.menus[-1] if self.menus else painter.menu(painter.scene.legal)

    # Answering a prompt

    def begin_turn(self) -> None:
        self.menus.clear()
        typed_ahead = list(self.faces)
        self.faces.clear()
        if self.turn and (self.turn.prompt.seat == CHANCE or "roll" in self.turn.prompt.legal):
            for face in typed_ahead:
                self.type_face(face)

    def choose(self, then: str | MoveMenu) -> None:
        if isinstance(then, MoveMenu):
            self.menus.append(then)
        else:
            self.play(then)

    def play(self, move: str, answer: str = "", sure: bool = False) -> None:
        if self.turn and not self.turn.sent:
            self.menus.clear()
            self.place.play(move, answer, sure)

    def type_face(self, face: str) -> None:
        """Enters what a real die shows. Where the move `roll` is due, the face implies it."""
        if self.turn and self.turn.prompt.seat == CHANCE and not self.turn.sent:
            self.play(face)
        else:
            self.faces.append(face)
            self.play("roll", sure=True)

    # Looking about

    def toggle(self, overlay: Overlay) -> None:
        self.overlay = "" if overlay == self.overlay else overlay
        self.scroll = Scroll()

    def back(self) -> None:
        """Closes whatever was opened last."""
        if self.is_looking_away:
            self.page.drop_question()
            self.toggle("")
        else:
            self.menus.pop()

    def scroll_by(self, rows: int) -> None:
        """Up from the game opens the log, and down from its end closes it."""
        if self.overlay == "log" and rows > 0 and not self.scroll.top:
            self.toggle("")
        elif self.overlay == "log":
            self.scroll.move(-rows)
        elif self.place.shows_quiz:
            self.scroll.move(rows)
        elif rows < 0:
            self.toggle("log")

    def flip(self) -> None:
        self.flipped = not self.flipped
