"""The messages of an event: rounds of tables among many people, with standings.

Join enters an event, and Watch looks on without playing. The host's Start deals the next round.
"""

import msgspec

from alea.options import Value
from alea.protocol.tables import DEFAULT_BOT, Status
from alea.protocol.turns import Event, Request

MAX_ENTRANTS = 200
MAX_ROUNDS = 30  # of one evening or season
MAX_TITLE = 40


class OpenEvent(Request, frozen=True):
    """The sender is its host. It is answered by Standings."""

    games: tuple[str, ...]  # The rounds take them in turn.
    rounds: int
    seats: int  # at a table
    name: str = ""
    clock: int = 60  # seconds for each choice or, for a league, one of DAY_CLOCKS
    final: bool = False  # After the rounds, the leaders play one more game.
    plays: bool = False  # The host enters at once, as by Join.
    bot: str = DEFAULT_BOT  # the level that fills out a table
    options: dict[str, dict[str, Value]] = msgspec.field(default_factory=dict)  # by game


class AskStandings(Request, frozen=True):
    """Looks at an event by its code, or at a class that the sender is in, and enters nothing."""

    code: str


class Standing(msgspec.Struct, frozen=True):
    name: str
    points: float  # A win is one point, shared in a tie. In a class, a right answer is one too.
    place: int = 0  # from 1; those who cannot be told apart share one
    games: int = 0
    accuracy: float | None = None  # from 0 to 1, once the coach has graded a choice
    luck: float | None = None  # the wins that the dice gave, or took away
    right: int = 0  # answers, in a class
    is_here: bool = True  # Whoever is not is dealt no table.
    id: int = 0  # for RemoveEntrant


class EventTable(msgspec.Struct, frozen=True):
    code: str
    names: tuple[str, ...]  # with the bots' marks
    scores: tuple[int, ...]
    winners: tuple[int, ...]  # none until the end


class Standings(Event, frozen=True):
    """An event as it stands. Those who are in it get this whenever it has changed."""

    code: str
    status: Status  # "open" before and between the rounds, and "playing" during one
    rows: tuple[Standing, ...]  # the best first
    name: str = ""
    host: str = ""
    games: tuple[str, ...] = ()
    round: int = 0  # the latest that has been dealt this evening
    rounds: int = 0
    has_final: bool = False  # It is round number `rounds` + 1.
    seats: int = 2
    clock: int = 0
    evening: int = 1
    tables: tuple[EventTable, ...] = ()  # of the latest round
    best_play: str = ""  # a name, once the event is over
    worst_luck: str = ""
    is_grading: bool = False  # Accuracy, luck and so the order of ties may still change.
    final_waits: bool = False  # It begins once the coach has broken a tie for its last seat.
    keep_days: float = 0  # after its last use
    # These are about whoever is sent it:
    is_inside: bool = False  # as host, player or onlooker, until LeftEvent
    is_host: bool = False
    own_row: int | None = None  # an index into `rows`
    own_table: str = ""  # the code of their unfinished game, which Join leads back to


class EndRound(Request, frozen=True):
    """From the host: stops the round's unfinished games, which earn nobody a point."""


class EndEvent(Request, frozen=True):
    """From the host: ends the evening where it stands, on its podium."""


class ReopenEvent(Request, frozen=True):
    """From the host, once it is over: begins another evening, with the points carried on."""


class RemoveEntrant(Request, frozen=True):
    """From the host. The player cannot enter again."""

    id: int


class DeleteEvent(Request, frozen=True):
    """From the host: deletes it, with its standings and its chat."""


class LeaveEvent(Request, frozen=True):
    """Back to the lobby. A player keeps their points, and the event goes on."""

    for_good: bool = True  # Without it, a league goes on dealing the player in.


class LeftEvent(Event, frozen=True):
    reason: str = ""


class AskEvents(Request, frozen=True):
    pass


class EventSummary(msgspec.Struct, frozen=True):
    code: str
    name: str
    status: Status
    round: int
    rounds: int
    players: int
    is_host: bool
    expires: float = 0  # when it is deleted, unless it is used before


class Events(Event, frozen=True):
    """Those that the client hosts or has entered, the latest first."""

    events: tuple[EventSummary, ...]
