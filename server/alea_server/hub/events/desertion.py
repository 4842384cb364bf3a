"""Says when a live round has waited long enough for the tables that nobody is playing at."""

from collections.abc import Iterable

from alea_server import clock

GRACES_AFTER_A_RESTART = 6  # Then everybody has to come back at once.


class Desertion:
    def __init__(self, grace_seconds: float) -> None:
        self._grace_seconds = grace_seconds
        self._first_deadline = clock.steady() + GRACES_AFTER_A_RESTART * grace_seconds
        self._deadlines: dict[str, float | None] = {}  # None while somebody plays there

    def begin_round(self, tables: Iterable[str]) -> None:
        self._deadlines = dict.fromkeys(tables)

    def follow(self, table: str, is_attended: bool) -> None:
        """Notes whether anybody is playing at a table. The wait begins when the last has gone."""
        if is_attended:
            self._deadlines[table] = None
        elif self._deadlines.setdefault(table, self._first_deadline) is None:
            self._deadlines[table] = clock.steady() + self._grace_seconds

    def seconds_left(self, tables: Iterable[str]) -> float | None:
        """Returns for how long these tables are still awaited, or None if one is being played."""
        latest = now = clock.steady()
        for table in tables:
            if (deadline := self._deadlines[table]) is None:
                return None
            latest = max(latest, deadline)
        return latest - now
