"""What puzzles and lessons share: a position that is set to the player, who moves on its board."""

from functools import partial
from typing import Any, NamedTuple

from alea.client.training import moves_to_show
from alea.game import put
from alea.protocol import Solution
from alea.records import Record
from alea_tui.places.actions import Effect
from alea_tui.places.chances import WeighedMove, weigh
from alea_tui.places.place import Place, Words


class Posed(NamedTuple):
    record: Record
    state: Any
    seat: int  # the player's

    @classmethod
    def to(cls, name: str, record: Record, seat: int | None = None) -> "Posed":
        """Puts the player into a seat of the record: by default, the one that is to move."""
        state = record.state
        seat = state.to_move if seat is None else seat
        return cls(Record(record.game, put(record.players, seat, name), record.moves), state, seat)

    def weighed_moves(self, solution: Solution, most: int) -> list[WeighedMove]:
        """Returns a solution's best moves, and in any case the one that was made."""
        chances = [(move, solution.chances[move]) for move in moves_to_show(solution, most)]
        label = partial(self.record.game.label, self.state)
        return weigh(chances, solution.outcomes, solution.exact, label)


class PositionPlace(Place):
    before_the_first = "The coach is setting out the dice…"
    posed: Posed | None = None
    solution: Solution | None = None  # once the player has moved

    @property
    def series(self) -> str:
        """Names what the position is one of."""
        raise NotImplementedError

    @property
    def legal(self) -> tuple[str, ...]:
        """Returns the moves that the player may make just now."""
        posed = self.posed
        if not posed or self.solution or posed.state.to_move != posed.seat:
            return ()
        return posed.record.game.legal(posed.state)

    @property
    def question(self) -> str:
        return "Which is better?" if len(self.legal) == 2 else "Which is best?"

    @property
    def reminder(self) -> str:
        """Returns what stands under the board, if there is room, in place of the game's idea."""
        return ""

    def guidance(self) -> list[Words]:
        """Returns what the coach says before the move, the most urgent first."""
        return []

    @property
    def sequel(self) -> str:
        """Returns a few words to follow the solution."""
        return ""

    def answer(self, move: str) -> Effect:
        """Makes one of the legal moves."""
        raise NotImplementedError
