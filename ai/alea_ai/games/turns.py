"""What Centurion and Tributum share: a turn is one player's walk through the hands."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, TypeVar

import numpy as np

from alea.game import CHANCE
from alea.games.numeral_game import HandState, NumeralGame, spaced, stopped_at
from alea_ai.brain import Brain, Chart, Evaluator
from alea_ai.games.dice_charts import fraction
from alea_ai.games.hands import EMPTY, SETTLED, Floats, Hands, Ints, column_by_column, hands_for
from alea_ai.games.stretches import Stretches

G = TypeVar("G", bound=NumeralGame[Any])
S = TypeVar("S", bound=HandState)

_TURNS_REMEMBERED = 512


class Points:
    """The values of playing for the most points, with the extra turn that a maximum earns."""

    def __init__(self, hands: Hands, costs: tuple[int, ...]) -> None:
        self.hands = hands
        self.gains = np.array([end.number - costs[end.dice] for end in hands.endings])
        self.per_turn = -1.0
        latest = 0.0
        while abs(latest - self.per_turn) > SETTLED:
            self.per_turn = latest
            self.worth: Floats = self.gains + hands.is_maximum * self.per_turn
            self.rolling = hands.rolling(self.worth)
            latest = float(self.rolling[EMPTY])
        self._values = np.concatenate([self.rolling, self.worth])

    def of(self, hand: str, legal: tuple[str, ...]) -> dict[str, float]:
        """Returns the expected points after each legal move."""
        return {move: self._values.item(at) for move, at in _places(self.hands, hand, legal)}

    def stops(self, hand: str) -> bool:
        """Returns whether stopping with a hand makes more points on average than rolling on."""
        node = self.hands.node[hand]
        stop = self.hands.stops[node][self.hands.values[node]]
        return bool(self.worth[stop] > self.rolling[node])

    def chart(self) -> Chart:
        rows = [
            (
                spaced(hand),
                str(value),
                fraction(self.hands.bust_odds[node]),
                f"{self.worth[self.hands.stops[node][value]]:.0f}",
                f"{self.rolling[node]:.2f}",
                "stop" if self.stops(hand) else "roll",
            )
            for node, (hand, value) in enumerate(
                zip(self.hands.examples, self.hands.values, strict=True)
            )
            if self.hands.bust_odds[node]
        ]
        return Chart(
            f"When to stop, for the most points ({self.per_turn:.4f} a turn): never with no risk",
            ("Hand", "Reads", "Bust next", "Stop", "Roll on", "Best"),
            sorted(rows, key=lambda row: int(row[1])),
        )


@cache
def points_for(order: bool, costs: tuple[int, ...]) -> Points:
    """Returns the values of playing for points, where a turn of N dice pays `costs[N]` in all."""
    return Points(hands_for(order), costs)


@cache
def _places(hands: Hands, hand: str, legal: tuple[str, ...]) -> list[tuple[str, int]]:
    """Returns each move with its place in a turn's *values*: the nodes', and then the endings'.

    A `pass` counts as a stop with the empty hand.
    """
    node, nodes = hands.node[hand], len(hands.examples)
    stops = hands.stops[node]
    return [("roll", node), *((m, nodes + stops[stopped_at(m) if hand else 0]) for m in legal[1:])]


class TurnBrain(Brain[G, S]):
    least_plausible_stop: ClassVar[
        int
    ]  # the least that a person would stop with while the risk is small

    @property
    @abstractmethod
    def points(self) -> Points: ...

    @property
    def exact(self) -> bool:
        return self.game.seats == 2

    def expectations(self, state: S) -> dict[str, float]:
        return self.points.of(state.hand, self.game.legal(state))

    def ev(self) -> Callable[[S], str]:
        return self._stopping(self.points.stops)

    def threshold(self, enough: int) -> Callable[[S], str]:
        return self._stopping(lambda hand: self.game.readings[hand][-1] >= enough)

    def is_plausible_mistake(self, state: S, move: str) -> bool:
        """Returns False for stopping with next to nothing, or with the lower of two readings."""
        return not move.startswith("stop") or move == self._plausible_stops.get(state.hand)

    @cached_property
    def _plausible_stops(self) -> dict[str, str]:
        hands = self.points.hands
        is_enough = (hands.values >= self.least_plausible_stop) | (hands.bust_odds >= 1 / 2)
        moves = self.game.roll_or_stop
        return {hand: moves[hand][-1] for hand, node in hands.node.items() if is_enough[node]}

    def _stopping(self, stops: Callable[[str], bool]) -> Callable[[S], str]:
        """Returns a `choose` that stops, at the highest reading, wherever `stops(hand)`.

        It takes every extra turn on offer.
        """
        choices = {
            hand: self.game.roll_or_stop[hand][-1] if hand and stops(hand) else "roll"
            for hand in self.points.hands.node
        }
        return lambda state: choices[state.hand]


class TurnEvaluator(Evaluator[G, S]):
    """Plays the turn in hand perfectly, given the mover's chance after each way it can end."""

    def __init__(self, game: G) -> None:
        super().__init__(game)
        self.hands = hands_for(game.order)

    @abstractmethod
    def values(self, state: S) -> Floats:
        """Returns the mover's chance on rolling at each node of this turn, then at each ending."""

    def turn_values(self, state: S) -> tuple[Floats, Floats]:
        """Returns the `values` of the nodes, and those of the endings."""
        values, nodes = self.values(state), len(self.hands.examples)
        return values[:nodes], values[nodes:]

    def chances(self, state: S) -> dict[str, float]:
        values, chances = self.values(state), {}
        for move, place in _places(self.hands, state.hand, self.game.legal(state)):
            chances[move] = values.item(place)
        return chances


