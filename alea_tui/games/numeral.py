"""The stage of the five games with numeral dice: the hand, what it reads, and the next die."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

from alea.game import CHANCE
from alea.games.numeral_game import HandState, NumeralGame
from alea.numerals import DICE, FACE_ODDS, FACES, all_readings, bust_reason, order_reason, roman
from alea_tui.games.art import MEDIUM, DieSize, draw_dice, draw_figure
from alea_tui.games.painter import BUST, TRIUMPH, Painter, Prospect, draw_tiles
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


class Race(NamedTuple):
    """The scores as lanes of one length, with what is at stake ahead of one runner."""

    title: str
    length: int
    notes: list[str]  # by seat
    stakes: dict[int, int]  # by seat


@cache
def _odds_of_reaching(hand: str, places: int, order: bool) -> tuple[tuple[str, float], ...]:
    """Returns a hand for each reading that more dice may make, lowest first, with its odds."""
    readings = all_readings(order)
    hands: dict[tuple[int, ...], str] = {}
    odds: dict[tuple[int, ...], float] = defaultdict(float)
    for face, chance in FACE_ODDS if len(hand) < places else ():
        if readings[hand + face]:
            for later, then in ((hand + face, 1.0), *_odds_of_reaching(hand + face, places, order)):
                hands.setdefault(readings[later], later)
                odds[readings[later]] += chance * then
    return tuple((hands[read], odds[read]) for read in sorted(odds))


class NumeralPainter(Painter[G, S]):
    has_captions: ClassVar[bool] = False  # always, so that a small window keeps a row for them

    # What a game may say in its own way

    def caption(self, die: int, width: int) -> Span:
        """Returns what stands under a die, or under its empty place."""
        return "", Ink.TEXT

    def standing(self) -> list[Span]:
        """Returns one line on what is at stake."""
        return []

    def outcome(self) -> str:
        """Says what came of the hand that has just ended."""
        return ""

    def prospect(self, hand: str) -> Span:
        """Returns what a valid hand would be worth."""
        return "/".join(map(str, self.game.readings[hand])), Ink.TEXT

    def within_reach(self, hand: str) -> Span:
        """Names a valid hand in the list of those that more dice may make."""
        return self._worth(hand)

    def figure(self) -> tuple[str, str]:
        """Returns the big number beside a valid hand, and the words under it."""
        number = self.game.readings[self.shown.hand][-1]
        return str(number), roman(number)

    def click_on_die(self, die: int) -> str:
        """Returns the move that a click on a die's place makes, or ""."""
        return "roll" if die == len(self.state.hand) and not self.scene.picking else ""

    @property
    def places(self) -> int:
        """Returns how many dice this hand can come to."""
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
        """Returns what the latest move added to a score."""
        last = self.scene.last
        return int(last.after.scores[seat] - last.before.scores[seat]) if last else 0

    @property
    def value(self) -> int:
        """Returns the highest reading of the hand in play."""
        return max(self.game.readings[self.state.hand], default=0)

    @property
    def featured_seat(self) -> int:
        """Returns who is shown in full if not all fit: the viewer, or else the roller."""
        return self.state.turn if self.scene.you is None else self.scene.you

    @property
    def has_just_rolled(self) -> bool:
        return self.scene.last is not None and self.scene.last.move in FACES

    def next_die(self) -> tuple[tuple[str, Span, str], ...]:
        """Returns each face with what it would make and its odds, if another die may be rolled."""
        hand = self.state.hand
        if not self.value or len(hand) >= self.places or hand in self.game.maxima:
            return ()
        return tuple((face, self._worth(hand + face), _ODDS[face]) for face in FACES)

    def prospects(self) -> tuple[str, tuple[Prospect, ...]]:
        """Lists the numbers that the hand may pass through, if it is rolled on to its end."""
        hand = self.state.hand
        if hand and not self.next_die():
            return "No die can follow", ()
        reached = _odds_of_reaching(hand, self.places, self.game.order)
        title = "Odds of rolling on to" if hand else "Odds of a hand reaching"
        return title, tuple(Prospect(self.within_reach(each), odds) for each, odds in reached)

    def _worth(self, hand: str) -> Span:
        if self.game.is_bust(hand):
            return "bust", Ink.BAD
        worth, ink = self.prospect(hand)
        if hand in self.game.maxima:
            return f"{worth} max", Ink.GOLD if ink == Ink.TEXT else ink
        return worth, ink

    @property
    def moment(self) -> int:
        usual, hand = super().moment, self.shown.hand
        if self.is_over or not usual:
            return usual
        if self.game.is_bust(hand):
            return BUST
        return TRIUMPH if hand in self.game.maxima else usual

    # The picture

    def stage_height(self, room: int) -> int:
        return self.border + self._size(room - self.border).height + self._text_rows

    @property
    def _text_rows(self) -> int:
        odds_rows = 1 if self.scene.show_odds else 0
        caption_rows = 1 if self.has_captions or not self.compact else 0
        return 2 + odds_rows + caption_rows

    def _size(self, rows: int) -> DieSize:
        rows_for_dice = rows - self._text_rows
        return self.die_size(rows_for_dice if self.compact else rows_for_dice + 1)

    def paint_stage(self, pane: Pane) -> None:
        inside = self.stage(pane)
        size = self._size(inside.height)
        gap = 2 if self.spacious else 1
        step = (MEDIUM if self.compact and not self.narrow else size).width + gap
        # The tray starts a column early, which gives a bust room to shake in.
        self._paint_dice(
            pane.part(inside.left - pane.left - 1, 1, height=inside.height), size, step
        )
        if inside.width >= step * DICE + _FIGURE_WIDTH:
            height = size.height + 1 if size.height < 4 else size.height
            self._paint_figure(inside.part(step * DICE, 0, height=height))
        lines = self._words(inside.width)
        if self.scene.show_odds:
            lines.append(self._odds(inside.width, ":" if pane.grid.ascii else " →"))
        spare = inside.height - size.height - len(lines)
        has_caption_row = spare > 0 or self.has_captions or self.caption(0, size.width)[0]
        top = size.height + 1 if has_caption_row else size.height
        for y, line in zip(range(top, inside.height), lines, strict=False):
            inside.line(0, y, *line)

    def paint_race(self, pane: Pane, race: Race, room: int) -> None:
        """Paints the lanes, keeping `room` columns for the notes."""
        for seat, bar in self.score_rows(self.panel(pane, race.title), race.notes, room):
            draw_tiles(bar, seat, self.state.scores[seat], race.stakes.get(seat, 0), race.length)

    def _paint_dice(self, pane: Pane, size: DieSize, step: int) -> None:
        hand, falling = self.shown.hand, self.state.to_move == CHANCE
        shaken = self.frame % 2 if self.game.is_bust(hand) else 0
        dice = []
        for die in range(DICE if self.shown.ended else self.places):
            x = 1 + die * step
            if die < len(hand):
                dice.append((x - shaken, hand[die], self._die_ink(die)))
            else:
                is_awaited = die == len(hand) and (falling or not hand)
                dice.append((x, "?" if is_awaited else "", Ink.DIE))
            caption = self.caption(die, size.width)
            if caption[0] and size.height < pane.height:
                pane.part(x, size.height, size.width, 1).centre(0, caption)
            move = self.click_on_die(die)
            if move in self.scene.legal:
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
        """Returns the two lines under the dice: what they read, and what is at stake.

        What came of a hand that has ended joins the first line if it fits, or else takes the
        second.
        """
        reading = self.reading()
        standing = [] if self.is_over else self.standing()
        outcome = self.outcome() if self.shown.ended else ""
        if not outcome:
            return [reading, standing]
        both = [*reading, (f" · {outcome}", Ink.TEXT)]
        return [both, standing] if span_width(*both) <= width else [reading, [(outcome, Ink.TEXT)]]

    def reading(self) -> list[Span]:
        """Returns the line that says what the hand reads as, or why it is a bust."""
        hand = self.shown.hand
        if not hand:
            return [("Each die has the faces I I I V X X.", Ink.MUTED)]
        if self.game.is_bust(hand):
            spans = [("Bust", Ink.BAD)]
            reason = bust_reason(hand)
        else:
            read = " or ".join(f"{roman(n)} = {n}" for n in self.game.readings[hand])
            spans = [(read, Ink.STRONG)]
            reason = order_reason(hand) if self.game.order else ""
            if hand in self.game.maxima:
                spans.append(("  A maximum!", Ink.GOLD))
                reason = ""
        return [*spans, (f"  {reason}" if reason else "", Ink.MUTED)]

    def _odds(self, width: int, gives: str) -> list[Span]:
        """Returns the line on what each face of the next die would make, as full as fits."""
        faces = self.next_die()
        if not faces:
            return []
        layouts = (
            ("Next die   ", f"{gives} ", " ({})    "),
            ("Next  ", gives[-1], " {}  "),
            ("", gives[-1], " {} "),
        )
        for heading, before, after in layouts:
            spans: list[Span] = [(heading, Ink.MUTED)]
            for face, worth, chance in faces:
                odds = after.format(chance).rstrip(" " if face == FACES[-1] else "")
                spans += (face + before, Ink.MUTED), worth, (odds, Ink.MUTED)
            if span_width(*spans) <= width:
                break
        return spans
