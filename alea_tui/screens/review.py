"""A game looked at again with the coach: the chance of winning, the mistakes and the luck."""

from __future__ import annotations

from bisect import bisect_left
from functools import partial
from typing import TYPE_CHECKING

from alea_tui.client.coaching import Study
from alea_tui.games.registry import paint_position
from alea_tui.kit.graph import paint_columns, paint_scale
from alea_tui.kit.grid import Pane, fit, text_width, wrap
from alea_tui.kit.keys import Key
from alea_tui.kit.layout import centred, clamp, paragraph
from alea_tui.kit.listing import Listing
from alea_tui.kit.theme import Ink
from alea_tui.places.navigator import Navigator
from alea_tui.places.review import GRADE_MARKS, ReviewPlace, quiz_score, tone_of
from alea_tui.screens.chances import outcome_line, outcome_rows
from alea_tui.screens.page import INKS, PlacePage, span_of

if TYPE_CHECKING:
    from alea_ai.coach import Mistake

_POSITION_ROWS = 14  # the least that a game's painter needs
_PANEL, _WIDE_PANEL = 31, 44
_LOWEST_PANEL = 6  # rows: a frame, three figures and a mistake
_WORDS, _MOST_WORDS = 3, 5  # rows: a verdict, and its reason


class ReviewPage(PlacePage[ReviewPlace]):
    key_order = "left right m u r p v * q"

    def __init__(self, navigator: Navigator, place: ReviewPlace) -> None:
        super().__init__(navigator, place)
        self._position_first = False  # where there is room for it or the graph, but not for both
        self._mistakes: Listing[Mistake] = Listing(on_move=self._show_mistake)

    def catch_up(self) -> None:
        """Keeps the cursor on the mistake on show, or else on the next."""
        super().catch_up()
        self._mistakes.fill(self.place.mistakes)
        self._mistakes.index = clamp(bisect_left(self._indexes, self.place.at), len(self._mistakes))

    def own_keys(self) -> list[Key]:
        place = self.place
        if not place.study:
            return []
        earlier, later = partial(place.go_to_mistake, False), partial(place.go_to_mistake, True)
        return [
            Key("left h <", "", partial(place.step, -1)),
            Key("right l space >", "Step", partial(place.step, 1)),
            Key("pageup", None, partial(place.step, -10)),
            Key("pagedown", None, partial(place.step, 10)),
            Key("home", None, partial(place.go_to, 0)),
            Key("end", None, partial(place.go_to, len(place.record.moves))),
            Key("up k wheelup", None, earlier, when=bool(place.mistakes)),
            Key("m down j wheeldown", "Mistake", later, when=bool(place.mistakes)),
            Key("p", "Player", partial(place.show_seat, place.seat + 1)),
            Key("v", "View", self._swap_view, when=not self._is_roomy),
        ]

    @property
    def _is_roomy(self) -> bool:
        return self.window.width >= 80 and self.window.height >= 24

    @property
    def _indexes(self) -> list[int]:
        return [mistake.index for mistake in self.place.mistakes]

    def _show_mistake(self) -> None:
        self.place.go_to(self._mistakes.item.index)

    def _swap_view(self) -> None:
        self._position_first = not self._position_first

    def paint_place(self, pane: Pane) -> None:
        if not (study := self.place.study):
            centred(pane, *span_of(self.place.paragraphs()[0]))
            return
        if self._is_roomy:
            low = max(_POSITION_ROWS, pane.height // 2)
            graph, across = pane.height - low - _WORDS, _PANEL if pane.width < 110 else _WIDE_PANEL
            self._paint_graph(pane.part(0, 0, height=graph), study)
            self._paint_position(pane.part(0, graph, pane.width - across - 1, low))
            beside = pane.part(pane.width - across, graph, height=low)
            self._paint_panel(self._paint_outcomes(beside), study)
            words = _WORDS
        elif self._position_first:
            words = max(1, min(3, pane.height - _POSITION_ROWS))
            self._paint_position(pane.part(0, 0, height=pane.height - words))
        else:
            told = (wrap(each.text, pane.width - 2) for each in self.place.paragraphs())
            words = max(_WORDS, min(sum(map(len, told)), _MOST_WORDS))
            graph = max(4, pane.height // 4)
            self._paint_graph(pane.part(0, 0, height=graph), study)
            beneath = pane.part(0, graph, height=pane.height - graph - words)
            self._paint_panel(self._paint_outcomes(beneath), study)
        below = pane.part(1, pane.height - words, pane.width - 2)
        for text in self.place.paragraphs():
            below = below.part(0, paragraph(below, *span_of(text)))

    def _paint_outcomes(self, pane: Pane) -> Pane:
        """Draws those of the mistake on show against the bottom, and returns the room above."""
        if not (move := self.place.thrown_move) or pane.height <= _LOWEST_PANEL:
            return pane
        top = pane.height - len(move.outcomes) - 2
        if top < _LOWEST_PANEL:
            label = f"{fit(move.label, pane.width // 4)}  "
            line = outcome_line(move, pane.width - 2 - text_width(label))
            pane.line(1, pane.height - 1, (label, Ink.MUTED), *line)
            return pane.part(0, 0, height=pane.height - 1)
        title = f"{fit(move.label, pane.width - 14)}: {move.reading}"
        inside = pane.part(0, top).frame(title, title_ink=Ink.TEXT)
        for y, row in enumerate(outcome_rows(move, inside.width)):
            inside.line(0, y, *row)
        return pane.part(0, 0, height=top)

    def _paint_position(self, pane: Pane) -> None:
        record = self.place.record
        paint_position(
            pane, record.game, record.moves[: self.place.at], record.players, self.place.forfeits
        )

    def _paint_graph(self, pane: Pane, study: Study) -> None:
        chances = [each[self.place.seat] for each in study.review.chances]
        name = fit(self.place.record.players[self.place.seat], pane.width - 32)
        chance = self.place.name_of_chance(study)
        inside = pane.frame(f"{name}: {chances[self.place.at]:.0%} {chance}", title_ink=Ink.TEXT)
        plot = paint_scale(inside)
        last, across = len(chances) - 1, plot.width - 1
        columns = [round(x * last / across) for x in range(plot.width)]
        paint_columns(plot, [chances[n] for n in columns], Ink.MUTED)
        for x, n in enumerate(columns):
            plot.part(x, 0, 1).on_click(partial(self.place.go_to, n))

        def column(moves: int) -> int:
            return round(moves * across / max(last, 1))

        here = column(self.place.at)
        for y in range(plot.height):
            plot.write(here, y, "│", Ink.GOLD)
        paint_columns(plot.part(here, 0), [chances[self.place.at]], Ink.GOLD)
        axis = pane.part(plot.left - pane.left, pane.height - 1)
        for mistake in sorted(self._mistakes.items, key=lambda mistake: mistake.cost):
            axis.write(column(mistake.index), 0, "▲", INKS[tone_of(mistake)])
            axis.part(column(mistake.index), 0, 1).on_click(
                partial(self.place.go_to, mistake.index)
            )

    def _paint_panel(self, pane: Pane, study: Study) -> None:
        seat, mistakes = self.place.seat, self._mistakes
        inside = pane.frame(self.place.record.players[seat], title_ink=Ink.STRONG)
        pane.part(0, 0, height=1).on_click("p")
        figures = self.place.figures(study)
        if quiz := quiz_score(study, seat):
            pane.write(2, pane.height - 1, f" Quiz: {quiz} ")
        for y, (label, figure) in enumerate(figures.items()):
            inside.write(0, y, label, Ink.MUTED)
            inside.right(y, (figure, Ink.STRONG))
        gap = inside.height > 7
        listing = inside.part(0, len(figures) + gap)
        if not mistakes:
            paragraph(listing, *span_of(self.place.praise(study)))
        is_at_one = self.place.at in self._indexes
        for line, mistake, chosen in mistakes.rows(listing, pane, marked=is_at_one):
            mark, ink = GRADE_MARKS[mistake.grade], INKS[tone_of(mistake)]
            x = line.write(1, 0, f"{mark:3}", ink)
            end = line.right(0, (f"-{mistake.cost * 100:.1f}", ink))
            label = self.place.record.game.label(study.states[mistake.index], mistake.move)
            line.write(x, 0, fit(label, end - x - 1), Ink.CHOSEN if chosen else Ink.TEXT)
