"""All that is stored about a game besides its moves.

The fields of TableConfig and Progress are keys of stored JSON: a new name needs a migration.
"""

import msgspec

from alea.game import AnyGame, State
from alea.games import new_game
from alea.ladder import why_off
from alea.options import Value
from alea.protocol import DAY_CLOCKS, REMOTE, Match, Seat, TableInfo
from alea.protocol.tables import Status
from alea.results import Result, result_of


class MatchTerms(msgspec.Struct, frozen=True):
    """These are the same for all the games of a match."""

    first_to: int
    games: tuple[tuple[str, dict[str, Value]], ...]  # in turn, each with its options


class TableConfig(msgspec.Struct, frozen=True):
    """A config holds what was agreed when the table opened."""

    game: str
    options: dict[str, Value]
    bots: tuple[str, ...]
    private: bool = False
    clock: int = 0
    quiz: str = ""
    seed: int | None = None
    manual_dice: bool = False
    refereed: bool = False
    rematch: bool = False  # starts by itself once everybody has come
    follows: str = ""  # the code of the game whose rematch it is
    match: MatchTerms | None = None
    number: int = 1  # of this game in its match, or in its run of rematches
    keeps_seats: bool = False  # for those who get up before the start, too
    rated: bool = True  # if the options and the players allow it
    given: int = 0  # see TableInfo
    # The rules of the house, which whoever organises a group of tables may set:
    group: str = ""  # Only members with this group's code may sit or watch.
    own_names: bool = False  # Its players keep their accounts' names, and it is among their games.
    allows_hints: bool = True
    allows_claims: bool = True  # of the forfeit of a player who has walked out
    keeps_answers: bool = False  # to the quiz, for a report; so no bot answers for a player
    gentle_seconds: int = 0  # A bot plays one turn for a player so idle; 0 is never.

    @property
    def is_anonymous(self) -> bool:
        """Says whether its group names the players, and the game is in nobody's past."""
        return bool(self.group) and not self.own_names

    @property
    def practice(self) -> bool:
        return self.given > 0

    @property
    def games(self) -> tuple[tuple[str, dict[str, Value]], ...]:
        """Returns the games that take turns, each with its options. Only a match has several."""
        return self.match.games if self.match else ((self.game, self.options),)


class Progress(msgspec.Struct):
    """This changes as the game goes on. Scores and winners are copies, for lists of games."""

    status: Status = "open"
    rated: bool = False
    played: float = 0
    last_round: bool = False
    hold_reason: str = ""  # what the players are told while the group's organiser holds the game
    asked: tuple[int, str] | None = None  # after how many moves which quiz item was put
    offered: tuple[str, ...] = ()  # that item's choices, in the order in which they were shown
    invited: set[int] = msgspec.field(default_factory=set)  # accounts yet to come to a rematch
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    forfeits: tuple[int, ...] = ()  # see TableInfo
    stand_ins: list[int] = msgspec.field(default_factory=list)  # see Seated
    guests: set[int] = msgspec.field(default_factory=set)  # their seats
    turn: int | None = None  # see TableInfo
    due: float = 0
    ladder: bool = False
    choices: dict[int, int] = {}  # by seat, the unforced moves that its own player has made
    # These are kept only at a group's table:
    own_moves: dict[int, int] = {}  # by seat, all the moves that its player has made
    bot_moves: dict[int, int] = {}  # and those that bots have made, also before the player came
    is_time_up: bool = False  # A game with no bell has had its last round, and goes no further.

    @property
    def is_staked(self) -> bool:
        """Says whether this is a ladder game in which a choice has been made, so it must count."""
        return self.ladder and bool(self.choices)


class SavedSeat(msgspec.Struct):
    """A saved seat says who holds a seat. It is `covered` while a bot plays for them."""

    name: str = ""
    account: int | None = None
    bot: str = ""
    covered: bool = False
    left_at: float = 0  # since when the others may claim its forfeit; 0 once its player is back
    wins: int = 0  # in the earlier games of a match, or of a run of rematches

    @property
    def has_own_bot(self) -> bool:
        """Says whether the hub plays this seat, and no client."""
        return self.bot not in ("", REMOTE)

    def shown(self, away: bool = False, covered: bool = False) -> Seat:
        """Returns the seat as clients see it, without the path or command of an author's bot."""
        spec = self.bot if self.bot.startswith("threshold") else self.bot.partition(":")[0]
        return Seat(self.name, spec, away=away, covered=covered)


