"""An event's players and points, counted from its games alone: docs/events.md."""

from collections import defaultdict
from fractions import Fraction

from alea.protocol import DAY, DAY_CLOCKS
from tests.simulation.model.calendar import Lease

EVENT_DAYS = 30
ON_THE_WAY = 0.05  # seconds, for which standings may show the points before the latest result


class Event:
    def __init__(self, code, host, calendar):
        self.code, self.host, self._calendar = code, host, calendar
        self.lease = Lease(calendar, EVENT_DAYS * DAY)
        self.terms = None  # the OpenEvent
        self.order = None  # the host's request that is being carried out
        self.players, self.left, self.removed = set(), set(), set()  # accounts
        self.called = set()  # the accounts that were there at a Start since the last deal
        self.round = 0  # of this evening
        self._deals = 0  # of all its evenings
        self._tables = []  # the games of the latest round
        self._shares = defaultdict(dict)  # by account, and then by deal
        self._earlier = []  # points that no longer hold, each with when it changed

    @property
    def is_league(self):
        return self.terms.clock in DAY_CLOCKS

    @property
    def is_final(self):
        return self.round > self.terms.rounds

    def holds(self, account):
        return account == self.host or account in self.players

    # Points

    @property
    def points(self):
        """Returns the points and the number of games of each account that has finished one."""
        return {who: (sum(own.values()), len(own)) for who, own in self._shares.items() if own}

    @property
    def recent_points(self):
        since = self._calendar.awake() - ON_THE_WAY
        return [self.points, *(points for points, until in self._earlier if until > since)]

    @property
    def seconds_unchanged(self):
        return self._calendar.awake() - (self._earlier[-1][1] if self._earlier else 0)

    def _note_change(self):
        self._earlier = [*self._earlier[-20:], (self.points, self._calendar.awake())]

    def count(self, game):
        """A win is one point, shared in a tie. A bot's win is nobody's."""
        assert game in self._tables, f"{game.code} has ended after its round."
        self._note_change()
        for number, seat in enumerate(game.stored.seats):
            if seat.account:
                has_won = number in game.winners and not game.is_won_by_stand_in(number)
                share = Fraction(1, len(game.winners)) if has_won else Fraction()
                self._shares[seat.account][self._deals] = share

    def merge(self, gone, kept):
        """Of a round that both accounts have played, only the kept one's game counts."""
        self._note_change()
        self._shares[kept] = self._shares.pop(gone, {}) | self._shares[kept]
        if self.host == gone:
            self.host = kept
        if gone in self.left and kept not in self.players:
            self.left.add(kept)
        for accounts in (self.players, self.removed):
            if gone in accounts:
                accounts.remove(gone)
                accounts.add(kept)
        self.left.discard(gone)

    # Rounds

    def take_round(self, games, waiting):
        """Checks the tables of a new round. `waiting` has the accounts that are there to play."""
        where = f"round {self.round + 1} of {self.code}"
        assert all(game.is_over for game in self._tables), f"A game goes on in {where}."
        self._tables = games
        self._deals += 1
        self.round += 1
        assert self.round <= self.terms.rounds + self.terms.final, f"There is a {where}."
        dealt = [account for game in games for account in game.accounts]
        assert len(dealt) == len(set(dealt)), f"Somebody has two seats in {where}."
        assert not self.removed & set(dealt), f"Somebody who was removed is dealt in {where}."
        assert not self.left & set(dealt), f"A leaver is dealt in {where}."
        due = (self.players if self.is_league else waiting) - self.left - self.removed
        allowed = due | self.called if self.is_final else due  # A final may have waited.
        self.called = set()
        assert self.is_league or allowed >= set(dealt), f"Somebody away is dealt in {where}."
        if self.is_final:
            self._check_final(games, dealt, due)
            return
        assert due <= set(dealt), f"Accounts {due - set(dealt)} are not dealt in {where}."
        assert all(len(game.stored.seats) == self.terms.seats for game in games), f"See {where}."
        bots = len(games) * self.terms.seats - len(dealt)
        assert bots < self.terms.seats, f"There are {bots} bots in {where}."

    def _check_final(self, games, dealt, due):
        def points_of(account):
            return sum(self._shares[account].values())

        assert len(games) == 1, f"{self.code} has several finals."
        if others := due - set(dealt):
            are_leaders = min(map(points_of, dealt)) >= max(map(points_of, others))
            is_full = len(dealt) == self.terms.seats
            assert are_leaders and is_full, f"The final of {self.code} does not seat the leaders."

    def lose(self, game):
        """Takes a game that is no longer stored. Its points, if it has ended, stay."""
        if game in self._tables:
            self._tables.remove(game)
