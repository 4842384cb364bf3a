"""What being away or late costs, and the ways to give a game up. docs/online.md has the rules."""

from collections.abc import Sequence
from math import inf

from alea.protocol import Refusal
from alea_server.errors import RefusalError
from alea_server.table.member import Member
from alea_server.table.saved_table import SavedTable
from alea_server.table.seating import Seating

TOGETHER_SECONDS = 1  # Links that fail so close together have a common cause, which may be ours.


class Absences:
    """This decides what happens to the seat of a player who drops, leaves or is late.

    A player who drops gets a grace period. After it, a bot covers the seat or a rated game waits.
    """

    def __init__(self, saved: SavedTable, seating: Seating, grace_seconds: float) -> None:
        self._saved = saved
        self._seats = saved.seats
        self._progress = saved.progress
        self._seating = seating
        self._clock = seating.clock
        self._grace_seconds = grace_seconds
        self._grace_ends: dict[int, float] = {}
        self._dropped: set[int] = set()  # seats in their grace, whose own link has failed
        # If the last player goes during a rival's grace, both count should either return in it.
        self._suspended: set[int] = set()
        self._suspended_until = inf

    @property
    def deadline(self) -> float:
        """Returns the next time at which a turn clock or a grace period ends."""
        return min([self._clock.deadline, self._suspended_until, *self._grace_ends.values()])

    @property
    def expects_return(self) -> bool:
        """Says whether the table is empty, but a player's grace period has yet to end."""
        return bool(self._suspended)

    @property
    def awaited(self) -> list[str]:
        """Returns the names for which a live rated game waits, since no bot plays for them."""
        if not self._progress.rated:
            return []
        return [
            self._seats[seat].name for seat in self._seating.away if seat not in self._grace_ends
        ]

    @property
    def claimable(self) -> tuple[int, ...]:
        """Returns the seats whose players have walked out, so the others may claim a forfeit."""
        if self._progress.status != "playing" or not self._saved.config.allows_claims:
            return ()
        return tuple(seat for seat in self._saved.walked_out if seat not in self._seating.present)

    def forgive_lateness(self, now: float) -> bool:
        """Stops a clock that ran out while the server was failing its player. Says if it did."""
        seat = self._clock.seat
        member = None if seat is None else self._seating.present.get(seat)
        if self._seating.is_correspondence or self._clock.deadline > now:
            return False
        if member is None or not member.is_excused:
            return False
        member.end_excuse()
        self._clock.stop()
        return True

    def apply_deadlines(self, now: float, is_under_way: bool) -> list[int]:
        """Deals with the waits that have ended. Returns the seat whose clock ran out, if any."""
        self._follow_suspension(now)
        if not is_under_way:
            self._grace_ends = {}
            self._dropped.clear()
            return []
        self._update_grace_periods(now)
        late = []
        if (seat := self._clock.seat) is not None and self._clock.deadline <= now:
            if seat not in self._seating.away:
                self._run_out_of_time(now, seat)
                late.append(seat)
            elif seat in self._grace_ends:
                self._grace_ends[seat] = now
        for seat in [seat for seat, end in self._grace_ends.items() if end <= now]:
            self._end_grace(now, seat)
        return late

    def _follow_suspension(self, now: float) -> None:
        """Makes the others' absences count again if a player is back in time, or forgives them."""
        is_in_time = now < self._suspended_until
        if is_in_time and not self._seating.active:
            return
        if is_in_time:
            self._dropped |= self._suspended
        self._suspended, self._suspended_until = set(), inf

    def _update_grace_periods(self, now: float) -> None:
        """Starts and ends grace periods, which run only while somebody is kept waiting."""
        away = [
            seat
            for seat in self._seating.away
            if self._seating.active and not self._seats[seat].covered
        ]
        self._dropped.intersection_update(away)
        self._grace_ends = {
            seat: self._grace_ends.get(seat, now + self._grace_seconds)
            for seat in away
            if seat in self._dropped or not self._progress.rated
        }

    def _end_grace(self, now: float, seat: int) -> None:
        """Ends a seat's grace period: a rated game goes on waiting, and any other gets a bot."""
        del self._grace_ends[seat]
        if seat in self._dropped:
            self._dropped.remove(seat)
            self._seats[seat].left_at = now
        if self._progress.rated:
            self._seating.tell_others(f"{self._seats[seat].name} is away.")
        else:
            self._cover(seat, "is away")

    def _run_out_of_time(self, now: float, seat: int) -> None:
        """Makes a late player forfeit a rated game. In any other, a bot takes over."""
        if self._progress.rated:
            self.forfeit(seat, "ran out of time, and forfeits")
        else:
            self._seats[seat].left_at = now
            self._cover(seat, "ran out of time")

    def follow_leaving(
        self, now: float, seats: Sequence[int], member: Member, on_purpose: bool
    ) -> None:
        """Deals with the seats that a member has just left, if a live game is under way."""
        if self._progress.status == "playing" and not self._seating.is_correspondence:
            for seat in seats:
                if not self._seats[seat].covered:
                    self._leave_seat(now, seat, member, on_purpose)

    def _leave_seat(self, now: float, seat: int, member: Member, on_purpose: bool) -> None:
        """Notes a dropped link. A seat left on purpose gets a bot, or forfeits a rated game."""
        leaves_somebody = bool(self._seating.active)  # Nobody walks out on an empty table.
        # Lines that one outage has cut are found dead many seconds apart.
        chose_the_moment = not (member.is_excused or member.has_gone_silent)
        if self._progress.rated and not leaves_somebody and chose_the_moment:
            self._suspend(now, seat, on_purpose)
        if not on_purpose:
            if leaves_somebody and not member.is_excused:
                self._dropped.add(seat)
            self._seating.tell_others(f"{self._seats[seat].name} has lost the connection.")
        elif not self._progress.rated:
            self._seats[seat].left_at = now if leaves_somebody else 0
            self._cover(seat, "has left")
        elif leaves_somebody:
            self.forfeit(seat, "has left, and forfeits")

    def _suspend(self, now: float, seat: int, on_purpose: bool) -> None:
        """Notes that the last player has gone, if a rival's grace period is still running."""
        if not self._dropped:
            return
        grace_ends = max(self._grace_ends[rival] for rival in self._dropped)
        since_the_drop = now - (grace_ends - self._grace_seconds)
        if on_purpose or since_the_drop > TOGETHER_SECONDS:
            self._suspended, self._suspended_until = {seat, *self._dropped}, grace_ends

    def _cover(self, seat: int, why: str) -> None:
        """Has a bot play an absent player's seat, and tells the others why."""
        self._seats[seat].covered = True
        self._seating.tell_others(f"{self._seats[seat].name} {why}: a bot keeps the seat.")

    # Giving up

    def forfeit(self, seat: int, how: str) -> None:
        if not self._saved.is_decided:
            self._saved.forfeit(seat)
            self._seating.announce(f"{self._seats[seat].name} {how}.")

    def seats_in_play(self, member: Member) -> list[int]:
        """Returns the member's seats that can still win. Raises RefusalError if there are none."""
        if not self._seating.seats_of(member):
            raise RefusalError(Refusal.NOT_SEATED, "You are only watching.")
        if self._progress.status != "playing":
            raise RefusalError(Refusal.NOT_NOW, "No game is under way.")
        if seats := [s for s in self._seating.seats_of(member) if s not in self._progress.forfeits]:
            return seats
        raise RefusalError(Refusal.NOT_NOW, "You are out of this game.")

    def claim(self, member: Member) -> None:
        """Makes all who have walked out forfeit, at the wish of a member who is still in play."""
        self.seats_in_play(member)  # This refuses a watcher, and a player who is out.
        if not (claimable := self.claimable):
            raise RefusalError(Refusal.NOT_NOW, "Nobody has walked out of this game.")
        for seat in claimable:
            self.forfeit(seat, "has not come back, and forfeits")

    def take_back_resignation(self) -> None:
        """Undoes the latest forfeit, for the referee."""
        *others, seat = self._progress.forfeits
        self._progress.forfeits = tuple(others)
        self._seats[seat].covered = False
        self._seating.announce(f"Taken back: {self._seats[seat].name}'s resignation.")