class SavedTable(msgspec.Struct):
    code: str
    config: TableConfig
    seats: list[SavedSeat]
    progress: Progress = msgspec.field(default_factory=Progress)
    updated: float = 0

    def new_game(self) -> AnyGame:
        return new_game(self.config.game, len(self.seats), self.config.options)

    @property
    def host_seat(self) -> int | None:
        """Returns the seat of the first player who has come, if there is one."""
        people = (seat for seat, holder in enumerate(self.seats) if holder.account)
        return next((seat for seat in people if seat not in self.invited_seats), None)

    @property
    def invited_seats(self) -> tuple[int, ...]:
        if not (invited := self.progress.invited):
            return ()
        return tuple(seat for seat, holder in enumerate(self.seats) if holder.account in invited)

    @property
    def empty_seats(self) -> list[int]:
        """Returns the seats that nobody has come to, which the start gives to bots."""
        free = [seat for seat, holder in enumerate(self.seats) if not holder.name]
        return sorted([*free, *self.invited_seats])

    @property
    def suits_ladder(self) -> bool:
        """Says whether the game can be on the ladder, with bots in any empty seats."""
        config = self.config
        bots = [seat.bot for seat in self.seats if seat.has_own_bot]
        bots += [config.bots[0] for _ in self.empty_seats]
        cause = why_off(self.new_game(), bots, config.seed, config.manual_dice, config.quiz)
        return config.rated and not (cause or config.practice or config.clock in DAY_CLOCKS)

    def seats_of(self, account: int) -> tuple[int, ...]:
        return tuple(seat for seat, holder in enumerate(self.seats) if holder.account == account)

    def withdraw(self, account: int) -> None:
        """Frees an account's seats before the start.

        The others move up, as the first is the host.
        """
        stay = [seat for seat, holder in enumerate(self.seats) if holder.account != account]
        self.progress.guests = {new for new, old in enumerate(stay) if old in self.progress.guests}
        freed = [SavedSeat() for _ in self.seats_of(account)]
        self.seats[:] = [*(self.seats[seat] for seat in stay), *freed]

    @property
    def can_be_rated(self) -> bool:
        """Says whether the settings, and all who have sat down so far, allow a rated game."""
        people = [holder for holder in self.seats if holder.name]
        return (
            self.config.rated
            and self.new_game().has_default_options
            and not self.progress.guests
            and not any(holder.bot for holder in people)
            and len({holder.account for holder in people}) == len(people)
        )

    @property
    def walked_out(self) -> tuple[int, ...]:
        """Returns the seats whose forfeit can be claimed, in the order in which they left."""
        gone = sorted((who.left_at, seat) for seat, who in enumerate(self.seats) if who.left_at)
        return tuple(seat for _, seat in gone if seat not in self.progress.forfeits)

    def forfeit(self, seat: int) -> None:
        """Takes a seat out for good, unless the game is decided. A bot makes its further moves."""
        if not self.is_decided:
            self.progress.forfeits += (seat,)
            self.seats[seat].covered = True

    @property
    def is_decided(self) -> bool:
        """Says whether forfeits have left only one player, or nobody but the table's own bots."""
        forfeits = self.progress.forfeits
        stayed = [holder for seat, holder in enumerate(self.seats) if seat not in forfeits]
        return bool(forfeits) and (len(stayed) == 1 or all(who.has_own_bot for who in stayed))

    def take_score(self, game: AnyGame, state: State) -> None:
        """Notes how the game stands and, if its status is "over", the result."""
        progress = self.progress
        progress.scores = state.scores
        is_over = progress.status == "over"
        progress.winners = result_of(game, state, progress.forfeits).winners if is_over else ()

    def count_move(self, seat: int, by_bot: bool) -> None:
        if self.config.group:
            counts = self.progress.bot_moves if by_bot else self.progress.own_moves
            counts[seat] = counts.get(seat, 0) + 1

    def is_played_by_bots(self, seat: int) -> bool:
        """Says whether bots have made more than half of a seat's moves at a group's table."""
        return self.progress.bot_moves.get(seat, 0) > self.progress.own_moves.get(seat, 0)

    @property
    def result(self) -> Result:
        return Result(self.progress.winners, self.progress.forfeits)

    @property
    def wins(self) -> tuple[int, ...]:
        """Returns each seat's wins, with this game's once it is over. A tie is nobody's win."""
        return tuple(
            holder.wins + int(self.progress.winners == (seat,))
            for seat, holder in enumerate(self.seats)
        )

    @property
    def score(self) -> Match | None:
        """Returns how the match or the run of rematches stands, if the game is in one."""
        config = self.config
        if not config.match and config.number == 1:
            return None
        first_to = config.match.first_to if config.match else 0
        return Match(first_to, tuple(name for name, _ in config.games), config.number, self.wins)

    @property
    def match_goes_on(self) -> bool:
        return self.score is not None and self.score.goes_on

    def info(self, seats: tuple[Seat, ...] = ()) -> TableInfo:
        """Returns the table as clients see it. Only a live table knows more, such as of `seats`."""
        config = self.config
        progress = self.progress
        return TableInfo(
            self.code,
            config.game,
            config.options,
            seats or tuple(holder.shown() for holder in self.seats),
            progress.status,
            host=self.seats[self.host_seat or 0].name if config.clock in DAY_CLOCKS else "",
            private=config.private,
            rated=progress.rated,
            clock=config.clock,
            manual_dice=config.manual_dice,
            refereed=config.refereed,
            seed=config.seed,
            to_be_rated=progress.status == "open" and self.can_be_rated,
            forfeits=progress.forfeits,
            turn=progress.turn,
            due=progress.due,
            allows_hints=config.allows_hints,
            practice=config.practice,
            given=config.given,
            ladder=progress.ladder,
            staked=progress.is_staked,
            to_be_on_ladder=progress.status == "open" and self.suits_ladder,
            rematch=progress.status == "open" and config.rematch,
            invited=self.invited_seats,
            match=self.score,
        )
