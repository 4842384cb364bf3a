"""Lotto: everybody's card, with the square in question and the numbers that would win."""

from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from alea.games.lotto import SIDE, SQUARES, Lotto, LottoState
from alea.text import listed
from alea_tui.games.numeral import NumeralPainter
from alea_tui.games.painter import first_fitting
from alea_tui.kit.grid import Pane, Span, fit, wrap
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import SEAT_INKS, Ink

# The columns that a square takes: with its number, or as a mere dot on a rival's small card.
ROOMY, NUMBERED, TIGHT, DOTTED = 6, 4, 3, 2

# Each kind of square has its own signs around the number and its own dot, as well as its own ink.
_LOOKS = {
    "complete": (" *", "★", Ink.CHOSEN),
    "marked": ("  ", "■", Ink.MARKED),
    "offered": ("▸◂", "▸", Ink.CHOSEN),
    "winning": (" !", "!", Ink.GOLD),
    "open": ("  ", "·", Ink.TILE),
    "useless": ("  ", " ", Ink.FAINT),
}


class Card(NamedTuple):
    """What one player's squares show. A set of squares has a bit for each."""

    seat: int
    numbers: tuple[int, ...]
    pattern: int
    marks: int
    complete: int
    offered: tuple[int, ...]
    winning: frozenset[int]

    def kind_of(self, index: int) -> str:
        """Returns the kind of a square, which is a key of `_LOOKS`."""
        number, bit = self.numbers[index], 1 << index
        if bit & self.complete:
            return "complete"
        if bit & self.marks:
            return "marked"
        if number in self.offered:
            return "offered"
        if number in self.winning:
            return "winning"
        return "open" if bit & self.pattern else "useless"


