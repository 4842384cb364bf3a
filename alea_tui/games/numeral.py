"""The stage of the five games with numeral dice: the hand, what it reads, and the next die."""

from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

from alea.game import CHANCE
from alea.games.numeral_game import HandState, NumeralGame
from alea.numerals import DICE, FACE_ODDS, FACES, bust_reason, order_reason, roman
from alea_tui.games.art import MEDIUM, DieSize, draw_dice, draw_figure
from alea_tui.games.painter import BUST, TRIUMPH, Painter
from alea_tui.kit.grid import Pane, Span, span_width
from alea_tui.kit.shared import recurring
from alea_tui.kit.theme import Ink

G = TypeVar("G", bound=NumeralGame[Any])
S = TypeVar("S", bound=HandState)

_FIGURE_WIDTH = 11
_ODDS = {face: str(Fraction(odds).limit_denominator(6)) for face, odds in FACE_ODDS}
_draw_figure = recurring(draw_figure)


class StagedHand(NamedTuple):
    """The hand on the stage: the one in play or, until the next roll, the one that just ended."""

    hand: str
    seat: int
    ended: bool = False


class NumeralPainter(Painter[G, S]):
    has_captions: ClassVar[bool] = False  # always, so that a small window keeps a row for them

    # What a game may say in its own way

    def caption(self, die: int, width: int) -> Span:
        """What stands under a die, or under its empty place."""
        return "", Ink.TEXT

    def standing(self) -> list[Span]:
        """One line on what is at stake."""
        return []

    def outcome(self) -> str:
        """What came of the hand that has just ended."""
        return ""

    def prospect(self, hand: str) -> Span:
        """What a valid hand would be worth."""
        return "/".join(map(str, self.game.readings[hand])), Ink.TEXT

    def figure(self) -> tuple[str, str]:
        """The big number beside a valid hand, and the words under it."""
        number = self.game.readings[self.shown.hand][-1]
        return str(number), roman(number)

    def click_on_die(self, die: int) -> str:
        return "roll" if die == len(self.state.hand) and not self.scene.picking else ""

    @property
    def places(self) -> int:
        """How many dice this hand can come to."""
        return DICE

    # What follows from the position

    @cached_property
    def shown(self) -> StagedHand:
        last, state = self.scene.last, self.state
        if state.hand or state.to_move == CHANCE or last is None:
            return StagedHand(state.hand, state.turn)
        hand = last.before.hand + (last.move if last.move in FACES else "")
        return StagedHand(hand, last.before.turn, ended=bool(hand))

    def gained(self, seat: int) -> int:
        """What the latest move added to a score."""
        last = self.scene.last
        return int(last.after.scores[seat] - last.before.scores[seat]) if last else 0

    @property
    def value(self) -> int:
        """The highest reading of the hand in play."""
        return max(self.game.readings[self.state.hand], default=0)

    @property
    def moment(self) -> int:
        usual, hand = super().moment, self.shown.hand
        if self.is_over or not usual:
            return usual
        return BUST if self.game.is_bust(hand) else TRIUMPH if hand in self.game.maxima else usual

    # The picture

    def stage_height(self, room: int) -> int:
        return self.border + self._size(room - self.border).height + self._text_rows

    @property
    def _text_rows(self) -> int:
        return 2 + self.scene.show_odds + (self.has_captions or not self.compact)

    def _size(self, rows: int) -> DieSize:
        return self.die_size(rows - self._text_rows + (not self.compact))

    def paint_stage(self, pane: Pane) -> None:
        inside = self.stage(pane)
        size = self._size(inside.height)
        step = (MEDIUM if self.compact and not self.narrow else size).width + 1 + self.spacious
        # The tray starts a column early, which gives a bust room to shake in.
        self._paint_dice(
            pane.part(inside.left - pane.left - 1, 1, height=inside.height), size, step
        )
        if inside.width >= step * DICE + _FIGURE_WIDTH:
            self._paint_figure(inside.part(step * DICE, 0, height=size.height + (size.height < 4)))
        lines = self._words(inside.width)
        if self.scene.show_odds:
            lines.append(self._odds(inside.width, ":" if pane.grid.ascii else " →"))
        spare = inside.height - size.height - len(lines)
        top = size.height + (spare > 0 or self.has_captions or bool(self.caption(0, size.width)[0]))
        for y, line in zip(range(top, inside.height), lines, strict=False):
            inside.line(0, y, *line)

    def _paint_dice(self, pane: Pane, size: DieSize, step: int) -> None:
        hand, falling = self.shown.hand, self.state.to_move == CHANCE
        shaken = self.frame % 2 if self.game.is_bust(hand) else 0
        dice = []
        for die in range(DICE if self.shown.ended else self.places):
            x = 1 + die * step
            if die < len(hand):
                dice.append((x - shaken, hand[die], self._die_ink(die)))
            else:
                dice.append((x, "?" if die == len(hand) and (falling or not hand) else "", Ink.DIE))
            if (caption := self.caption(die, size.width))[0] and size.height < pane.height:
                pane.part(x, size.height, size.width, 1).centre(0, caption)
            if (move := self.click_on_die(die)) in self.scene.legal:
                pane.part(x, 0, size.width, size.height).on_click(move)
        draw_dice(pane.part(0, 0, step * DICE, size.height), tuple(dice), size)

    def _die_ink(self, die: int) -> Ink:
        hand, frame = self.shown.hand, self.frame
        if self.game.is_bust(hand):
            return Ink.BUST_DIE if die == len(hand) - 1 or not self.shown.ended else Ink.OLD_DIE
        if hand in self.game.maxima:
            return Ink.GOLD_DIE if die <= TRIUMPH - frame else Ink.DIE
        if self.shown.ended:
            return Ink.OLD_DIE
        return Ink.GOLD_DIE if frame and die == len(hand) - 1 else Ink.DIE

    def _paint_figure(self, pane: Pane) -> None:
        hand = self.shown.hand
        if self.game.is_bust(hand):
            _draw_figure(pane, "BUST", Ink.BAD)
        elif hand:
            figure, words = self.figure()
            faded = self.shown.ended and hand not in self.game.maxima
            _draw_figure(pane, figure, Ink.MUTED if faded else Ink.GOLD, words)

    def _words(self, width: int) -> list[list[Span]]:
        """Two lines. What came of a hand takes the second if there is no room in the first."""
        reading, standing = self._reading(), [] if self.is_over else self.standing()
        if not (self.shown.ended and (outcome := self.outcome())):
            return [reading, standing]
        both = [*reading, (f" · {outcome}", Ink.TEXT)]
        return [both, standing] if span_width(*both) <= width else [reading, [(outcome, Ink.TEXT)]]

    def _reading(self) -> list[Span]:
        hand = self.shown.hand
        if not hand:
            return [("Each die has the faces I I I V X X.", Ink.MUTED)]
        if self.game.is_bust(hand):
            spans, reason = [("Bust", Ink.BAD)], bust_reason(hand)
        else:
            read = " or ".join(f"{roman(n)} = {n}" for n in self.game.readings[hand])
            spans, reason = [(read, Ink.STRONG)], order_reason(hand) if self.game.order else ""
            if hand in self.game.maxima:
                spans, reason = [*spans, ("  A maximum!", Ink.GOLD)], ""
        return [*spans, (reason and f"  {reason}", Ink.MUTED)]

    def _odds(self, width: int, gives: str) -> list[Span]:
        hand = self.state.hand
        if not self.value or len(hand) >= self.places or hand in self.game.maxima:
            return []
        worth = {
            face: ("bust", Ink.BAD)
            if self.game.is_bust(hand + face)
            else self.prospect(hand + face)
            for face in FACES
        }
        layouts = (
            ("Next die   ", f"{gives} ", " ({})    "),
            ("Next  ", gives[-1], " {}  "),
            ("", gives[-1], " {} "),
        )
        for heading, before, after in layouts:
            spans: list[Span] = [(heading, Ink.MUTED)]
            for face in FACES:
                odds = after.format(_ODDS[face]).rstrip(" " if face == FACES[-1] else "")
                spans += (face + before, Ink.MUTED), worth[face], (odds, Ink.MUTED)
            if span_width(*spans) <= width:
                break
        return spans
