"""The messages for finding a table, and for everything at one besides the moves."""

from typing import Literal

import msgspec

from alea.options import Value
from alea.protocol.turns import Event, Request

DEFAULT_BOT = "medium"
DEFAULT_PACE = 0.8
REMOTE = "remote"
MAX_PACE = 5
CLOCKS = range(1, 601)  # in seconds, for each choice
DAY = 86_400
DAY_CLOCKS = (DAY, 3 * DAY)  # for a whole turn, in a game by correspondence
MAX_FIRST_TO = 10
MAX_FURTHER_GAMES = 5

Status = Literal["open", "playing", "over"]


class Seat(msgspec.Struct, frozen=True):
    name: str = ""  # empty while nobody sits here
    bot: str = ""  # its level or kind, REMOTE for a client's; empty for a person
    away: bool = False
    covered: bool = False  # a bot is keeping the seat, until its owner sends Join

    @property
    def label(self) -> str:
        """Returns the name with a bot's mark, which no person's name can imitate."""
        kind = "bot" if self.bot == REMOTE else self.bot.partition(":")[0]
        return f"{self.name} ({kind})" if kind else self.name


class Match(msgspec.Struct, frozen=True):
    """Says how a match stands, or else a run of rematches, which has no end."""

    first_to: int  # the wins that take the match; 0 for a run of rematches
    games: tuple[str, ...]  # They are played in turn.
    number: int  # of this table's game, from 1
    wins: tuple[int, ...]  # by seat at this table, with its own game once that is over

    @property
    def winner(self) -> int | None:
        """Returns the seat that has won the match, if one has."""
        most = max(self.wins)
        return self.wins.index(most) if self.first_to and most >= self.first_to else None

    @property
    def goes_on(self) -> bool:
        """Says whether this is a match that nobody has won yet."""
        return bool(self.first_to) and self.winner is None

    @property
    def next_game(self) -> str:
        return self.games[self.number % len(self.games)]


class TableInfo(msgspec.Struct, frozen=True):
    code: str
    game: str
    options: dict[str, Value]
    seats: tuple[Seat, ...]
    status: Status
    host: str = ""
    private: bool = False
    rated: bool = False  # then there are no hints
    clock: int = 0
    watchers: int = 0
    paused: str = ""  # the reason; empty while play goes on
    manual_dice: bool = False
    refereed: bool = False  # the referee's requests are allowed
    seed: int | None = None
    to_be_rated: bool = False  # before the start: if people with keys take the free seats
    rated_clock: int = 0  # the seconds for each choice if the game is rated, where `clock` is 0
    forfeits: tuple[int, ...] = ()  # seats that have resigned or forfeited, the first to go first
    ladder: bool = False  # it counts on the ladder, until LeaveLadder
    staked: bool = False  # and its first choice is made, so that LeaveLadder resigns it
    practice: bool = False  # It began after some given moves, and counts for nothing.
    given: int = 0  # how many those were
    # These two only by correspondence:
    turn: int | None = None  # the seat whose clock is running
    due: float = 0  # when that runs out or, with no `turn`, since when a bot is to move
    claimable: tuple[int, ...] = ()  # seats whose players have walked out, which Claim forfeits
    # These three only before the start:
    to_be_on_ladder: bool = False  # if it starts now, and the host has no other game on that ladder
    rematch: bool = False  # It starts by itself once everybody has come.
    invited: tuple[int, ...] = ()  # seats kept for those yet to come, which Start gives to bots
    # These two at any time:
    allows_hints: bool = True  # An event does not, although its games are not rated.
    match: Match | None = None  # in a match, and in any rematch

    @property
    def has_hints(self) -> bool:
        return self.allows_hints and not self.rated

    @property
    def is_correspondence(self) -> bool:
        return self.clock in DAY_CLOCKS

    @property
    def waits_for_absent_player(self) -> bool:
        return self.turn is not None and self.seats[self.turn].away


class Open(Request, frozen=True):
    """Opens a table, with the sender in its first seat."""

    game: str
    options: dict[str, Value] = msgspec.field(default_factory=dict)
    seats: int = 2
    bots: tuple[str, ...] = ()  # for the seats still empty at Start; the last one repeats
    start: bool = False  # at once, without waiting for anybody
    private: bool = False
    clock: int = 0  # seconds for each choice, or one of DAY_CLOCKS; 0 is no clock
    quiz: str = ""  # one of Welcome.packs or, at a local hub, a file
    rated: bool = True  # if the options and the players allow it
    moves: tuple[str, ...] = ()  # for practice, which starts after these in the seat to move
    # A server refuses the next three.
    friends: tuple[str, ...] = ()  # more people at this keyboard, in the next seats
    seed: int | None = None
    manual_dice: bool = False
    first_to: int = 0  # the wins that take a match, up to MAX_FIRST_TO; 0 is a single game
    then: tuple[str, ...] = ()  # a match's further games, which take turns with `game`


