from typing import Any

import numpy as np

from alea.games.tributum import COSTS, Tributum, TributumState
from alea_ai.games.hands import HIGHEST, Flags, Ints
from alea_ai.games.tributum.exact import reach_for
from alea_ai.games.turn_graph import OFFER, SoloTurnGraph, Starts


class TributumGraph(SoloTurnGraph[Tributum]):
    is_bounded = False

    def __init__(self, game: Tributum) -> None:
        super().__init__(game)
        self._gains = self._numbers * ~self._is_bust - np.take(COSTS, self.thrown)
        self._hands_over = ~(self._is_maximum | self._is_taken)
        self._reach = reach_for(game.turns) + HIGHEST  # All greater leads have the same chances.

    def after(self, starts: Starts, endings: Ints) -> tuple[Starts, Flags]:
        hands_over = self._hands_over.take(endings)
        following = starts._replace(
            own=starts.own + self._gains.take(endings),
            round=starts.round + (starts.turn & hands_over),
            extra=self._is_maximum.take(endings).astype(np.intp),
        )
        return following.handed_over(hands_over), following.round > self.game.turns

    def states(self, starts: Starts, spots: Ints) -> list[Any]:
        fields = starts.turn.tolist(), starts.scores(), starts.round.tolist(), spots.tolist()
        return [
            TributumState(turn, turn, scores, round_, self.hands[spot], spot == OFFER)
            for turn, scores, round_, spot in zip(*fields, strict=True)
        ]

    def stages(self, starts: Starts) -> Ints:
        return 2 * (starts.round - 1) + starts.turn

    @property
    def last_stage(self) -> int:
        return 2 * self.game.turns

    def keys(self, starts: Starts) -> Ints:
        # This is several times as quick as `clip`, for a few starts.
        lead: Ints = np.minimum(np.maximum(starts.own - starts.other, -self._reach), self._reach)
        return self.stages(starts) * (2 * self._reach + 1) + self._reach + lead

    @property
    def key_count(self) -> int:
        return self.last_stage * (2 * self._reach + 1)
