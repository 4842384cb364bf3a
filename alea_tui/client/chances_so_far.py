"""Everybody's chance of winning at each turn of a game in play, kept up move by move."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, NamedTuple, Self

from alea.game import AnyGame

_MOST_AT_ONCE = 40  # turns; whoever comes late to a long game gets an even choice of them


class Point(NamedTuple):
    moves: int  # how many had been made
    shares: tuple[float, ...]  # by seat
    starts_turn: bool


class ChancesSoFar(NamedTuple):
    moves: tuple[str, ...] = ()
    state: Any = None  # after them, or None if they have to be played again
    points: tuple[Point, ...] = ()  # the starts of turns, and last the position now
    is_exact: bool = False
    is_final: bool = False  # The game's strategy had been built.

    def as_far_as(self, moves: Sequence[str]) -> Self:
        """Returns what still holds for a game of these moves, some of which may be others."""
        if tuple(moves[: len(self.moves)]) == self.moves:
            return self
        pairs = enumerate(zip(self.moves, moves, strict=False))
        same = next((index for index, (old, new) in pairs if old != new), len(moves))
        points = tuple(point for point in self.points if point.moves <= same)
        return self._replace(moves=self.moves[:same], state=None, points=points)

    def extended(
        self, game: AnyGame, moves: tuple[str, ...], shares: Callable[[Any], Sequence[float]]
    ) -> Self:
        """Weighs only the turns that are new, and the position now."""
        known = self.as_far_as(moves)
        state = known.state or game.replay(known.moves)
        points = [point for point in known.points if point.starts_turn]
        turns = [] if points else [(0, game.start())]
        for count, move in enumerate(moves[len(known.moves) :], len(known.moves) + 1):
            before, state = state, game.play(state, move)
            if before.turn != state.turn or before.scores != state.scores:
                turns.append((count, state))
        for count, position in turns[:: ceil(len(turns) / _MOST_AT_ONCE) or 1]:
            points.append(Point(count, tuple(shares(position)), True))
        if points[-1].moves < len(moves):
            points.append(Point(len(moves), tuple(shares(state)), False))
        return self._replace(moves=moves, state=state, points=tuple(points))
