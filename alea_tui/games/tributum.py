"""Tributum: a price under every die, and the net where other games show the numeral."""

from alea.games.tributum import COSTS, PRICES, Tributum, TributumState, net
from alea.text import counted
from alea_tui.games.numeral import NumeralPainter, Race
from alea_tui.kit.grid import Pane, Span
from alea_tui.kit.theme import Ink


class TributumPainter(NumeralPainter[Tributum, TributumState]):
    introduction = (
        "Roll one die at a time to spell a Roman numeral. Each die is taxed.",
        "Stop to score the numeral less the tax. If you bust, you only pay.",
        "The dice get cheaper as you go. The highest total wins.",
    )
    has_captions = True

    @property
    def progress(self) -> str:
        return f"turn {self.state.round} of {self.game.turns}"

    def caption(self, die: int, width: int) -> Span:
        price = PRICES[die]
        if not price:
            return "free", Ink.MUTED
        if die < len(self.shown.hand):
            return (
                f"{'paid ' if width > 5 else '-'}{price}",
                Ink.MUTED if self.shown.ended else Ink.TEXT,
            )
        is_next = die == len(self.state.hand)
        return f"{'costs ' if width > 5 else '-'}{price}", Ink.GOLD if is_next else Ink.MUTED

    def figure(self) -> tuple[str, str]:
        hand = self.shown.hand
        number = self.game.readings[hand][-1]
        gain = self.gained(self.shown.seat) if self.shown.ended else net(hand, number)
        return f"{gain:+}", f"{gain + COSTS[len(hand)]} less {COSTS[len(hand)]}"

    def prospect(self, hand: str) -> Span:
        return f"{net(hand, self.game.readings[hand][-1]):+}", Ink.TEXT

    def within_reach(self, hand: str) -> Span:
        worth, ink = super().within_reach(hand)
        return f"{self.game.readings[hand][-1]:2} for {worth}", ink

    def outcome(self) -> str:
        gained = self.gained(self.shown.seat)
        return f"{self.does(self.shown.seat, 'lose' if gained < 0 else 'gain')} {abs(gained)}."

    def standing(self) -> list[Span]:
        hand = self.state.hand
        if self.state.extra:
            return [("An extra turn, taxed like any other.", Ink.GOLD)]
        if not hand:
            return [(f"The first die costs {PRICES[0]}.", Ink.MUTED)]
        gain = net(hand, self.value)
        return [
            (
                "Stopping nets " if self.narrow else f"Paid {COSTS[len(hand)]}. Stopping nets ",
                Ink.TEXT,
            ),
            (f"{gain:+}", Ink.GOOD if gain > 0 else Ink.BAD),
            (f". Next costs {PRICES[len(hand)]}.", Ink.TEXT),
        ]

    def race(self) -> Race:
        state = self.state
        notes = ["" if self.is_over else self._turns_left(seat) for seat in self.seats]
        stakes = {state.turn: net(state.hand, self.value)}
        return Race("The treasury", max(8 * self.game.turns, *state.scores), notes, stakes)

    def paint_players(self, pane: Pane) -> None:
        self.paint_race(pane, self.race(), room=8 if self.compact else 14)

    def _turns_left(self, seat: int) -> str:
        turns = self.game.turns - self.state.round
        if seat >= self.state.turn:  # Its turn in this round is still to come, or under way.
            turns += 1
        return f"{turns if self.compact else counted(turns, 'turn')} left"
