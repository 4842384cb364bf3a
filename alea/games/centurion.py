"""Centurion: bank numerals in a race to the target, then sit and watch the others chase."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from alea.game import CHANCE, OVER, Names, maker_of, put
from alea.games.numeral_game import ORDER, PLUS, TARGET, NumeralGame, spaced, stopped_at
from alea.numerals import FACES


class CenturionState(NamedTuple):
    to_move: int
    turn: int
    scores: tuple[int, ...]
    hand: str


_state = maker_of(CenturionState)


class Centurion(NumeralGame[CenturionState]):
    name = "centurion"
    title = "Centurion"
    idea = "Roll on or bank your numeral, and win the race"
    length = "5 min"
    family = PLUS
    declared = (TARGET, ORDER)
    verbs = ("roll", "stop")

    def _prepare(self) -> None:
        super()._prepare()
        self.target = int(self.options["target"])

    def start(self) -> CenturionState:
        return CenturionState(0, 0, (0,) * self.seats, "")

    def legal(self, state: CenturionState) -> tuple[str, ...]:
        if state.to_move >= 0:
            return self.roll_or_stop[state.hand]
        return FACES if state.to_move == CHANCE else ()

    def apply(self, state: CenturionState, move: str) -> CenturionState:
        to_move, turn, scores, hand = state
        if move == "roll":
            return _state((CHANCE, turn, scores, hand))
        if to_move != CHANCE:
            return self._next_turn(turn, put(scores, turn, scores[turn] + stopped_at(move)))
        hand += move
        if hand in self.maxima:
            scores = put(scores, turn, scores[turn] + self.maxima[hand])
            if scores[turn] < self.target:
                return _state((turn, turn, scores, ""))
            return self._next_turn(turn, scores)
        if self.readings[hand]:
            return _state((turn, turn, scores, hand))
        after = self._next_turn(turn, scores)
        # Only the last unfinished player gets the dice straight back, and a bust ends the chase.
        return after._replace(to_move=OVER) if after.turn == turn else after

    def _next_turn(self, turn: int, scores: tuple[int, ...]) -> CenturionState:
        """Gives the dice to the next player below the target, or ends the game if none is."""
        for seat in self.rotations[turn]:
            if scores[seat] < self.target:
                return _state((seat, seat, scores, ""))
        return _state((OVER, turn, scores, ""))

    def finished(self, state: CenturionState) -> list[bool]:
        return [score >= self.target for score in state.scores]

    def view(self, state: CenturionState) -> dict[str, Any]:
        return super().view(state) | {"finished": self.finished(state)}

    @property
    def goal(self) -> str:
        return f"to {self.target}"

    def tell(
        self, before: CenturionState, move: str, after: CenturionState, names: Names
    ) -> Iterator[str]:
        if move == "roll" or after.hand:
            return
        name, score = names[before.turn], after.scores[before.turn]
        hand = before.hand + move if move in FACES else before.hand
        gained = score - before.scores[before.turn]
        if not gained:
            yield f"{name} rolls {spaced(hand)}: bust."
        elif hand in self.maxima:
            again = ", and another turn" if score < self.target else ""
            yield f"{name} rolls {spaced(hand)}: a maximum of {gained}{again}."
        else:
            yield f"{name} rolls {spaced(hand)} and banks {gained}."
        if score >= self.target:
            yield f"{name} finishes on {score}."

    def board(self, state: CenturionState, names: Names) -> list[str]:
        return [
            f"{name}: {score}{', finished' if score >= self.target else ''}."
            for name, score in zip(names, state.scores, strict=True)
        ]
