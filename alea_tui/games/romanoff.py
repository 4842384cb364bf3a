"""Romanoff: one hand for everybody, with a name under each die."""

from alea.games.romanoff import Romanoff, RomanoffState
from alea_tui.games.numeral import NumeralPainter, Race
from alea_tui.kit.grid import Pane, Span, fit
from alea_tui.kit.theme import SEAT_INKS, Ink


class RomanoffPainter(NumeralPainter[Romanoff, RomanoffState]):
    introduction = (
        "Everybody builds the same Roman numeral, one die each.",
        "If your die spoils it, whoever rolled before you scores it.",
        "You may pass. When all the others have, the last roller scores.",
    )
    has_captions = True

    def label(self, move: str) -> str:
        if not self.state.hand:
            return "Roll the first die"
        if move == "roll":
            return "Roll one more"
        if len(self.state.passed) == len(self.seats) - 2:
            return f"Pass, giving away {self.value}"
        return "Pass, and sit out"

    def caption(self, die: int, width: int) -> Span:
        last, rollers = self.scene.last, self.state.rollers
        if last and self.shown.ended:
            rollers = (*last.before.rollers, last.before.turn)
        if die >= len(self.shown.hand):
            return "", Ink.TEXT
        seat = rollers[die]
        return fit(self.names[seat], width), SEAT_INKS[seat]

    def outcome(self) -> str:
        scorer = self.state.turn
        return f"{self.does(scorer, 'score')} {self.gained(scorer)}."

    def standing(self) -> list[Span]:
        if not self.state.hand:
            return [(f"{self.does(self.state.turn, 'open')} a new hand.", Ink.MUTED)]
        scorer = self.state.rollers[-1]
        wins = self.state.scores[scorer] + self.value >= self.game.target
        return [
            ("On a bust: ", Ink.MUTED),
            (f"{self.does(scorer, 'score')} {self.value}", Ink.GOLD),
            (", to win" if wins else "", Ink.BAD),
        ]

    def race(self) -> Race:
        holder = self.state.rollers[-1:]
        holds = [f"holds {self.value}" if seat in holder else "" for seat in self.seats]
        notes = ["passed" if seat in self.state.passed else holds[seat] for seat in self.seats]
        stakes = dict.fromkeys(holder, self.value)
        return Race(f"First to {self.game.target}", self.game.target, notes, stakes)

    def paint_players(self, pane: Pane) -> None:
        self.paint_race(pane, self.race(), room=9)