class LottoPainter(NumeralPainter[Lotto, LottoState]):
    shows_own_seat = True
    has_sheets = True
    introduction = (
        "Roll one die at a time. Together they spell a Roman numeral.",
        "Stop on a number that is open on your card to mark it. A bust ends the turn.",
        "The first to mark the winning pattern wins.",
    )

    def prospect(self, hand: str) -> Span:
        if numbers := self.game.markable(self.state, hand):
            return f"{'/'.join(map(str, numbers))}✓", Ink.GOOD
        return super().prospect(hand)[0], Ink.MUTED

    def outcome(self) -> str:
        seat, last = self.shown.seat, self.scene.last
        new = self.game.numbers(last.after.marks[seat] & ~last.before.marks[seat]) if last else []
        return f"{self.does(seat, 'mark')} {new[0] if new else 'nothing'}."

    def standing(self) -> list[Span]:
        state = self.state
        if not state.hand:
            return [(f"{'Mark' if self.narrow else 'To win, mark'} {self.game.goal}.", Ink.MUTED)]
        if numbers := self.game.markable(state, state.hand):
            wins = set(numbers) & self._winning(state.turn)
            if wins:
                return [(f"{listed(wins, 'or')} would win the game!", Ink.GOOD)]
            said = f"{listed(numbers, 'or')} can be marked"
            if any(self.game.square_of[number] & self._pattern for number in numbers):
                return [(f"{said}.", Ink.GOOD)]
            but = "but won't help" if self.compact else "but is not in the pattern"
            return [(f"{said}, {but}.", Ink.TEXT)]
        readings = self.game.readings[state.hand]
        on_card = any(number in self.game.square_of for number in readings)
        why = "marked already" if on_card else "not on the card"
        return [(f"Nothing to mark: {why}.", Ink.MUTED)]

    @cached_property
    def _pattern(self) -> int:
        """Returns the squares that are part of any way to win."""
        return reduce(or_, self.game.lines)

    @cached_property
    def _ways(self) -> list[list[list[int]]]:
        """Returns the numbers that each way to win still needs, by seat, the nearest way first."""
        return [self.game.missing(marks) for marks in self.state.marks]

    def _winning(self, seat: int) -> set[int]:
        """Returns the numbers that would win at once."""
        ways = self._ways[seat]
        return {way[0] for way in ways if len(way) == 1 and ways[0]}

    def needs(self, seat: int, width: int) -> Span:
        """Says what a seat still needs to win, in no more than `width` columns if it can."""
        if absence := self.absence(seat):
            return absence, Ink.TEXT
        if winning := sorted(self._winning(seat)):
            tight = ",".join(map(str, winning))
            wordings = f"needs {listed(winning, 'or')}", f"needs {tight}", "1 to go"
            return first_fitting(width, *wordings), Ink.GOLD
        nearest = self._ways[seat][0]
        return (f"{len(nearest)} to go", Ink.MUTED) if nearest else ("complete", Ink.GOOD)

    # The cards

    def players_height(self) -> int:
        return self._card_height + 1 if self.compact else self._card_height

    @property
    def row_step(self) -> int:
        return 2 if self.spacious else 1

    @property
    def _card_height(self) -> int:
        return (SIDE - 1) * self.row_step + 1

    def paint_players(self, pane: Pane) -> None:
        edge = 1 if self.compact else 2
        squares = self._square_widths(pane.width, edge)
        if not squares:
            self._paint_card(pane.part(0, 0, SIDE * TIGHT + edge), self.featured_seat, TIGHT)
            self._paint_rivals(pane.part(SIDE * TIGHT + edge, 1))
            return
        spare = pane.width - sum(SIDE * width + edge for width in squares)
        x = 0
        for seat, square in enumerate(squares):
            share = spare // (len(squares) - seat)
            width = SIDE * square + edge + share
            spare -= share
            self._paint_card(pane.part(x, 0, width), seat, square)
            x += width

    def _square_widths(self, room: int, edge: int) -> list[int]:
        """Returns the width of a square on each seat's card, or nothing if the cards do not fit.

        The cards are equal if they can be. Otherwise one is in full, among small ones.
        """
        sizes = (ROOMY, NUMBERED, TIGHT) if self.spacious else (NUMBERED, TIGHT)
        equal = [(width, width) for width in sizes]
        for own, other in (*equal, (NUMBERED, DOTTED), (TIGHT, DOTTED)):
            widths = [own if seat == self.featured_seat else other for seat in self.seats]
            if sum(SIDE * width + edge for width in widths) <= room:
                return widths
        return []

    def _paint_rivals(self, pane: Pane) -> None:
        """Paints a line for each rival, in place of a card."""
        for y, seat in enumerate(seat for seat in self.seats if seat != self.featured_seat):
            end = pane.right(y, self.needs(seat, pane.width // 2))
            pane.spans(0, y, *self.name_spans(seat, end - 1))

    def _paint_card(self, pane: Pane, seat: int, square: int) -> None:
        """Paints a seat's name, what it needs, and its squares, each `square` columns wide."""
        if self.compact:
            inside, edge = pane.part(0, 1, pane.width - 1, SIDE), 0
        else:
            pane.frame(ink=SEAT_INKS[seat] if seat == self.state.turn else Ink.FAINT)
            inside, edge = pane.part(1, 1, pane.width - 2, self._card_height), 1
        room = inside.width if seat == self.state.turn else inside.width + 2
        mark, *name = self.name_spans(seat, room - edge)
        spans = name if mark[0].isspace() else [mark, *name]
        pane.part(edge, 0, inside.width).line(
            0, 0, (" " * edge, Ink.TEXT), *spans, (" " * edge, Ink.TEXT)
        )
        beside = inside.part(SIDE * square + 2, 0)
        if beside.width >= 15:
            self._paint_ways(beside, seat)
            inside = inside.part(0, 0, SIDE * square + 2)
        else:
            needs, ink = self.needs(seat, inside.width)
            if edge and len(needs) + 2 <= inside.width:
                needs = f" {needs} "
            pane.part(edge, pane.height - 1, inside.width).centre(0, (needs, ink))
        squares = inside.middle(SIDE * square, inside.height)
        _paint_squares(squares, self.card(seat), square, self.row_step)

    def _paint_ways(self, pane: Pane, seat: int) -> None:
        """Paints the numbers that the nearest ways to win still need."""
        needs, ink = self.needs(seat, pane.width)
        pane.line(0, 0, (needs.capitalize(), ink))
        ways = [way for way in self._ways[seat] if way and len(way) < SIDE]
        if ways and not self.is_over:
            pane.write(0, 1, "Best lines need", Ink.MUTED)
            for y, way in zip(range(2, pane.height), ways, strict=False):
                pane.write(1, y, fit(" ".join(f"{n:>2}" for n in way), pane.width - 1))
        elif not self.is_over:
            for y, line in enumerate(wrap(f"for {self.game.goal}", pane.width), 1):
                pane.write(0, y, line, Ink.MUTED)

    def card(self, seat: int) -> Card:
        game, state, marks = self.game, self.state, self.state.marks[seat]
        return Card(
            seat,
            tuple(game.card),
            self._pattern,
            marks,
            complete=next((line for line in game.lines if line & marks == line), 0),
            offered=tuple(game.markable(state, state.hand) if seat == state.turn else ()),
            winning=frozenset(self._winning(seat)),
        )


@recurring
def _paint_squares(pane: Pane, card: Card, width: int, row_step: int) -> None:
    for index in SQUARES:
        number, bit = card.numbers[index], 1 << index
        kind = card.kind_of(index)
        signs, dot, ink = _LOOKS[kind]
        if kind == "marked" and pane.grid.ascii:
            signs = "[]"
        if kind == "open" and width == DOTTED:
            ink = Ink.MUTED
        if width < TIGHT:
            text = dot
            if bit & card.marks:
                ink = SEAT_INKS[card.seat]
        elif width == TIGHT:
            text = f"{number:>2}{signs[1]}"
        else:
            text_width = width - 1 if width == ROOMY else width
            text = f"{signs[0]}{number:>2}{signs[1]}".ljust(text_width)
        square = pane.part(index % SIDE * width, index // SIDE * row_step, width, 1)
        square.write(0, 0, text, ink)
        if number in card.offered:
            square.on_click(f"stop:{number}")
