from itertools import repeat
from typing import Any

from alea.games.centurion import Centurion, CenturionState
from alea_ai.games.hands import Flags, Ints
from alea_ai.games.turn_graph import SoloTurnGraph, Starts


class CenturionGraph(SoloTurnGraph[Centurion]):
    def __init__(self, game: Centurion) -> None:
        super().__init__(game)
        self._gains = self._numbers * ~self._is_bust

    def after(self, starts: Starts, endings: Ints) -> tuple[Starts, Flags]:
        turn, own, other, round_, extra = starts
        own = own + self._gains.take(endings)
        has_finished, is_alone = own >= self.game.target, other >= self.game.target
        hands_over = has_finished | ~(is_alone | self._is_maximum.take(endings))
        is_over = is_alone & (has_finished | self._is_bust.take(endings))
        return Starts(turn, own, other, round_, extra).handed_over(hands_over), is_over

    def states(self, starts: Starts, spots: Ints) -> list[Any]:
        turns, hands = starts.turn.tolist(), map(self.hands.__getitem__, spots.tolist())
        fields = zip(turns, turns, starts.scores(), hands, strict=True)
        # With no call in Python for each of an evaluation's very many states.
        return list(map(tuple.__new__, repeat(CenturionState), fields))
