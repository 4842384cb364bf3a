"""The messages that are enough to hold a seat. docs/protocol.md describes them for bot authors."""

import re
from enum import StrEnum, auto
from typing import Any, Protocol

import msgspec

from alea.options import Value

VERSION = 1


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


class Message(msgspec.Struct, frozen=True, kw_only=True, tag_field="type", tag=_snake_case):
    """A message travels as a map whose `type` is the name of its class in snake case."""

    # A request may have one. Then exactly one event has it too: its answer, Refused or Done.
    request_id: int | msgspec.UnsetType = msgspec.UNSET


class Request(Message, frozen=True):
    """A message from a client to the hub."""


class Event(Message, frozen=True):
    """A message from the hub to a client."""


class Link(Protocol):
    """A client's end of a connection to the hub."""

    def send(self, request: Request) -> None:
        """Sends a request without waiting. The answer, if any, comes as an event."""

    async def receive(self) -> Event:
        """Waits for the next event. Goodbye is the last."""

    def close(self) -> None: ...


class Hello(Request, frozen=True):
    """The first message of every client."""

    version: int
    bot: bool = False
    # Only a server that is by invitation reads these, and only from a client that is not admitted.
    code: str = ""  # a member's private code
    invitation: str = ""  # which is spent only if there is no such code that works


class Act(Request, frozen=True):
    """Answers a prompt. A person who takes a quiz item sends what they chose or typed too."""

    prompt: str
    move: str
    answer: str = ""


class Welcome(Event, frozen=True):
    """Answers Hello, and comes again whenever the name or the account changes."""

    version: int
    name: str
    local: bool = False  # the hub is this player's own, so there is no lobby
    greeting: str = ""
    guest_code: str = ""  # a guest's private way back, to give to Join
    invite: str = ""  # with a table's code added, the line that a friend types
    packs: tuple[str, ...] = ()  # the server's quiz packs and the player's, besides the built-in
    settings: dict[str, Any] = msgspec.field(default_factory=dict)  # see Remember
    export: str = ""  # the command that prints a player's records
    link: str = ""  # where the server's web page is, if it has one
    in_browser: bool = False  # this client has come by that page
    keep_days: float = 0  # a guest's or an empty account is kept so long after a visit; 0: for ever
    invitation_only: bool = False  # so a guest gets in again only by their code
    uploaded: str = ""  # the pack whose upload is the reason for this welcome


class Prompt(Event, frozen=True):
    """It is your move. `seat` is CHANCE when a person is to say what a real die shows."""

    id: str
    game: str
    options: dict[str, Value]
    seat: int
    legal: tuple[str, ...]
    view: dict[str, Any]
    seconds: float | None = None


class Moved(Event, frozen=True):
    """An action and the dice that it threw, already stored. It voids any open prompt."""

    first: int  # how many moves came before these
    moves: tuple[str, ...]
    stand_ins: tuple[int, ...] = ()  # see Seated


class Ended(Event, frozen=True):
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class Done(Event, frozen=True):
    """A request with a `request_id`, and no answer of its own, has been carried out."""


class Refusal(StrEnum):
    """Why a request was refused. docs/protocol.md explains each."""

    VERSION = auto()
    STALE = auto()
    ILLEGAL = auto()
    OUT_OF_TURN = auto()
    NOT_SEATED = auto()
    NOT_NOW = auto()
    NO_TABLE = auto()
    BAD_CODE = auto()
    NO_PLAYER = auto()
    FULL = auto()
    STARTED = auto()
    BUSY = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    INVALID = auto()
    FORBIDDEN = auto()
    NOT_INVITED = auto()
    LIMIT = auto()
    TOO_FAST = auto()
    STORAGE = auto()
    FAULT = auto()
    UNKNOWN = auto()

    @classmethod
    def _missing_(cls, value: object) -> "Refusal":
        return cls.UNKNOWN


class Refused(Event, frozen=True):
    """A request changed nothing. `code` is for programs and `reason` for people."""

    code: Refusal
    reason: str


class Goodbye(Event, frozen=True):
    reason: str = ""
