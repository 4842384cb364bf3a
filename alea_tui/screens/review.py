"""A game looked at again with the coach: the chance of winning, the mistakes and the luck."""

from __future__ import annotations

from bisect import bisect_left
from functools import partial
from typing import TYPE_CHECKING

from alea.game import OVER
from alea.records import Record
from alea.results import result_of
from alea.text import counted
from alea_tui.client import coaching
from alea_tui.client.coaching import Study
from alea_tui.client.session import Session
from alea_tui.client.training import practice
from alea_tui.games.registry import paint_position
from alea_tui.kit.graph import paint_columns
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import centred, clamp, paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.page import Page
from alea_tui.kit.theme import Ink

if TYPE_CHECKING:
    from alea_ai.coach import Mistake, Review

_MARKS = {"doubtful": ("?!", Ink.GOLD), "bad": ("?", Ink.BAD), "blunder": ("??", Ink.BAD)}
_POSITION_ROWS = 14  # the least that a game's painter needs
_PANEL = 30


class ReviewPage(Page):
    def __init__(self, record: Record, seat: int | None, session: Session | None = None) -> None:
        """With a `session`, the player can play on from the position on show."""
        super().__init__()
        self._session = session
        self.record = record
        self.seat = seat or 0
        self.study: Study | None = None
        self.at = len(record.moves)  # how many moves have been made in the position on show
        self._position_first = False  # where there is room for it or the graph, but not for both
        self._mistakes: Listing[Mistake] = Listing(on_move=self._show_mistake)  # the seat's

    @property
    def heading(self) -> str:
        return f"Review of {self.record.game.title}"

    @property
    def corner(self) -> str:
        if not self.study:
            return ""
        if self.study.provisional:
            return "rough, for now"
        return "exact chances" if self.study.review.exact else "estimates"

    def on_mount(self) -> None:
        self.work(self._think)

    async def _think(self) -> None:
        async for _ in coaching.readiness(self.record.game):
            is_first = self.study is None
            self.study = await coaching.study(self.record)
            self._show_seat(self.seat)
            if is_first and self._mistakes:
                self._go(max(self._mistakes.items, key=lambda mistake: mistake.cost).index)
            self.redraw()

    def keys(self) -> list[Key]:
        if not self.study:
            return [self.back_key]
        has_mistakes = bool(self._mistakes)
        can_play_on = bool(self._session) and self.study.states[self.at].to_move >= 0
        return [
            Key("left h <", "", partial(self._step, -1)),
            Key("right l space >", "Step", partial(self._step, 1)),
            Key("pageup", None, partial(self._step, -10)),
            Key("pagedown", None, partial(self._step, 10)),
            Key("home", None, partial(self._go, 0)),
            Key("end", None, partial(self._go, len(self.record.moves))),
            Key("up k wheelup", None, partial(self._go_to_mistake, -1), when=has_mistakes),
            Key(
                "m down j wheeldown", "Mistake", partial(self._go_to_mistake, 1), when=has_mistakes
            ),
            Key("r", "Retry", self._play_on, when=can_play_on),
            Key("p", "Player", lambda: self._show_seat(self.seat + 1)),
            Key("v", "View", self._swap_view, when=not self._is_roomy),
            self.back_key,
        ]

    @property
    def _is_roomy(self) -> bool:
        return self.window.width >= 80 and self.window.height >= 24

    @property
    def _places(self) -> list[int]:
        return [mistake.index for mistake in self._mistakes.items]

    def _go(self, moves: int, steps: int = 0) -> None:
        assert self.study
        stops = self.study.stops
        at = stops[clamp(bisect_left(stops, moves) + steps, len(stops))]
        self._mistakes.point(bisect_left(self._places, at))
        self.at = at

    def _show_mistake(self) -> None:
        self.at = self._mistakes.item.index

    def _step(self, steps: int) -> None:
        self._go(self.at, steps)

    def _go_to_mistake(self, by: int) -> None:
        """The next one or the one before, round and round."""
        places = self._places
        passed = bisect_left(places, self.at + (by > 0))
        self._go(places[(passed + by - (by > 0)) % len(places)])

    def _show_seat(self, seat: int) -> None:
        assert self.study
        self.seat = seat % len(self.record.players)
        self._mistakes.fill([m for m in self.study.review.mistakes if m.seat == self.seat])
        self._go(self.at)

    def _play_on(self) -> None:
        assert self._session
        self._session.sit(practice(self._session, self.record, self.at))

    def _swap_view(self) -> None:
        self._position_first = not self._position_first

    def paint(self, pane: Pane) -> None:
        if not (study := self.study):
            centred(pane, "The coach is going through the game…")
            return
        if self._is_roomy:
            low = max(_POSITION_ROWS, pane.height // 2)
            graph = pane.height - low - 2
            self._paint_graph(pane.part(0, 0, height=graph), study)
            self._paint_position(pane.part(0, graph, pane.width - _PANEL - 1, low))
            self._paint_panel(pane.part(pane.width - _PANEL, graph, height=low), study)
            words = 2
        elif self._position_first:
            words = max(1, min(3, pane.height - _POSITION_ROWS))
            self._paint_position(pane.part(0, 0, height=pane.height - words))
        else:
            words = 3 if pane.width >= 48 else 4
            graph = max(5, pane.height // 3)
            self._paint_graph(pane.part(0, 0, height=graph), study)
            self._paint_panel(pane.part(0, graph, height=pane.height - graph - words), study)
        self._paint_move(pane.part(1, pane.height - words, pane.width - 2), study)

    @property
    def _forfeits(self) -> tuple[int, ...]:
        """A record does not say when they came, so only its last position shows them."""
        return self.record.forfeits if self.at == len(self.record.moves) else ()

    def _paint_position(self, pane: Pane) -> None:
        record = self.record
        paint_position(pane, record.game, record.moves[: self.at], record.players, self._forfeits)

    def _paint_graph(self, pane: Pane, study: Study) -> None:
        chances = [each[self.seat] for each in study.review.chances]
        name = fit(self.record.players[self.seat], pane.width - 32)
        is_cut_short = self._forfeits and study.states[self.at].to_move != OVER
        chance = "chance at the forfeit" if is_cut_short else "chance of winning"
        inside = pane.frame(f"{name}: {chances[self.at]:.0%} {chance}", title_ink=Ink.TEXT)
        inside.write(0, 0, "100", Ink.MUTED)
        inside.write(2, inside.height - 1, "0", Ink.MUTED)
        plot = inside.part(4, 0)
        last, across = len(chances) - 1, plot.width - 1
        plot.write(0, (plot.height - 1) // 2, "▁┄"[plot.height % 2] * plot.width, Ink.FAINT)
        columns = [round(x * last / across) for x in range(plot.width)]
        paint_columns(plot, [chances[n] for n in columns], Ink.MUTED)
        for x, n in enumerate(columns):
            plot.part(x, 0, 1).on_click(partial(self._go, n))

        def column(moves: int) -> int:
            return round(moves * across / max(last, 1))

        here = column(self.at)
        for y in range(plot.height):
            plot.write(here, y, "│", Ink.GOLD)
        paint_columns(plot.part(here, 0), [chances[self.at]], Ink.GOLD)
        axis = pane.part(plot.left - pane.left, pane.height - 1)
        for mistake in sorted(self._mistakes.items, key=lambda mistake: mistake.cost):
            axis.write(column(mistake.index), 0, "▲", _MARKS[mistake.grade][1])
            axis.part(column(mistake.index), 0, 1).on_click(partial(self._go, mistake.index))

    def _paint_panel(self, pane: Pane, study: Study) -> None:
        review, seat, mistakes = study.review, self.seat, self._mistakes
        inside = pane.frame(self.record.players[seat], title_ink=Ink.STRONG)
        pane.part(0, 0, height=1).on_click("p")
        accuracy = review.accuracy[seat]
        figures = {
            "Accuracy": "no choice to make"
            if accuracy is None
            else f"{accuracy:.0%}, {counted(review.choices[seat], 'choice')}",
            "Luck": f"{review.luck[seat] * 100:+.1f} points",
            "Given away": f"{review.lost[seat] * 100:.1f} points",
        }
        if asked := review.asked[seat]:
            pane.write(2, pane.height - 1, f" Quiz: {review.right[seat]} of {asked} right ")
        for y, (label, figure) in enumerate(figures.items()):
            inside.write(0, y, label, Ink.MUTED)
            inside.right(y, (figure, Ink.STRONG))
        gap = inside.height > 7
        listing = inside.part(0, len(figures) + gap)
        if not mistakes:
            paragraph(listing, *_without_mistakes(review, seat))
        for line, mistake, chosen in mistakes.rows(listing, pane, marked=self.at in self._places):
            mark, ink = _MARKS[mistake.grade]
            x = line.write(1, 0, f"{mark:3}", ink)
            end = line.right(0, (f"-{mistake.cost * 100:.1f}", ink))
            label = self.record.game.label(study.states[mistake.index], mistake.move)
            line.write(x, 0, fit(label, end - x - 1), Ink.CHOSEN if chosen else Ink.TEXT)

    def _paint_move(self, pane: Pane, study: Study) -> None:
        game, names, state = self.record.game, self.record.players, study.states[self.at]
        if self.at == len(self.record.moves):
            result = result_of(game, state, self.record.forfeits)
            ending = result.sentence(names) if result.winners else "The record ends here."
            paragraph(pane, ending, Ink.STRONG)
            return
        move = self.record.moves[self.at]
        stand_in = "A bot, for " if self.at in self.record.stand_ins else ""
        played = f"{stand_in}{names[state.to_move]}: {game.label(state, move)}"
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


def _without_mistakes(review: Review, seat: int) -> tuple[str, Ink]:
    if missed := review.asked[seat] - review.right[seat]:
        return f"Good moves, but {counted(missed, 'wrong answer')}.", Ink.TEXT
    return ("No mistakes. Optime!", Ink.GOOD) if review.choices[seat] else ("", Ink.TEXT)
