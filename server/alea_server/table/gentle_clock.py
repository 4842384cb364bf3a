"""The gentle clock: a bot plays one turn for an idle player, who keeps the seat."""

from math import inf

from alea_server.table.member import Member
from alea_server.table.moves import MoveLog
from alea_server.table.saved_table import SavedTable

TIME_FOR_A_QUESTION = 2  # times that for a move


class GentleClock:
    """This times the idleness of the player to move, and knows the turn that a bot has taken."""

    def __init__(self, saved: SavedTable, log: MoveLog) -> None:
        self._saved = saved
        self._log = log
        self._idle_since = inf
        self._taken_turn: tuple[int, int] | None = None  # its round and its seat
        self._unheard: set[int] = set()  # seats with no sign of life since a bot played for them

    def start(self, now: float) -> None:
        """Starts the clock. One that is running goes on, so a reload gains no time."""
        self._idle_since = min(self._idle_since, now)

    def stop(self) -> None:
        self._idle_since = inf

    def hear_from(self, seat: int) -> None:
        """Notes that a seat's player has done something, which ends their idleness."""
        self._unheard.discard(seat)
        if seat == self._log.state.to_move:
            self.stop()

    def deadline(self, player: Member | None) -> float:
        """Returns when a bot takes the turn from the player to move, who may be away."""
        seconds = self._saved.config.gentle_seconds
        if not seconds or not self.awaits_player:
            return inf
        state = self._log.state
        has_question = self._log.game.topic(state) or (player and player.owes_answer)
        if has_question and state.to_move not in self._unheard:
            seconds *= TIME_FOR_A_QUESTION
        return self._idle_since + seconds

    @property
    def awaits_player(self) -> bool:
        """Says whether the next move is a person's, with no bot to make it for them."""
        seat = self._log.state.to_move
        if seat < 0 or self.has_taken_turn:
            return False
        holder = self._saved.seats[seat]
        return not (holder.bot or holder.covered)

    def take_turn(self) -> None:
        """Gives the rest of the present turn to a bot."""
        seat = self._log.state.to_move
        self._taken_turn = self._log.round, seat
        self._unheard.add(seat)
        self.stop()

    @property
    def has_taken_turn(self) -> bool:
        return self._taken_turn == (self._log.round, self._log.state.to_move)
