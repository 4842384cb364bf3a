"""The messages for the daily five and for training. A puzzle is a position with a best move."""

from typing import Literal

import msgspec

from alea.protocol.turns import Event, Request

DAILY_PUZZLES = 5

Lead = Literal["behind", "level", "ahead"]
Unranked = Literal["guest", "new"] | None  # "new" is an account that was younger than the day


class AskDaily(Request, frozen=True):
    date: str = ""  # With none, the hub answers for the five that the account is at.


class DailyRank(msgspec.Struct, frozen=True):
    name: str
    score: int
    lost: float  # the chance of winning that the answers gave away


class Daily(Event, frozen=True):
    date: str
    marks: tuple[bool, ...] = ()  # for each answer so far, whether it was right
    streak: int = 0  # fives finished, with never two UTC dates in a row missed
    board: tuple[DailyRank, ...] = ()  # the best first, and cut short
    finishers: int = 0
    place: int = 0  # from 1; 0 for somebody who is not on the board
    invite: str = ""  # the command that brings a friend to this server's five
    late: bool = False  # These five are yesterday's, and today's have come.
    unranked: Unranked = None  # why the sender's try is kept off the board


class DailyChanged(Event, frozen=True):
    """Tells a client that has sent AskDaily that its marks, or the open dates, have changed."""


class AskPuzzle(Request, frozen=True):
    """Asks for the next of a date's five or, with no date, the next due in the sender's deck."""

    date: str = ""


class Puzzle(Event, frozen=True):
    record: str = ""  # It ends at the position. Empty if there is no puzzle left.
    number: int = 0
    left: int = 0  # this one included


class Solve(Request, frozen=True):
    date: str
    number: int
    move: str


class DieOutcome(msgspec.Struct, frozen=True):
    """One way in which the dice after a move can fall."""

    label: str  # such as "X"
    odds: float
    makes: str  # such as "XXIX = 29" or "bust"
    win: float  # the mover's chance after it


class Solution(Event, frozen=True):
    """Follows an answer once that is stored."""

    move: str
    right: bool
    chances: dict[str, float]  # of winning after each legal move, the best first
    exact: bool
    why: str
    again_in: float | None = None  # seconds until the deck brings the puzzle back
    error: float = 0.0  # A move that is no further behind the best is as good, for all we know.
    outcomes: dict[str, tuple[DieOutcome, ...]] = msgspec.field(default_factory=dict)  # by move


class AskTraining(Request, frozen=True):
    grade: bool = False  # First has one of the ungraded games graded, if the coach is ready.


class AskLessons(Request, frozen=True):
    game: str = ""  # With none, the hub answers for every game.
    lesson: str = ""  # where a visit that begins with this request is to begin


class FinishLesson(Request, frozen=True):
    game: str
    lesson: str


class Lessons(Event, frozen=True):
    done: dict[str, tuple[str, ...]]  # the names of the sender's finished lessons, by game


# A visit may begin with one of these, and with no seat.
TRAINING_OPENINGS = AskDaily, AskTraining, AskLessons


class Habit(msgspec.Struct, frozen=True):
    """A kind of mistake: the verbs of the move made and of the better one, and the score then."""

    played: str
    better: str
    standing: Lead | None  # None for a habit that does not go with the score


class Trend(msgspec.Struct, frozen=True):
    """A player's latest games of one kind, the oldest first."""

    game: str
    lost: tuple[float, ...]
    choices: tuple[int, ...]
    habit: Habit | None = None  # the commonest, of those that there is evidence for
    times: int = 0  # that mistake was made
    out_of: int = 0  # the choices in which it could be


class Training(Event, frozen=True):
    puzzles: int = 0  # in the deck
    due: int = 0
    next_in: float | None = None  # seconds until the next of the others is due
    ungraded: int = 0  # finished games whose mistakes have yet to join the deck
    trends: tuple[Trend, ...] = ()
