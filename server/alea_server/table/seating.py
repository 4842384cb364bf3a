"""Who is at a table, and in which seat."""

from msgspec.structs import replace

from alea.game import CHANCE
from alea.protocol import DEFAULT_PACE, MAX_NAME, REMOTE, Notice, Refusal, TableInfo
from alea.text import clean, quoted
from alea_ai.specs import split_name
from alea_server.config import Policy
from alea_server.errors import RefusalError
from alea_server.table.clocks import DayClock, TurnClock
from alea_server.table.member import Member
from alea_server.table.quiz import Learner
from alea_server.table.saved_table import SavedSeat, SavedTable
from alea_server.words.names import BOT_NAMES, skeleton

MAX_SHARED_PACE = 2.0  # so that nobody can make the others wait
_MOST_KEPT_NOTICES = 20


class Seating:
    def __init__(self, saved: SavedTable, policy: Policy) -> None:
        self._saved = saved
        self._seats = saved.seats
        self._progress = saved.progress
        self._policy = policy
        self._limits = policy.limits
        self.members: list[Member] = []  # watchers too
        self.present: dict[int, Member] = {}
        # Then nobody needs to stay: a seat is its player's until their clock runs out.
        self.is_correspondence = saved.info().is_correspondence
        self.clock = (DayClock if self.is_correspondence else TurnClock)(saved, policy)
        self._gone_for_good: set[int] = set()  # seats whose players have left on purpose
        self._wanting_rematch: set[Member] = set()
        self._newcomers: set[Member] = set()
        self._notices: list[Notice] = []

    @property
    def active(self) -> dict[int, Member]:
        """Returns the members by seat, for the seats that their own players are playing."""
        return {s: member for s, member in self.present.items() if not self._seats[s].covered}

    @property
    def absent(self) -> list[int]:
        """Returns every seat that has no member in it, the bots' seats too."""
        return [seat for seat in range(len(self._seats)) if seat not in self.present]

    @property
    def away(self) -> list[int]:
        """Returns the seats of a live game whose players are away, and have not forfeited."""
        if self.is_correspondence:
            return []
        forfeits = self._progress.forfeits
        return [seat for seat in self.absent if self._is_away(seat) and seat not in forfeits]

    @property
    def _playing(self) -> list[int]:
        """Returns the seats whose players take part. By correspondence they need not be here."""
        if not self.is_correspondence:
            return list(self.active)
        return [s for s, who in enumerate(self._seats) if not who.has_own_bot and not who.covered]

    @property
    def _host_seat(self) -> int | None:
        """Returns the host's seat. Before the start, a host whose link is down stays the host."""
        if self._progress.status == "open" or self.is_correspondence:
            return self._saved.host_seat
        return min(self.present, default=None)

    @property
    def host(self) -> Member | None:
        return None if self._host_seat is None else self.present.get(self._host_seat)

    @property
    def _host_name(self) -> str:
        if (seat := self._host_seat) is None:
            return ""
        return self.present.get(seat, self._seats[seat]).name

    @property
    def watchers(self) -> int:
        return len(set(self.members) - set(self.present.values()))

    def seats_of(self, member: Member) -> tuple[int, ...]:
        return tuple(sorted(seat for seat, holder in self.present.items() if holder is member))

    def member_to_move(self, seat: int) -> Member | None:
        """Returns the member to prompt for a seat. Any player may say what a real die shows."""
        return next(iter(self.active.values()), None) if seat == CHANCE else self.active.get(seat)

    def bot_to_move(self, seat: int) -> str:
        """Returns the spec of the seat's own bot or its stand-in, or "" if a member plays it."""
        if seat < 0:
            return ""
        if (holder := self._seats[seat]).has_own_bot:
            return holder.bot
        return self._saved.config.bots[-1] if holder.covered else ""

    def pace(self, now: float) -> float:
        """Returns the seconds for which a bot pauses before a choice, so that people can follow."""
        people = {member for member in self.active.values() if not member.is_bot}
        if not people:
            return DEFAULT_PACE if self.watchers else 0
        if self.clock.ends <= now or all(person.hurried for person in people):
            return 0
        slowest = max(person.pace for person in people)
        return slowest if len(people) == 1 else min(slowest, MAX_SHARED_PACE)

    def learner_at(self, seat: int) -> Learner:
        """Returns whose record of seen questions applies to a seat."""
        name = self._seats[seat].name if self._policy.shares_one_account else ""
        return self.present[seat].account.id, name

    def describe(self) -> TableInfo:
        """Returns the table as clients see it, with who is here and who is away."""
        seats = [who.shown(self._is_away(s), who.covered) for s, who in enumerate(self._seats)]
        info = self._saved.info(tuple(seats))
        to_be_rated = info.to_be_rated and self._policy.has_lobby
        needs_clock = (to_be_rated or info.rated) and not info.clock
        return replace(
            info,
            host=self._host_name,
            watchers=self.watchers,
            to_be_rated=to_be_rated,
            rated_clock=round(self.clock.rated_seconds) if needs_clock else 0,
        )

    def _is_away(self, seat: int) -> bool:
        holder = self._seats[seat]
        return seat not in self.present and bool(holder.name) and not holder.has_own_bot

    def take_news(self, keep_notices: bool) -> tuple[set[Member], list[Notice]]:
        """Returns those who have yet to see the table, and what everybody has yet to be told."""
        newcomers = self._newcomers
        self._newcomers = set()
        if keep_notices:  # They may tell of what has not been saved.
            self._notices = self._notices[-_MOST_KEPT_NOTICES:]
            return newcomers, []
        notices = self._notices
        self._notices = []
        return newcomers, notices

    def announce(self, text: str) -> None:
        """Queues a notice for all members. They get it after the next save."""
        self._notices.append(Notice(text))

    def tell_others(self, text: str) -> None:
        """Queues a notice, unless one account is alone at the table."""
        if len({holder.account for holder in self._seats} - {None}) > 1 or self.watchers:
            self.announce(text)

    # Coming and going

    def check_group(self, member: Member) -> None:
        """Raises RefusalError, as if there were no such table, for a member of another group."""
        if member.group != self._saved.config.group:
            code = quoted(self._saved.code)
            raise RefusalError(Refusal.NO_TABLE, f"No table has the code {code}.")

    def is_among_games_of(self, member: Member) -> bool:
        """Says whether this is a group's game that the member also sees from outside the group."""
        return self._saved.config.own_names and bool(self.seats_kept_for(member))

    def seats_kept_for(self, member: Member) -> list[int]:
        """Returns the member's own seats. A person and their bot share an account, but no seat."""
        kind = REMOTE if member.is_bot else ""
        owned = self._saved.seats_of(member.account.id)
        return [seat for seat in owned if self._seats[seat].bot == kind]

    def seats_for(self, member: Member) -> list[int]:
        """Returns the member's own seats, or else a free one.

        Raises RefusalError if there is none.
        """
        if own := self.seats_kept_for(member):
            return own
        if self._progress.status != "open":
            raise RefusalError(
                Refusal.STARTED, "That game has begun without you. You can watch it."
            )
        if free := [seat for seat, holder in enumerate(self._seats) if not holder.name]:
            return free[:1]
        raise RefusalError(Refusal.FULL, "That table is full. You can watch it.")

    def sit(self, member: Member, quietly: bool = False) -> set[Member]:
        """Seats a member, and returns those it displaces: often its own dead links."""
        seats = self.seats_for(member)
        displaced = {self.present[seat] for seat in seats if seat in self.present} - {member}
        for earlier in displaced:
            self._remove(earlier)
        for seat in seats:
            holder = self._seats[seat]
            if not holder.name:
                self._seats[seat] = member.new_seat(member.name)
            elif self._progress.status == "playing" and seat not in self._playing and not quietly:
                self.tell_others(f"{holder.name} is back.")
            self._seats[seat].covered = seat in self._progress.forfeits
            self._seats[seat].left_at = 0
            self._gone_for_good.discard(seat)
            self._note_guest(seat, member.account.guest)
            self.present[seat] = member
        self._progress.invited.discard(member.account.id)
        self._admit(member)
        if self._progress.status == "open" and self._starts_by_itself:
            self.start()
        return displaced

    @property
    def _starts_by_itself(self) -> bool:
        """Says whether a rematch or a game by correspondence has all its players."""
        is_full = all(holder.name for holder in self._seats) and not self._saved.invited_seats
        if self.is_correspondence:
            return is_full
        return self._saved.config.rematch and is_full and not self.away

    def _note_guest(self, seat: int, is_guest: bool) -> None:
        if is_guest:
            self._progress.guests.add(seat)
        else:
            self._progress.guests.discard(seat)

    def check_room_to_watch(self) -> None:
        """Raises RefusalError if no more may watch. All of a group may watch its tables."""
        if not self._saved.config.group and self.watchers >= self._limits.watchers_per_table:
            raise RefusalError(
                Refusal.LIMIT, f"That table has {self.watchers} watchers: no more fit."
            )

    def watch(self, member: Member) -> None:
        self.check_room_to_watch()
        self._admit(member)

    def _admit(self, member: Member) -> None:
        """Adds a member, who is shown the whole table after the next save."""
        if member not in self.members:
            self.members.append(member)
        member.table = self._saved.code
        self._newcomers.add(member)

    def leave(self, member: Member, on_purpose: bool) -> None:
        """Removes a member. Only leaving on purpose before the start frees their seats."""
        seats = self.seats_of(member)
        status = self._progress.status
        self._remove(member)
        if on_purpose:
            self._gone_for_good.update(seats)
        if self.is_correspondence:
            return
        for seat in seats:
            holder = self._seats[seat]
            if status == "open" and on_purpose and self._saved.config.keeps_seats:
                self._progress.invited.add(member.account.id)
            elif status == "open" and on_purpose:
                self._seats[seat] = SavedSeat()
                self._note_guest(seat, False)
            elif status == "over" and self.members and member not in self._wanting_rematch:
                self.announce(f"{holder.name} has left.")

    @property
    def seats_for_rematch(self) -> list[int]:
        """Returns the seats of those who have not left on purpose: a drop may be a reload."""
        people = (seat for seat, holder in enumerate(self._seats) if holder.account)
        return [seat for seat in people if seat not in self._gone_for_good]

    def offer_rematch(self, member: Member, notice: str) -> None:
        self._wanting_rematch.add(member)
        if len(self.members) > 1:
            self.announce(notice)

    def withdraw(self, account: int) -> None:
        """Frees the seats of somebody who has gone before the start. The others move up."""
        if self._progress.status != "open":
            return
        gone = self._saved.seats_of(account)
        self._saved.withdraw(account)
        self.present = {
            seat - sum(freed < seat for freed in gone): member
            for seat, member in self.present.items()
            if seat not in gone
        }
        self._newcomers.update(self.present.values())  # who learn their seats anew

    def dismiss(self) -> list[Member]:
        """Sends everybody away, and keeps their seats."""
        members = self.members
        for member in members:
            self._remove(member)
        return members

    def _remove(self, member: Member) -> None:
        if member.table == self._saved.code:
            member.table = ""
        self.members = [other for other in self.members if other is not member]
        self.present = {seat: m for seat, m in self.present.items() if m is not member}

    def start(self) -> None:
        """Starts the game, with bots in the empty seats, and settles whether it is rated.

        A player who is away keeps their seat.
        """
        taken = {skeleton(holder.name) for holder in self._seats}
        names = (name for name in BOT_NAMES if skeleton(name) not in taken)
        bots = self._saved.config.bots
        for number, seat in enumerate(self._saved.empty_seats):
            given, bot = split_name(bots[min(number, len(bots) - 1)])
            name = clean(given, MAX_NAME)
            if not name or skeleton(name) in taken:
                name = next(names)
            taken.add(skeleton(name))
            self._seats[seat] = SavedSeat(name, bot=bot.strip())
        for seat, member in self.present.items():  # A guest may have got a key meanwhile.
            self._note_guest(seat, member.account.guest)
        # A rated game would wait for whoever is away, who may never come.
        self._progress.rated = self._saved.can_be_rated and not self.away
        self._progress.status = "playing"
        self._progress.invited = set()
        self._progress.ladder = self._saved.suits_ladder
