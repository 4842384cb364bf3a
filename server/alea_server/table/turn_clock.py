"""The time that a player has to move."""

from math import inf

from alea_server.config import Policy
from alea_server.table.saved_table import SavedTable

SLOW_LINK_SECONDS = 3.0


class TurnClock:
    def __init__(self, saved: SavedTable, policy: Policy) -> None:
        self._saved, self._policy = saved, policy
        self.seat: int | None = None  # whose it is
        self.ends = inf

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
        if not (seconds := saved.config.clock or remote or saved.progress.rated * self.if_rated):
            return None
        if self.seat is None:
            self.seat, self.ends = seat, now + seconds
        return max(0, self.ends - now)

    def stop(self) -> None:
        self.seat, self.ends = None, inf

    @property
    def deadline(self) -> float:
        """When a bot takes the seat."""
        if self.seat is None or self._saved.seats[self.seat].covered:
            return inf
        return self.ends + min(SLOW_LINK_SECONDS, self._policy.limits.grace_seconds)
