"""Tributum: every die is taxed, the first ones most."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from alea.game import CHANCE, OVER, Names, maker_of, put
from alea.games.numeral_game import ORDER, PLUS, NumeralGame, spaced, stopped_at
from alea.numerals import FACES
from alea.options import Whole
from alea.text import counted

PRICES = (5, 4, 3, 2, 1, 0)
COSTS = tuple(sum(PRICES[:dice]) for dice in range(len(PRICES) + 1))  # by the number of dice
TURNS = Whole("turns", 10, "How many turns each player has, not counting extra ones.", 1, 50)


class TributumState(NamedTuple):
    to_move: int
    turn: int
    scores: tuple[int, ...]
    round: int
    hand: str = ""
    extra: bool = False  # an extra turn is on offer


_state = maker_of(TributumState)


class Tributum(NumeralGame[TributumState]):
    name = "tributum"
    title = "Tributum"
    idea = "Every die is taxed: roll until your numeral pays"
    length = "5 min"
    family = PLUS
    declared = (TURNS, ORDER)
    verbs = ("roll", "stop", "pass")

    def _prepare(self) -> None:
        super()._prepare()
        self.turns = int(self.options["turns"])

    def start(self) -> TributumState:
        return TributumState(0, 0, (0,) * self.seats, round=1)

    def legal(self, state: TributumState) -> tuple[str, ...]:
        if state.to_move >= 0:
            return ("roll", "pass") if state.extra else self.roll_or_stop[state.hand]
        return FACES if state.to_move == CHANCE else ()

    def apply(self, state: TributumState, move: str) -> TributumState:
        to_move, turn, scores, round_, hand, _ = state
        if move == "roll":
            return _state((CHANCE, turn, scores, round_, hand, False))
        if move == "pass":
            return self._next_turn(state, 0)
        if to_move != CHANCE:
            return self._next_turn(state, net(hand, stopped_at(move)))
        hand += move
        if hand in self.maxima:
            scores = put(scores, turn, scores[turn] + net(hand, self.maxima[hand]))
            return TributumState(turn, turn, scores, round_, extra=True)
        if self.readings[hand]:
            return _state((turn, turn, scores, round_, hand, False))
        return self._next_turn(state, net(hand, 0))

    def _next_turn(self, state: TributumState, gain: int) -> TributumState:
        scores = put(state.scores, state.turn, state.scores[state.turn] + gain)
        if (seat := state.turn + 1) < self.seats:
            return _state((seat, seat, scores, state.round, "", False))
        if state.round < self.turns:
            return _state((0, 0, scores, state.round + 1, "", False))
        return TributumState(OVER, state.turn, scores, state.round)

    def view(self, state: TributumState) -> dict[str, Any]:
        return super().view(state) | {
            "round": state.round,
            "extra": state.extra,
            "paid": COSTS[len(state.hand)],
            "price": PRICES[len(state.hand)],
        }

    @property
    def goal(self) -> str:
        return counted(self.turns, "turn")

    def label(self, state: TributumState, move: str) -> str:
        if move == "roll":
            price = PRICES[len(state.hand)]
            return f"Roll, paying {price}" if price else "Roll for free"
        if move == "pass":
            return "Decline the extra turn"
        return f"Stop at {stopped_at(move)} for {net(state.hand, stopped_at(move)):+}"

    def situation(self, state: TributumState, names: Names) -> str:
        if state.hand:
            return f"{super().situation(state, names)} {COSTS[len(state.hand)]} paid so far."
        return "" if state.extra else f"Turn {state.round} of {self.turns}."

    def tell(
        self, before: TributumState, move: str, after: TributumState, names: Names
    ) -> Iterator[str]:
        if move == "roll" or after.hand:
            return
        name = names[before.turn]
        hand = before.hand + move if move in FACES else before.hand
        gain, cost = after.scores[before.turn] - before.scores[before.turn], COSTS[len(hand)]
        if move == "pass":
            yield f"{name} declines the extra turn."
        elif self.is_bust(hand):
            yield f"{name} rolls {spaced(hand)}: bust, and pays {cost}."
        elif after.extra:
            yield f"{name} rolls {spaced(hand)}: a maximum for {gain:+}, and an extra turn."
        else:
            yield f"{name} rolls {spaced(hand)}: {gain + cost} less {cost} tax is {gain:+}."

    def board(self, state: TributumState, names: Names) -> list[str]:
        return [f"Turn {state.round} of {self.turns}.", *super().board(state, names)]


def net(hand: str, number: int) -> int:
    """Returns what a hand scores as `number`, once its dice are paid for."""
    return number - COSTS[len(hand)]
