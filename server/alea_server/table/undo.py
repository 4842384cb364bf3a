"""What the referee's undo takes back, and what redo can put back."""

from collections.abc import Sequence
from typing import NamedTuple

from alea.game import BELL, CHANCE, State
from alea.protocol import Refusal
from alea_server.errors import RefusalError
from alea_server.table.moves import MoveLog
from alea_server.table.saved_table import SavedTable


class Undone(NamedTuple):
    """This is one move that a person entered, with all the moves that followed from it."""

    kept: int  # this many moves came before
    moves: Sequence[str]
    words: str


class UndoStack:
    def __init__(self, saved: SavedTable, log: MoveLog) -> None:
        self._saved = saved
        self._log = log
        self._undone: list[Undone] = []

    def undo(self, with_roll: bool) -> Undone:
        """Finds the latest move that a person could have got wrong. The caller takes it back.

        If it is a die, `with_roll` includes the decision to roll it.
        """
        steps = list(self._log.game.steps(self._log.moves))
        entries = [
            n for n, (before, move, _) in enumerate(steps) if self._could_be_mistake(before, move)
        ]
        if not entries:
            raise RefusalError(Refusal.NOT_NOW, "There is nothing to undo.")
        kept = entries[-1]
        before, move, _ = steps[kept]
        seat = self._saved.seats[before.turn]
        is_die = before.to_move == CHANCE
        if with_roll and is_die and not seat.bot and self._log.moves[kept - 1] == "roll":
            kept -= 1
        what = f"die, {move}" if is_die else f"move, “{self._log.game.label(before, move)}”"
        self._undone.append(Undone(kept, self._log.moves[kept:], f"{seat.name}'s {what}"))
        return self._undone[-1]

    def redo(self) -> Undone:
        if not self._undone:
            raise RefusalError(Refusal.NOT_NOW, "There is nothing to redo.")
        return self._undone.pop()

    def clear(self) -> None:
        """Forgets what could be redone, once the game has taken another way."""
        self._undone.clear()

    def _could_be_mistake(self, before: State, move: str) -> bool:
        """Says whether a person entered this move or die, and could have entered another."""
        if before.to_move == CHANCE:
            return self._log.is_thrown_by_hand(before)
        # With real dice, a roll that was the only choice cannot have been wrong.
        forced = self._saved.config.manual_dice and self._log.game.legal(before) == ("roll",)
        return move != BELL and not forced and not self._saved.seats[before.to_move].bot
