"""A table's clocks: the time that a player has to move, and the time until the bell."""

from math import inf

from alea.game import State
from alea_server.config import Policy
from alea_server.table.saved_table import Progress, SavedTable

SLOW_LINK_SECONDS = 3.0


class TurnClock:
    """This clock times one choice, and runs while its player is being asked."""

    def __init__(self, saved: SavedTable, policy: Policy) -> None:
        self._saved = saved
        self._policy = policy
        self.seat: int | None = None  # whose it is
        self._ends = inf
        self.slept = 0.0  # the seconds by which the table's `now` is behind the calendar

    @property
    def ends(self) -> float:
        return self._ends

    @property
    def rated_seconds(self) -> float:
        """Returns the seconds for a move in a rated game that has no clock of its own.

        Without them, whoever is losing could sit still until the other walked out.
        """
        return self._policy.limits.rated_turn_seconds

    def start(self, now: float, seat: int) -> float | None:
        """Starts a seat's clock, and returns the seconds left, or None if it has no limit.

        A clock that is running goes on, so leaving and coming back gains no time.
        """
        if seat < 0 or not self._policy.has_turn_clocks:
            return None
        saved = self._saved
        remote = self._policy.limits.remote_bot_seconds if saved.seats[seat].bot else 0
        rated = self.rated_seconds if saved.progress.rated else 0
        seconds = saved.config.clock or remote or rated
        if not seconds:
            return None
        if self.seat is None:
            self.seat = seat
            self._ends = now + seconds
        return max(0, self.ends - now)

    def postpone(self, seconds: float) -> None:
        """Gives back time in which the player could not have moved."""
        self._ends += seconds

    def note_sleep(self, seconds: float) -> None:
        """Notes that the machine has slept for so long."""
        self.slept += seconds

    def stop(self) -> None:
        self.seat = None
        self._ends = inf

    @property
    def deadline(self) -> float:
        """Returns when the player counts as late: a little after the end, for a slow link."""
        if self.seat is None or self._saved.seats[self.seat].covered:
            return inf
        return self.ends + min(SLOW_LINK_SECONDS, self._policy.limits.grace_seconds)

    def follow(self, now: float, state: State, is_stopped: bool) -> None:
        """Looks at the position that is about to be saved. Only a DayClock needs to."""


class DayClock(TurnClock):
    """This clock times a whole turn. It is saved as a date, and runs with nobody there too."""

    def __init__(self, saved: SavedTable, policy: Policy) -> None:
        super().__init__(saved, policy)
        self._set(saved.progress.turn, saved.progress.due)

    def _set(self, seat: int | None, due: float) -> None:
        self._saved.progress.turn = seat
        self._saved.progress.due = due
        self.seat = seat

    @property
    def ends(self) -> float:
        return inf if self.seat is None else self._saved.progress.due - self.slept

    def follow(self, now: float, state: State, is_stopped: bool) -> None:
        """Sets the date by which the player to move must have finished their turn."""
        saved = self._saved
        seat = state.to_move
        if is_stopped or seat < 0:
            self._set(None, 0)
        elif saved.seats[seat].has_own_bot or saved.seats[seat].covered:
            # Should the hub stop first, the next one wakes the bot.
            self._set(None, now + self.slept)
        elif seat != self.seat or state.scores != saved.progress.scores:  # A new turn begins.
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
        """Does nothing, since neither a roll nor a pause stops a clock of days."""

    @property
    def deadline(self) -> float:
        return self.ends


class PlayTime:
    """This counts the seconds for which a game has been played, and so when its bell is due."""

    def __init__(self, progress: Progress, seconds_to_bell: float) -> None:
        self._progress = progress
        self._seconds_to_bell = seconds_to_bell
        self.is_running = False
        self._counted_at = 0.0

    def count(self, now: float) -> None:
        """Adds the time since the last call to the time played, if the game was running."""
        if self.is_running:
            self._progress.played += now - self._counted_at
        self._counted_at = now

    @property
    def until_bell(self) -> float:
        """Returns the seconds of play until the bell: 0 once it is called, infinity for never."""
        if self._progress.last_round:
            return 0
        if not self._seconds_to_bell or not self.is_running:
            return inf
        return self._seconds_to_bell - self._progress.played
