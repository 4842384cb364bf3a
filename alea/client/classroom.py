"""What the screens and plain mode both say about a class."""

from alea.client.private_codes import looks_private
from alea.game import ANSWER
from alea.games import GAMES
from alea.protocol import (
    BACKUP_DAYS,
    Attending,
    ClassSummary,
    ClassTable,
    Enrol,
    Join,
    OpenClass,
    Teaching,
    Welcome,
)
from alea.text import counted

ASK_NAME = "What is your first name?"
CLOSED = "Closed to newcomers."
CLOSED_DOOR = "The class is closed to newcomers. Ask your teacher to open it."
_IN_BACKUPS = f"The server's backups keep them for {BACKUP_DAYS} more days of running."
DELETE_WARNING = f"This deletes the pupils' names, their answers and their games. {_IN_BACKUPS}"
END_WARNING = "This stops every game where it stands. The answers are kept."
REMOVE_WARNING = (
    "The class closes to newcomers until you open it. Their name and answers are deleted. "
    f"{_IN_BACKUPS}"
)


def ways_in(welcome: Welcome, code: str) -> tuple[str, str]:
    """The link and the line that lead into a class. A server may have no link."""
    return welcome.link and f"{welcome.link}/join/{code}", f"{welcome.invite.rstrip()} {code}"


def leaves_pack_unasked(request: OpenClass) -> bool:
    """Whether the request chooses a pack that neither the game nor the rounds would ask."""
    rounds_ask_it = request.each_round and not request.numerals
    return bool(request.quiz) and not (rounds_ask_it or ANSWER in GAMES[request.game].verbs)


def entrance(typed: str) -> Enrol | Join:
    """Returns the request for what a pupil types at the door: a name, or a code that leads back."""
    return Join(typed) if looks_private(typed) else Enrol(typed)


def summary(taught: ClassSummary) -> str:
    return f"{GAMES[taught.game].title}, {counted(taught.pupils, 'pupil')}"


def progress(teaching: Teaching) -> str:
    if teaching.status != "playing":
        return "finished" if teaching.status == "over" else "not started"
    return "paused" if teaching.paused else "last round" if teaching.last_round else "playing"


def stage(table: ClassTable) -> str:
    return "finished" if table.winners else f"round {table.round}" if table.round else "stopped"


def while_waiting(attending: Attending) -> str:
    if attending.status == "open":
        return "You are in. Your teacher will start the game."
    news = "The games are over." if attending.status == "over" else "The class is playing."
    if not attending.asked:
        return news
    return f"{news} You answered {attending.right} of {attending.asked} rightly."
