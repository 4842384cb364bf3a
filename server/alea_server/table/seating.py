"""Who is at a table, and how a seat survives its player's absence."""

from __future__ import annotations

from time import monotonic, time
from typing import TYPE_CHECKING

from msgspec.structs import replace

from alea.protocol import REMOTE, Left, Notice, Refusal, TableInfo
from alea_server.connection import Connection
from alea_server.errors import RefusalError
from alea_server.hub.names import BOT_NAMES, skeleton
from alea_server.store.saved_table import Chair

if TYPE_CHECKING:
    from alea_server.table import Table

CLOCK_GRACE = 3.0


class Seating:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._sheet, self._chairs = table.sheet, table.sheet.chairs
        self._limits = table.config.limits
        self.members: list[Connection] = []  # watchers too
        self.present: dict[int, Connection] = {}
        self._grace_ends: dict[int, float] = {}
        self._clock: tuple[int, float] | None = None  # whose it is, and when it runs out
        self._newcomers: set[Connection] = set()
        self._notices: list[Notice] = []

    @property
    def active(self) -> dict[int, Connection]:
        """The seats that their own players are playing."""
        return {s: client for s, client in self.present.items() if not self._chairs[s].covered}

    @property
    def host(self) -> Connection | None:
        return self.present[min(self.present)] if self.present else None

    @property
    def watchers(self) -> int:
        return len(set(self.members) - set(self.present.values()))

    def seats_of(self, client: Connection) -> tuple[int, ...]:
        return tuple(sorted(seat for seat, holder in self.present.items() if holder is client))

    def is_played_by_bot(self, seat: int) -> bool:
        chair = self._chairs[seat]
        return chair.covered or chair.bot not in ("", REMOTE)

    def describe(self, info: TableInfo) -> TableInfo:
        seats = tuple(
            replace(shown, away=self._is_away(seat), covered=self._chairs[seat].covered)
            for seat, shown in enumerate(info.seats)
        )
        host = self.host.name if self.host else ""
        return replace(info, seats=seats, host=host, watchers=self.watchers)

    def _is_away(self, seat: int) -> bool:
        chair = self._chairs[seat]
        return bool(chair.name) and chair.bot in ("", REMOTE) and seat not in self.present

    def take_news(self) -> tuple[set[Connection], list[Notice]]:
        """Those who have yet to see the table, and what everybody has yet to be told."""
        news = self._newcomers, self._notices
        self._newcomers, self._notices = set(), []
        return news

    def announce(self, text: str) -> None:
        self._notices.append(Notice(text))

    def _tell_others(self, text: str) -> None:
        if len({chair.account for chair in self._chairs} - {None}) > 1 or self.watchers:
            self.announce(text)

    # Coming and going

    def seats_for(self, client: Connection) -> list[int]:
        """The client's own seats, or else a free one."""
        kind = REMOTE if client.is_bot else ""
        owned = self._sheet.seats_of(client.account.id)
        if own := [seat for seat in owned if self._chairs[seat].bot == kind]:
            return own
        if self._sheet.course.status != "open":
            raise RefusalError(
                Refusal.STARTED, "That game has begun without you. You can watch it."
            )
        if free := [seat for seat, chair in enumerate(self._chairs) if not chair.name]:
            return free[:1]
        raise RefusalError(Refusal.FULL, "That table is full. You can watch it.")

    def sit(self, client: Connection) -> None:
        seats = self.seats_for(client)
        # The earlier connection may be a ghost, which only a keepalive would find out.
        for earlier in {self.present.get(seat) for seat in seats} - {client}:
            if earlier:
                self._remove(earlier)
                earlier.deliver(Left("You took this seat from another terminal."))
        for seat in seats:
            chair = self._chairs[seat]
            if not chair.name:
                self._chairs[seat] = chair = Chair(client.name, client.account.id)
                chair.bot = REMOTE if client.is_bot else ""
            elif self._sheet.course.status == "playing" and seat not in self.active:
                self._tell_others(f"{chair.name} is back.")
            self._give_back(seat)
            self.present[seat] = client
        self._admit(client)
        nobody_missing = not any(map(self._is_away, range(len(self._chairs))))
        if self._sheet.terms.rematch and self._sheet.course.status == "open" and nobody_missing:
            self.start()

    def check_room_to_watch(self) -> None:
        if self.watchers >= self._limits.watchers_per_table:
            raise RefusalError(
                Refusal.LIMIT, f"That table has {self.watchers} watchers: no more fit."
            )

    def watch(self, client: Connection) -> None:
        self.check_room_to_watch()
        self._admit(client)

    def _admit(self, client: Connection) -> None:
        if client not in self.members:
            self.members.append(client)
        client.table = self._table
        self._newcomers.add(client)

    def leave(self, client: Connection, *, on_purpose: bool) -> None:
        seats, status = self.seats_of(client), self._sheet.course.status
        self._remove(client)
        for seat in seats:
            chair = self._chairs[seat]
            if status == "open" and on_purpose:
                self._chairs[seat] = Chair()
            elif status == "over" and self.members:
                self.announce(f"{chair.name} has left.")
            elif status == "playing" and not chair.covered:
                if on_purpose:
                    self._cover(seat, "has left")
                else:
                    self._drop(seat)

    def _remove(self, client: Connection) -> None:
        if client.table is self._table:
            client.table = None
        self.members = [member for member in self.members if member is not client]
        self.present = {seat: c for seat, c in self.present.items() if c is not client}

    def reassign(self, old: int, account: int | None, name: str) -> None:
        """An account was renamed, merged into another, or deleted."""
        for seat in self._sheet.seats_of(old):
            self._chairs[seat].account, self._chairs[seat].name = account, name

    def start(self) -> None:
        """Gives every seat with nobody in it to a bot."""
        taken = {skeleton(chair.name) for chair in self._chairs}
        names = (name for name in BOT_NAMES if skeleton(name) not in taken)
        bots = self._sheet.terms.bots
        empty = [s for s, chair in enumerate(self._chairs) if not chair.name or self._is_away(s)]
        for number, seat in enumerate(empty):
            self._chairs[seat] = Chair(next(names), bot=bots[min(number, len(bots) - 1)])
        players = {
            c.account.id for c in self.present.values() if not c.account.guest and not c.is_bot
        }
        course = self._sheet.course
        course.rated = len(players) == len(self._chairs) and self._table.game.has_default_options
        course.status = "playing"

    # The turn clock, and the grace for a dropped link

    def start_clock(self, seat: int) -> float | None:
        """The seconds left for this choice. Leaving and coming back does not wind the clock up."""
        for client in self.present.values():
            client.hurried = False
        if seat < 0 or self._table.config.local:
            return None
        remote = self._limits.remote_bot_seconds if self._chairs[seat].bot else 0
        # Or whoever is losing could sit still until the other walked out.
        rated = self._limits.rated_turn_seconds if self._sheet.course.rated else 0
        if not (seconds := self._sheet.terms.clock or remote or rated):
            return None
        self._clock = self._clock or (seat, monotonic() + seconds)
        return max(0, self._clock[1] - monotonic())

    def stop_clock(self) -> None:
        self._clock = None

    @property
    def is_overdue(self) -> bool:
        return self._clock is not None and self._clock[1] <= monotonic()

    def _clock_deadline(self) -> dict[int, float]:
        if self._clock is None or self._chairs[self._clock[0]].covered:
            return {}
        return {self._clock[0]: self._clock[1] + min(CLOCK_GRACE, self._limits.grace_seconds)}

    @property
    def deadlines(self) -> list[float]:
        return [*self._grace_ends.values(), *self._clock_deadline().values()]

    def keep_time(self) -> None:
        now, playing = monotonic(), self._sheet.course.status == "playing"
        for seat, deadline in self._clock_deadline().items():
            if deadline <= now:
                self._cover(seat, "ran out of time")
        # Grace runs only while somebody is kept waiting.
        waited_for = range(len(self._chairs)) if playing and self.active else ()
        ends = {
            seat: self._grace_ends.get(seat, now + self._limits.grace_seconds)
            for seat in waited_for
            if self._is_away(seat) and not self._chairs[seat].covered
        }
        self._grace_ends = {seat: end for seat, end in ends.items() if end > now}
        for seat in ends.keys() - self._grace_ends.keys():
            self._cover(seat, "is away")
        if playing:
            self._forgive()

    def _drop(self, seat: int) -> None:
        chair = self._chairs[seat]
        if not chair.left_at:
            chair.left_at = time()
            self._sheet.course.dropped.add(seat)
        self._tell_others(f"{chair.name} has lost the connection.")

    def _give_back(self, seat: int) -> None:
        """A link that is back in time is no walk-out, or the other could leave at once and win."""
        chair, dropped = self._chairs[seat], self._sheet.course.dropped
        if seat in dropped and time() - chair.left_at < self._limits.grace_seconds:
            chair.left_at = 0
        dropped.discard(seat)
        chair.covered = False

    def _cover(self, seat: int, why: str) -> None:
        chair = self._chairs[seat]
        chair.covered, chair.left_at = True, chair.left_at or time()
        self._tell_others(f"{chair.name} {why}: a bot keeps the seat.")

    def _forgive(self) -> None:
        """Coming back undoes a walk-out only while an opponent is there to see it.

        Otherwise one could leave a lost game, wait for the other to go, and finish it alone.
        A link that dropped moments before the end is no walk-out either.
        """
        forgiven = list(self.active) if len(self.active) > 1 else []
        if self._table.game.winners(self._table.state):
            forgiven += self._grace_ends
        for seat in forgiven:
            self._chairs[seat].left_at = 0
