"""Who is who: docs/online.md, "Accounts and guests"."""

from collections import Counter
from dataclasses import dataclass
from math import inf

from tests.simulation.model.calendar import WEEK, Lease


class Account:
    def __init__(self, is_guest, calendar):
        self.is_guest = is_guest
        self.has_visited = False
        self.lease = Lease(calendar, WEEK)
        self.played, self.won = Counter(), Counter()  # by game
        self.packs = []  # their names
        self.muted = set()


@dataclass
class PrivateCode:
    owner: int
    works_until: float = inf


class Accounts:
    def __init__(self):
        self.all = {}  # by number
        self.keys = {}  # the number of each one's account
        self.codes = {}
        self.typed = None  # the account that is typing a private code, and that code
        self._merged_into = {}

    def __getitem__(self, number):
        return self.all[self.current(number)]

    def current(self, number):
        """Returns the number of the account that another has become part of."""
        while number in self._merged_into:
            number = self._merged_into[number]
        return number

    def of_key(self, key):
        number = self.current(self.keys.get(key))
        return number if number in self.all else None

    def take_newcomer(self, key, number):
        assert not self.all[number].has_visited, "A newcomer is signed in as somebody else."
        self.all[number].has_visited = True
        if key:
            self.keys[key] = number

    def heir_of(self, gone):
        """Returns the account with which the code that is being typed links this one, if any."""
        if self.typed is None:
            return None
        typist, code = self.typed
        pair = {self.current(typist), self.current(code.owner)}
        return (pair - {gone}).pop() if gone in pair and len(pair) == 2 else None

    def merge(self, gone, kept, now):
        code, old, heir = self.typed[1], self.all.pop(gone), self.all[kept]
        assert now <= code.works_until, "A code that is used or too old has linked two accounts."
        self._merged_into[gone] = kept
        heir.is_guest = heir.is_guest and old.is_guest
        if not heir.is_guest:
            code.works_until = 0
        heir.played.update(old.played)
        heir.won.update(old.won)
        heir.packs += old.packs
        heir.muted |= old.muted
        heir.lease.use()

    def has_muted(self, listener, speaker):
        listener, speaker = self.current(listener), self.current(speaker)
        is_another = speaker != listener and speaker in self.all  # A mute goes with its account.
        return is_another and speaker in map(self.current, self[listener].muted)
