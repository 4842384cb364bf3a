"""A position and its choices, and after the answer the chances and why."""

from collections.abc import Callable
from functools import partial

from alea.client import training as words
from alea.protocol import Daily, DailyChanged, Solution
from alea_tui.client.session import News, Session
from alea_tui.client.training import Posed, daily_of, pose, solve
from alea_tui.games.menu import MoveMenu
from alea_tui.games.painter import AnyPainter
from alea_tui.games.registry import painter_for, scene_after
from alea_tui.kit.grid import Pane, fit, text_width, wrap
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.training.marks import mark_spans

_ROWS_OF_KEYS = 2  # A position is as high after its answer as before, and so stays put.


class PuzzlePage(SessionPage):
    """Goes through a day's five or else the deck, and closes after the last."""

    def __init__(
        self, session: Session, daily: Daily | None, if_left: Callable[[], object] = lambda: None
    ) -> None:
        """`if_left` is called if the player goes before the end."""
        super().__init__(session)
        self._daily, self._date = daily, daily.date if daily else ""
        self._if_left = if_left
        self._posed: Posed | None = None
        self._solution: Solution | None = None
        self._menus: list[MoveMenu] = []  # the further choices that are open
        self._is_waiting = True  # for the hub
        self._flipped = False

    @property
    def heading(self) -> str:
        if not self._posed:
            return "The daily five" if self._date else "Training"
        game, progress = self._posed.record.game, self._painter(self._posed).progress
        if self.window.width < 70:
            return game.title
        return " · ".join(filter(None, (game.title, progress or game.goal)))

    @property
    def corner(self) -> str:
        if not self._posed or self._date:
            return ""
        return f"{self._posed.puzzle.left - bool(self._solution)} to go"

    def on_mount(self) -> None:
        self.work(self._pose)

    def on_screen_resume(self) -> None:
        if self._daily:
            self.work(self._load_marks)

    def follow(self, news: News) -> None:
        if isinstance(news, DailyChanged) and self._daily and self.is_active:
            self.work(self._load_marks)

    async def _load_marks(self) -> None:
        daily = await daily_of(self.session, self._date)
        if daily is None:
            self._end()
            return
        self._daily = daily
        is_unanswered_here = not (self._solution or self._is_waiting)
        if is_unanswered_here and self._posed and self._posed.puzzle.number < len(daily.marks):
            self._skip_answered()

    def _skip_answered(self) -> None:
        self.tell(words.ANSWERED_ELSEWHERE)
        self.work(self._pose)

    def _end(self) -> None:
        """Gives way to the page below, unless the rules are on top."""
        if self.is_active:
            super().close()

    async def _pose(self) -> None:
        posed = await pose(self.session, self._date)
        if posed is None:
            self._end()
            return
        self._menus = []
        self._posed, self._solution, self._is_waiting, self._flipped = posed, None, False, False

    async def _solve(self, posed: Posed, move: str) -> None:
        try:
            self._solution = await solve(self.session, posed, move)
        finally:
            self._is_waiting = False
        if self._solution is None:
            self._skip_answered()

    def _choose(self, then: str | MoveMenu) -> None:
        if isinstance(then, MoveMenu):
            self._menus.append(then)
        elif self._posed and not self._is_waiting:
            self._is_waiting, self._menus = True, []
            self.work(self._solve, self._posed, then)

    def close(self) -> None:
        super().close()
        if not (self._solution and self._posed and self._posed.puzzle.left == 1):
            self._if_left()

    def _flip(self) -> None:
        self._flipped = not self._flipped

    def take(self, name: str, typed: str) -> bool:
        """A click on the board comes as its move."""
        if is_move := bool(self._posed and name in self._painter(self._posed).scene.legal):
            self._choose(name)
        return is_move

    def keys(self) -> KeyMap:
        back = Key("q escape", "Back", self._menus.pop if self._menus else self.close)
        if not (posed := self._posed):
            return KeyMap([back])
        rules = Key("?", "Rules", partial(self.show_rules, type(posed.record.game)))
        if self._solution:
            label = "Next" if posed.puzzle.left > 1 else "Your score" if self._date else "Done"
            return KeyMap([Key("enter space", label, partial(self.work, self._pose)), rules, back])
        painter = self._painter(posed)
        can_flip = painter.compact and bool(painter.reference)
        flip = Key("t", "Dice" if self._flipped else painter.reference, self._flip, when=can_flip)
        menu = self._menus[-1] if self._menus else painter.menu(painter.scene.legal)
        choices = [Key(key, label, partial(self._choose, then)) for key, label, then in menu.offers]
        ask = "Which is better?" if len(painter.scene.legal) == 2 else "Which is best?"
        caption = menu.caption or ("" if painter.compact else ask)
        return KeyMap([flip, rules, back], choices, caption)

    def _painter(self, posed: Posed) -> AnyPainter:
        record, legal = posed.record, posed.record.game.legal(posed.state)
        scene = scene_after(record.game, record.moves, record.players)._replace(
            you=posed.state.to_move,
            legal=() if self._solution else legal,
            picking=self._menus[-1].picking if self._menus else "",
            flipped=self._flipped,
        )
        painter = painter_for(scene)
        width, height = self.window
        painter.measure(width, height - 1 - _ROWS_OF_KEYS)
        return painter

    def paint_window(self, window: Pane) -> None:
        super().paint_window(window)
        if daily := self._daily:
            title = f"{words.title(daily)} " if self._posed and window.width >= 70 else ""
            marks = mark_spans(daily.marks)
            window.middle(110, window.height).right(0, (title, Ink.MUTED), *marks, (" ", Ink.TEXT))

    def paint(self, pane: Pane) -> None:
        if not (posed := self._posed):
            centred(pane, "The coach is setting out the dice…")
            return
        painter = self._painter(posed)
        used = painter.paint(pane.part(0, 0, height=self.window.height - 1 - _ROWS_OF_KEYS))
        below = pane.part(1, used, pane.width - 2)
        if self._solution:
            self._paint_solution(pane, used, painter, self._solution)
            return
        for line in painter.introduction:
            if len(wrap(line, below.width)) > below.height:
                break
            below = below.part(0, paragraph(below, line, Ink.MUTED))

    def _paint_solution(self, pane: Pane, top: int, painter: AnyPainter, found: Solution) -> None:
        """Under the position or, where there is no room, over the foot of it."""
        moves, width = words.moves_to_show(found, 3), pane.width - 2
        rows = 1 + len(moves) + len(wrap(found.why, width))
        top = min(top + (top + rows < pane.height - 1), pane.height - rows)
        for y in range(top, pane.height):
            pane.clear_row(y)
        pane = pane.part(1, top, width)
        ink = Ink.GOOD if found.right else Ink.BAD
        end = pane.line(0, 0, ("✓ " if found.right else "✗ ", ink), (words.verdict(found), ink))
        if found.again_in is not None:
            remark = f"Back in {words.wait(found.again_in)}."
        else:
            remark = "" if found.right else "It joins your deck."
        if end + len(remark) < width:
            pane.right(0, (remark, Ink.MUTED))
        labels = [fit(painter.game.label(painter.state, move), width - 14) for move in moves]
        for y, (move, label) in enumerate(zip(moves, labels, strict=True), 1):
            is_made = move == found.move
            pane.spans(0, y, ("▸ " if is_made else "  ", ink), (label, Ink.STRONG))
            bar = pane.part(max(map(text_width, labels)) + 4, y, height=1)
            _paint_chance(bar, found, move, Ink.GOOD if y == 1 else ink if is_made else Ink.MUTED)
        paragraph(pane.part(0, 1 + len(moves)), found.why)


def _paint_chance(line: Pane, solution: Solution, move: str, ink: Ink) -> None:
    chance, wide = solution.chances[move], line.width >= 40
    about = "" if solution.exact else "about " if wide else "≈"
    figure = f" {'wins ' if wide else ''}{about}{chance:5.1%}"
    length = max(0, line.width - len(figure))
    laid = round(chance * length)
    line.line(0, 0, ("■" * laid, ink), ("·" * (length - laid), Ink.FAINT), (figure, Ink.STRONG))