class QuickPlay(Request, frozen=True):
    """Sits at a public table that is waiting for players, or else starts a game with a bot."""

    game: str = ""


class Join(Request, frozen=True):
    """Takes a seat at a table, or takes one's own back; that also continues a saved game.

    Given a guest's code or a LinkCode, it signs in to that account instead.
    """

    code: str


class Watch(Request, frozen=True):
    """Follows a table from no seat. At a finished game, its players get their seats again."""

    code: str


class AskTable(Request, frozen=True):
    """Looks at a table by its code, and takes no seat."""

    code: str


class TableNow(Event, frozen=True):
    table: TableInfo
    mine: tuple[int, ...]  # the seats that are kept for the sender


class Start(Request, frozen=True):
    """Fills the empty seats with bots, and begins. Only the host may send it."""


class Leave(Request, frozen=True):
    """Goes back to the lobby.

    The game is kept, but leaving a rival in a live rated one forfeits.
    """


class Resign(Request, frozen=True):
    """Gives the game up for good."""

    seat: int | None = None  # for several people at one keyboard; by default the one to move


class Claim(Request, frozen=True):
    """Makes the table's `claimable` seats forfeit. A player who has stayed sends it."""


class Rematch(Request, frozen=True):
    """Sits at a new table like the finished one, which starts when the others have come too.

    In a match that nobody has won yet, that is its next game.
    """

    bots: tuple[str, ...] = ()  # new rivals, as in Open, for somebody who had none but bots


class SetPace(Request, frozen=True):
    """Sets how long bots pause before a move. Where several people sit, the slowest wish counts."""

    seconds: float


class Hurry(Request, frozen=True):
    """Bots stop pausing until a person is to move, once everybody seated has asked."""


class Proceed(Request, frozen=True):
    """The quiz's answer has been read, so play may go on."""


class Undo(Request, frozen=True):
    """Takes back the last thing that a person entered. Only the referee may send it."""

    with_roll: bool = False  # a real die takes along the person's `roll` that called for it


class Redo(Request, frozen=True):
    """Puts back what the latest Undo took, unless play has gone on.

    Only the referee may send it.
    """


class Pause(Request, frozen=True):
    """Pauses the game, or resumes it. Only the referee may send it."""

    on: bool


class LastRound(Request, frozen=True):
    """Rings the bell as soon as the rules allow. Only the referee may send it."""


class Verdict(Request, frozen=True):
    """Judges the open quiz item, or overrules the verdict on show. Only the referee may send it."""

    right: bool


class Replace(Request, frozen=True):
    """Asks another quiz item in place of the open one. Only the referee may send it."""


class Seated(Event, frozen=True):
    """Describes the whole table on arrival, and again whenever moves are taken back."""

    table: TableInfo
    mine: tuple[int, ...]  # none for a watcher
    moves: tuple[str, ...]
    played: float = 0  # seconds of play so far
    stand_ins: tuple[int, ...] = ()  # the moves, from 0, that a bot made for a seat's player


class Changed(Event, frozen=True):
    table: TableInfo
    played: float = 0


class ClockRuns(Event, frozen=True):
    """Tells everybody at the table whose clock is running.

    Moved and Changed cancel it, and it is sent again after them if the clock runs on.
    """

    seat: int
    seconds: float  # left


class YourTurn(Event, frozen=True):
    """Tells a player who is elsewhere on the server of their turn in a game by correspondence."""

    table: TableInfo


class RematchOffered(Event, frozen=True):
    """Tells a player in the lobby that a rematch keeps a seat for them."""

    table: TableInfo


class Left(Event, frozen=True):
    """The client is in the lobby again."""

    reason: str = ""


class Asked(Event, frozen=True):
    """A quiz item for a person. With no choices, the answer is typed."""

    seat: int
    kind: str
    text: str
    choices: tuple[str, ...]


class Answered(Event, frozen=True):
    """Follows the move that judged an item. Play waits until its player sends Proceed."""

    seat: int
    given: str
    right: bool
    answer: str
    explanation: str
