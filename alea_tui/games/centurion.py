"""Centurion: a race, with what is at stake drawn ahead of the runner."""

from alea.games.centurion import Centurion, CenturionState
from alea.numerals import FACES
from alea_tui.games.numeral import NumeralPainter, Race
from alea_tui.kit.grid import Pane, Span
from alea_tui.kit.theme import Ink


class CenturionPainter(NumeralPainter[Centurion, CenturionState]):
    introduction = (
        "Roll one die at a time. Together they spell a Roman numeral.",
        "Stop to bank it. If a die spoils the numeral, you bust and get nothing.",
        "Reach the target, and hope that nobody finishes higher.",
    )

    def label(self, move: str) -> str:
        if move == "roll" and self.value:
            risky = any(self.game.is_bust(self.state.hand + face) for face in FACES)
            return f"Roll, risking {self.value}" if risky else "Roll, at no risk"
        return super().label(move)

    def outcome(self) -> str:
        seat = self.shown.seat
        if gained := self.gained(seat):
            return f"{self.does(seat, 'bank')} {gained}."
        return f"{self.does(seat, 'get')} nothing."

    def standing(self) -> list[Span]:
        score, best = self.state.scores[self.state.turn], max(self.state.scores)
        total, target = score + self.value, self.game.target
        if not self.value:
            if best >= target:
                return [(f"The score to beat is {best}.", Ink.STRONG)]
            return [
                (f"{self.does(self.state.turn, 'need')} {target - score} to finish.", Ink.MUTED)
            ]
        if total < target:
            verdict = f"Then {max(target, best + 1) - total} to go.", Ink.MUTED
        elif total > best:
            verdict = "Enough to lead." if best >= target else "That finishes.", Ink.GOOD
        elif total == best:
            verdict = "That ties.", Ink.STRONG
        else:
            verdict = "Stopping loses.", Ink.BAD
        return [
            (f"{self.value} at stake", Ink.GOLD),
            (". " if self.narrow else f", for {total} in all. ", Ink.TEXT),
            verdict,
        ]

    def race(self) -> Race:
        scores, target = self.state.scores, self.game.target
        best = max(scores)
        chase = f": {best} to beat" if best >= target and not self.is_over else ""
        notes = ["finished" if score >= target else "" for score in scores]
        stakes = {self.state.turn: self.value}
        return Race(f"The race to {target}{chase}", max(target, best), notes, stakes)

    def paint_players(self, pane: Pane) -> None:
        self.paint_race(pane, self.race(), room=9)
