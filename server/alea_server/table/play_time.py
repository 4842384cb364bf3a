"""For how long a game has been played, and so when its bell is due."""

from math import inf

from alea_server.table.saved_table import Progress


class PlayTime:
    def __init__(self, progress: Progress, seconds_to_bell: float) -> None:
        self._progress, self._seconds_to_bell = progress, seconds_to_bell
        self.is_running = False
        self._counted_at = 0.0

    def count(self, now: float) -> None:
        if self.is_running:
            self._progress.played += now - self._counted_at
        self._counted_at = now

    @property
    def until_bell(self) -> float:
        if self._progress.last_round:
            return 0
        if not self._seconds_to_bell or not self.is_running:
            return inf
        return self._seconds_to_bell - self._progress.played
