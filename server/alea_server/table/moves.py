"""A game's moves, and what follows from them: its state and its place in the dice."""

from collections.abc import Sequence

from alea.dice import Dice
from alea.game import CHANCE, OVER, State
from alea_server.table.saved_table import SavedTable


class MoveLog:
    def __init__(self, saved: SavedTable, moves: Sequence[str]) -> None:
        self._saved = saved
        self.game = saved.new_game()
        self.replay(moves)

    def replay(self, moves: Sequence[str]) -> None:
        """Begins again from these moves, with the dice where an unbroken game would have them."""
        self.moves: list[str] = []
        self.round = 1
        self.state: State = self.game.start()
        thrown = 0
        for move in moves:
            if self._takes_a_throw(self.state):
                thrown += 1
            self._make(move)
        self._dice = Dice(self._saved.config.seed, thrown)

    def _takes_a_throw(self, state: State) -> bool:
        """Says whether the next move comes from our dice, and not a person or a real die."""
        if state.to_move != CHANCE or self.is_thrown_by_hand(state):
            return False
        return not self.game.topic(state) or bool(self._saved.seats[state.turn].bot)

    def is_thrown_by_hand(self, state: State) -> bool:
        """Says whether a move of chance in this state is a real die that somebody enters."""
        return self._saved.config.manual_dice and not self.game.topic(state)

    def play(self, *moves: str) -> None:
        """Makes moves, and then throws whatever dice they call for."""
        for move in moves:
            self._make(move)
        while self.state.to_move == CHANCE and not self.is_thrown_by_hand(self.state):
            self._make(self._dice.throw(self.game.odds(self.state)))

    def _make(self, move: str) -> None:
        """Applies one move, and keeps count of the rounds."""
        turn = self.state.turn
        self.state = self.game.play(self.state, move)
        self.moves.append(move)
        # Where the rules count no rounds, one begins whenever the turn has gone round the table.
        has_gone_round = self.state.turn < turn and self.state.to_move != OVER
        counted_round = self.round + 1 if has_gone_round else self.round
        self.round = getattr(self.state, "round", counted_round)
