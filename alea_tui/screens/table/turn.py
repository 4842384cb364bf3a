"""Answering prompts: the way through a menu, real dice typed ahead, the hint and the tutor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from alea.client.table_view import TableView
from alea.game import ANSWER, CHANCE
from alea.protocol import Act, Link, Prompt
from alea_tui.games.menu import MoveMenu
from alea_tui.games.painter import AnyPainter
from alea_tui.screens.table.keys import Bar, Key

if TYPE_CHECKING:
    from alea_ai.coach import Advice

_FACES_AHEAD = 6


class Turn:
    """What the player has done about one prompt."""

    def __init__(
        self, link: Link, sitting: TableView, prompt: Prompt, consult: Callable[[Turn], None]
    ) -> None:
        """`consult` must see to it that `advised` is called, without waiting for that."""
        self.link, self.sitting, self.prompt, self.state = link, sitting, prompt, sitting.state
        self.sent = False
        self.menus: list[MoveMenu] = []  # the further choices that are open, innermost last
        self.faces: deque[str] = deque(maxlen=_FACES_AHEAD)  # typed for prompts yet to come
        self.tutored = False
        self.rolls_itself = False
        self.wants_hint = False
        self.advice: Advice | None = None
        self.doubted = ""  # the move that the tutor is weighing, or asking about
        self._consult, self._consulted = consult, False

    @property
    def is_choice(self) -> bool:
        """Whether the coach has anything to say."""
        legal = self.prompt.legal
        return self.prompt.seat != CHANCE and len(legal) > 1 and ANSWER not in legal

    def play(self, move: str, answer: str = "") -> None:
        if self.sent:
            return
        self.menus.clear()
        if self.tutored and self.is_choice:
            self.doubted = move
            self._weigh()
        else:
            self.sent, self.doubted = True, ""
            self.link.send(Act(self.prompt.id, move, answer))

    def type_face(self, face: str) -> None:
        """A real die. Where the action `roll` is due, the face implies it."""
        if self.prompt.seat == CHANCE and not self.sent:
            self.play(face)
        else:
            self.faces.append(face)
            self.tutored = False  # The die is cast.
            self.play("roll")

    def inherit_faces(self, earlier: Turn) -> None:
        if self.prompt.seat == CHANCE or "roll" in self.prompt.legal:
            for face in earlier.faces:
                self.type_face(face)

    # The coach

    def toggle_hint(self) -> None:
        self.wants_hint = not self.wants_hint
        self.consult()

    def consult(self) -> None:
        if not self._consulted:
            self._consulted = True
            self._consult(self)

    def advised(self, advice: Advice | None) -> None:
        """None says that the coach cannot help. Better advice may follow rough advice."""
        if self.doubted and self.advice:  # The tutor's question stands as it was put.
            return
        self.advice = advice
        if advice is None:
            self.tutored = self.wants_hint = False
        if self.doubted:
            self.play(self.doubted)

    def _weigh(self) -> None:
        if self.advice is None:
            self.consult()
            return
        from alea_ai.coach import BLUNDER, grade  # Already imported, by the thread that advised.

        self.tutored = False  # It asks only once.
        if grade(self.advice.cost(self.doubted)) != BLUNDER:
            self.play(self.doubted)

    def _think_again(self) -> None:
        self.doubted = ""

    # The keys

    def bar(self, painter: AnyPainter) -> Bar:
        if self.doubted and self.advice:
            anyway = Key("y", "Play it anyway", partial(self.play, self.doubted))
            return Bar("", (anyway, Key("n", "Think again", self._think_again)))
        if self.prompt.seat == CHANCE:
            thrower = self.state.turn
            whose = "The die" if thrower in self.sitting.mine else f"{painter.names[thrower]}'s die"
            return Bar(f"{whose} shows:", self._face_keys(painter, self.prompt.legal))
        menu = self.menu(painter)
        keys = [Key(key, label, partial(self._take, then)) for key, label, then in menu.offers]
        if "roll" not in self.prompt.legal or self.menus:
            return Bar(menu.caption, keys)
        if self.rolls_itself:
            return Bar("No choice here: rolling on…", [key._replace(label=None) for key in keys])
        if not self.sitting.table.manual_dice:
            return Bar(menu.caption, keys)
        game = self.sitting.game
        faces = self._face_keys(painter, game.legal(game.apply(self.state, "roll")))
        keys = [key._replace(label=None) if key.name == "r" else key for key in keys]
        return Bar("Throw, and type:", [*faces, *keys])

    def menu(self, painter: AnyPainter) -> MoveMenu:
        return self.menus[-1] if self.menus else painter.menu(self.prompt.legal)

    def _face_keys(self, painter: AnyPainter, faces: tuple[str, ...]) -> list[Key]:
        return [Key(f.lower(), painter.face(f), partial(self.type_face, f)) for f in faces]

    def _take(self, then: str | MoveMenu) -> None:
        if isinstance(then, MoveMenu):
            self.menus.append(then)
        else:
            self.play(then)
