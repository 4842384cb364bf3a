"""The time that a player has to move."""

from math import inf

from alea.game import State
from alea_server.config import Policy
from alea_server.table.saved_table import SavedTable

SLOW_LINK_SECONDS = 3.0


class TurnClock:
    """This clock times one choice, and runs while its player is being asked."""

    def __init__(self, saved: SavedTable, policy: Policy) -> None:
        self._saved, self._policy = saved, policy
        self.seat: int | None = None  # whose it is
        self._ends = inf
        self.slept = 0.0  # the seconds by which the table's `now` is behind the calendar

    @property
    def ends(self) -> float:
        return self._ends

    @property
    def if_rated(self) -> float:
        """The clock of a rated game that has none of its own.

        Without it, whoever is losing could sit still until the other walked out.
        """
        return self._policy.limits.rated_turn_seconds

    def start(self, now: float, seat: int) -> float | None:
        """The seconds left. Leaving and coming back does not wind the clock up."""
        if seat < 0 or not self._policy.has_turn_clocks:
            return None
        saved = self._saved
        remote = self._policy.limits.remote_bot_seconds if saved.seats[seat].bot else 0
        rated = self.if_rated if saved.progress.rated else 0
        seconds = saved.config.clock or remote or rated
        if not seconds:
            return None
        if self.seat is None:
            self.seat, self._ends = seat, now + seconds
        return max(0, self.ends - now)

    def postpone(self, seconds: float) -> None:
        """Gives back time in which the player could not have moved."""
        self._ends += seconds

    def note_sleep(self, seconds: float) -> None:
        self.slept += seconds

    def stop(self) -> None:
        self.seat, self._ends = None, inf

    @property
    def deadline(self) -> float:
        """This is the time at which a bot takes the seat."""
        if self.seat is None or self._saved.seats[self.seat].covered:
            return inf
        return self.ends + min(SLOW_LINK_SECONDS, self._policy.limits.grace_seconds)

    def follow(self, now: float, state: State, is_stopped: bool) -> None:
        """Takes the position that is about to be saved."""


class DayClock(TurnClock):
    """This clock times a whole turn. It is saved as a date, and runs with nobody there too."""

    def __init__(self, saved: SavedTable, policy: Policy) -> None:
        super().__init__(saved, policy)
        self._set(saved.progress.turn, saved.progress.due)

    def _set(self, seat: int | None, due: float) -> None:
        self._saved.progress.turn, self._saved.progress.due = seat, due
        self.seat = seat

    @property
    def ends(self) -> float:
        return inf if self.seat is None else self._saved.progress.due - self.slept

    def follow(self, now: float, state: State, is_stopped: bool) -> None:
        saved, seat = self._saved, state.to_move
        if is_stopped or seat < 0:
            self._set(None, 0)
        elif saved.seats[seat].has_own_bot or saved.seats[seat].covered:
            # Should the hub stop first, the next one wakes the bot.
            self._set(None, now + self.slept)
        elif (seat, state.scores) != (self.seat, saved.progress.scores):
            self._set(seat, now + self.slept + saved.config.clock)

    def start(self, now: float, seat: int) -> float | None:
        return max(0, self.ends - now)

    def postpone(self, seconds: float) -> None:
        if self.seat is not None:
            self._saved.progress.due += seconds

    def note_sleep(self, seconds: float) -> None:
        super().note_sleep(seconds)
        self.postpone(seconds)

    def stop(self) -> None:
        """Neither a roll nor a pause does."""

    @property
    def deadline(self) -> float:
        return self.ends
