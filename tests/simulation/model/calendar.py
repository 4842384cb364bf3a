"""The times by which things go: docs/hosting.md, "What goes by itself"."""

from math import inf

from alea.protocol import DAY

WEEK = 7 * DAY
SLACK = 1  # in seconds, between the moment of a change and that of its commit


class Calendar:
    def __init__(self, now, awake, longest_gap):
        """`awake` stands still while the machine sleeps. An outage up to `longest_gap` counts."""
        self.now, self.awake, self._longest_gap = now, awake, longest_gap
        self._outage_began, self._lost = None, 0

    @property
    def can_save(self):
        return self._outage_began is None

    def running(self):
        """Returns a time that stands still while the server is off, asleep or cannot save."""
        return self.now() - self._lost

    def begin_outage(self):
        if self.can_save:
            self._outage_began = self.now()

    def end_outage(self):
        seconds, self._outage_began = self.now() - self._outage_began, None
        if seconds > self._longest_gap:
            self._lost += seconds


class Lease:
    """How long one thing must be kept."""

    def __init__(self, calendar, seconds):
        self._calendar, self._seconds = calendar, seconds
        self._used, self._shown, self._is_for_ever = calendar.running(), 0, False

    def use(self):
        if self._calendar.can_save:
            self._used, self._is_for_ever = self._calendar.running(), False

    def show(self, date):
        """Takes a date that the owner was shown, where 0 is never."""
        assert not date or date > self._shown - SLACK, "A date that was shown has moved earlier."
        self._shown, self._is_for_ever = max(date, self._shown), not date

    @property
    def has_run_out(self):
        is_unused = self._calendar.running() - self._used > self._seconds - SLACK
        date = inf if self._is_for_ever else self._shown
        return is_unused and self._calendar.now() > date - SLACK
