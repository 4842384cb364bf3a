"""Who may forfeit a game: docs/online.md, "Results" and "A move a day".

The crowd reports what each player does. A forfeit that none of that explains is our fault.
"""

from tests.simulation.model.calendar import SLACK

GRACE_SECONDS = 20
RATED_TURN_SECONDS = 180
REMOTE_BOT_SECONDS = 30


class Conduct:
    def __init__(self, game, calendar):
        self._game, self._calendar = game, calendar
        self.gave_up = set()  # the seats that have resigned, or left a rival in a rated game
        self.walked_out = {}  # by seat, from when it may be claimed
        self.claims = 0
        self._cut_off = {}  # by seat, since when a fault of ours has kept its player away
        self._graces = {}  # by seat, when the grace after a drop of its own ends
        self._turn, self._turn_began = None, 0

    def _time(self):
        calendar = self._calendar
        return calendar.running() if self._game.is_correspondence else calendar.awake()

    # What the players do

    def leave(self, seat):
        """Takes a player who leaves a rival at a live table."""
        if self._game.stored.is_rated:
            self.gave_up.add(seat)
        else:
            self.walked_out.setdefault(seat, self._time())

    def drop(self, seat):
        """Takes a player whose own link fails, with a rival at a live table."""
        claimable = self._time() + GRACE_SECONDS
        if seat == self._game.state.to_move and (clock := self._clock(seat)):
            claimable = min(claimable, self._turn_began + clock)
        self.walked_out.setdefault(seat, claimable)
        self._graces[seat] = self._time() + GRACE_SECONDS

    def go_last(self, seat):
        """Takes a player who leaves or drops with no rival there. In a rival's grace, it counts."""
        rivals = (end for rival, end in self._graces.items() if rival != seat)
        if self._game.stored.is_rated and any(self._time() < end + SLACK for end in rivals):
            self.drop(seat)

    def cut_off(self, seat):
        if not self._game.is_correspondence:
            self._cut_off[seat] = self._time()

    def come_back(self, seat):
        for rival, end in self._graces.items():  # A return in time starts the others' anew.
            if rival != seat and rival in self.walked_out and self._time() < end + SLACK:
                self._graces[rival] = self._time() + GRACE_SECONDS
        if not self._calendar.can_save:  # No later hub could know of this return.
            self._cut_off.pop(seat, None)
            return
        self.walked_out.pop(seat, None)
        since = self._cut_off.pop(seat, None)
        if since is not None and seat == self._game.state.to_move:
            self._turn_began += self._time() - max(since, self._turn_began)

    # What the hub makes of it

    def judge(self, stored):
        """Takes the game as it has just been stored. Returns the cause of each new forfeit."""
        before, late = self._game.stored, self._late_seat(stored)
        gone = len(before.forfeits)
        assert stored.forfeits[:gone] == before.forfeits, f"A forfeit at {stored.code} is undone."
        if late is not None and not stored.is_rated:
            self.walked_out[late] = self._time()
        return [self._cause(seat, late) for seat in stored.forfeits[gone:]]

    def wind_clock(self):
        game = self._game
        if game.is_correspondence:
            turn = game.stored.status, game.state.to_move, game.state.scores
        else:
            turn = game.stored.status, len(game.stored.moves)
        if turn != self._turn:
            self._turn, self._turn_began = turn, self._time()

    def _clock(self, seat):
        stored = self._game.stored
        if stored.clock:
            return stored.clock
        if stored.seats[seat].bot:
            return REMOTE_BOT_SECONDS
        return RATED_TURN_SECONDS if stored.is_rated else 0

    def _late_seat(self, stored):
        seat = self._game.state.to_move
        if seat < 0 or not stored.seats[seat].covered or self._game.stored.seats[seat].covered:
            return None
        had = self._cut_off.get(seat, self._time()) - self._turn_began
        clock = self._clock(seat)
        return seat if clock and had > clock - SLACK else None

    def _cause(self, seat, late):
        game = self._game
        if seat in self.gave_up:
            return "giving up"
        if seat == late and game.stored.is_rated:
            return "a clock of days" if game.is_correspondence else "the clock"
        if seat in self.walked_out and self._time() > self.walked_out[seat] - SLACK:
            if self.claims:
                return "a claim"
            if game.stored.is_rated and game.lease.has_run_out:
                return "a week's absence"
        raise AssertionError(f"Seat {seat} has forfeited {game.code} by no fault of its own.")
