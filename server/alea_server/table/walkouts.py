"""Who has walked out of a game, which in a rated one is a forfeit. docs/online.md has the rule."""

from collections.abc import Collection

from alea_server.table.saved_table import SavedTable


class Walkouts:
    def __init__(self, saved: SavedTable, grace_seconds: float) -> None:
        self._seats, self._dropped = saved.seats, saved.progress.dropped
        self._grace_seconds = grace_seconds

    def add(self, now: float, seat: int, is_drop: bool = False) -> None:
        if not self._seats[seat].left_at:
            self._seats[seat].left_at = now
            if is_drop:
                self._dropped.add(seat)

    def come_back(self, now: float, seat: int) -> None:
        """A link that is back in time is no walk-out, even if the others have gone meanwhile."""
        if seat in self._dropped and now - self._seats[seat].left_at < self._grace_seconds:
            self._seats[seat].left_at = 0
        self._dropped.discard(seat)

    def forgive(self, playing: Collection[int], just_dropped: Collection[int]) -> None:
        """Coming back undoes a walk-out only while an opponent is still playing.

        Otherwise one could leave a lost game, wait for the other to go, and finish it alone.
        """
        for seat in (*(playing if len(playing) > 1 else ()), *just_dropped):
            self._seats[seat].left_at = 0