class SolvedTurns(TurnEvaluator[G, S]):
    """Is the evaluator for two, where two numbers tell a position: a line, and a place on it."""

    exact = True

    def __init__(self, game: G, after_turns: Callable[[int, Ints], Floats]) -> None:
        """Takes what gives the mover's chance after each ending (rows) from each place."""
        super().__init__(game)
        hands = self.hands

        def solve(line: int, places: Ints) -> Floats:
            worth = after_turns(line, places)
            return np.concatenate([hands.rolling(worth, column_by_column), worth])

        self._stretches = Stretches(solve)

    def shares_in_play(self, state: S) -> Sequence[float]:
        if state.to_move == CHANCE:
            own = self.values(state).item(self.hands.node[state.hand])
        else:
            own = max(self.chances(state).values())
        return (1 - own, own) if state.turn else (own, 1 - own)


class EstimatedTurns(TurnEvaluator[G, S]):
    """Is the evaluator for any number, whose positions seldom come again in another game."""

    def __init__(self, game: G) -> None:
        super().__init__(game)
        self._own = lru_cache(_TURNS_REMEMBERED)(self._solve_for_mover)
        self._everybody = lru_cache(_TURNS_REMEMBERED)(self._solve_for_everybody)

    @abstractmethod
    def after_turn(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        """Returns the chances of each seat (columns) after each ending (rows)."""

    def _solve_for_mover(
        self, turn: int, scores: tuple[int, ...], round_: int
    ) -> tuple[Floats, Floats]:
        after = self.after_turn(turn, scores, round_)
        worth = after[:, turn]
        return np.concatenate([self.hands.rolling(worth, np.dot), worth]), after

    def _solve_for_everybody(self, turn: int, scores: tuple[int, ...], round_: int) -> Floats:
        values, after = self._own(turn, scores, round_)
        return self.hands.following(after[:, turn], after, values[: len(self.hands.examples)])

    def _position(self, state: S) -> tuple[int, tuple[int, ...], int]:
        return state.turn, state.scores, getattr(state, "round", 0)

    def values(self, state: S) -> Floats:
        return self._own(*self._position(state))[0]

    def shares_in_play(self, state: S) -> Sequence[float]:
        position, node = self._position(state), self.hands.node[state.hand]
        values, after = self._own(*position)
        if state.to_move != CHANCE and len(self.game.legal(state)) > 1:
            worth = after[:, state.turn]
            stop = max(self.hands.stops[node].values(), key=worth.item)
            if worth.item(stop) >= values.item(node):
                return tuple(after[stop].tolist())
        if self.game.seats == 2:
            own = values.item(node)
            return (1 - own, own) if state.turn else (own, 1 - own)
        return tuple(self._everybody(*position)[node].tolist())
