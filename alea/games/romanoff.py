"""Romanoff: everybody builds one hand, and whoever busts it pays the player before."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from alea.game import CHANCE, OVER, Names, maker_of, put
from alea.games.numeral_game import ORDER, PLUS, TARGET, NumeralGame, spaced
from alea.numerals import FACES


class RomanoffState(NamedTuple):
    to_move: int
    turn: int
    scores: tuple[int, ...]
    hand: str = ""
    rollers: tuple[int, ...] = ()  # who rolled each die of the hand
    passed: frozenset[int] = frozenset()


_state = maker_of(RomanoffState)


class Romanoff(NumeralGame[RomanoffState]):
    name = "romanoff"
    title = "Romanoff"
    idea = "All build one numeral; bust it and a rival scores"
    length = "5 min"
    family = PLUS
    declared = (TARGET, ORDER)
    verbs = ("roll", "pass")

    def _prepare(self) -> None:
        super()._prepare()
        self.target = int(self.options["target"])

    def start(self) -> RomanoffState:
        return RomanoffState(0, 0, (0,) * self.seats)

    def legal(self, state: RomanoffState) -> tuple[str, ...]:
        if state.to_move >= 0:
            return ("roll", "pass") if state.hand else ("roll",)
        return FACES if state.to_move == CHANCE else ()

    def apply(self, state: RomanoffState, move: str) -> RomanoffState:
        _, turn, scores, hand, rollers, passed = state
        if move == "roll":
            return _state((CHANCE, turn, scores, hand, rollers, passed))
        if move == "pass":
            passed |= {turn}
        elif not self.readings[hand + move]:
            return self._score(scores, rollers[-1], hand)
        else:
            hand, rollers = hand + move, (*rollers, turn)
        if hand in self.maxima or len(passed) == self.seats - 1:
            return self._score(scores, rollers[-1], hand)
        seat = (turn + 1) % self.seats
        while seat in passed:
            seat = (seat + 1) % self.seats
        return _state((seat, seat, scores, hand, rollers, passed))

    def _score(self, scores: tuple[int, ...], scorer: int, hand: str) -> RomanoffState:
        """Gives the hand's value to the scorer, who then opens the next hand or has won."""
        score = scores[scorer] + self.value(hand)
        to_move = OVER if score >= self.target else scorer
        return RomanoffState(to_move, scorer, put(scores, scorer, score))

    def value(self, hand: str) -> int:
        read = self.readings[hand]
        return read[-1] if read else 0

    def view(self, state: RomanoffState) -> dict[str, Any]:
        return super().view(state) | {
            "value": self.value(state.hand),
            "rollers": list(state.rollers),
            "passed": [seat in state.passed for seat in range(self.seats)],
        }

    @property
    def goal(self) -> str:
        return f"to {self.target}"

    def situation(self, state: RomanoffState, names: Names) -> str:
        if not state.hand:
            return ""
        stake = f"{names[state.rollers[-1]]} scores {self.value(state.hand)}"
        return f"{super().situation(state, names)} If the next die busts, {stake}."

    def tell(
        self, before: RomanoffState, move: str, after: RomanoffState, names: Names
    ) -> Iterator[str]:
        name = names[before.turn]
        if move == "roll":
            return
        if move == "pass":
            yield f"{name} passes."
        elif self.is_bust(hand := before.hand + move):
            yield f"{name} adds {move} to {spaced(before.hand)}: bust."
        elif before.hand:
            maximum = ", a maximum" if hand in self.maxima else ""
            yield f"{name} adds {move}: {spaced(hand)} makes {self.value(hand)}{maximum}."
        else:
            yield f"{name} opens with {move}."
        if gained := after.scores[after.turn] - before.scores[after.turn]:
            yield f"{names[after.turn]} scores {gained}."

    def board(self, state: RomanoffState, names: Names) -> list[str]:
        return [
            f"{name}: {state.scores[seat]}{', has passed' if seat in state.passed else ''}."
            for seat, name in enumerate(names)
        ]
