"""The messages for people, chat, accounts and past games."""

from typing import Any

import msgspec

from alea.protocol.ladder import Resident
from alea.protocol.tables import TableInfo
from alea.protocol.turns import Event, Request

MAX_CHAT = 200
MAX_NAME = 16
BACKUP_DAYS = 7  # of running, for which the automatic backups still hold what was deleted


class Person(msgspec.Struct, frozen=True):
    name: str
    guest: bool
    playing: bool


class Lobby(Event, frozen=True):
    """Tells those at no table who and what is on the server.

    Long lists are cut short, but the counts are of everything.
    """

    people: tuple[Person, ...]
    tables: tuple[TableInfo, ...]  # public ones, those with a free seat first
    online: int
    running: int
    residents: tuple[Resident, ...] = ()


class Say(Request, frozen=True):
    """Sends a line of chat to the sender's table, or else to the lobby."""

    text: str


class Said(Event, frozen=True):
    name: str
    text: str


class Retracted(Event, frozen=True):
    """The operator has taken every line of this speaker out of the chat."""

    name: str


class Notice(Event, frozen=True):
    """A line from the hub itself."""

    text: str


class Mute(Request, frozen=True):
    name: str
    on: bool = True


class Rename(Request, frozen=True):
    name: str


class Remember(Request, frozen=True):
    """Keeps a client's settings with its account, for the next Welcome."""

    settings: dict[str, Any]


class AskLinkCode(Request, frozen=True):
    pass


class LinkCode(Event, frozen=True):
    """Gives a code that links another key to the account, if that key sends it in Join.

    It works once, and within `minutes`.
    """

    code: str
    minutes: int


class AskReturnCode(Request, frozen=True):
    """Asks for a ReturnCode. It precedes SignOut, so that the code is seen before it is needed."""


class ReturnCode(Event, frozen=True):
    """Gives a code that signs in again after SignOut, once, when any key sends it in Join."""

    code: str


class SignOut(Request, frozen=True):
    """Takes the sender's key from its account. Each of the key's connections gets Goodbye."""


class AskGames(Request, frozen=True):
    """Asks for a page of the sender's games, the latest first."""

    finished: bool
    skip: int = 0


class SavedGame(msgspec.Struct, frozen=True):
    table: TableInfo
    mine: tuple[int, ...]
    updated: float  # seconds since 1970
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    busy: bool = False  # open in another copy of the app
    expires: float = 0  # when it goes unless somebody comes to it, in seconds since 1970; 0: never


class Games(Event, frozen=True):
    finished: bool
    skip: int
    games: tuple[SavedGame, ...]
    more: bool


class Discard(Request, frozen=True):
    """Deletes an unfinished game in which nobody else has a seat. A staked one is resigned."""

    code: str


class AskMissed(Request, frozen=True):
    """Asks what has happened at the sender's tables in their absence. Each thing is told once."""

    keep: bool = False  # It is to be told again, since nobody has read it yet.


class ChatLine(msgspec.Struct, frozen=True):
    name: str
    text: str


class MissedGame(msgspec.Struct, frozen=True):
    game: SavedGame  # as it is now, perhaps over
    late: bool  # the player's clock ran out
    rating: int | None  # the new one, if the game's end has changed it
    change: int
    said: tuple[ChatLine, ...]


class Missed(Event, frozen=True):
    games: tuple[MissedGame, ...]


class AskRecord(Request, frozen=True):
    code: str


class RecordText(Event, frozen=True):
    code: str
    text: str


class AskStatistics(Request, frozen=True):
    pass


class GameStatistics(msgspec.Struct, frozen=True):
    """One player's results at one game."""

    game: str
    played: int
    won: float  # a shared win counts as its share
    rating: int | None


class Statistics(Event, frozen=True):
    tallies: tuple[GameStatistics, ...]
