"""What being away or late costs, and the ways to give a game up. docs/online.md has the rules."""

from collections.abc import Sequence

from alea.protocol import Refusal
from alea_server.errors import RefusalError
from alea_server.table.member import Member
from alea_server.table.saved_table import SavedTable
from alea_server.table.seating import Seating


class Absences:
    def __init__(self, saved: SavedTable, seating: Seating, grace_seconds: float) -> None:
        self._saved, self._seats, self._progress = saved, saved.seats, saved.progress
        self._seating, self._clock, self._grace_seconds = seating, seating.clock, grace_seconds
        self._grace_ends: dict[int, float] = {}
        self._dropped: set[int] = set()  # seats in their grace, whose own link has failed

    @property
    def deadline(self) -> float:
        return min([self._clock.deadline, *self._grace_ends.values()])

    @property
    def awaited(self) -> list[str]:
        """The names for which a live rated game waits, since no bot plays for them."""
        if not self._progress.rated:
            return []
        return [
            self._seats[seat].name for seat in self._seating.missed if seat not in self._grace_ends
        ]

    @property
    def claimable(self) -> tuple[int, ...]:
        if self._progress.status != "playing" or not self._saved.config.allows_claims:
            return ()
        return tuple(seat for seat in self._saved.walked_out if seat not in self._seating.present)

    def forgives_lateness(self, now: float) -> bool:
        """Stops a clock that has run out while the server was failing its player."""
        member = (
            self._seating.present.get(self._clock.seat) if self._clock.seat is not None else None
        )
        if self._seating.is_correspondence or self._clock.deadline > now:
            return False
        if member is None or not member.is_excused:
            return False
        member.end_excuse()
        self._clock.stop()
        return True

    def keep_time(self, now: float, is_under_way: bool) -> list[int]:
        """Deals with the waits that have ended. Returns the seat whose clock ran out, if any."""
        if not is_under_way:
            self._grace_ends = {}
            return []
        self._follow_grace(now)
        late = []
        if (seat := self._clock.seat) is not None and self._clock.deadline <= now:
            if seat not in self._seating.missed:
                self._run_out_of_time(now, seat)
                late.append(seat)
            elif seat in self._grace_ends:
                self._grace_ends[seat] = now
        for seat in [seat for seat, end in self._grace_ends.items() if end <= now]:
            self._end_grace(now, seat)
        return late

    def _follow_grace(self, now: float) -> None:
        """Grace runs only while somebody is kept waiting."""
        missed = [
            seat
            for seat in self._seating.missed
            if self._seating.active and not self._seats[seat].covered
        ]
        self._dropped.intersection_update(missed)
        self._grace_ends = {
            seat: self._grace_ends.get(seat, now + self._grace_seconds)
            for seat in missed
            if seat in self._dropped or not self._progress.rated
        }

    def _end_grace(self, now: float, seat: int) -> None:
        del self._grace_ends[seat]
        if seat in self._dropped:
            self._dropped.remove(seat)
            self._seats[seat].left_at = now
        if self._progress.rated:
            self._seating.tell_others(f"{self._seats[seat].name} is away.")
        else:
            self._cover(seat, "is away")

    def _run_out_of_time(self, now: float, seat: int) -> None:
        if self._progress.rated:
            self.forfeit(seat, "ran out of time, and forfeits")
        else:
            self._seats[seat].left_at = now
            self._cover(seat, "ran out of time")

    def follow_leaving(
        self, now: float, seats: Sequence[int], member: Member, on_purpose: bool
    ) -> None:
        """Takes the seats that a member has just left."""
        if self._progress.status == "playing" and not self._seating.is_correspondence:
            for seat in seats:
                if not self._seats[seat].covered:
                    self._go_from_game(now, seat, on_purpose, member.is_excused)

    def _go_from_game(self, now: float, seat: int, on_purpose: bool, is_excused: bool) -> None:
        leaves_somebody = bool(self._seating.active)  # Nobody walks out on an empty table.
        if not on_purpose:
            if leaves_somebody and not is_excused:
                self._dropped.add(seat)
            self._seating.tell_others(f"{self._seats[seat].name} has lost the connection.")
        elif not self._progress.rated:
            self._seats[seat].left_at = now if leaves_somebody else 0
            self._cover(seat, "has left")
        elif leaves_somebody:
            self.forfeit(seat, "has left, and forfeits")

    def _cover(self, seat: int, why: str) -> None:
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
        self.seats_in_play(member)
        if not (claimable := self.claimable):
            raise RefusalError(Refusal.NOT_NOW, "Nobody has walked out of this game.")
        for seat in claimable:
            self.forfeit(seat, "has not come back, and forfeits")

    def take_back_resignation(self) -> None:
        *others, seat = self._progress.forfeits
        self._progress.forfeits, self._seats[seat].covered = tuple(others), False
        self._seating.announce(f"Taken back: {self._seats[seat].name}'s resignation.")
