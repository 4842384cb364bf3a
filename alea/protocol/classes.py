"""The messages of a class, and the report on what was asked and answered."""

from collections.abc import Sequence

import msgspec

from alea.options import Value
from alea.protocol.events import Standing
from alea.protocol.tables import Status
from alea.protocol.turns import Event, Request

MAX_PUPILS = 40
PODIUM = 5  # the places of a class that its wall and its pupils are shown
GENTLE_SECONDS = 45
MAX_GENTLE_SECONDS = 600
MAX_MINUTES = 600


def leaders(standings: Sequence[Standing]) -> tuple[Standing, ...]:
    """Returns the rows that a whole class may see: the first few who have scored.

    Whoever is last is not among them, even in a small class, unless all are level.
    """
    scorers = (row for row in standings[:PODIUM] if row.points)
    return tuple(row for row in scorers if row.place == 1 or row.place < standings[-1].place)


class OpenClass(Request, frozen=True):
    """Opens a class. The sender's Start, Pause and LastRound then act on all its tables."""

    game: str
    options: dict[str, Value] = msgspec.field(default_factory=dict)
    seats: int = 4  # the most at one table
    quiz: str = ""  # one of Welcome.packs
    each_round: bool = False  # everybody is asked a question, which the game takes no notice of
    numerals: int = 0  # That is on numerals up to this number; with 0 it is from the quiz.
    name: str = ""
    minutes: int = 0  # of play from each Start, until the last round is called; 0 is no limit
    gentle_seconds: int = GENTLE_SECONDS  # A bot plays one turn for a pupil so idle; 0 is never.


class AskClasses(Request, frozen=True):
    pass


class ClassSummary(msgspec.Struct, frozen=True):
    code: str
    game: str
    pupils: int
    updated: float  # seconds since 1970
    expires: float = 0  # when it is deleted, unless it is used before
    name: str = ""


class Classes(Event, frozen=True):
    """Lists the classes that the client teaches, the latest first. Join leads into one."""

    classes: tuple[ClassSummary, ...]
    keep_days: float  # after its last use


class RenamePupil(Request, frozen=True):
    pupil: int
    name: str


class RemovePupil(Request, frozen=True):
    """Removes a pupil and their answers.

    A bot takes the seat, and the class closes to newcomers.
    """

    pupil: int


class PlayFor(Request, frozen=True):
    """From the teacher: a bot plays one turn for this pupil. It never answers a question."""

    pupil: int


class Admit(Request, frozen=True):
    """Opens the class to newcomers, or closes it. Its pupils can always come back."""

    on: bool


class EndClass(Request, frozen=True):
    """Stops the games where they stand."""


class DeleteClass(Request, frozen=True):
    """Deletes the class, with its pupils, games and answers."""


class LeaveClass(Request, frozen=True):
    """The teacher goes back to the lobby, and the class goes on."""


class Enrol(Request, frozen=True):
    """Gives a pupil's name. It follows Join with a class's code."""

    name: str


class AnswerRound(Request, frozen=True):
    round: int
    answer: str


class Marked(Event, frozen=True):
    right: bool
    answer: str
    explanation: str


class Pupil(msgspec.Struct, frozen=True):
    id: int
    name: str
    present: bool
    asked: int
    right: int


class ClassSeat(msgspec.Struct, frozen=True):
    name: str
    pupil: int  # 0 for a bot
    score: int


class ClassTable(msgspec.Struct, frozen=True):
    code: str
    seats: tuple[ClassSeat, ...]
    round: int  # 0 while nobody is at it
    turn: int | None
    winners: tuple[int, ...]  # none until the end


class Teaching(Event, frozen=True):
    """Describes the whole class to its teacher, whenever it has changed."""

    code: str
    game: str
    quiz: str  # the pack's name
    status: Status
    paused: bool
    last_round: bool
    pupils: tuple[Pupil, ...]
    tables: tuple[ClassTable, ...]
    keep_days: float = 0  # after its last use, which this is
    closed: bool = False  # to newcomers
    fault: str = ""  # why the class cannot play
    name: str = ""
    standings: tuple[Standing, ...] = ()  # of every pupil, the best first
    minutes_left: int | None = None


class RoundQuestion(msgspec.Struct, frozen=True):
    round: int
    text: str
    choices: tuple[str, ...]  # With none, the answer is typed.


class Attending(Event, frozen=True):
    """Describes a pupil's own place in the class, whenever it has changed."""

    code: str
    status: Status
    name: str = ""  # empty until Enrol
    asked: int = 0
    right: int = 0
    question: RoundQuestion | None = None  # The pupil cannot move before answering it.
    closed: bool = False  # Enrol would be refused, as the class takes no newcomers.
    class_name: str = ""
    podium: tuple[Standing, ...] = ()  # see `leaders`
    own: Standing | None = None
    gentle_seconds: int = 0  # see OpenClass
    game: str = ""  # empty until Enrol


class LeftClass(Event, frozen=True):
    """The teacher is in the lobby again."""

    reason: str = ""


class AskReport(Request, frozen=True):
    """Asks for the report on a class that the sender teaches or, at a local hub, on a game."""

    code: str


class Answer(msgspec.Struct, frozen=True):
    name: str
    round: int
    question: str
    answer: str  # the right one
    given: str  # empty for a pass, or an answer that a referee heard
    right: bool
    game: str = ""  # empty, like `at`, for one that was stored before version 1.5
    at: float = 0  # seconds since 1970
    game_number: int = 0  # which of its class's games, from 1; 0 where that is not known


class Report(Event, frozen=True):
    """Lists who was in a class or a game, and every answer that they gave to a question."""

    code: str
    names: tuple[str, ...]
    answers: tuple[Answer, ...]  # the earliest first
