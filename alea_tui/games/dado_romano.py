"""Dado Romano: the pair and its Roman, the chart of all 36, and a track with 150 on it."""

from collections import Counter
from collections.abc import Sequence

import alea_tui.games.dado_chart as chart
from alea.game import BELL, CHANCE
from alea.games.dado_romano import DadoRomano
from alea.games.dado_romano.pairs import NOTHING, PAIRS, Gain, Pair
from alea.games.dado_romano.rules import PIPS, TRIES_TO_RETURN
from alea.games.dado_romano.state import GOAL, DadoRomanoState
from alea.games.dado_romano.story import conditions, numerals
from alea.numerals import roman
from alea_tui.games.art import BIG, SMALL, draw_die, draw_figure
from alea_tui.games.menu import MoveKey, MoveMenu, branch, details
from alea_tui.games.painter import Painter, Prospect
from alea_tui.kit.grid import Pane, Span, fit, wrap
from alea_tui.kit.theme import SEAT_INKS, Ink

_CAUSES = {"debt": " (debt)", "declaration": " (declared)", "pair": ""}
_ROOM_FOR_THROW = 52  # columns beside the chart, with both frames


class DadoRomanoPainter(Painter[DadoRomano, DadoRomanoState]):
    introduction = (
        "Throw a pair of dice. Each pair is a Roman who gives, takes or asks.",
        f"End a turn on exactly {GOAL} to win. Above it, gains and losses are reversed.",
        "When the game runs out of rounds or of time, the closest wins.",
    )
    reference = "Chart"
    pairs, goal, track_end = PAIRS, GOAL, 200
    pair_inks = chart.INKS
    numerals = staticmethod(numerals)

    # The keys

    def menu(self, legal: Sequence[str]) -> MoveMenu:
        if details(legal, "declare"):
            return MoveMenu(
                tuple(map(self._declarations, PIPS)), "Declare the first die:", "declare"
            )
        if details(legal, "call"):
            calls = (MoveKey(pips, self._numeral(pips), f"call:{pips}") for pips in PIPS)
            return MoveMenu(tuple(calls), "Call a number:")
        plain = super().menu(legal)
        if rivals := details(legal, "challenge"):
            width = 8 if len(rivals) > 2 else 16
            names = self.names if self.is_unbounded else [fit(name, width) for name in self.names]
            offers = (MoveKey(n, names[int(n) - 1], f"challenge:{n}") for n in rivals)
            return MoveMenu((*offers, MoveKey("p", "Nobody", "pass")), "Challenge:")
        return plain

    def _declarations(self, first: str) -> MoveKey:
        """Returns the key for a declaration's first die, which opens the choice of the second."""
        seconds = (MoveKey(pips, self._numeral(pips), f"declare:{first}-{pips}") for pips in PIPS)
        return branch(
            first,
            self._numeral(first),
            self.face(first) + (", then:" if self.compact else ", then the second:"),
            seconds,
            first,
        )

    def _numeral(self, pips: str) -> str:
        return "" if self.compact else self.face(pips)

    def label(self, move: str) -> str:
        verb, _, rival = move.partition(":")
        if verb == "challenge":
            return f"Challenge {self.names[int(rival) - 1]}"
        return "Roll a pair" if move == "roll" else super().label(move)

    def face(self, outcome: str) -> str:
        return roman(int(outcome))

    @property
    def progress(self) -> str:
        state, rounds = self.state, self.game.rounds
        if state.bell or state.round == rounds:
            return "last round"
        return f"round {state.round}" + (f" of {rounds}" if rounds else "")

    @property
    def stakes(self) -> str:
        pair = PAIRS.get(self.state.pair)
        if pair is None:
            return ""
        meaning = f"{pair.roman}: {pair.says.partition(': ')[2]}"
        return f"{meaning}, reversed" if self._is_reversed(pair) else meaning

    def prospects(self) -> tuple[str, tuple[Prospect, ...]]:
        is_reversed = self.state.turn in self.state.reversed
        counts = Counter(chart.kind_of(dice, is_reversed) for dice in PAIRS)
        title = "A pair brings, reversed" if is_reversed else "A pair brings"
        return title, tuple(Prospect(kind, n / len(PAIRS)) for kind, n in counts.most_common())

    def _is_reversed(self, pair: Pair) -> bool:
        """Says whether the pair on show was reversed for its thrower, whose turn may be over."""
        last = self.scene.last
        return last is not None and self.thrower in last.before.reversed and _is_reversible(pair)

    # The stage

    @property
    def large_dice(self) -> int:
        """Returns how many of the dice are the pair, or the tries at a called number."""
        return TRIES_TO_RETURN if self.state.called else 2

    @property
    def faces(self) -> list[str]:
        """Returns the turn's dice so far, and a question mark for one that is in the air."""
        state = self.state
        faces = [*map(roman, state.pair + state.dice)]
        if state.to_move == CHANCE and state.phase != "verdict":
            faces.append("?")
        return faces

    def stage_height(self, room: int) -> int:
        size = BIG if self.compact else self.die_size(room - 6)
        return self.border + size.height + 4

    def paint_stage(self, pane: Pane) -> None:
        state, picking = self.state, self.scene.picking
        if not self.compact:
            words = chart.FULL if pane.width >= chart.FULL.width + _ROOM_FOR_THROW else chart.BRIEF
            left = pane.width - words.width - 4
            self._paint_throw(self.stage(pane.part(0, 0, left)))
            chart.paint_chart(
                self.panel(pane.part(left, 0), "The 36 Romans"), words, state, picking
            )
            pane.part(left, pane.height - 1).centre(0, words.legend)
        elif (self.scene.flipped or picking) and pane.height >= chart.ROWS:
            # Where seven rows are all there is, the chart's heading takes the place of the rule.
            inside = self.stage(pane) if pane.height > chart.ROWS else pane
            words = chart.FULL if inside.width >= chart.FULL.width else chart.BRIEF
            chart.paint_chart(inside.part(0, 0, height=chart.ROWS), words, state, picking)
            self._paint_words(inside.part(0, chart.ROWS), [], self.advice())
        else:
            self._paint_throw(self.stage(pane))

    def _paint_throw(self, pane: Pane) -> None:
        """Paints the pair, any further dice, the Roman, and what the throw did."""
        state, size = self.state, self.die_size(pane.height - 4)
        if self.compact:
            words = 4 if self.narrow else 2
            size = BIG if pane.height >= BIG.height + words and not state.called else SMALL
        places, faces = self.large_dice, self.faces
        step = size.width + 1
        ink = Ink.GOLD_DIE if self.frame else Ink.DIE
        shown = faces or ["?", "?"]
        for die in range(places):
            face = shown[die] if die < len(shown) else ""
            draw_die(pane, die * step, 0, face, size, ink)
        pane.part(0, 0, places * step, size.height).on_click("roll")
        beside = pane.part(places * step + 1, 0, height=size.height)
        further = faces[places:]
        title, *lines = self.title_lines()
        if self.compact:
            beside = beside.middle(beside.width, 3)
            for y, text in enumerate(wrap(title[0], beside.width)[: 2 if further else 3]):
                beside.write(0, y, text, title[1])
            self._paint_further(beside.part(0, 2), further)
        else:
            lines.insert(0, title)
            self._paint_further(beside.middle(beside.width, 3), further)
            if not further and (moved := self.score_moves().get(self.thrower)):
                change, change_ink = moved
                draw_figure(beside, f"{change:+}", change_ink)
        told = [*lines, *self.effects(), self.outlook()]
        self._paint_words(pane.part(0, size.height), told, self.advice())

    def _paint_further(self, pane: Pane, faces: list[str]) -> None:
        """Paints the further dice that the pair called for."""
        for index, face in enumerate(faces):
            row, column = divmod(index, max(1, (pane.width + 1) // 6))
            pane.write(6 * column, 2 * row, f"{face:^5}", Ink.GOLD_DIE)

    def _paint_words(self, pane: Pane, told: list[Span], advice: str) -> None:
        """Paints what the throw did, and then the advice, which is never crowded out."""
        last = [(line, Ink.GOLD) for line in wrap(advice, pane.width)]
        first = [(line, ink) for text, ink in told for line in wrap(text, pane.width)]
        lines = first[: max(0, pane.height - len(last))] + last
        for y, line in enumerate(lines[: pane.height]):
            pane.spans(0, y, line)

    @property
    def thrower(self) -> int:
        """Returns the seat whose dice are on show. They stay there into the next player's turn."""
        return int(self.scene.last.before.turn) if self.scene.last else 0

    def title_lines(self) -> list[Span]:
        """Returns the lines that say who threw, called or declared what."""
        state, last = self.state, self.scene.last
        if last is None or last.move == BELL:
            return [("Each pair is a Roman.", Ink.MUTED)]
        who = self.short_name(self.thrower)
        if state.called:
            fate = ": back in" if state.called in state.dice else ": still out"
            call = f"{who} called {roman(state.called)}"
            return [(call if state.phase == "call" else call + fate, Ink.STRONG)]
        if pair := PAIRS.get(state.pair):
            says = pair.says.capitalize() + (", reversed" if self._is_reversed(pair) else "")
            return [(f"{who} threw {pair.roman.upper()}", Ink.STRONG), (says, Ink.MUTED)]
        if state.declared:
            return [(f"{who} declared {numerals(state.declared)}", Ink.STRONG)]
        return [("Each pair is a Roman.", Ink.MUTED)]

    def score_moves(self) -> dict[int, tuple[int, Ink]]:
        """Returns each score's change in this turn, in an ink that says if it is nearer 150."""
        old: dict[int, int] = {}
        for change in self.state.changes:
            old.setdefault(change.seat, change.old)
        moves = {}
        for seat, was in reversed(old.items()):
            now = self.state.scores[seat]
            if now != was:
                is_nearer = abs(now - GOAL) < abs(was - GOAL)
                moves[seat] = now - was, Ink.GOOD if is_nearer else Ink.BAD
        return moves

    def effects(self) -> list[Span]:
        """Returns a line for each score that the turn has changed."""
        effects = []
        for seat, (_, ink) in self.score_moves().items():
            changes = [c for c in self.state.changes if c.seat == seat and c.new != c.old]
            steps = [f"{c.new - c.old:+}{_CAUSES[c.cause]}" for c in changes if c.cause in _CAUSES]
            who = " ".join((self.short_name(seat), *steps))
            end = "now" if changes[-1].cause in _CAUSES else "set to"
            effects.append((f"{who}{',' if steps else ':'} {end} {self.state.scores[seat]}", ink))
        return effects

    def outlook(self) -> Span:
        """Says how far from the goal the player who is about to throw stands."""
        turn = self.state.turn
        if self.state.phase != "start" or self.is_over or self.advice():
            return "", Ink.TEXT
        gap = GOAL - self.state.scores[turn]
        if gap < 0:
            return f"{-gap} over {GOAL}: gains are losses.", Ink.TEXT
        return f"{self.does(turn, 'need')} exactly {gap}.", Ink.TEXT

    def advice(self) -> str:
        """Returns a line that explains the choice in hand, if it needs one."""
        state, legal = self.state, self.scene.legal
        sign = -1 if state.turn in state.reversed else 1
        if state.phase in ("challenge", "duel"):
            if sign < 0:
                return "If your die is lower, swap scores; equal, lose 20; higher, gain 40."
            return "If your die is lower, swap scores; equal, take 20; higher, give 40."
        if details(legal, "declare"):
            both, one, none = (sign * points for points in (50, 10, -self.game.miss))
            return f"Guess the pair before you throw: both {both:+}, one {one:+}, none {none:+}."
        if details(legal, "call"):
            return "You are out. Call a number: if one of three dice shows it, you are in."
        return ""

    # The track

    def paint_players(self, pane: Pane) -> None:
        inside = self.panel(pane, "The track")
        notes = [self._brief_conditions(seat) for seat in self.seats]
        for seat, track in self.score_rows(inside, notes, room=5 if self.compact else 14):
            score, end = self.state.scores[seat], track.width - 1
            goal = end * GOAL // self.track_end
            # Only an exact 150 stands on the mark.
            place = end * min(max(score, 0), self.track_end) // self.track_end
            if place == goal and score != GOAL:
                place += 1 if score > GOAL else -1
            track.spans(0, 0, ("━" * place, SEAT_INKS[seat]), ("·" * (end - place + 1), Ink.FAINT))
            track.write(goal, 0, "┃", Ink.GOLD)
            token = "●"
            if score < 0:
                token = "◂"
            elif score > self.track_end:
                token = "▸"
            track.write(place, 0, token, SEAT_INKS[seat])
            x, y = track.left - pane.left + goal, track.top - pane.top
            if not seat:
                pane.write(x - 2, 0, f" {GOAL} ", Ink.GOLD)
            elif self.row_step > 1:
                pane.write(x, y - 1, "┃", Ink.GOLD)
            row = inside.part(0, seat * self.row_step, height=1)
            row.on_click(f"challenge:{seat + 1}")

    def conditions(self, seat: int) -> list[str]:
        """Lists what is special about a player, in full."""
        return conditions(self.state, seat)

    def _brief_conditions(self, seat: int) -> str:
        state, debts = self.state, self.state.debts[seat]
        held = {
            "out": seat in state.out,
            "rev." if self.compact else "reversed": seat in state.reversed,
            "skips": seat in state.skipping,
            "debt" if debts == 1 else f"{debts} debts": debts > 0,
        }
        return ", ".join(word for word, holds in held.items() if holds)


def _is_reversible(pair: Pair) -> bool:
    """Returns whether a pair brings a gain or a loss, and does not set the score."""
    return isinstance(pair.effect, Gain) and pair.effect is not NOTHING
