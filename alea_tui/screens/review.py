"""A game looked at again with the coach: the chance of winning, the mistakes and the luck."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from textual.binding import Binding

from alea.game import OVER
from alea.records import Record
from alea.text import counted
from alea_tui.client import coaching
from alea_tui.client.coaching import Study
from alea_tui.games import paint_position
from alea_tui.kit.graph import paint_columns
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.layout import Window, centred, clamp, paragraph, scroll_bar
from alea_tui.kit.theme import Ink
from alea_tui.screens.page import Page

if TYPE_CHECKING:
    from alea_ai.coach import Mistake

_MARKS = {"doubtful": ("?!", Ink.GOLD), "bad": ("?", Ink.BAD), "blunder": ("??", Ink.BAD)}
_POSITION = (48, 14)  # the least that a game's painter needs
_PANEL = 30


class ReviewScreen(Page):
    BINDINGS = [
        Binding("left,h,less_than_sign", "step(-1)", " ", key_display="←"),
        Binding("right,l,space,greater_than_sign", "step(1)", "Step", key_display="→"),
        Binding("pageup", "step(-10)"),
        Binding("pagedown", "step(10)"),
        Binding("home", "go(0)"),
        Binding("end", "go(1000000)"),
        Binding("up,k", "move(-1)"),
        Binding("m,down,j", "move(1)", "Mistake"),
        Binding("p", "seat", "Player"),
        Binding("v", "view", "View"),
    ]

    def __init__(self, record: Record, seat: int | None) -> None:
        super().__init__()
        self.record = record
        self.seat = seat or 0
        self.study: Study | None = None
        self.at = len(record.moves)  # how many moves have been made in the position on show
        self._position_first = False  # where there is room for it or the graph, but not for both
        self._window = Window()

    @property
    def heading(self) -> str:
        return f"Review of {self.record.game.title}"

    @property
    def aside(self) -> str:
        if not self.study:
            return ""
        if self.study.provisional:
            return "rough, for now"
        return "exact chances" if self.study.review.exact else "estimates"

    @property
    def mistakes(self) -> list[Mistake]:
        found = self.study.review.mistakes if self.study else ()
        return [mistake for mistake in found if mistake.seat == self.seat]

    def on_mount(self) -> None:
        self.work(self._think)

    async def _think(self) -> None:
        async for _ in coaching.readiness(self.record.game):
            is_first = self.study is None
            self.study = await coaching.study(self.record)
            if is_first and self.mistakes:
                self.at = max(self.mistakes, key=lambda mistake: mistake.cost).index
            self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "view" and self._is_roomy:
            return False
        if action == "move":
            return bool(self.mistakes)
        return action == "back" or self.study is not None

    @property
    def _is_roomy(self) -> bool:
        return self.canvas.grid.width >= 80 and self.canvas.grid.height >= 24

    def action_go(self, moves: int, steps: int = 0) -> None:
        if self.study:
            stops = self.study.stops
            self.at = stops[clamp(bisect_left(stops, moves) + steps, len(stops))]
            self.redraw()

    def action_step(self, steps: int) -> None:
        self.action_go(self.at, steps)

    def move(self, rows: int) -> None:
        """To the next mistake or the one before, round and round."""
        if places := [mistake.index for mistake in self.mistakes]:
            passed = bisect_left(places, self.at + (rows > 0))
            self.at = places[(passed + rows - (rows > 0)) % len(places)]

    def action_seat(self) -> None:
        self.seat = (self.seat + 1) % len(self.record.players)
        self.redraw()

    def action_view(self) -> None:
        self._position_first = not self._position_first
        self.redraw()

    def paint(self, pane: Pane) -> None:
        if not (study := self.study):
            centred(pane, "The coach is going through the game…")
            return
        if self._is_roomy:
            low = max(_POSITION[1], pane.height // 2)
            graph = pane.height - low - 2
            self._paint_graph(pane.part(0, 0, height=graph), study)
            self._paint_position(pane.part(0, graph, pane.width - _PANEL - 1, low))
            self._paint_panel(pane.part(pane.width - _PANEL, graph, height=low), study)
            words = 2
        elif self._position_first:
            words = max(1, min(3, pane.height - _POSITION[1]))
            self._paint_position(pane.part(0, 0, height=pane.height - words))
        else:
            words = 3
            graph = max(5, pane.height // 3)
            self._paint_graph(pane.part(0, 0, height=graph), study)
            self._paint_panel(pane.part(0, graph, height=pane.height - graph - words), study)
        self._paint_move(pane.part(1, pane.height - words, pane.width - 2), study)

    def _paint_position(self, pane: Pane) -> None:
        record = self.record
        paint_position(pane, record.game, record.moves[: self.at], record.players)

    def _paint_graph(self, pane: Pane, study: Study) -> None:
        chances = [each[self.seat] for each in study.review.chances]
        name = fit(self.record.players[self.seat], pane.width - 32)
        inside = pane.frame(f"{name}: {chances[self.at]:.0%} chance of winning", title_ink=Ink.TEXT)
        inside.write(0, 0, "100", Ink.MUTED)
        inside.write(2, inside.height - 1, "0", Ink.MUTED)
        plot = inside.part(4, 0)
        last, across = len(chances) - 1, plot.width - 1
        plot.write(0, (plot.height - 1) // 2, "▁┄"[plot.height % 2] * plot.width, Ink.FAINT)
        columns = [round(x * last / across) for x in range(plot.width)]
        paint_columns(plot, [chances[n] for n in columns], Ink.MUTED)
        for x, n in enumerate(columns):
            plot.part(x, 0, 1).on_click(f"go({n})")

        def column(moves: int) -> int:
            return round(moves * across / max(last, 1))

        here = column(self.at)
        for y in range(plot.height):
            plot.write(here, y, "│", Ink.GOLD)
        paint_columns(plot.part(here, 0), [chances[self.at]], Ink.GOLD)
        axis = pane.part(plot.left - pane.left, pane.height - 1)
        for mistake in sorted(self.mistakes, key=lambda mistake: mistake.cost):
            axis.write(column(mistake.index), 0, "▲", _MARKS[mistake.grade][1])
            axis.part(column(mistake.index), 0, 1).on_click(f"go({mistake.index})")

    def _paint_panel(self, pane: Pane, study: Study) -> None:
        review, seat, mistakes = study.review, self.seat, self.mistakes
        inside = pane.frame(self.record.players[seat], title_ink=Ink.STRONG)
        pane.part(0, 0, height=1).on_click("seat")
        accuracy = review.accuracy[seat]
        figures = {
            "Accuracy": "no choice to make"
            if accuracy is None
            else f"{accuracy:.0%}, {counted(review.choices[seat], 'choice')}",
            "Luck": f"{review.luck[seat] * 100:+.1f} points",
            "Given away": f"{review.lost[seat] * 100:.1f} points",
        }
        for y, (label, figure) in enumerate(figures.items()):
            inside.write(0, y, label, Ink.MUTED)
            inside.right(y, (figure, Ink.STRONG))
        gap = inside.height > 7
        listing = inside.part(0, len(figures) + gap)
        if not mistakes:
            listing.write(0, 0, "No mistakes. Optime!", Ink.GOOD)
        cursor = bisect_left([mistake.index for mistake in mistakes], self.at)
        shown = self._window.rows(clamp(cursor, len(mistakes)), len(mistakes), listing.height)
        for y, mistake in enumerate(mistakes[shown.start : shown.stop]):
            line, chosen = listing.part(0, y, height=1), mistake.index == self.at
            line.on_click(f"go({mistake.index})")
            mark, ink = _MARKS[mistake.grade]
            x = line.spans(0, 0, ("▸" if chosen else " ", Ink.GOLD), (f"{mark:3}", ink))
            end = line.right(0, (f"-{mistake.cost * 100:.1f}", ink))
            label = self.record.game.label(study.states[mistake.index], mistake.move)
            line.write(x, 0, fit(label, end - x - 1), Ink.CHOSEN if chosen else Ink.TEXT)
        scroll_bar(pane, shown, len(mistakes))

    def _paint_move(self, pane: Pane, study: Study) -> None:
        game, names, state = self.record.game, self.record.players, study.states[self.at]
        if self.at == len(self.record.moves):
            ending = game.result(state, names) if state.to_move == OVER else "The record ends here."
            paragraph(pane, ending, Ink.STRONG)
            return
        move = self.record.moves[self.at]
        played = f"{names[state.to_move]}: {game.label(state, move)}"
        mistake = next((each for each in study.review.mistakes if each.index == self.at), None)
        if mistake is None:
            used = paragraph(pane, f"{played}.", Ink.STRONG)
            paragraph(pane.part(0, used), game.situation(state, names), Ink.MUTED)
            return
        verdict = f"{mistake.grade.capitalize()}, -{mistake.cost * 100:.1f}"
        if mistake.seat == self.seat:
            played = game.label(state, move)
        better = f"Better: {game.label(state, mistake.better)}."
        used = paragraph(pane, f"{verdict}: {played}. {better}", _MARKS[mistake.grade][1])
        paragraph(pane.part(0, used), mistake.why, Ink.MUTED)
