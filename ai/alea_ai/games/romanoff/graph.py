from typing import Any

import numpy as np

from alea.games.romanoff import Romanoff, RomanoffState
from alea.numerals import DICE
from alea_ai.games.hands import EMPTY, Flags, Floats, Ints
from alea_ai.games.turn_graph import Starts, TurnGraph

# Who rolled each die of a hand, by the opener's seat and the number of dice.
_ROLLERS = [[((seat, 1 - seat) * DICE)[:dice] for dice in range(DICE)] for seat in (0, 1)]


class RomanoffGraph(TurnGraph[Romanoff]):
    alternates = True

    def __init__(self, game: Romanoff) -> None:
        super().__init__(game)
        # Whoever rolled the last die that stands scores, and opens the next series.
        self._hands_over = (self.thrown - self._is_bust) % 2 == 0
        nodes = len(self._hands.examples)
        rows = [[node, nodes + node, nodes + node] for node in range(nodes)]
        self._places = np.array([[EMPTY] * 3, [EMPTY] * 3, *rows[1:]])

    def after(self, starts: Starts, endings: Ints) -> tuple[Starts, Flags]:
        starts = starts.handed_over(self._hands_over.take(endings))
        own = starts.own + self._numbers.take(endings)
        return starts._replace(own=own), own >= self.game.target

    def states(self, starts: Starts, spots: Ints) -> list[Any]:
        dice = self.dice.take(spots)
        seats = starts.turn.tolist(), ((starts.turn + dice) % 2).tolist()
        each = zip(*seats, starts.scores(), spots.tolist(), dice.tolist(), strict=True)
        return [
            RomanoffState(mover, mover, scores, self.hands[spot], _ROLLERS[opener][count])
            for opener, mover, scores, spot, count in each
        ]

    def chances(self, evaluator: Any, start: Any) -> Floats:
        chances: Floats = evaluator.values(start).take(self._places)
        return chances
