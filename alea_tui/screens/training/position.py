"""A position and its choices, and after the answer the chances and why."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from alea.client import training as words
from alea.protocol import Solution
from alea_tui.games.menu import MoveMenu
from alea_tui.games.painter import AnyPainter
from alea_tui.games.registry import painter_for, scene_after
from alea_tui.kit.grid import Pane, Span, wrap
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.places.actions import Action
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import Words
from alea_tui.places.position import Posed, PositionPlace
from alea_tui.screens.chances import chance_rows
from alea_tui.screens.page import PlacePage, span_of

P = TypeVar("P", bound=PositionPlace)

_ROWS_OF_KEYS = 2  # A position is as high after its answer as before, and so stays put.


class PositionPage(PlacePage[P]):
    def __init__(self, navigator: Navigator, place: P) -> None:
        super().__init__(navigator, place)
        self._posed: Posed | None = None
        self._menus: list[MoveMenu] = []  # the further choices that are open
        self._flipped = False
        self.frame = 0  # how many are left of the latest move's moment

    def catch_up(self) -> None:
        super().catch_up()
        if self._posed is not self.place.posed:
            self._posed, self._menus, self._flipped = self.place.posed, [], False

    @property
    def heading(self) -> str:
        if not self._posed or self.window.width < 70:
            return self.place.heading
        progress = self._painter(self._posed).progress or self._posed.record.game.goal
        return f"{self.place.heading} · {progress}"

    def _choose(self, then: str | MoveMenu) -> None:
        if isinstance(then, MoveMenu):
            self._menus.append(then)
        else:
            self._menus = []
            self.do(self.place.answer(then))

    def _flip(self) -> None:
        self._flipped = not self._flipped

    def take(self, name: str, typed: str) -> bool:
        """A click on the board comes as its move."""
        if self._posed and name in self._painter(self._posed).scene.legal:
            self._choose(name)
            return True
        return super().take(name, typed)

    @property
    def back_key(self) -> Key:
        return Key("q escape", "Back", self._menus.pop if self._menus else self.close)

    def keys_for(self, actions: Iterable[Action]) -> KeyMap:
        key_map = super().keys_for(actions)
        if not (self._posed and self.place.legal):
            return key_map
        painter = self._painter(self._posed)
        can_flip = painter.compact and bool(painter.reference)
        flip = Key("t", "Dice" if self._flipped else painter.reference, self._flip, when=can_flip)
        menu = self._menus[-1] if self._menus else painter.menu(painter.scene.legal)
        choices = [Key(key, label, partial(self._choose, then)) for key, label, then in menu.offers]
        caption = menu.caption or ("" if painter.compact else self.place.question)
        return KeyMap([flip, *key_map.keys], choices, caption)

    def _painter(self, posed: Posed) -> AnyPainter:
        record = posed.record
        scene = scene_after(record.game, record.moves, record.players)._replace(
            you=posed.seat,
            legal=self.place.legal,
            picking=self._menus[-1].picking if self._menus else "",
            flipped=self._flipped,
            frame=self.frame,
        )
        painter = painter_for(scene)
        return painter.measure(self.window.width, self.window.height - 1 - _ROWS_OF_KEYS)

    def rows_for_board(self, pane: Pane) -> int:
        return self.window.height - 1 - _ROWS_OF_KEYS

    def paint_place(self, pane: Pane) -> None:
        if not (posed := self._posed):
            centred(pane, self.place.before_the_first)
            return
        painter = self._painter(posed)
        used = painter.paint(pane.part(0, 0, height=self.rows_for_board(pane)))
        if self.place.solution:
            self._paint_solution(pane, used, posed, self.place.solution)
        elif guidance := self.place.guidance():
            _paint_guidance(pane, used, guidance)
        elif reminder := self.place.reminder:
            _paint_what_fits(pane.part(1, used, pane.width - 2), [(reminder, Ink.MUTED)])
        else:
            lines = [(line, Ink.MUTED) for line in painter.introduction]
            _paint_what_fits(pane.part(1, used, pane.width - 2), lines)

    def _paint_solution(self, pane: Pane, top: int, posed: Posed, found: Solution) -> None:
        """Draws it under the position or, where there is no room, over the foot of it."""
        width, ink = pane.width - 2, Ink.GOOD if found.right else Ink.BAD
        moves = [
            each._replace(label=f"▸ {each.label}") if each.move == found.move else each
            for each in posed.weighed_moves(found, 3)
        ]
        inks = [Ink.GOOD, *(ink if each.move == found.move else Ink.TEXT for each in moves[1:])]
        in_words = 1 + len(wrap(found.why, width))
        table = chance_rows(moves, inks, width, pane.height - top - in_words)
        pane = _make_room(pane, top, in_words + len(table))
        end = pane.line(0, 0, ("✓ " if found.right else "✗ ", ink), (words.verdict(found), ink))
        remark = self.place.sequel
        if end + len(remark) < width:
            pane.right(0, (remark, Ink.MUTED))
        for y, row in enumerate(table, 1):
            pane.line(0, y, *row)
        paragraph(pane.part(0, 1 + len(table)), found.why)


def _make_room(pane: Pane, top: int, rows: int) -> Pane:
    """Clears at least so many rows: from `top` down, or else from higher up."""
    gap = 1 if top + rows < pane.height - 1 else 0
    top = min(top + gap, pane.height - rows)
    for y in range(top, pane.height):
        pane.clear_row(y)
    return pane.part(1, top, pane.width - 2)


def _paint_guidance(pane: Pane, top: int, guidance: list[Words]) -> None:
    """Writes it under the position. The first paragraph covers the foot of that if it must."""
    rows = len(wrap(guidance[0].text, pane.width - 2))
    _paint_what_fits(_make_room(pane, top, rows), map(span_of, guidance))


def _paint_what_fits(pane: Pane, paragraphs: Iterable[Span]) -> None:
    for text, ink in paragraphs:
        if len(wrap(text, pane.width)) > pane.height:
            break
        pane = pane.part(0, paragraph(pane, text, ink))
