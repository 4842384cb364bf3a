"""A game's moves, and what follows from them: its state and its place in the dice."""

from collections.abc import Sequence

from alea.dice import Dice
from alea.game import BELL, CHANCE, State
from alea.protocol import Refusal
from alea_server.errors import RefusalError
from alea_server.table.saved_table import SavedTable


class MoveLog:
    def __init__(self, saved: SavedTable, moves: Sequence[str]) -> None:
        self._saved = saved
        self.game = saved.new_game()
        self.replay(moves)

    def replay(self, moves: Sequence[str]) -> None:
        """Begins again from these moves, with the dice where an unbroken game would have them."""
        self.moves = list(moves)
        self.state: State = self.game.start()
        thrown = 0
        for move in moves:
            thrown += self._takes_a_throw(self.state)
            self.state = self.game.play(self.state, move)
        self._dice = Dice(self._saved.config.seed, thrown)

    def _takes_a_throw(self, state: State) -> bool:
        """Whether the next move came from the dice: no person's verdict does, nor a real die."""
        if state.to_move != CHANCE or self._is_thrown_by_hand(state):
            return False
        return not self.game.topic(state) or bool(self._saved.seats[state.turn].bot)

    def _is_thrown_by_hand(self, state: State) -> bool:
        return self._saved.config.manual_dice and not self.game.topic(state)

    def play(self, *moves: str) -> None:
        """Makes moves, and then throws whatever dice they call for."""
        for move in moves:
            self._make(move)
        while self.state.to_move == CHANCE and not self._is_thrown_by_hand(self.state):
            self._make(self._dice.throw(self.game.odds(self.state)))

    def _make(self, move: str) -> None:
        self.state = self.game.play(self.state, move)
        self.moves.append(move)

    def last_entry(self) -> int:
        """The number of the latest move that a person could have got wrong."""
        steps = enumerate(self.game.steps(self.moves))
        entries = [number for number, (before, move, _) in steps if self._is_entry(before, move)]
        if not entries:
            raise RefusalError(Refusal.NOT_NOW, "There is nothing to undo.")
        return entries[-1]

    def _is_entry(self, before: State, move: str) -> bool:
        if before.to_move == CHANCE:
            return self._is_thrown_by_hand(before)
        # With real dice, a roll that was the only choice goes back together with its die.
        forced = self._saved.config.manual_dice and len(self.game.legal(before)) == 1
        return move != BELL and not forced and not self._saved.seats[before.to_move].bot
